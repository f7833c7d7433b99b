"""`logikato evaluate`: rotations, who plays whom, regret, workers and bad input."""

import csv
import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from logikato import LogikatoError, make, make_agent
from logikato.agents import make_team
from logikato.cli.main import app, main
from logikato.encoding import load_game
from logikato.evaluation.comparison import evaluate
from logikato.evaluation.matches import evaluation_seeds, play_deals
from logikato.evaluation.records import check_all, read_records
from logikato.evaluation.workers import Workers
from logikato.games.logofix.regret import ask_everywhere, question_regrets, regret_per_deal
from logikato.rules.chance import FIRST_EVALUATION_SEED
from logikato.rules.jit.events import compiling
from typer.testing import CliRunner
from variants import noes_by_place


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).parents[1] / "unruly_agents.py", tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def run(command):
    return CliRunner().invoke(app, command, catch_exceptions=False).stdout


def test_evaluation_deals_are_apart_from_training_and_from_each_other():
    first, second = evaluation_seeds(1 << 20), evaluation_seeds(5, 1)
    assert first.min() >= FIRST_EVALUATION_SEED and first.max() < second.min()


@pytest.mark.parametrize("config", ["unikato-points", "logofix-vote", "logofix-intro"])
def test_each_kind_of_config_records_games_that_replay_in_the_env(config):
    result = evaluate(config, ["greedy", "random"], deals=2, record="games.jsonl", luck=False)
    records = read_records("games.jsonl")
    check_all(records, "games")
    assert len(records) == sum(match["games"] for match in result["matches"])
    env, record = make(config), records[1]
    env.reset(seed=record.seed)
    returns = np.zeros(len(record.returns))
    for action in record.actions:
        env.step(action)
        returns += list(env.rewards.values())
    assert returns == pytest.approx(record.returns) and all(env.terminations.values())


def test_each_agent_gets_each_seat_and_its_own_wins():
    agents = ["hoarder", "greedy", "random"]
    (match,) = evaluate("unikato-3p", agents, deals=20, record="games.jsonl", luck=False)["matches"]
    records = read_records("games.jsonl")
    assert [record.agents.index("hoarder") for record in records] == [0, 1, 2] * 20
    assert len({record.seed for record in records}) == 20
    for name in agents:
        wins = [max(record.returns[record.agents.index(name)], 0) for record in records]
        assert match["scores"][name].mean == pytest.approx(np.mean(wins))
    assert match["scores"]["hoarder"].low > match["scores"]["random"].high


@pytest.mark.parametrize(
    ("config", "agents", "lineups"),
    [
        ("unikato", "greedy", ["greedy random", "greedy hoarder", "greedy control"]),
        ("unikato", "greedy greedy", ["greedy greedy (2)"]),
        ("unikato", "greedy hoarder random", ["greedy hoarder", "greedy random"]),
        ("unikato-3p", "hoarder greedy", ["hoarder greedy greedy"]),
        ("logofix-solo", "optimal halving", ["optimal", "halving"]),
        (
            "logofix-intro",
            "random",
            [f"{name} " * 2 + name for name in ("random", "greedy", "control")],
        ),
    ],
)
def test_who_plays_whom(config, agents, lineups):
    matches = evaluate(config, agents.split(), deals=1, luck=False)["matches"]
    assert [" ".join(match["lineup"]) for match in matches] == lineups


def test_json_holds_scores_differences_and_regret_and_nothing_that_an_agent_prints():
    output = run(
        "evaluate logofix-solo optimal unruly_agents:Chatters --deals 30 --json --csv t.csv"
    )
    result = json.loads(output)
    (gap,) = result["differences"]
    assert gap["verdict"] == "ahead" and gap["regret"]["high"] < 0
    optimal, chatty = result["regret"].values()
    assert optimal["noes"] == pytest.approx(optimal["optimum"], abs=0.01)
    assert optimal["optimum"] == chatty["optimum"] and optimal["regret"]["mean"] == 0
    assert (optimal["regret"]["high"], optimal["regret"]["no_interval"]) == (
        None,
        "too little variation",
    )
    assert chatty["worst_hiding_place"]["mean"] > chatty["noes"]["mean"] > 3
    assert chatty["by_question"][0]["share_asked"] == 1
    with Path("t.csv").open(encoding="utf-8-sig") as file:
        rows = {(row["agent"], row["metric"]): row for row in csv.DictReader(file)}
    assert float(rows["optimal", "score_difference"]["low"]) == gap["difference"]["low"]
    corrected = rows["optimal", "luck_corrected_difference"]
    assert float(corrected["low"]) == gap["luck_corrected"]["low"]
    assert ("optimal", "luck_corrected") in rows
    assert float(rows["unruly_agents:Chatters", "noes"]["mean"]) == chatty["noes"]["mean"]


