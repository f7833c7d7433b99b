"""Playing deals between agents, each deal from every seat rotation."""

import copy
import functools
import warnings
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..agents import Team, make_team
from ..agents.lookup import in_encoding, name_of
from ..agents.team import Fault, ProbabilitiesError, traits_of
from ..encoding import Game, game_to_play, load_encoding
from ..engine import Engine
from ..engine.referee import Referee
from ..errors import LogikatoError, check_range
from ..ids import PACKED
from ..rules.chance import AGENT, FIRST_EVALUATION_SEED, stream
from ..wrappers.text_agent import Tally
from .luck import Turn, luck_of, value_function_of
from .records import Record
from .workers import Workers

DEALS_PER_SET = 1 << 20
LAST_DEAL_SET = (1 << 31) - 1
# Deals are played in blocks that share nothing, so results do not depend on who plays which.
BLOCK = 100


def evaluation_seeds(deals: int, deal_set: int = 0) -> np.ndarray:
    """Seeds that training never draws. Different sets share none."""
    check_range("deals", deals, 1, DEALS_PER_SET)
    check_range("seed", deal_set, 0, LAST_DEAL_SET)
    return FIRST_EVALUATION_SEED + deal_set * DEALS_PER_SET + np.arange(deals)


def in_blocks(seeds: np.ndarray, size: int = BLOCK) -> list[np.ndarray]:
    return [np.asarray(seeds[first : first + size]) for first in range(0, len(seeds), size)]


@dataclass
class Played:
    """Games between a line-up of one agent per seat. The first axes are deal and rotation.

    In rotation r, the line-up's agent i has seat (i + r) % players.
    """

    seeds: np.ndarray  # deals
    returns: np.ndarray  # deals x rotations x line-up
    game_scores: np.ndarray  # like `returns`
    actions: list[list[list[Any]]]  # deals x rotations x moves; empty unless kept
    moves: np.ndarray  # per line-up entry
    seconds: np.ndarray  # per line-up entry
    faults: dict[tuple[int, int], Fault]  # by seed and rotation
    tallies: list[Counter[str]] = field(default_factory=list)  # per line-up entry: of its replies
    luck: np.ndarray | None = None  # like `returns`, in units of the score; see `luck.py`

    @classmethod
    def joined(cls, blocks: Sequence["Played"]) -> "Played":
        luck = [block.luck for block in blocks if block.luck is not None]
        return cls(
            luck=np.concatenate(luck) if luck else None,
            seeds=np.concatenate([block.seeds for block in blocks]),
            returns=np.concatenate([block.returns for block in blocks]),
            game_scores=np.concatenate([block.game_scores for block in blocks]),
            actions=[deal for block in blocks for deal in block.actions],
            moves=np.sum([block.moves for block in blocks], axis=0),
            seconds=np.sum([block.seconds for block in blocks], axis=0),
            faults={key: fault for block in blocks for key, fault in block.faults.items()},
            tallies=[_summed(each) for each in zip(*(b.tallies for b in blocks), strict=True)],
        )

    def scores(self, game: Game) -> np.ndarray:
        """deals x line-up: the mean score over a deal's rotations."""
        return self.game_scores.mean(axis=1)

    def corrected_scores(self, game: Game) -> np.ndarray | None:
        """Like `scores`, less the luck; None where that was not worked out."""
        return None if self.luck is None else self.scores(game) - self.luck.mean(axis=1)

    def records(self, game: Game, names: Sequence[str]) -> Iterator[Record]:
        """`names` are those of the line-up."""
        for seed, games, returns in zip(self.seeds, self.actions, self.returns, strict=True):
            for rotation, actions in enumerate(games):
                seated = np.roll(np.arange(game.players), rotation).tolist()
                agents, paid = [names[index] for index in seated], returns[rotation, seated]
                forfeit = (seed, rotation) in self.faults
                yield Record.of(game, seed, agents, actions, paid, forfeit=forfeit)


def _summed(tallies: Sequence[Counter[str]]) -> Counter[str]:
    return sum(tallies, Counter())


def _tally_of(team: Team) -> Counter[str]:
    tally = getattr(team.lead, "tally", None)
    return Counter(vars(tally) if isinstance(tally, Tally) else {})


def entrants_of(config: Any, agents: Sequence[Any]) -> list[Any]:
    """Where `config` is an env, plain functions play in its encoding."""
    if isinstance(agents, str) or not isinstance(agents, Collection) or not len(agents):
        raise LogikatoError(f"give a list of at least one agent, not {agents!r:.60}")
    encoding = getattr(load_encoding(config), "name", PACKED)
    made = {id(agent): in_encoding(agent, encoding) for agent in agents}
    return [made[id(agent)] for agent in agents]


def team_seed(seeds: np.ndarray, index: int) -> int:
    """The seed of the line-up's agent `index` for a block of deals."""
    return stream(int(seeds[0]), AGENT, -1 - index)


def parity_of(game: Game) -> float | None:
    """The score of each of equal rivals; None where there are no rivals."""
    return 1 / game.players if game.competitive else None


