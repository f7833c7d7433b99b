"""Trained and searching agents, and weights files."""

import json
import subprocess
import sys
import warnings

import logikato
import numpy as np
import pytest
import safetensors.numpy
from logikato import LogikatoError
from logikato.agents import weight_files
from logikato.engine import Engine
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate
from logikato.games.unikato.agents.roster import WEIGHTS
from logikato.games.unikato.analysis.planner import NO_PLAN, UNLIMITED, winning_action

UNIKATO = WEIGHTS / "unikato.safetensors"


def seen_by(engine):
    return {"observation": engine.observations, "action_mask": engine.masks}


@pytest.mark.parametrize("config", logikato.config_names())
def test_baseline_is_ahead_of_random(config):
    seeds = evaluation_seeds(60)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        baseline = score_per_deal(config, "baseline", "random", seeds)
    assert estimate(baseline - score_per_deal(config, "random", "random", seeds)).low > 0


@pytest.mark.parametrize(
    "path", sorted(WEIGHTS.parents[2].glob("*/agents/weights/*")), ids=lambda path: path.stem
)
def test_shipped_weights_are_small_and_say_how_they_were_made(path):
    header = weight_files.read_weights(path)[1]
    assert path.stat().st_size <= 1_000_000
    command, opponent = f"logikato train {path.stem} ", "self"
    if path.stem == "logofix-duel-2":
        command, opponent = "python benchmarks/train_duel.py ", "best responses"
    elif path.stem == "unikato-2":
        command = "python benchmarks/train_unikato.py "
    elif path.stem == "unikato-relational":
        command = "logikato train unikato --policy relational "
    assert header["command"].startswith(command)
    assert header["opponent"] == opponent
    assert header["cpu_minutes"] > 0 and header["seed"] >= 0