def test_tables_name_the_rules_in_force_and_the_rivals():
    output = run("evaluate unikato hoarder random --deals 10 --set players=4 --no-luck")
    assert "parity 0.250" in output and "ahead" in output
    assert output.splitlines()[2].split()[:2] == ["hoarder", "random"]


@pytest.mark.parametrize("config", ["logofix-solo", "logofix-duel"])
def test_regret_adds_up_to_the_noes_above_the_optimum(config):
    game, seeds = load_game(config), evaluation_seeds(4)
    team = make_team("halving", game, 0)
    asked = ask_everywhere(game, team, "halving", seeds)
    for seed, noes in zip(seeds, asked.noes, strict=True):
        assert (noes == noes_by_place(game, seed, team.lead)).all()
    regret = regret_per_deal(asked.per_deal())
    assert regret == pytest.approx(asked.noes.mean(axis=1) - asked.optimum) and regret.min() > 0


def test_regret_of_a_recorded_duel_is_per_seat_and_deal():
    game = load_game("logofix-duel", rounds=2)
    played = play_deals(game, ["optimal", "random"], evaluation_seeds(1))
    record = next(played.records(game, ["optimal", "random"]))
    questions = question_regrets(record)
    assert {(each.deal, each.seat) for each in questions} == {(0, 1), (1, 0), (2, 1), (3, 0)}
    assert len(questions) == len(record.actions) - 4 and questions[0].remaining == 25
    assert {each.regret for each in questions if each.seat == 0} == {0}
    regrets = [each.regret for each in questions if each.seat == 1]
    assert min(regrets) >= 0 and sum(regrets) > 0
    with pytest.raises(LogikatoError, match="solo and duel"):
        question_regrets(record, load_game("logofix"))


def test_an_agent_object_scores_as_its_name_does():
    by_name, by_object = (
        evaluate("unikato", [agent, "random"], deals=10, luck=False)["differences"][0]["difference"]
        for agent in ("greedy", make_agent("greedy", "unikato"))
    )
    assert by_name == by_object


def test_workers_change_nothing_even_if_one_is_killed():
    arguments = "logofix-intro", ["unruly_agents:Killed", "random"], 101
    evaluate(*arguments, record="alone.jsonl")
    Path("armed").touch()
    with Workers(2) as workers, pytest.warns(UserWarning, match="a worker died"):
        evaluate(*arguments, record="shared.jsonl", workers=workers)
    assert Path("shared.jsonl").read_bytes() == Path("alone.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("unikato horder", "'horder'; the nearest is 'hoarder'"),
        ("unikado greedy", "the nearest is 'unikato'"),
        ("unikato greedy --set racksize=5", "the nearest is 'rack_size'"),
        ("unikato greedy --deals 0", "the nearest valid value is 1"),
        ("unikato greedy --seed -1", "seed=-1 is out of range"),
        ("unikato greedy --workers 0", "the nearest valid value is 1"),
        ("unikato cut.safetensors", "cut.safetensors are cut off"),
        ("unikato greedy --record cut.safetensors", "exists"),
        ("unikato greedy --record cut.safetensors/games.jsonl", "cannot write"),
        ("unikato greedy --record games.jsonl --deals 1000000", "too many to record"),
        ("unikato unruly_agents:Raises", "unruly_agents:Raises raised RuntimeError"),
        ("unikato unruly_agents:Illegal", "(rule U"),
        ("unikato unruly_agents:Nonsense", "not 'pass'"),
        ("unikato unruly_agents:unfinished", "not written yet"),
    ],
)
def test_bad_input_is_one_message(words, cause, monkeypatch):
    Path("cut.safetensors").write_bytes(b"\x40\0\0\0\0\0\0\0{")
    monkeypatch.setattr(sys, "argv", ["logikato", "evaluate", *words.split()])
    monkeypatch.setattr("warnings.showwarning", print)
    with pytest.raises(SystemExit) as stop:
        main()
    assert cause in stop.value.code and "\n" not in stop.value.code
    assert Path("cut.safetensors").stat().st_size == 9


def test_time_per_move_leaves_out_compiling(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("time.perf_counter", lambda: clock[0])

    class Compiling:
        def act(self, observation):
            with compiling():
                clock[0] += 100
            clock[0] += 1
            return int(observation["action_mask"].argmax())

    played = play_deals("logofix-solo", [Compiling()], evaluation_seeds(1))
    assert played.seconds[0] == played.moves[0] > 0
