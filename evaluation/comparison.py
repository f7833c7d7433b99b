"""`evaluate`: who plays whom, and the scores, paired differences and regret that come of it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import numpy as np

from ..agents import AgentLike, make_team, roster
from ..agents.team import Traits
from ..encoding import Game, GameLike, game_to_play
from ..language_models.tally import Tally, announce_calls, total
from ..validation import checked
from .entrants import CONTROL, by_name, entrants_of
from .luck import value_function_of
from .matches import (
    Deals,
    DealSet,
    Played,
    against_copies,
    evaluation_seeds,
    judge_tally_of,
    parity_of,
    play_deals,
    rotations_of,
)
from .measures import PerDeal, Summary, measure_exploitability, measure_regret
from .model_calls import calls_per_deal
from .pinning.pins import require_same_material, require_same_play
from .records import Record, config_of, write_records
from .records.files import require_room
from .scores import Scores
from .statistics import Difference, Estimate, judged
from .workers import Workers

FORMAT_VERSION = 1
_JUDGE = "(judge)"


class MatchResult(TypedDict):
    """The games of one line-up. Each dict is by agent.

    Attributes:
        lineup: The agents' names, one for each seat.
        games: How many games they played.
        scores: Each agent's mean score. Copies of one agent count by their mean.
        luck_corrected: The same with the luck taken out, or None without a value function.
        variance_ratio: The variance of a game's corrected score over that of its raw score.
        ms_per_move: The agent's thinking time.
    """

    lineup: list[str]
    games: int
    scores: dict[str, Estimate]
    luck_corrected: dict[str, Estimate] | None
    variance_ratio: dict[str, float | None] | None
    ms_per_move: dict[str, float]


class PairedDifference(Difference):
    """The `agent` less the `other`, on the same deals: in score, in `regret`, and without luck."""

    agent: str
    other: str
    regret: Estimate | None
    luck_corrected: Estimate | None


class Evaluation(TypedDict):
    """What `evaluate` returns, and `logikato evaluate --json` prints.

    Attributes:
        format_version: The version of this layout.
        config: The config's name and rules.
        deals: The number of deals.
        seed: Which set of deals they are from.
        parity: The score of each of equal rivals, or None where there are no rivals.
        value_function: The name of the function that the correction for luck rests on, or None.
        matches: The results of each line-up.
        differences: The first agent less each other one.
        regret: By agent, its distance from the optimum, where that is known.
        exploitability: By agent, what an opponent gains by knowing it, where that is known.
        own_words: By agent, what it achieved with open questions.
        replies: By language model, its `Tally` over all figures. A judge's is under "(judge)".
    """

    format_version: int
    config: dict[str, Any]
    deals: int
    seed: int
    parity: float | None
    value_function: str | None
    matches: list[MatchResult]
    differences: list[PairedDifference]
    regret: dict[str, Summary]
    exploitability: dict[str, Summary]
    own_words: dict[str, Summary]
    replies: dict[str, dict[str, int | str]]


class _Match(NamedTuple):
    game: Game
    lineup: list[str]
    played: Played

    def places_of(self, name: str) -> np.ndarray:
        return np.array(self.lineup) == name

    def ms_per_move(self, name: str) -> float:
        places = self.places_of(name)
        return 1000 * self.played.seconds[places].sum() / max(self.played.moves[places].sum(), 1)

    def scores(self) -> dict[str, Scores]:
        return {
            name: self.played.scores_of(self.game, self.places_of(name)) for name in self.lineup
        }


@checked
def evaluate(
    config: GameLike,
    agents: Sequence[AgentLike],
    deals: Deals = 1000,
    seed: DealSet = 0,
    *,
    record: str | Path | None = None,
    workers: Workers | None = None,
    exploitability: bool | None = None,
    luck: bool = True,
) -> Evaluation:
    """Score agents on the same deals, each played from every seat, with 95% intervals.

    Weights are read once, so a run that is still training is scored as it was at the start.

    Args:
        config: A config's name, a YAML file, a config or an env.
        agents: Anything that `make_agent` takes. A single agent plays copies of each scripted
            agent in turn, and then of the untrained `control`. As many agents as there are seats
            share one table. Otherwise the first plays copies of each other one. In a config
            without rivals, each agent plays the deals alone.
        deals: How many deals to play, from 1 to 1,048,576.
        seed: Which set of deals. Sets share none, and training draws from none of them.
        record: A file to write every game to, at most 100,000. It is replaced if it exists.
        workers: Where to play. By default, in this process. The result is the same.
        exploitability: Whether to measure it where the equilibrium is known, which takes many
            more moves than the games do. By default, it is for all but language models.
        luck: Whether to give the scores corrected for luck too.

    Returns:
        The scores, the paired differences, and regret and exploitability where they are known.

    Raises:
        LogikatoError: If an agent cannot be made, raises an error or plays illegally, or if
            a language model cannot be asked.
    """
    game = game_to_play(config)
    seeds = evaluation_seeds(deals, seed)
    workers = workers or Workers()
    chosen = entrants_of(config, agents)
    entrants = by_name([*chosen, *_default_opponents(game, chosen)])
    lineups = _lineups(game, list(entrants), share_a_table=len(chosen) == game.players)
    if record:
        require_room(record, deals * len(lineups) * rotations_of(game))
    # A misspelt name is refused here, before any game is played.
    first_teams = {name: make_team(agent, game, 0) for name, agent in entrants.items()}
    traits = {name: team.traits for name, team in first_teams.items()}
    _announce_calls(game, traits, lineups, deals, bool(exploitability))

    keep_actions = bool(record) or game.takes_words
    matches = []
    tallies = {name: Tally() for name in entrants}
    for lineup in lineups:
        seated = [entrants[name] for name in lineup]
        played = play_deals(game, seated, seeds, workers, keep_actions=keep_actions, luck=luck)
        matches.append(_Match(game, lineup, played))
        for name, tally in zip(lineup, played.tallies, strict=True):
            tallies[name].merge(tally)
    tallies[_JUDGE] = total(match.played.judge_tally for match in matches)

    regrets = measure_regret(game, entrants, seeds, workers, tallies)
    exploited = {}
    if exploitability is not False:
        measured = {
            name: agent
            for name, agent in entrants.items()
            if exploitability or not traits[name].is_language_model
        }
        exploited = measure_exploitability(game, measured, seeds, workers, tallies)
    require_same_material(game)
    for name, team in first_teams.items():
        require_same_play(name, entrants[name], team, game)
    if record:
        write_records(record, _records(matches))
    own_words = game.spec.own_words().summarise(_records(matches), game) if game.takes_words else {}
    return {
        "format_version": FORMAT_VERSION,
        "config": config_of(game),
        "deals": deals,
        "seed": seed,
        "parity": parity_of(game),
        "value_function": value_function_of(game) if luck else None,
        "matches": [_match_result(match) for match in matches],
        "differences": list(_differences(game, matches, regrets)),
        "regret": {name: game.regret.summarise(rows) for name, rows in regrets.items()},
        "exploitability": exploited,
        "own_words": own_words,
        "replies": {name: vars(tally) for name, tally in tallies.items() if tally != Tally()},
    }


def _default_opponents(game: Game, chosen: Sequence[AgentLike]) -> list[str]:
    if len(chosen) > 1:
        return []
    entries = roster(game)
    scripted = [name for name, entry in entries.items() if entry.scripted]
    return [name for name in (*scripted, CONTROL) if name in entries and name != chosen[0]]


def _lineups(game: Game, names: list[str], share_a_table: bool) -> list[list[str]]:
    if not game.competitive:
        return [[name] * game.players for name in names]
    if share_a_table:
        return [names]
    return [against_copies(game, names[0], other) for other in names[1:]]


def _announce_calls(
    game: Game,
    traits: Mapping[str, Traits],
    lineups: list[list[str]],
    deals: int,
    exploitability: bool,
) -> None:
    has_model_judge = judge_tally_of(game) is not None
    questions = 0.0
    for name, agent in traits.items():
        if agent.is_language_model or (agent.speaks and has_model_judge):
            calls = calls_per_deal(game, agent.repeatable)
            places = sum(lineup.count(name) for lineup in lineups) if game.competitive else 1
            questions += places * calls.match
            if agent.is_language_model:
                measures = calls.regret + (calls.exploitability if exploitability else 0)
                announce_calls(name, deals * (places * calls.match + measures))
    if has_model_judge:
        announce_calls("the judge", deals * questions)


def _records(matches: Sequence[_Match]) -> Iterator[Record]:
    for match in matches:
        yield from match.played.records(match.game, match.lineup)


def _match_result(match: _Match) -> MatchResult:
    played = match.played
    scores = match.scores()
    result: MatchResult = {
        "lineup": match.lineup,
        "games": played.games,
        "scores": {name: raw.estimate() for name, raw in scores.items()},
        "luck_corrected": None,
        "variance_ratio": None,
        "ms_per_move": {name: match.ms_per_move(name) for name in scores},
    }
    if played.luck is not None:
        result["luck_corrected"] = {
            name: raw.luck_corrected().estimate() for name, raw in scores.items()
        }
        result["variance_ratio"] = {name: raw.variance_ratio() for name, raw in scores.items()}
    return result


def _differences(
    game: Game, matches: Sequence[_Match], regrets: Mapping[str, PerDeal]
) -> Iterator[PairedDifference]:
    tables = [match.scores() for match in matches]
    if not game.competitive:  # Each agent has played alone, so the matches are compared.
        tables = [{name: scores for table in tables for name, scores in table.items()}]
    for scores in tables:
        first, *others = scores
        for other in others:
            gap = scores[first] - scores[other]
            regret = game.regret.difference(regrets[first], regrets[other]) if regrets else None
            yield {
                "agent": first,
                "other": other,
                **judged(gap.estimate(), gap.group_count),
                "regret": regret,
                "luck_corrected": None if gap.luck is None else gap.luck_corrected().estimate(),
            }
