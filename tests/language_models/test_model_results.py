"""A language model's score is that model's, as a player, a judge and a labeller."""

import itertools
import json
import re
import threading
import time
from pathlib import Path

import gymnasium
import logikato
import pytest
from logikato.cli.main import app
from logikato.encoding import Position, load_game
from logikato.evaluation import evaluate
from logikato.evaluation.benchmark import benchmark
from logikato.evaluation.model_calls import announce_training_calls
from logikato.play.opponents import Opponent
from logikato.wrappers.text_agent import ModelError, text_factory
from logikato.wrappers.text_env import TextEnv
from model_stand_in import (
    SERVED,
    completion,
    endpoint,
    failure,
    first_move,
    speller,
    spelling_player,
)
from typer.testing import CliRunner

QUESTION = "Does its name have the letter o?"


def run(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False).stdout


def until(count, reply, afterwards):
    """Serve `reply` so many times, and `afterwards` from then on."""
    numbers = itertools.count()
    return lambda prompt: (reply if next(numbers) < count else afterwards)(prompt)


def as_other_model(reply):
    return lambda prompt: completion(reply(prompt), model="other")


def requests_in(tally):
    return tally["replies"] + tally["failed"]


def test_a_model_plays_and_judges_several_games_at_once_and_all_calls_are_stated():
    together = threading.Barrier(4, timeout=60)

    def reply(prompt):
        return (speller if prompt.startswith("You judge") else spelling_player)(prompt)

    with endpoint(until(4, lambda prompt: (together.wait(), reply(prompt))[1], reply)) as server:
        judged = "--set", "questions=open", "--set", f"judge={server.model}"
        files = "--record", "games.jsonl", "--csv", "figures.csv"
        words = "logofix-solo", f"{server.model},parallel=4", "greedy", "--deals", "4", "--json"
        result = json.loads(run("evaluate", *words, *judged, *files))
    player, judge = result["replies"].values()
    assert not together.broken and player["replies"] == player["decisions"] > 8
    assert requests_in(player) + requests_in(judge) == len(server.requests)
    assert player["served"] == judge["served"] == SERVED
    assert SERVED in Path("figures.csv").read_text()
    assert result["config"]["judge"] == "model,name=tiny"
    assert "checked 8 games" in run("replay", "games.jsonl", "--check")


def test_passing_failures_change_no_figure_and_exploitability_must_be_asked_for():
    numbers = itertools.count(1)
    with endpoint(first_move) as server:
        agent = f"{server.model},retries=0,parallel=1"
        calm = evaluate("logofix-duel", [agent, "greedy"], 1, luck=False)
        assert requests_in(calm["replies"][agent]) == len(server.requests)
        server.requests.clear()
        server.reply = lambda prompt: 503 if next(numbers) % 7 == 0 else first_move(prompt)
        rough = evaluate("logofix-duel", [agent, "greedy"], 1, luck=False, exploitability=True)
    tally = rough["replies"][agent]
    assert requests_in(tally) == len(server.requests)
    assert tally["failed"] and not tally["random_moves"]
    assert repr(rough["regret"]) == repr(calm["regret"])
    assert (list(calm["exploitability"]), list(rough["exploitability"])) == (
        ["greedy"],
        [agent, "greedy"],
    )


@pytest.mark.filterwarnings("ignore:playing at random")
@pytest.mark.parametrize(
    ("answered", "afterwards", "cause"),
    [
        (0, lambda _: 429, "rate limit"),
        (9, lambda _: 500, "HTTP 500"),
        (9, as_other_model(first_move), "changed its model"),
        (0, lambda prompt: completion(first_move(prompt), "length"), "few prompts.*cut off"),
        (9, lambda _: failure(400, "content_filter"), "few prompts.*filter"),
    ],
)
def test_an_outage_stops_an_evaluation(answered, afterwards, cause):
    with endpoint(until(answered, first_move, afterwards)) as server:
        with pytest.raises(ModelError, match=cause):
            evaluate("logofix-solo", [f"{server.model},parallel=1", "greedy"], 20)
        assert len(server.requests) < 30


def test_a_filtered_prompt_costs_a_move_and_not_the_run():
    def reply(prompt):
        return (
            failure(400, "content_filter") if 3 <= len(server.requests) <= 4 else first_move(prompt)
        )

    with endpoint(reply) as server, pytest.warns(UserWarning, match="at random.*content filter"):
        result = evaluate("logofix-solo", [f"{server.model},parallel=1", "greedy"], 1)
    (tally,) = result["replies"].values()
    assert (tally["unusable"], tally["random_moves"], tally["failed"]) == (2, 1, 0)


@pytest.mark.parametrize("config", ["logofix-solo", "unikato"])
def test_thousands_of_calls_are_announced_before_the_first(config):
    with endpoint(lambda _: 401) as server:
        with pytest.warns(UserWarning, match="calls") as warned, pytest.raises(ModelError):
            evaluate(config, [server.model, "greedy"], 1000)
        announced = int(re.sub(r"\D", "", str(warned[0].message).partition("roughly")[2]))
        server.reply = first_move
        (tally,) = evaluate(config, [server.model, "greedy"], 2, luck=False)["replies"].values()
    assert 1 / 3 < announced / (500 * tally["replies"]) < 3


