"""`evaluate`: who plays whom, and the scores, paired differences and regret that come of it."""

import collections
import functools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..agents import make_team, roster
from ..agents.lookup import name_of
from ..encoding import Game, game_to_play
from ..wrappers.text_agent import Tally
from .luck import value_function_of, variance_ratio
from .matches import (
    Played,
    against_copies,
    entrants_of,
    evaluation_seeds,
    in_blocks,
    parity_of,
    play_deals,
    rotations_of,
    team_seed,
)
from .records import Record, config_of, write_records
from .records.record import require_room
from .statistics import Estimate, difference, estimate
from .workers import Workers

FORMAT_VERSION = 1

Scores = dict[str, np.ndarray]  # by agent, one for each deal


def evaluate(
    config: Any,
    agents: Sequence[Any],
    deals: int = 1000,
    seed: int = 0,
    *,
    record: str | Path | None = None,
    workers: Workers | None = None,
    exploitability: bool = True,
    luck: bool = True,
) -> dict[str, Any]:
    """What `logikato evaluate` prints. `agents` holds anything that `make_agent` takes.

    `seed` picks the set of deals. `record` names a file for all games. With `luck`, scores are
    also given corrected for it.
    """
    game, seeds = game_to_play(config), evaluation_seeds(deals, seed)
    agents, workers = entrants_of(config, agents), workers or Workers()
    lineups = _lineups(game, agents)
    if record:
        require_room(record, deals * len(lineups) * rotations_of(game))
    entrants = [*agents, *_scripted_rivals(game, agents)]
    for agent in entrants:  # so that a misspelt name is refused before any game
        make_team(agent, game, 0)
    names = distinct_names(entrants)
    keep = bool(record) or game.takes_words
    matches = [
        play_deals(
            game, [entrants[i] for i in lineup], seeds, workers, keep_actions=keep, luck=luck
        )
        for lineup in lineups
    ]
    seated = [[names[index] for index in lineup] for lineup in lineups]

    def records() -> Iterator[Record]:
        for played, row in zip(matches, seated, strict=True):
            yield from played.records(game, row)

    if record:
        write_records(record, records())
    scores = [
        _by_name(row, played.scores(game)) for played, row in zip(matches, seated, strict=True)
    ]
    named = dict(zip(names, entrants, strict=True))
    asked = {k: regret_rows(game, each, seeds, workers) for k, each in named.items() if game.regret}
    corrected = [
        {} if (columns := played.corrected_scores(game)) is None else _by_name(row, columns)
        for played, row in zip(matches, seated, strict=True)
    ]
    compared = [scores, corrected]
    if not game.competitive:  # each agent has a match of its own
        compared = [[{k: v for match in each for k, v in match.items()}] for each in compared]
    return {
        "format_version": FORMAT_VERSION,
        "config": config_of(game),
        "deals": deals,
        "seed": seed,
        "parity": parity_of(game),
        "value_function": value_function_of(game) if luck else None,
        "matches": [
            _match(game, *each) for each in zip(matches, seated, scores, corrected, strict=True)
        ],
        "differences": [
            entry
            for raw, without_luck in zip(*compared, strict=True)
            for entry in _differences(game, raw, without_luck, asked)
        ],
        "regret": {name: game.regret.summarise(each) for name, each in asked.items()},
        "exploitability": _exploitability(game, named, seeds, workers) if exploitability else {},
        "own_words": game.spec.own_words().summarise(records(), game) if game.takes_words else {},
        "replies": _replies(matches, seated),
    }


def _replies(matches: list[Played], seated: list[list[str]]) -> dict[str, dict[str, int]]:
    """The tally of each agent that is a language model."""
    tallies = collections.defaultdict[str, collections.Counter[str]](collections.Counter)
    for played, names in zip(matches, seated, strict=True):
        for name, tally in zip(names, played.tallies, strict=True):
            tallies[name] += tally
    return {name: vars(Tally(**tally)) for name, tally in tallies.items() if tally}


