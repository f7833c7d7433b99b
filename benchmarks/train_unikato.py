"""Train Unikato's second baseline in self-play, with a critic that sees both racks.

python benchmarks/train_unikato.py games/unikato/agents/weights/unikato-2.safetensors

Good moves differ by about 0.01 in the chance of winning, which PPO cannot tell from the luck of
the bag. So the critic learns what the end of a turn is worth, before any tile is drawn. The policy
then tries several moves in the same position, and learns to prefer those that the critic rates
higher. It sees only its own rack, so it learns what the other is likely to hold.
"""

import argparse
import shlex
import sys
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np
import torch
from logikato import make_agent
from logikato.agents.networks.scoring import Network, best_of_each, score_all
from logikato.agents.weight_files import save_weights
from logikato.encoding import load_game
from logikato.encoding.features import FeatureBatch, Features
from logikato.engine import Engine
from logikato.games.unikato.analysis.planner import NO_PLAN, UNLIMITED, winning_action
from logikato.games.unikato.rules import packed
from logikato.training.policy import ScoringNetwork
from logikato.training.runs.warm_start import grown
from torch import nn

WIDTH = 96
JOBS, GAMES = 6, 5000  # a round's jobs, and the games of each
OPENING_SHARE, OPENING_MOVES = 0.04, 160  # random openings, for the endgame
STUDIED = 0.06  # the share of positions in which moves are compared
LIKELIEST = 3  # moves compared, beside the likeliest placement, a random one and a way out
NOISE, EXPLORED = 0.3, 0.04  # on the scores in self-play; the share of odd moves
TRACE = 0.4  # the lambda of TD(lambda)
WARM_UP, KEPT = 3, 3  # rounds: those in which only the critic learns, and those remembered

GAME = load_game("unikato")
FEATURES = Features(GAME)
POSITION, ROW = len(FEATURES.position_names), len(FEATURES.action_names)


class Ends(NamedTuple):
    """Ends of turns, for the seat that has moved."""

    inputs: np.ndarray  # its last position and move, and the position of the other seat
    known: np.ndarray  # its return if the game is over or the other can go out, else NaN


class Turns(NamedTuple):
    """Game by game, in order."""

    ends: Ends
    starts: np.ndarray  # each turn's first position


class Choices(NamedTuple):
    seen: FeatureBatch  # with rows for the compared moves alone
    ends: Ends  # where each of them leads


@numba.njit(nogil=True)
def apply_actions(states, lookup, rows, actions):
    for row, action in zip(rows, actions):  # noqa: B905 (Numba has no `strict`)
        packed.apply_action(states[row], lookup, action)


@numba.njit(nogil=True)
def ways_out(states):
    actions = np.empty(len(states), np.int64)
    for row in range(len(states)):
        actions[row] = winning_action(states[row], UNLIMITED)
    return actions


def rated(network, states):
    seen = FEATURES.describe_states(states)
    score_all(network, seen, scores := np.empty(len(seen.rows), np.float32))
    return seen, scores


def best_rows(seen, scores):
    rows = np.empty(len(seen.positions), np.int64)
    best_of_each(seen.starts, scores.astype(np.float32), np.arange(len(scores)), rows)
    return rows


def odd_rows(seen, scores, random):
    """Each position's likeliest placement, which `baseline-1` never tries, and any move."""
    is_placement = seen.actions < packed.PLACEMENTS * GAME.config.rack_size
    lots = random.random(len(scores)) ** np.where(is_placement, 8, 1)  # a tile has many cells
    return best_rows(seen, scores + 1e3 * is_placement), best_rows(seen, lots)


def chosen_rows(seen, scores, random):
    usual = best_rows(seen, scores + NOISE * random.gumbel(size=len(scores)))
    lots = random.random(len(usual))
    return np.select([lots < EXPLORED / 2, lots < EXPLORED], odd_rows(seen, scores, random), usual)


