"""A study goes on against the agents that it began with."""

import json

import logikato.agents
import pytest
from logikato.agents.entries import generations, pin_generations
from logikato.agents.learned import LearnedAgent
from logikato.encoding import load_game
from logikato.games.logofix.agents import roster
from logikato.play.storage.database import Database
from logikato.play.study.course import playable_config_of
from logikato.play.study.file import Study
from play_helpers import study_server, write_study


@pytest.mark.parametrize("begun", ["never", "today", "before generations"])
def test_a_later_baseline_reaches_only_new_studies(tmp_path, monkeypatch, begun):
    path = write_study(tmp_path, config="logofix", agents=["baseline"], games=1, practice=False)
    with study_server(path) as client:
        if begun != "never":
            client.enrol("p")
    if begun == "before generations":
        with Database(Study(path).data_file) as database:
            facts = json.loads(database.setting("study"))
            del facts["generations"]
            statement = "UPDATE settings SET value = ? WHERE key = 'study'"
            database.execute(statement, json.dumps(facts)).result()
    today = roster.roster

    def later(game):
        entries = today(game)
        return entries | generations("baseline", entries["baseline-1"], entries["halving"])

    monkeypatch.setattr(roster, "roster", later)
    opponent = playable_config_of(Study(path)).opponents["baseline"].new_team(0).lead
    assert isinstance(opponent, LearnedAgent) == (begun != "never")


@pytest.mark.parametrize(
    ("config", "agent", "meant"),
    [
        ("logofix-duel", "best", "best-1"),
        ("logofix-duel", "hider,asker=baseline", "hider,asker=baseline-1"),
        ("logofix-duel", "runs/baseline", "runs/baseline"),
        ("logofix-solo", "best", "best"),
    ],
)
def test_a_name_from_the_first_release_is_its_first_generation(config, agent, meant):
    assert pin_generations(agent, logikato.agents.roster(load_game(config)), {}) == meant
