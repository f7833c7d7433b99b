"""A house rule holds in every front, for every agent, and is named wherever results are."""

import sys

import gymnasium
import logikato
import numpy as np
import pytest
from logikato import IllegalActionError, LogikatoError
from logikato.configs.house_rules import KNOWN_RULES
from logikato.engine import Engine
from logikato.evaluation import Workers, evaluate, read_records, replay
from logikato.training import SingleSeatVecEnv


def closed_pool(view, move):
    return move["move"] != "take" or view["bag"] == 0


CONFIG = logikato.load_config("unikato", house_rule=closed_pool)


def nothing_was_taken(views):
    return all(not any(view["known"]) for view in views if view["bag"])


@pytest.mark.parametrize("encoding", ["packed", "aligned"])
def test_every_front_keeps_to_it(encoding):
    options = {"encoding": encoding, "opponent": "hoarder", "random_opening": (0.5, 20)}
    engine, envs = Engine(CONFIG, 4, 0, encoding=encoding), SingleSeatVecEnv(CONFIG, 4, **options)
    env, choices = logikato.make(CONFIG, encoding=encoding), np.random.default_rng(0)
    envs.seed(0), envs.reset(), env.reset(seed=0)
    for _ in range(30):
        engine.step(engine.random_actions())
        envs.step(np.array([choices.choice(mask.nonzero()[0]) for mask in envs.action_masks()]))
        env.step(choices.choice(env.last()[0]["action_mask"].nonzero()[0]))
        views = [env.view("player_0"), *(engine.view(row, 0) for row in range(4))]
        assert nothing_was_taken(views + envs.env_method("view"))


def test_without_it_tiles_are_taken():
    envs = SingleSeatVecEnv("unikato", 4, opponent="hoarder", random_opening=(1, 20))
    envs.seed(0), envs.reset()
    assert not nothing_was_taken(envs.env_method("view"))


def test_a_forbidden_move_names_the_rule():
    env = gymnasium.make("logikato/Unikato-v0", house_rule=closed_pool, seat=0).unwrapped
    env.reset(seed=0)
    pool = env.view()["pool"]
    env.step(env.action_for({"move": "give", "tile": env.view()["rack"][0]}))
    with pytest.raises(IllegalActionError, match="closed_pool forbids") as refusal:
        env.action_for({"move": "take", "tile": pool[0]})
    assert refusal.value.rule == "house"


def test_evaluation_keeps_to_it_and_names_it(tmp_path):
    path = tmp_path / "games.jsonl"
    result = evaluate(CONFIG, ["baseline", "hoarder"], deals=2, record=path)
    assert result["config"]["house_rule"] == f"{__name__}:closed_pool"
    for record in read_records(path):
        assert record.config == result["config"]
        assert nothing_was_taken(step.position.view() for step in replay(record))
    assert "house_rule" not in evaluate("unikato", ["greedy", "random"], deals=1)["config"]


def test_workers_get_a_rule_that_has_no_module():
    config = logikato.load_config(
        "logofix-solo", house_rule=lambda view, move: move.get("position") != 99
    )
    with Workers(2) as workers:
        shared = evaluate(config, ["greedy"], deals=2, workers=workers)
    assert shared["matches"][0]["scores"] == evaluate(config, ["greedy"], 2)["matches"][0]["scores"]
    assert shared["regret"] == {}  # the optimum is that of other rules


def test_a_record_imports_no_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / "my_house.py").write_text("def rule(view, move):\n    return True\n")
    (tmp_path / "house.yaml").write_text("base: unikato\nhouse_rule: my_house:rule\n")
    evaluate("house.yaml", ["greedy", "random"], deals=1, record="games.jsonl")
    del sys.modules["my_house"], KNOWN_RULES["my_house:rule"]
    record = read_records("games.jsonl")[0]
    with pytest.raises(LogikatoError, match="--set house_rule="):
        list(replay(record, record.game(rounds=1)))
    assert "my_house" not in sys.modules
    assert list(replay(record, record.game(house_rule="my_house:rule")))


def test_two_closures_stay_two_rules():
    def never(kind):
        return lambda view, move: move["move"] != kind

    envs = [logikato.make("unikato", house_rule=never(kind)) for kind in ("place", "give")]
    for env, kind in zip(envs, ("give", "place"), strict=True):
        env.reset(seed=2)
        assert {move["move"] for move in env.position.legal_moves().values()} == {kind}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda view, move: False, "leaves seat 0 no move"),
        (lambda mask: mask, "is not a function allows"),
        ("no pool", "'no pool'"),
        ("nowhere:rule", "cannot load nowhere:rule"),
    ],
)
def test_a_bad_rule_is_named(rule, message):
    with pytest.raises(LogikatoError, match=message):
        logikato.make("unikato", house_rule=rule).reset(seed=0)
