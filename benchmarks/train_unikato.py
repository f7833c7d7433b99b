"""Train Unikato's second baseline in self-play, with a critic that sees both racks.

python benchmarks/train_unikato.py games/unikato/agents/weights/unikato-2.safetensors

Good moves differ by about 0.01 in the chance of winning, which PPO cannot tell from the luck of
the bag. So the critic learns what the end of a turn is worth, before any tile is drawn. The policy
then tries several moves in the same position, and learns to prefer those that the critic rates
higher. It sees only its own rack, so it learns what the other is likely to hold.

A "row" is a row of a `FeatureBatch`, which stands for one legal move in one position.
"""

import argparse
import functools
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
from logikato.training.tensors import tensors_of
from numpy.random import Generator
from torch import Tensor, nn
from torch.optim import AdamW

WIDTH = 96
LEARNING_RATE = 0.0015
ROLLOUTS_PER_ROUND = 6
GAMES_PER_ROLLOUT = 5000
WARM_UP_ROUNDS = 3  # In these, only the critic learns.
REPLAYED_ROUNDS = 3
TD_LAMBDA = 0.4
FIRST_TD_LAMBDA = 0.9  # In the first round, the critic's own values say nothing yet.
OPENING_SHARE = 0.04  # These games begin with random moves, so that endgames occur.
OPENING_MOVES = 160
SCORE_NOISE = 0.3
EXPLORING_SHARE = 0.04  # Of the moves in self-play.
COMPARED_SHARE = 0.06  # Of the positions in self-play.
COMPARED_FAVOURITES = 3

GAME = load_game("unikato")
FEATURES = Features(GAME)
POSITION_SIZE = len(FEATURES.position_names)
CRITIC_INPUTS = 2 * POSITION_SIZE + len(FEATURES.action_names)


class TurnEnds(NamedTuple):
    """Ends of turns, from the side of the seat that has moved.

    Attributes:
        inputs: The features of its last position, of its last move, and of the other's position.
        outcomes: Its return if the game is over or a seat can go out, and otherwise NaN.
    """

    inputs: np.ndarray
    outcomes: np.ndarray


class Turns(NamedTuple):
    """Each turn's end and the features of its first position, game by game in the order of play."""

    ends: TurnEnds
    starts: np.ndarray


class Comparisons(NamedTuple):
    """Positions with a few `moves` each, and the `ends` of the turn to which those lead."""

    moves: FeatureBatch
    ends: TurnEnds


@numba.njit(nogil=True)
def apply_actions(
    states: np.ndarray, lookup: np.ndarray, games: np.ndarray, actions: np.ndarray
) -> None:
    """Play one of the `actions` in each of the `games`, which are indices of `states`."""
    for index, game in enumerate(games):
        packed.apply_action(states[game], lookup, actions[index])


@numba.njit(nogil=True)
def winning_actions(states: np.ndarray) -> np.ndarray:
    """Return for each state the first action of a way to go out in this turn, or `NO_PLAN`."""
    actions = np.empty(len(states), np.int64)
    for game in range(len(states)):
        actions[game] = winning_action(states[game], UNLIMITED)
    return actions


def score_moves(network: Network, states: np.ndarray) -> tuple[FeatureBatch, np.ndarray]:
    """Return the features of `states`, and the network's score for each row."""
    batch = FEATURES.describe_states(states)
    scores = np.empty(len(batch.rows), np.float32)
    score_all(network, batch, scores)
    return batch, scores


def best_rows(batch: FeatureBatch, scores: np.ndarray) -> np.ndarray:
    """Return each position's row with the highest score."""
    rows = np.empty(len(batch.positions), np.int64)
    best_of_each(batch.starts, scores.astype(np.float32), np.arange(len(scores)), rows)
    return rows


def exploring_rows(batch: FeatureBatch, scores: np.ndarray, random: Generator) -> list[np.ndarray]:
    """Return each position's best placement, which `baseline-1` never tries, and a random move."""
    is_placement = batch.actions < packed.PLACEMENTS * GAME.config.rack_size
    # A tile has many cells, so each placement is drawn less often than another move.
    draws = random.random(len(scores)) ** np.where(is_placement, 8, 1)
    return [best_rows(batch, scores + 1e3 * is_placement), best_rows(batch, draws)]


def sample_rows(batch: FeatureBatch, scores: np.ndarray, random: Generator) -> np.ndarray:
    """Return each position's move in self-play: mostly the policy's, sometimes an exploring one."""
    sampled = best_rows(batch, scores + SCORE_NOISE * random.gumbel(size=len(scores)))
    draws = random.random(len(sampled))
    explores = [draws < EXPLORING_SHARE / 2, draws < EXPLORING_SHARE]
    return np.select(explores, exploring_rows(batch, scores, random), sampled)