def self_play(network, random):
    """The turns of some games, and some of their states. A seat that can go out does."""
    engine = Engine(GAME, GAMES, int(random.integers(1 << 40)))
    opened = np.arange(int(OPENING_SHARE * GAMES))
    engine.play_randomly(opened, random.integers(OPENING_MOVES, size=len(opened)))
    states, studied, decisions = engine.states.copy(), [], []
    while len(games := np.flatnonzero(states["to_move"] >= 0)):
        studied.append(states[games[random.random(len(games)) < STUDIED]])
        actions = ways_out(states[games])
        thinking = games[is_open := actions == NO_PLAN]
        seen, scores = rated(network, states[thinking])
        actions[is_open] = seen.actions[rows := chosen_rows(seen, scores, random)]
        moves = np.hstack([seen.positions, seen.rows[rows]], dtype=np.float16)
        decisions.append((thinking, states["to_move"][thinking], moves))
        apply_actions(states, GAME.lookup, games, actions)
    return turns_of(decisions, states["rewards"]), np.concatenate(studied, dtype=states.dtype)


def turns_of(decisions, returns):
    games, seats, moves = map(np.concatenate, zip(*decisions, strict=True))
    order = np.argsort(games, kind="stable")
    games, seats, moves = games[order], seats[order], moves[order]
    ends_game = np.append(np.diff(games) != 0, True)
    lasts = np.flatnonzero(ends_game | np.append(np.diff(seats) != 0, True))
    starts = moves[np.append(0, lasts[:-1] + 1), :POSITION]
    known = np.where(ends_game, returns[games, seats], np.nan)[lasts].astype(np.float32)
    return Turns(Ends(np.hstack([moves[lasts], np.roll(starts, -1, axis=0)]), known), starts)


def compare(network, states, random):
    """Play each of a few moves, and then on to the end of the turn."""
    seen, scores = rated(network, states)
    owners, wanted = seen.owners(), np.zeros(len(scores), bool)
    left, distinct = np.full(len(scores), -np.inf), seen.distinct()[0]
    left[distinct] = scores[distinct]
    for _ in range(LIKELIEST):
        rows = best_rows(seen, left)
        wanted[rows], left[rows] = True, -np.inf
    wanted[np.concatenate(odd_rows(seen, scores, random))] = True
    wanted |= seen.actions == ways_out(states)[owners]
    masks = np.zeros((len(states), GAME.num_actions), bool)
    masks[owners, seen.actions] = wanted
    seen = seen.allowed_by(masks)
    return Choices(seen, ends_of_turns(network, states[seen.owners()], seen))


def ends_of_turns(network, states, first):
    seats, games, actions = states["to_move"].copy(), np.arange(len(states)), first.actions
    inputs = np.zeros((len(states), 2 * POSITION + ROW), np.float16)
    inputs[:, :-POSITION] = np.hstack([first.positions[first.owners()], first.rows])
    known = np.full(len(states), np.nan, np.float32)
    while len(games):
        apply_actions(states, GAME.lookup, games, actions)
        over, games = games[is_over := states["to_move"][games] < 0], games[~is_over]
        known[over] = states["rewards"][over, seats[over]]
        out, games = games[can := ways_out(states[games]) != NO_PLAN], games[~can]
        known[out] = np.where(states["to_move"][out] == seats[out], 1, -1)
        seen, scores = rated(network, states[games])
        goes_on, rows = states["to_move"][games] == seats[games], best_rows(seen, scores)
        inputs[games[~goes_on], -POSITION:] = seen.positions[~goes_on]
        games, rows = games[goes_on], rows[goes_on]
        inputs[games, :-POSITION] = np.hstack([seen.positions[goes_on], seen.rows[rows]])
        actions = seen.actions[rows]
    return Ends(inputs, known)