def distinct_names(agents: Sequence[Any]) -> list[str]:
    """The agents' names, numbered where one repeats."""
    seen: collections.Counter[str] = collections.Counter()
    names = []
    for name in map(name_of, agents):
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _scripted_rivals(game: Game, agents: Sequence[Any]) -> list[str]:
    if len(agents) > 1:
        return []
    return [name for name, entry in roster(game).items() if entry.scripted and name != agents[0]]


def _lineups(game: Game, agents: Sequence[Any]) -> list[list[int]]:
    """Per match, an index into the agents and their scripted rivals for each seat."""
    everyone = range(len(agents) + len(_scripted_rivals(game, agents)))
    if not game.competitive:
        return [[index] * game.players for index in everyone]
    if len(agents) == game.players:
        return [list(everyone)]
    return [against_copies(game, 0, index) for index in everyone[1:]]


def _by_name(lineup: list[str], columns: np.ndarray) -> dict[str, np.ndarray]:
    """For each agent, the mean over the line-up's columns that are its."""
    return {name: columns[:, np.array(lineup) == name].mean(axis=1) for name in lineup}


def _match(
    game: Game, played: Played, lineup: list[str], scores: Scores, corrected: Scores
) -> dict[str, Any]:
    seconds, moves = (_by_name(lineup, row[None]) for row in (played.seconds, played.moves))
    return {
        "lineup": lineup,
        "games": played.returns[..., 0].size,
        "scores": {name: estimate(values, game.score_bounds) for name, values in scores.items()},
        "luck_corrected": {n: estimate(v, game.score_bounds) for n, v in corrected.items()} or None,
        "variance_ratio": _variance_ratios(game, played, lineup),
        "ms_per_move": {name: 1000 * seconds[name][0] / max(moves[name][0], 1) for name in scores},
    }


def _variance_ratios(game: Game, played: Played, lineup: list[str]) -> dict[str, Any] | None:
    if played.luck is None:
        return None
    per_game = played.game_scores, played.luck
    scores, luck = (_by_name(lineup, each.reshape(-1, game.players)) for each in per_game)
    return {name: variance_ratio(scores[name], luck[name]) for name in scores}


def _differences(
    game: Game, scores: Scores, corrected: Scores, asked: dict[str, Any]
) -> list[dict[str, Any]]:
    (first, *others), module = scores, game.regret
    return [
        {"agent": first, "other": other}
        | difference(scores[first], scores[other], game.score_bounds)
        | {"regret": module.difference(asked[first], asked[other]) if module else None}
        | {"luck_corrected": _gap(game, corrected[first], corrected[other]) if corrected else None}
        for other in others
    ]


def _gap(game: Game, first: np.ndarray, second: np.ndarray) -> Estimate:
    return difference(first, second, game.score_bounds)["difference"]


def regret_rows(game: Game, agent: Any, seeds: np.ndarray, workers: Workers | None = None) -> Any:
    """An agent's arrays with a row per deal, in a game that has `regret`."""
    ask = functools.partial(_ask, game, agent)
    return game.regret.joined((workers or Workers()).map(ask, in_blocks(seeds)))


def _ask(game: Game, agent: Any, seeds: np.ndarray) -> dict[str, np.ndarray]:
    team = make_team(agent, game, team_seed(seeds, 0))
    return game.regret.ask_everywhere(game, team, name_of(agent), seeds).per_deal()


def _exploitability(
    game: Game, agents: dict[str, Any], seeds: np.ndarray, workers: Workers
) -> dict[str, Any]:
    """Each agent's; nobody's, where the equilibrium is not known."""
    if (module := game.spec.exploitability(game)) is None:
        return {}
    blocks = workers.map(functools.partial(_exploit, game, agents), in_blocks(seeds))
    return {name: module.summarise([block[name] for block in blocks]) for name in agents}


def _exploit(game: Game, agents: dict[str, Any], seeds: np.ndarray) -> dict[str, Any]:
    """All agents in turn, so that they share the solutions of these deals."""
    module: Any = game.spec.exploitability(game)
    return {
        name: module.measure(game, make_team(agent, game, team_seed(seeds, 0)), name, seeds)
        for name, agent in agents.items()
    }
