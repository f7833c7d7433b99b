"""What users report as going wrong in other turn-based envs: rewards, copies, seeds, leaks."""

import copy
import json
import pickle
import subprocess
import sys
from itertools import islice
from pathlib import Path

import gymnasium
import logikato
import numpy as np
import pytest
from variants import KINDS, any_legal, same

every_kind = pytest.mark.parametrize("config", KINDS)


def started(config, seed=0, **options):
    env = logikato.make(config, **options)
    env.reset(seed=seed)
    return env


def turns(env, seed=0):
    """Play at random, yielding the agent and its `last()` before each step."""
    luck = np.random.default_rng(seed)
    for agent in env.agent_iter():
        yield agent, *env.last()
        env.step(None if env.terminations[agent] else any_legal(env.observe(agent), luck))


def trace(env, seed=0):
    return [
        (agent, seen["observation"].tobytes(), *rest) for agent, seen, *rest in turns(env, seed)
    ]


def in_mid_game(config, **options):
    env = started(config, **options)
    list(islice(turns(env), 3 if env.max_num_agents > 1 else 2))  # solo may end after three
    return env


class FirstLegal:
    def act(self, observation):
        return int(observation["action_mask"].argmax())


@every_kind
def test_rewards_and_last_add_up_alike(config):
    env, luck = started(config, on_illegal="random"), np.random.default_rng(0)
    paid, collected = dict.fromkeys(env.agents, 0.0), dict.fromkeys(env.agents, 0.0)
    for step, agent in enumerate(env.agent_iter()):
        seen, reward, over, _, _ = env.last()
        collected[agent] += reward
        env.step(None if over else any_legal(seen, luck) if step % 3 else -1)
        for each, amount in env.rewards.items():
            paid[each] += amount
    assert collected == pytest.approx(paid) and any(paid.values())


@every_kind
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_with_the_game_and_shares_nothing(config, clone):
    env = in_mid_game(config, render_mode="ansi")
    before, twin = env.state(), clone(env)
    assert np.array_equal(twin.state(), before)
    ending = trace(twin)
    assert np.array_equal(env.state(), before) and trace(env) == ending

    single = gymnasium.make(logikato.env_id(config), opponent="greedy").unwrapped
    seen = single.step(FirstLegal().act(single.reset(seed=0)[0]))[0]
    results = [each.step(FirstLegal().act(seen)) for each in (clone(single), single)]
    assert same(results[0][0], results[1][0]) and results[0][1:3] == results[1][1:3]


REPLAY = """
import hashlib, gymnasium, logikato

def digests():
    found = {}
    for config in ("unikato-3p", "logofix-vote"):
        options = {"first_player": "random", "opponent": ["random", "ladder"]}
        env, digest = gymnasium.make(logikato.env_id(config), **options), hashlib.sha256()
        seen, _ = env.reset(seed=11)
        for _ in range(60):
            digest.update(seen["observation"].tobytes())
            seen, _, over, _, _ = env.step(seen["action_mask"].argmax())
            seen = env.reset()[0] if over else seen
        found[config] = digest.hexdigest()
    return found
"""


def test_a_seed_replays_in_another_process():
    exec(REPLAY, here := {})
    command = [sys.executable, "-c", REPLAY + "import json; print(json.dumps(digests()))"]
    there = subprocess.run(command, capture_output=True, check=True, cwd=Path(__file__).parents[1])
    assert json.loads(there.stdout) == here["digests"]()


@every_kind
def test_a_seeded_reset_keeps_the_options_and_forgets_the_last_game(config):
    last_seat = logikato.load_config(config).players - 1
    used = started(config, 1, first_player=last_seat)
    trace(used)
    used.reset(seed=2)
    assert used.agent_selection == f"player_{last_seat}"
    assert trace(used) == trace(started(config, 2, first_player=last_seat))


@every_kind
def test_infos_hold_nothing_but_public_facts(config):
    """test_hidden_information.py covers observations, masks and renderings."""
    assert all(info == {} for *_, info in turns(started(config)))
    seen, info = gymnasium.make(logikato.env_id(config)).reset(seed=0)
    assert info.keys() == {"action_mask", "seat", "illegal_action", "is_success"}
    assert np.array_equal(info["action_mask"], seen["action_mask"])


@every_kind
def test_observations_are_the_callers_own(config):
    stored = [(seen, copy.deepcopy(seen)) for _, seen, *_ in turns(started(config))]
    assert all(same(*pair) for pair in stored)
    vandalised = []
    for _, seen, *_ in turns(started(config)):
        vandalised.append(copy.deepcopy(seen))
        seen["observation"][:] = seen["action_mask"][:] = 1
    assert all(same(seen, kept) for seen, (kept, _) in zip(vandalised, stored, strict=True))

    env = gymnasium.make(logikato.env_id(config), on_illegal="raise")
    seen, info = env.reset(seed=0)
    legal, kept = seen["action_mask"].argmax(), seen["observation"].copy()
    seen["action_mask"][:] = info["action_mask"][:] = env.unwrapped.action_masks()[:] = 0
    env.step(legal)
    assert np.array_equal(seen["observation"], kept)


@every_kind
def test_any_seat_can_be_observed_at_any_time_without_effect(config):
    env, watched = started(config), []
    for agent, seen, *rest in turns(env):
        for other in env.possible_agents if len(watched) % 5 == 0 or rest[1] else ():
            observation = env.observe(other)
            assert env.observation_space(other).contains(observation)
            assert observation["action_mask"].any() == (other == agent and not rest[1])
            assert json.loads(json.dumps(env.view(other))) == env.view(other)
            assert env.state_space.contains(env.state())
        watched.append((agent, seen["observation"].tobytes(), *rest))
    assert watched == trace(started(config))


@every_kind
def test_an_illegal_move_leaves_no_trace_in_the_next_game(config):
    env = in_mid_game(config, on_illegal="forfeit")
    offender = env.agent_selection
    with pytest.warns(UserWarning, match="forfeited"):
        env.step(int(env.last()[0]["action_mask"].argmin()))
    assert env.infos[offender] == {"illegal_action": True}
    assert all(env.terminations.values()) and not any(env.truncations.values())
    env.step(None)
    env.reset(seed=5)
    assert trace(env) == trace(started(config, 5))


@pytest.mark.parametrize("config", ["unikato", "logofix"])
def test_rendering_needs_no_display(config, monkeypatch, capsys):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    env = started(config, render_mode="rgb_array")
    first = env.render()
    trace(env)
    last = env.render()
    assert first.shape == last.shape and first.dtype == np.uint8 and (first != last).any()
    assert min(first.std(), last.std()) > 10
    env = started(config, render_mode="ansi")
    assert len({env.render() for _ in islice(turns(env), 40)}) > 2
    started(config, render_mode="human").close()
    assert len(capsys.readouterr().out) > 100