class Critic(nn.Sequential):
    def __init__(self):
        first, second = nn.Linear(2 * POSITION + ROW, 192), nn.Linear(192, 64)
        super().__init__(first, nn.SiLU(), second, nn.SiLU(), nn.Linear(64, 1), nn.Tanh())

    def forward(self, inputs):
        return super().forward(torch.from_numpy(inputs).float())[:, 0]

    @torch.no_grad()
    def values(self, ends):
        parts = np.array_split(ends.inputs, len(ends.inputs) // 4096 + 1)
        return np.where(np.isnan(ends.known), torch.cat(list(map(self, parts))), ends.known)


@numba.njit
def lambda_returns(values, known, trace):
    """Turns alternate, so one seat's gain is the other's loss."""
    returns = known.copy()
    for turn in range(len(values) - 2, -1, -1):
        if np.isnan(known[turn]):
            returns[turn] = -(1 - trace) * values[turn + 1] - trace * returns[turn + 1]
    return returns


def descend(optimiser, loss):
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()


def fit_critic(critic, optimiser, turns, trace, random):
    inputs, known = turns.ends
    returns = lambda_returns(critic.values(turns.ends), known, trace)
    unknown = random.permutation(np.flatnonzero(np.isnan(known)))
    for rows in np.array_split(unknown, len(unknown) // 1024):
        descend(optimiser, (critic(inputs[rows]) - torch.from_numpy(returns[rows])).square().mean())


def fit_policy(policy, optimiser, critic, turns, choices, random):
    """Each pair of moves counts by how much they differ, so the better on average comes first."""
    worths, returns = critic.values(choices.ends), critic.values(turns.ends)
    count = len(choices.seen.positions) // 256
    positions = np.array_split(random.permutation(len(choices.seen.positions)), count)
    some_turns = np.array_split(random.permutation(len(returns)), count)
    numbered = choices.seen._replace(items=np.arange(len(worths)))
    for chosen, rows in zip(positions, some_turns, strict=True):
        seen = numbered.take(chosen)
        owners, worth = seen.owners(), worths[seen.items]
        better, worse = np.nonzero((owners[:, None] == owners) & (worth[:, None] > worth))
        scores = policy.scores(seen, torch.from_numpy(owners))
        costs = torch.from_numpy(worth[better] - worth[worse])
        loss = costs @ nn.functional.softplus(scores[worse] - scores[better]) / len(chosen)
        values = policy.values(seen._replace(positions=turns.starts[rows].astype(np.float32)))
        descend(optimiser, loss + (values[:, 0] - torch.from_numpy(returns[rows])).square().mean())


def first_policy():
    policy, earlier = ScoringNetwork(FEATURES, WIDTH), make_agent("baseline-1", GAME).policy.network
    tensors = grown(earlier._asdict(), policy.tensors())
    policy.weights.load_state_dict({name: torch.tensor(each) for name, each in tensors.items()})
    return policy


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--seed", type=int, default=0)
    options, started = parser.parse_args(), time.monotonic()
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    policy, critic, random = first_policy(), Critic(), np.random.default_rng(options.seed)
    optimisers = [torch.optim.AdamW(each.parameters(), fused=True) for each in (policy, critic)]
    recent = deque(maxlen=KEPT * JOBS)
    for number in range(options.rounds):
        network, is_warm = Network.of(policy.tensors()), number >= WARM_UP - 1

        def job(own, network=network, is_warm=is_warm):
            turns, studied = self_play(network, own)
            return turns, compare(network, studied, own) if is_warm else None

        with ThreadPoolExecutor(2) as threads:
            recent.extend(threads.map(job, random.spawn(JOBS)))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = 0.0015 * (1 - number / options.rounds) ** 1.5
        for turns, choices in recent:
            fit_critic(critic, optimisers[1], turns, TRACE if number else 0.9, random)
            if number >= WARM_UP and choices:
                fit_policy(policy, optimisers[0], critic, turns, choices, random)
        minutes = round((time.monotonic() - started) / 60, 2)
        save_weights(
            options.weights,
            policy.tensors(),
            FEATURES,
            command=shlex.join(["python", *sys.argv]),
            seed=options.seed,
            opponent="self",
            init="baseline-1",
            minutes=minutes,
            cpu_minutes=round(time.process_time() / 60, 2),
        )
        print(f"round {number + 1} of {options.rounds}: {minutes} minutes", flush=True)


if __name__ == "__main__":
    main()
