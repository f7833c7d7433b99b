"""Env ids and scripted agents are frozen: these games and observations must never change.

A deliberate change needs a new id or agent name. Then `python tests/test_golden_games.py` adds
its games.
"""

import hashlib
import json
from pathlib import Path

import logikato
import pytest
from logikato.agents import roster

GOLDEN = Path(__file__).parent / "data" / "golden_games.jsonl"
PAIRINGS = [
    (config, name)
    for config in logikato.config_names()
    for name, entry in roster(config).items()
    if entry.scripted or name in ("minimax", "control")
]


def play(config, name):
    env, digest, games = logikato.make(config), hashlib.sha256(), []
    agent = logikato.make_agent(name, config, seed=1)
    for seed in range(3):
        env.reset(seed=seed)
        actions = []
        for _ in env.agent_iter():
            observation, reward, over, _, _ = env.last()
            digest.update(observation["observation"].tobytes() + f"{reward:.6f}".encode())
            digest.update(observation["action_mask"].tobytes())
            actions += [] if over else [agent.act(observation)]
            env.step(None if over else actions[-1])
        games.append(actions)
    return {"config": config, "agent": name, "digest": digest.hexdigest()[:16], "games": games}


def stored():
    entries = map(json.loads, GOLDEN.read_text().splitlines())
    return {(entry["config"], entry["agent"]): entry for entry in entries}


@pytest.mark.parametrize(("config", "name"), PAIRINGS)
def test_scripted_games_are_unchanged(config, name):
    assert play(config, name) == stored()[config, name]


if __name__ == "__main__":
    GOLDEN.touch()
    missing = [pairing for pairing in PAIRINGS if pairing not in stored()]
    with GOLDEN.open("a") as file:
        file.writelines(json.dumps(play(*each), separators=(",", ":")) + "\n" for each in missing)
