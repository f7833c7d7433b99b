"""What a user does with the example game installed. `test_liars_dice` runs it in a process."""

import json
import re
from pathlib import Path

import gymnasium
import logikato
import numpy as np
import pytest
from logikato.cli.main import app
from logikato.encoding import Position
from logikato.evaluation import read_records, replay, to_arrays
from logikato.games import MissingPartError
from pettingzoo.test import api_test
from typer.testing import CliRunner

RULE = "liars_dice:small_raises"


def run(words):
    result = CliRunner().invoke(app, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def check_rules():
    for seed in range(30):
        position = Position(logikato.load_config("liars_dice", players=3), seed)
        threes = sum(position.view(seat)["dice"].count(3) for seat in range(3))
        assert {"move": "call"} not in position.legal_moves().values()
        position.play(position.action_for({"move": "bid", "count": 2, "face": 3}))
        assert next(iter(position.legal_moves().values())) == {"move": "bid", "count": 2, "face": 4}
        seen = position.observe(1)["observation"]
        guess = position.copy()
        guess.states = position.game.restore(seen[None], seed + 1)
        guess.refresh()
        assert np.array_equal(guess.observe(1)["observation"], seen)
        position.play(position.action_for({"move": "call"}))
        assert position.rewards == ([0.5, -1, 0.5] if threes >= 2 else [-1, 0.5, 0.5])


def check_envs():
    api_test(logikato.make("liars_dice", players=3), 50)
    envs = gymnasium.make_vec("logikato/LiarsDice-v0", 8, opponent="random")
    seen, _ = envs.reset(seed=0)
    calls = np.full(8, seen["action_mask"].shape[1] - 1)
    _, rewards, over, _, _ = envs.step(np.where(seen["action_mask"][:, -1], calls, calls - 1))
    assert over.all() and set(rewards) == {-1, 1}


def check_commands():
    assert "liars_dice" in run("list")
    words = f"evaluate liars_dice random random --deals 20 --set house_rule={RULE} --json"
    assert json.loads(run(f"{words} --record r.jsonl --workers 2"))["config"]["house_rule"] == RULE
    run("replay r.jsonl --check")
    for record in read_records("r.jsonl"):
        counts = [step.move.get("count", 0) for step in replay(record) if step.move]
        assert record.config["house_rule"] == RULE and np.diff([0, *counts]).max() == 1
    assert set(to_arrays("r.jsonl").games) == set(range(40))


def rendered(mode):
    env = logikato.make("liars_dice", render_mode=mode)
    env.reset(seed=0)
    return env.render()


def check_missing_parts():
    for part, ask in [
        ("text", lambda: rendered("ansi")),
        ("picture", lambda: rendered("rgb_array")),
        ("aligned", lambda: logikato.make("liars_dice", encoding="aligned")),
        ("tokens", lambda: logikato.make("liars_dice", encoding="tokens")),
        ("puzzles", lambda: Position.from_view(Position("liars_dice", 0).view(), "liars_dice")),
        ("text", lambda: run("replay r.jsonl")),
        ("host", lambda: run("play liars_dice --terminal")),
        ("features", lambda: run("train liars_dice --steps 10")),
    ]:
        with pytest.raises(MissingPartError, match=f"lacks `{part}`"):
            ask()
    with pytest.raises(logikato.LogikatoError, match=re.escape("liars_dice: 'baseline'")):
        logikato.make_agent("baseline", "liars_dice")
    assert [path.name for path in Path().iterdir()] == ["r.jsonl"]


def check_training():
    from sb3_contrib import MaskablePPO

    env = gymnasium.make("logikato/LiarsDice-v0", opponent="random")
    model = MaskablePPO(
        "MultiInputPolicy", env, n_steps=512, learning_rate=3e-3, n_epochs=4, seed=0
    )
    model.learn(1024).save("mine.zip")
    run("evaluate liars_dice mine.zip random --deals 200 --record mine.jsonl")
    returns = [r.returns[1 - r.agents.index("random")] for r in read_records("mine.jsonl")]
    assert np.mean(returns) > 0.3, np.mean(returns)


if __name__ == "__main__":
    check_rules()
    check_envs()
    check_commands()
    check_missing_parts()
    check_training()