def test_a_benchmark_announces_its_calls_too():
    with endpoint(lambda _: 401) as server:
        announcement = pytest.warns(UserWarning, match=r"roughly \d+,\d+ calls")
        with announcement, pytest.raises(ModelError, match="HTTP 401"):
            benchmark([server.model], "out", configs=["logofix-solo"], deals=50)


def test_the_calls_of_training_runs_are_announced():
    config = logikato.load_config("unikato", opponent=["self", "model,name=tiny"])
    with pytest.warns(UserWarning, match="model,name=tiny is about to get roughly 15,000 calls"):
        announce_training_calls([(config, 10_000)] * 3)


def test_a_benchmark_stops_at_an_outage_and_goes_on_with_the_same_model_only():
    def slow(prompt):
        time.sleep(0.02)
        return first_move(prompt)

    def play():
        return benchmark([server.model], "out", configs=["logofix-solo"], deals=1, time_limit=0.001)

    # A game takes fewer than 25 moves, and its regret at least 24 more.
    with endpoint(until(24, slow, lambda _: 503)) as server:
        with pytest.raises(ModelError, match="HTTP 503"):
            play()
        stored = Path("out/parts.jsonl").read_text()
        assert SERVED in stored and not Path("out/results.json").exists()
        server.reply = as_other_model(first_move)
        with pytest.raises(ModelError, match="changed its model"):
            play()
        assert Path("out/parts.jsonl").read_text() == stored
        server.reply = first_move
        result = play()
    figures = result["configs"]["logofix-solo"]["agents"][server.model]
    tally = result["replies"][server.model]
    assert not any(figures["forfeits"].values())
    assert (tally["served"], tally["random_moves"]) == (SERVED, 0) and tally["replies"] > 20
    assert all(SERVED in Path("out", name).read_text() for name in ("results.csv", "report.html"))


def test_a_function_that_fails_forfeits_nothing_in_a_benchmark():
    def unreachable(prompt):
        raise ConnectionError("no route")

    with pytest.raises(ModelError, match="no route"):
        benchmark([text_factory(unreachable)], "out", configs=["logofix-intro"], deals=1)


def test_a_server_for_people_keeps_to_the_model_that_it_began_with():
    position = Position("logofix-solo", 0)
    with endpoint(until(1, first_move, as_other_model(first_move))) as server:
        opponent = Opponent(server.model, position.game)
        assert opponent.served == SERVED
        for _ in range(2):  # The second move is asked of a new copy.
            with pytest.raises(ModelError, match="changed its model"):
                opponent.decide(position.observe(0), 0)


def test_a_judges_outage_stops_an_evaluation_and_leaves_an_envs_game_as_it_was():
    with endpoint(lambda _: 500) as server:
        game = load_game("logofix-solo", questions="open", judge=server.model)
        with pytest.raises(ModelError, match="HTTP 500"):
            evaluate(game, ["model_stand_in:speaker", "greedy"], 1)
        env = TextEnv(gymnasium.make("logikato/LogoFixSolo-v0", config=game))
        env.reset(seed=0)
        before = env.unwrapped.view()
        server.reply = lambda _: 429
        with pytest.raises(ModelError, match="HTTP 429"):
            env.step(QUESTION)
        assert env.unwrapped.view() == before
        server.reply = speller
        env.step(QUESTION)
    assert env.unwrapped.view()["asked"][0]["text"] == QUESTION


def test_a_judges_unusable_reply_refuses_the_question_and_is_not_remembered():
    troubles = {
        "cut off": lambda prompt: completion(speller(prompt), "length"),
        "not one yes or no": lambda _: "As a language model, I like stones.",
    }
    with endpoint(None) as server:
        position = Position(load_game("logofix-solo", questions="open", judge=server.model), 0)
        for cause, server.reply in troubles.items():
            with pytest.warns(UserWarning, match=cause):
                position.play(QUESTION)
        assert [refusal["reason"] for refusal in position.view()["refused"]] == ["unusable"] * 2
        server.reply = speller
        position.play(QUESTION)
    assert position.view()["asked"][0]["text"] == QUESTION


def test_labels_name_the_served_model_and_never_mix_two():
    def extend(file, question, option):
        judge = f"{server.model},cache=rulings.sqlite,{option}"  # Other options make a new judge.
        return run("catalogue", "extend", file, "--judge", judge, "--question", question)

    with endpoint(speller) as server:
        assert f"model,name=tiny ({SERVED}): 1" in extend("a.yaml", QUESTION, "retries=1")
        server.reply = as_other_model(speller)
        assert f"({SERVED}): 1" in extend("b.yaml", QUESTION, "retries=2")  # from the cache
        with pytest.raises(ModelError, match="changed its model"):
            extend("c.yaml", "Does its name have the letter k?", "retries=3")
        server.reply = until(2, lambda _: "refuse: cannot", lambda _: 503)
        with pytest.raises(ModelError, match="HTTP 503"):
            run("catalogue", "judge", server.model, "--questions", "3")
    assert not Path("c.yaml").exists()
