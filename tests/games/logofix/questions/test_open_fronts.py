"""Own words in envs, text agents, `evaluate` and records."""

import json
import sys
from pathlib import Path

import gymnasium
import logikato
import pytest
from logikato import LogikatoError
from logikato.cli.main import app
from logikato.encoding import Position
from logikato.evaluation.comparison import evaluate
from logikato.evaluation.records import Record, check, read_records, replay
from logikato.evaluation.records.datasets import to_arrays
from logikato.wrappers.text import TextGame
from logikato.wrappers.text_agent import text_factory
from logikato.wrappers.text_env import TextEnv
from model_stand_in import speller, spelling_player
from PIL import Image
from typer.testing import CliRunner

SAMPLE = Path(__file__).parents[3] / "data" / "records-v2.jsonl"
OPEN = {"questions": "open", "judge": speller}


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout


def gym_env(config, **options):
    return gymnasium.make(logikato.env_id(config), **OPEN, **options)


def test_the_aec_env_takes_words_and_its_game_can_be_recorded():
    env, actions, noes = logikato.make("logofix-solo", **OPEN), [], 0
    env.reset(seed=3)
    agent = logikato.make_agent(text_factory(spelling_player), env)
    while not env.terminations["player_0"]:
        chosen = agent.act(env.last()[0] | {"view": env.view("player_0")})
        actions.append(env.packed_action(chosen))
        env.step(actions[-1])
        noes -= env.rewards["player_0"]
    assert actions[0]["text"] == "Does its name have the letter e?"
    check(Record.of(env, 3, ["speller"], actions, [-noes]))


@pytest.mark.parametrize("config", ["logofix-solo", "logofix-vote"])
def test_a_text_env_plays_the_same_game_in_own_words_after_each_reset(config):
    env, games = TextEnv(gym_env(config, opponent=text_factory(spelling_player))), []
    for _ in range(2):
        (prompt, _), over, steps = env.reset(seed=1), False, []
        while not over:
            prompt, reward, over, _, info = env.step(spelling_player(prompt))
            assert not info["unusable"] and not info["illegal_action"]
            steps.append((prompt, reward))
        games.append(steps)
    assert games[0] == games[1] and "have the letter e? " in prompt
    if config == "logofix-solo":
        assert sum(reward for _, reward in steps) == -env.unwrapped.view()["red_chips"][0] < 0


def test_a_refusal_in_a_text_env_costs_neither_reward_nor_attempts():
    env = TextEnv(gym_env("logofix-solo"), attempts=1)
    env.reset(seed=1)
    for _ in range(3):
        prompt, reward, over, _, info = env.step("Question: Would a pirate want it?")
        assert (reward, over, info["refused"]) == (0, False, "cannot")
    assert '"Would a pirate want it?" was refused' in prompt
    with pytest.warns(UserWarning, match="unusable reply"):
        assert env.step("Hm.")[2]


def test_a_reply_is_a_numbered_move_if_one_means_the_same():
    position = Position(game := logikato.make("logofix-solo", **OPEN), 1)
    seen = position.observe(0) | {"view": position.view()}
    parse, animal = TextGame(game).parse, position.action_for({"move": "ask", "question": "animal"})
    assert parse("Gehört es zu den Tieren?", seen) == parse(f"[{animal}]", seen) == animal
    for reply in ("Is it not an animal?", "Hm. Question: Is it not an animal?"):
        assert parse(reply, seen) == "Is it not an animal?"
    assert parse('{"move": "say", "text": "Has it 4 legs"}', seen) == "Has it 4 legs"


def test_evaluate_reports_noes_beside_the_optimum_and_the_floor(tmp_path):
    game, path = logikato.load_config("logofix-solo", **OPEN), tmp_path / "games.jsonl"
    result = evaluate(game, [text_factory(spelling_player), "optimal"], 6, record=path)
    own, optimal = result["own_words"].values()
    scores = [score.mean for match in result["matches"] for score in match["scores"].values()]
    assert [-own["noes"].mean, -optimal["noes"].mean] == pytest.approx(scores)
    assert own["own_questions"] > own["refused"] > 0 == optimal["own_questions"]
    usual = evaluate("logofix-solo", ["optimal", "random"], 6)["regret"]["optimal"]
    assert own["floor"] == 24 / 25 < own["optimum"] == pytest.approx(usual["optimum"].mean)
    assert "checked 12 games" in run("replay", path, "--check")
    with pytest.raises(LogikatoError, match="own words"):
        to_arrays(path)


def test_todays_agents_share_a_table_with_one_that_speaks(tmp_path):
    words = "--set", "questions=open", "--set", "judge=model_stand_in:speller", "--deals", 2
    agents = "model_stand_in:speaker", "greedy", "baseline", "random"
    output = run("evaluate", "logofix-vote", *agents, *words, "--record", tmp_path / "games.jsonl")
    assert "in own words" in output and "Models' replies" in output
    for record in read_records(tmp_path / "games.jsonl"):
        check(record)
        speakers = {s.position.to_move for s in replay(record) if isinstance(s.action, dict)}
        assert speakers == {record.agents.index(agents[0])}


def test_records_of_version_2_replay_without_their_judge(tmp_path):
    assert run("replay", SAMPLE, "--check") == "checked 2 games: moves and results are right\n"
    assert "the letter e?" in (text := run("replay", SAMPLE)) and "floor 0.960" in text
    assert "widersprechen bei" in run("replay", SAMPLE, "--game", 2, "--language", "de")
    run("replay", SAMPLE, "--gif", tmp_path / "game.gif")
    with Image.open(tmp_path / "game.gif") as picture:
        assert picture.n_frames > 2


def test_a_record_cannot_call_a_judge_and_a_changed_ruling_is_found(tmp_path, monkeypatch):
    (tmp_path / "planted_judge.py").write_text("reply = print")
    monkeypatch.syspath_prepend(tmp_path)
    fields = json.loads(SAMPLE.read_text().splitlines()[0])
    fields["config"]["judge"] = "planted_judge:reply"
    check(record := Record.model_validate(fields))
    with pytest.raises(LogikatoError, match="only when you name it"):
        Position(record.game(), 0).play("Is it odd?")
    assert "planted_judge" not in sys.modules
    first = fields["actions"][0]
    first["yes"] = sorted(set(range(25)) - set(first["yes"]))
    with pytest.raises(LogikatoError, match="the moves give the returns"):
        check(Record.model_validate(fields))