def self_play(network: Network, random: Generator) -> tuple[Turns, np.ndarray]:
    """Return the turns of new games and a sample of their states. A seat that can go out does."""
    engine = Engine(GAME, GAMES_PER_ROLLOUT, int(random.integers(1 << 40)))
    opened = np.arange(int(OPENING_SHARE * GAMES_PER_ROLLOUT))
    engine.play_randomly(opened, random.integers(OPENING_MOVES, size=len(opened)))
    states = engine.states.copy()
    sampled_states = []
    decisions = []
    while len(games := np.flatnonzero(states["to_move"] >= 0)):
        sampled_states.append(states[games[random.random(len(games)) < COMPARED_SHARE]])
        actions = winning_actions(states[games])
        needs_policy = actions == NO_PLAN
        deciding = games[needs_policy]
        batch, scores = score_moves(network, states[deciding])
        rows = sample_rows(batch, scores, random)
        actions[needs_policy] = batch.actions[rows]
        features = np.hstack([batch.positions, batch.rows[rows]], dtype=np.float16)
        decisions.append((deciding, states["to_move"][deciding], features))
        apply_actions(states, GAME.lookup, games, actions)

    games, seats, features = map(np.concatenate, zip(*decisions, strict=True))
    by_game = np.argsort(games, kind="stable")
    turns = group_into_turns(games[by_game], seats[by_game], features[by_game], states["rewards"])
    return turns, np.concatenate(sampled_states, dtype=states.dtype)


def group_into_turns(
    games: np.ndarray, seats: np.ndarray, features: np.ndarray, returns: np.ndarray
) -> Turns:
    """Return the turns, given each move's game, seat and features, and each game's `returns`."""
    ends_game = np.append(np.diff(games) != 0, True)
    ends_turn = ends_game | np.append(np.diff(seats) != 0, True)
    last_moves = np.flatnonzero(ends_turn)
    starts = features[np.append(0, last_moves[:-1] + 1), :POSITION_SIZE]
    inputs = np.hstack([features[last_moves], np.roll(starts, -1, axis=0)])
    outcomes = np.where(ends_game, returns[games, seats], np.nan)[last_moves]
    return Turns(TurnEnds(inputs, outcomes.astype(np.float32)), starts)


def compare_moves(network: Network, states: np.ndarray, random: Generator) -> Comparisons:
    """Try the policy's favourites, the exploring moves and any way out in each of `states`."""
    batch, scores = score_moves(network, states)
    owners = batch.owners()
    is_tried = batch.actions == winning_actions(states)[owners]
    is_tried[np.concatenate(exploring_rows(batch, scores, random))] = True

    distinct, _ = batch.distinct()
    untried_scores = np.full(len(scores), -np.inf)
    untried_scores[distinct] = scores[distinct]
    for _ in range(COMPARED_FAVOURITES):
        favourites = best_rows(batch, untried_scores)
        is_tried[favourites] = True
        untried_scores[favourites] = -np.inf

    masks = np.zeros((len(states), GAME.num_actions), bool)
    masks[owners, batch.actions] = is_tried
    moves = batch.allowed_by(masks)
    return Comparisons(moves, finish_turns(network, states[moves.owners()], moves))


def finish_turns(network: Network, states: np.ndarray, moves: FeatureBatch) -> TurnEnds:
    """In each of `states`, play one row of `moves`, then the best moves until the turn ends."""
    seats = states["to_move"].copy()
    inputs = np.zeros((len(states), CRITIC_INPUTS), np.float16)
    last_moves, next_positions = np.hsplit(inputs, [-POSITION_SIZE])  # These are views.
    last_moves[:] = np.hstack([moves.positions[moves.owners()], moves.rows])
    outcomes = np.full(len(states), np.nan, np.float32)
    games = np.arange(len(states))
    actions = moves.actions
    while len(games):
        apply_actions(states, GAME.lookup, games, actions)

        is_over = states["to_move"][games] < 0
        over = games[is_over]
        outcomes[over] = states["rewards"][over, seats[over]]
        games = games[~is_over]

        can_go_out = winning_actions(states[games]) != NO_PLAN
        decided = games[can_go_out]
        outcomes[decided] = np.where(states["to_move"][decided] == seats[decided], 1, -1)
        games = games[~can_go_out]

        batch, scores = score_moves(network, states[games])
        goes_on = states["to_move"][games] == seats[games]
        next_positions[games[~goes_on]] = batch.positions[~goes_on]
        games = games[goes_on]
        rows = best_rows(batch, scores)[goes_on]
        last_moves[games] = np.hstack([batch.positions[goes_on], batch.rows[rows]])
        actions = batch.actions[rows]
    return TurnEnds(inputs, outcomes)


def roll_out(
    network: Network, compares: bool, random: Generator
) -> tuple[Turns, Comparisons | None]:
    """Play new games. If it `compares`, also try other moves in some of their positions."""
    turns, states = self_play(network, random)
    return turns, compare_moves(network, states, random) if compares else None