def rotations_of(game: Game) -> int:
    """How often `against_copies` plays each deal."""
    return game.players if game.competitive else 1


def against_copies(game: Game, agent: Any, opponent: Any) -> list[Any]:
    """The line-up of `agent` against copies of `opponent`; without rivals, all seats are its."""
    return [agent] + [opponent if game.competitive else agent] * (game.players - 1)


def play_deals(
    config: Any,
    lineup: Sequence[Any],
    seeds: np.ndarray,
    workers: Workers | None = None,
    *,
    keep_actions: bool = True,
    luck: bool = False,
) -> Played:
    """`lineup` holds anything that `make_agent` takes, one per seat."""
    game, lineup = game_to_play(config), entrants_of(config, lineup)
    if not len(seeds):
        raise LogikatoError("there are no deals to play")
    if len(lineup) != game.players:
        raise LogikatoError(f"{game.config.name} has {game.players} seats, not {len(lineup)}")
    play = functools.partial(_play_with_new_teams, game, lineup, keep_actions, luck)
    return Played.joined((workers or Workers()).map(play, in_blocks(seeds)))


def _play_with_new_teams(
    game: Game, lineup: Sequence[Any], keep_actions: bool, luck: bool, seeds: np.ndarray
) -> Played:
    teams = []
    for index, agent in enumerate(lineup):
        is_seated = hasattr(agent, "act") and any(agent is other for other in lineup[:index])
        own = copy.deepcopy(agent) if is_seated and traits_of(agent).has_memory else agent
        teams.append(make_team(own, game, team_seed(seeds, index)))
    # When one agent holds every seat, rotating would only replay the game.
    rotations = game.players if game.competitive or any(a != lineup[0] for a in lineup) else 1
    before = list(map(_tally_of, teams))  # an agent object may have played before
    names = [name_of(agent) for agent in lineup]
    played = play_block(game, teams, names, seeds, rotations)
    if luck and value_function_of(game):
        played.luck = _luck(game, teams, names, played)
    played.actions = played.actions if keep_actions else []
    leads = [id(team.lead) for team in teams]
    played.tallies = [
        _tally_of(team) - before[index] if leads.index(leads[index]) == index else Counter()
        for index, team in enumerate(teams)
    ]
    return played


def _luck(game: Game, teams: Sequence[Team], names: Sequence[str], played: Played) -> np.ndarray:
    deals, rotations, players = played.returns.shape
    owners = _owners(deals, rotations, players)
    places = np.array(
        [f"{name} (place {number} in the line-up)" for number, name in enumerate(names, 1)]
    )
    odds = {
        place: functools.partial(_odds, team, place)
        for place, team in zip(places, teams, strict=True)
        if team.traits.samples_moves
    }
    games = [actions for deal in played.actions for actions in deal]
    luck = luck_of(game, played.seeds.repeat(rotations), games, places[owners], odds)
    return _by_agent(luck, owners).reshape(played.returns.shape)


def _owners(deals: int, rotations: int, players: int) -> np.ndarray:
    """For each game and seat, the place in the line-up of the agent that sits there."""
    return (np.arange(players) - np.arange(deals * rotations)[:, None] % rotations) % players


def _by_agent(by_seat: np.ndarray, owners: np.ndarray) -> np.ndarray:
    return np.take_along_axis(by_seat, owners.argsort(axis=1), axis=1)


def _odds(team: Team, name: str, turn: Turn) -> np.ndarray:
    try:
        return team.probabilities(turn.seen)
    except ProbabilitiesError as error:
        warnings.warn(f"{name}: {error}; its moves are not taken for luck", stacklevel=1)
        return np.zeros(turn.seen["action_mask"].shape)


def play_block(
    game: Game, teams: Sequence[Team], names: Sequence[str], seeds: np.ndarray, rotations: int
) -> Played:
    """Play these deals with new teams. The outcome depends only on the agents and the seeds."""
    players, deals = game.players, len(seeds)
    engine = Engine.dealt(game, np.repeat(seeds, rotations))
    referee = Referee(engine, teams, names, owners := _owners(deals, rotations, players))
    referee.play(
        lambda team, row: stream(int(seeds[row // rotations]), AGENT, -1 - team - row * players)
    )
    scores = game.final_scores(engine.states, referee.earned)
    return Played(
        seeds=np.asarray(seeds),
        game_scores=_by_agent(scores, owners).reshape(deals, rotations, players),
        returns=_by_agent(referee.earned, owners).reshape(deals, rotations, players),
        actions=[referee.actions[deal * rotations :][:rotations] for deal in range(deals)],
        moves=referee.moves,
        seconds=referee.seconds,
        faults={
            (int(seeds[row // rotations]), row % rotations): fault
            for row, fault in sorted(referee.faults.items())
        },
    )


def score_per_deal(config: Any, agent: Any, opponent: Any, seeds: np.ndarray) -> np.ndarray:
    """The score of `agent` against copies of `opponent` (ignored where there is no rival)."""
    game = game_to_play(config)
    lineup = against_copies(game, agent, opponent)
    return play_deals(config, lineup, seeds, keep_actions=False).scores(game)[:, 0]