def test_baseline_plays_without_torch():
    program = """
import sys
sys.modules["torch"] = None
import logikato
env = logikato.make("unikato")
env.reset(seed=0)
env.step(logikato.make_agent("baseline", env).act(env.last()[0]))
print(env.unwrapped.position.states["moves"][0])
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.strip() == "1", run.stderr


def test_likeliest_move_by_default_and_samples_on_request():
    env = logikato.make("logofix-solo")
    env.reset(seed=3)
    seen = env.last()[0]
    chances = logikato.make_agent("baseline", env).probabilities(seen)
    assert chances.sum() == pytest.approx(1)
    assert not chances[seen["action_mask"] == 0].any()
    assert logikato.make_agent("baseline", env).act(seen) == chances.argmax()
    sampler = logikato.make_agent("baseline", env, seed=0, deterministic=False)
    drawn = sampler.act_batch({key: np.repeat(row[None], 4000, 0) for key, row in seen.items()})
    assert np.bincount(drawn, minlength=len(chances)) / 4000 == pytest.approx(chances, abs=0.03)


def test_other_rules_warn_and_another_encoding_is_refused():
    with pytest.warns(UserWarning, match=r"other rules: players=2 \(now 3\)"):
        logikato.make_agent(UNIKATO, "unikato-3p")
    with pytest.raises(LogikatoError, match=r"unikato\.safetensors do not fit logofix"):
        logikato.make_agent(UNIKATO, "logofix")
    with pytest.raises(LogikatoError, match="hidden-facts"):
        logikato.make_agent("baseline", logikato.load_config("logofix-duel", facts="hidden"))


def test_a_run_folder_may_have_a_long_path_with_a_comma(tmp_path):
    run = tmp_path / ("a" * 200) / ("b,c" * 60)
    run.mkdir(parents=True)
    (run / "weights.safetensors").write_bytes(UNIKATO.read_bytes())
    loaded, shipped = (logikato.make_agent(name, "unikato") for name in (run, "baseline-1"))
    assert (loaded.weights.tensors["hidden"] == shipped.weights.tensors["hidden"]).all()


def rewritten(header_changes=(), **tensor_changes):
    tensors, header = weight_files.read_weights(UNIKATO)
    metadata = {"logikato": json.dumps(header | dict(header_changes))}
    return safetensors.numpy.save(tensors | tensor_changes, metadata)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "cut off"),
        (lambda: UNIKATO.read_bytes()[:-100], "cut off"),
        (lambda: bytes(weight_files.MAX_BYTES + 1), "too large"),
        (lambda: safetensors.numpy.save({"w": np.zeros(3)}), "not saved by logikato"),
        (lambda: rewritten({"format_version": 2}), "format version 2"),
        (lambda: rewritten(hidden=np.zeros((3, 3), np.float32)), "'hidden' is not usable"),
        (lambda: rewritten(value_bias=np.array([np.nan], np.float32)), "'value_bias'"),
    ],
)
def test_bad_weights_are_refused_by_name(tmp_path, content, cause):
    (tmp_path / "mine.safetensors").write_bytes(content())
    with pytest.raises(LogikatoError, match=rf"mine\.safetensors.*{cause}"):
        logikato.make_agent(tmp_path / "mine.safetensors", "unikato")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("horder", "the nearest is 'hoarder'"),
        ("search,simulation=5", "the nearest is 'simulations'"),
        ("search,simulations=0", "simulations=0 is out of range"),
        ("search,guide=greedy", "a guide is"),
        ("runs/none", "no run folder"),
        ("~no_such_user/run", "no run folder"),
        ("runs/" + "x" * 5000, "no run folder"),
        ("no_such_module:make", "cannot load no_such_module:make"),
    ],
)
def test_bad_agents_name_the_cause(name, message):
    with pytest.raises(LogikatoError, match=message):
        logikato.make_agent(name, "unikato")


def winning_actions(engine):
    return np.array([winning_action(state, UNLIMITED) for state in engine.states])


@pytest.mark.parametrize(
    ("config", "name"),
    [("unikato-4p", "search"), ("unikato-boxed", "search"), ("unikato-match", "best")],
)
def test_search_is_legal_repeatable_and_goes_out(config, name):
    engine, wins = Engine(config, 2, seed=5), 0
    agent, twin = (logikato.make_agent(name, config, seed=1, simulations=8) for _ in range(2))
    for _ in range(80):
        actions, winning = agent.act_batch(seen_by(engine)), winning_actions(engine)
        assert actions.tolist() == twin.act_batch(seen_by(engine)).tolist()
        assert (actions == winning)[winning >= 0].all()
        wins += (winning >= 0).sum()
        engine.step(actions)
    assert wins > 0


def test_planning_with_few_tries_finds_the_same_way_out_or_none():
    engine, hoarder = Engine("unikato", 40, seed=0), logikato.make_agent("hoarder", "unikato")
    outcomes = set()
    for _ in range(60):
        exact = winning_actions(engine)
        for state, action in zip(engine.states, exact.tolist(), strict=True):
            hasty = winning_action(state, 30)
            assert hasty in (action, NO_PLAN)
            outcomes.add((action != NO_PLAN, hasty != NO_PLAN))
        engine.step(hoarder.act_batch(seen_by(engine)))
    assert outcomes == {(False, False), (True, False), (True, True)}


@pytest.mark.parametrize("deterministic", [True, False])
def test_one_pass_gives_the_same_move_and_probabilities_as_two(deterministic):
    env = logikato.make("unikato")
    env.reset(seed=3)
    one, two = (logikato.make_agent("baseline", env, 5, deterministic=deterministic) for _ in "ab")
    for _ in range(12):
        seen = env.last()[0]
        action, shares = one.act_with_probabilities(seen)
        assert np.array_equal(shares, two.probabilities(seen))
        assert action == two.act(seen)
        env.step(action)


def test_relational_has_learned_to_beat_greedy():
    assert (
        estimate(score_per_deal("unikato", "relational", "greedy", evaluation_seeds(30))).low > 0.5
    )