class Critic(nn.Sequential):
    """Predicts a seat's return from the `inputs` of `TurnEnds`."""

    def __init__(self) -> None:
        super().__init__(
            nn.Linear(CRITIC_INPUTS, 192),
            nn.SiLU(),
            nn.Linear(192, 64),
            nn.SiLU(),
            nn.Linear(64, 1),
            nn.Tanh(),
        )

    def forward(self, inputs: np.ndarray) -> Tensor:
        """Return a prediction for each row of `inputs`."""
        return super().forward(torch.from_numpy(inputs).float())[:, 0]

    @torch.no_grad()
    def values(self, ends: TurnEnds) -> np.ndarray:
        """Return the outcome of each of the `ends` if it is known, and otherwise the prediction."""
        chunks = np.array_split(ends.inputs, len(ends.inputs) // 4096 + 1)
        predictions = torch.cat([self(chunk) for chunk in chunks])
        return np.where(np.isnan(ends.outcomes), predictions, ends.outcomes)


@numba.njit
def lambda_returns(values: np.ndarray, outcomes: np.ndarray, td_lambda: float) -> np.ndarray:
    """Return the targets of TD(lambda). Turns alternate, so the sign does too."""
    returns = outcomes.copy()
    for turn in range(len(values) - 2, -1, -1):
        if np.isnan(outcomes[turn]):
            returns[turn] = -(1 - td_lambda) * values[turn + 1] - td_lambda * returns[turn + 1]
    return returns


def descend(optimiser: AdamW, loss: Tensor) -> None:
    """Take one gradient step."""
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()


def fit_critic(
    critic: Critic, optimiser: AdamW, ends: TurnEnds, td_lambda: float, random: Generator
) -> None:
    """Train for one epoch on those of the `ends` whose outcome is open."""
    returns = torch.from_numpy(lambda_returns(critic.values(ends), ends.outcomes, td_lambda))
    undecided = random.permutation(np.flatnonzero(np.isnan(ends.outcomes)))
    for chosen in np.array_split(undecided, len(undecided) // 1024):
        descend(optimiser, (critic(ends.inputs[chosen]) - returns[chosen]).square().mean())


def fit_policy(
    policy: ScoringNetwork,
    optimiser: AdamW,
    critic: Critic,
    turns: Turns,
    comparisons: Comparisons,
    random: Generator,
) -> None:
    """Train for one epoch: the scores to rank moves as the critic does, the value to imitate it."""
    move_values = critic.values(comparisons.ends)
    turn_values = torch.from_numpy(critic.values(turns.ends))
    # Unikato has no use for `items`, so they carry each row's value into the minibatches.
    moves = comparisons.moves._replace(items=move_values)
    steps = len(moves.positions) // 256
    position_batches = np.array_split(random.permutation(len(moves.positions)), steps)
    turn_batches = np.array_split(random.permutation(len(turn_values)), steps)
    for positions, chosen_turns in zip(position_batches, turn_batches, strict=True):
        batch = moves.take(positions)
        owners = batch.owners()
        values = batch.items
        better, worse = np.nonzero((owners[:, None] == owners) & (values[:, None] > values))
        scores = policy.scores(batch, torch.from_numpy(owners))
        # A pair of moves counts by how much they differ, so the better on average comes first.
        gaps = torch.from_numpy(values[better] - values[worse])
        ranking_loss = gaps @ nn.functional.softplus(scores[worse] - scores[better])

        starts = batch._replace(positions=turns.starts[chosen_turns].astype(np.float32))
        value_loss = (policy.values(starts)[:, 0] - turn_values[chosen_turns]).square().mean()
        descend(optimiser, ranking_loss / len(positions) + value_loss)


def initial_policy() -> ScoringNetwork:
    """Return a wider network that plays as `baseline-1` does."""
    policy = ScoringNetwork(FEATURES, WIDTH)
    baseline = make_agent("baseline-1", GAME).policy.network
    tensors = grown(baseline._asdict(), tensors_of(policy.weights))
    policy.weights.load_state_dict({name: torch.tensor(tensors[name]) for name in tensors})
    return policy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    started = time.monotonic()
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    random = np.random.default_rng(options.seed)
    policy = initial_policy()
    critic = Critic()
    policy_optimiser = AdamW(policy.parameters(), fused=True)
    critic_optimiser = AdamW(critic.parameters(), fused=True)

    rollouts = deque(maxlen=REPLAYED_ROUNDS * ROLLOUTS_PER_ROUND)
    for number in range(options.rounds):
        compares = number >= WARM_UP_ROUNDS - 1
        play = functools.partial(roll_out, Network.of(tensors_of(policy.weights)), compares)
        with ThreadPoolExecutor(2) as threads:
            rollouts.extend(threads.map(play, random.spawn(ROLLOUTS_PER_ROUND)))

        for optimiser in (policy_optimiser, critic_optimiser):
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - number / options.rounds) ** 1.5
        td_lambda = TD_LAMBDA if number else FIRST_TD_LAMBDA
        for turns, comparisons in rollouts:
            fit_critic(critic, critic_optimiser, turns.ends, td_lambda, random)
            if number >= WARM_UP_ROUNDS and comparisons:
                fit_policy(policy, policy_optimiser, critic, turns, comparisons, random)

        minutes = round((time.monotonic() - started) / 60, 2)
        save_weights(
            options.weights,
            tensors_of(policy.weights),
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
