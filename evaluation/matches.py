"""Playing deals between agents, each deal once for every rotation of the seats."""

import copy
import functools
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

import numpy as np
from pydantic import Field

from ..agents import AgentLike, Team, make_team
from ..agents.lookup import name_of
from ..agents.team import Fault, ProbabilitiesError, traits_of
from ..encoding import Game, GameLike, game_to_play
from ..encoding.words import Action
from ..engine import Engine
from ..engine.referee import Referee
from ..errors import LogikatoError
from ..language_models.tally import Tally, total
from ..rules.chance import AGENT, FIRST_EVALUATION_SEED, stream
from ..validation import Whole, checked
from .entrants import entrants_of
from .luck import Turn, luck_of, value_function_of
from .records import Record
from .scores import Scores
from .workers import Workers

DEALS_PER_SET = 1 << 20
LAST_DEAL_SET = (1 << 31) - 1
# Deals are played in blocks that share nothing, so results do not depend on who plays which.
_BLOCK = 100

Deals = Annotated[Whole, Field(ge=1, le=DEALS_PER_SET)]
DealSet = Annotated[Whole, Field(ge=0, le=LAST_DEAL_SET)]
Player = TypeVar("Player")


@checked
def evaluation_seeds(deals: Deals, deal_set: DealSet = 0) -> np.ndarray:
    """Return the seeds of deals that training never draws.

    Args:
        deals: How many, from 1 to 1,048,576.
        deal_set: Which set to take them from. Different sets share no deal.

    Returns:
        The first seeds of that set, for `env.reset`, `play_deals` or `score_per_deal`.
    """
    return FIRST_EVALUATION_SEED + deal_set * DEALS_PER_SET + np.arange(deals)


def in_blocks(seeds: np.ndarray, size: int = _BLOCK) -> list[np.ndarray]:
    """Cut `seeds` into blocks of `size`, each of which one worker plays."""
    return [np.asarray(seeds[first : first + size]) for first in range(0, len(seeds), size)]


def team_seed(seeds: np.ndarray, place: int) -> int:
    """Return the seed of the agent at that `place` in the line-up, for a block of deals."""
    return stream(int(seeds[0]), AGENT, -1 - place)


def parity_of(game: Game) -> float | None:
    """Return the score of each of equal rivals, or None where there are no rivals."""
    return 1 / game.players if game.competitive else None


def rotations_of(game: Game) -> int:
    """Return how often a line-up from `against_copies` plays each deal."""
    return game.players if game.competitive else 1


def against_copies(game: Game, agent: Player, opponent: Player) -> list[Player]:
    """Return a line-up of `agent` and copies of `opponent`. Without rivals it has all seats."""
    return [agent] + [opponent if game.competitive else agent] * (game.players - 1)


@dataclass
class Played:
    """The games of a line-up, which has one agent for each seat.

    In rotation r, the agent at place p of the line-up has the seat (p + r) % players.

    Attributes:
        seeds: The seed of each deal.
        returns: The summed rewards, with the axes deal, rotation and place.
        game_scores: The scores, with the same axes. A score is the share of the win or, where
            there are no rivals, the return.
        actions: For each deal and rotation, the actions played. Empty unless they were kept.
        moves: For each place, the number of moves made.
        seconds: For each place, the time taken over them.
        faults: The forfeits, by seed and rotation.
        tallies: For each place, the counts of a language model's replies.
        judge_tally: The same for the judge of moves in own words.
        luck: What chance was worth, like `game_scores`. None unless it was worked out.
    """

    seeds: np.ndarray
    returns: np.ndarray
    game_scores: np.ndarray
    actions: list[list[list[Action]]]
    moves: np.ndarray
    seconds: np.ndarray
    faults: dict[tuple[int, int], Fault]
    tallies: list[Tally] = field(default_factory=list)
    judge_tally: Tally = field(default_factory=Tally)
    luck: np.ndarray | None = None

    @classmethod
    def joined(cls, blocks: Sequence["Played"]) -> "Played":
        """Return the games of several `blocks` of deals as one."""
        luck = [block.luck for block in blocks if block.luck is not None]
        tallies = zip(*(block.tallies for block in blocks), strict=True)
        return cls(
            seeds=np.concatenate([block.seeds for block in blocks]),
            returns=np.concatenate([block.returns for block in blocks]),
            game_scores=np.concatenate([block.game_scores for block in blocks]),
            actions=[deal for block in blocks for deal in block.actions],
            moves=np.sum([block.moves for block in blocks], axis=0),
            seconds=np.sum([block.seconds for block in blocks], axis=0),
            faults={key: fault for block in blocks for key, fault in block.faults.items()},
            tallies=[total(of_place) for of_place in tallies],
            judge_tally=total(block.judge_tally for block in blocks),
            luck=np.concatenate(luck) if luck else None,
        )

    @property
    def games(self) -> int:
        """The number of games."""
        return self.returns[..., 0].size

    def scores(self, game: Game) -> np.ndarray:
        """Return the mean score in `game` over a deal's rotations, by deal and place."""
        return self.game_scores.mean(axis=1)

    def scores_of(self, game: Game, places: np.ndarray | list[int]) -> Scores:
        """Return the scores in `game` of the agent at these `places`, as the mean over those."""
        deals, rotations, _ = self.returns.shape
        values = self.game_scores[..., places].mean(axis=-1).ravel()
        luck = None if self.luck is None else self.luck[..., places].mean(axis=-1).ravel()
        return Scores(values, np.arange(deals).repeat(rotations), game.score_bounds, luck)

    def records(self, game: Game, names: Sequence[str]) -> Iterator[Record]:
        """Yield a record of each game. `names` are those of the line-up."""
        for seed, games, returns in zip(self.seeds, self.actions, self.returns, strict=True):
            for rotation, actions in enumerate(games):
                seated = np.roll(np.arange(game.players), rotation).tolist()
                agents = [names[place] for place in seated]
                forfeit = (seed, rotation) in self.faults
                yield Record.of(
                    game, seed, agents, actions, returns[rotation, seated], forfeit=forfeit
                )


def score_per_deal(
    config: GameLike, agent: AgentLike, opponent: AgentLike, seeds: np.ndarray
) -> np.ndarray:
    """Play an agent against copies of an opponent, from every seat.

    Args:
        config: A config's name, a YAML file, a config or an env.
        agent: Anything that `make_agent` takes.
        opponent: Likewise. It is not used where there are no rivals.
        seeds: The deals, such as those of `evaluation_seeds`.

    Returns:
        The agent's mean score on each deal, for `estimate` or `difference`.
    """
    game = game_to_play(config)
    lineup = against_copies(game, agent, opponent)
    return play_deals(config, lineup, seeds, keep_actions=False).scores(game)[:, 0]


def play_deals(
    config: GameLike,
    lineup: Sequence[AgentLike],
    seeds: np.ndarray,
    workers: Workers | None = None,
    *,
    keep_actions: bool = True,
    luck: bool = False,
) -> Played:
    """Play each deal once for every rotation of the line-up around the table.

    Args:
        config: A config's name, a YAML file, a config or an env.
        lineup: For each seat, anything that `make_agent` takes.
        seeds: The deals, such as those of `evaluation_seeds`.
        workers: Where to play. By default, in this process. The result is the same.
        keep_actions: Whether to keep the actions, which records need.
        luck: Whether to work out what chance was worth, if the rules have a value function.

    Returns:
        The returns, scores and actions of all games.

    Raises:
        LogikatoError: If an agent cannot be made, raises an error or plays illegally.
    """
    game = game_to_play(config)
    lineup = entrants_of(config, lineup)
    if not len(seeds):
        raise LogikatoError("there are no deals to play")
    if len(lineup) != game.players:
        raise LogikatoError(f"{game.config.name} has {game.players} seats, not {len(lineup)}")
    play = functools.partial(_play_with_new_teams, game, lineup, keep_actions, luck)
    return Played.joined((workers or Workers()).map(play, in_blocks(seeds)))


def _play_with_new_teams(
    game: Game, lineup: Sequence[AgentLike], keep_actions: bool, luck: bool, seeds: np.ndarray
) -> Played:
    teams = []
    for place, agent in enumerate(lineup):
        is_seated = hasattr(agent, "act") and any(agent is earlier for earlier in lineup[:place])
        if is_seated and traits_of(agent).has_memory:
            agent = copy.deepcopy(agent)  # One seat must not know what another has seen.
        teams.append(make_team(agent, game, team_seed(seeds, place)))
    # If partners are all the same agent, rotating them would only replay the game.
    is_one_agent = all(agent == lineup[0] for agent in lineup)
    rotations = rotations_of(game) if is_one_agent else game.players
    names = [name_of(agent) for agent in lineup]

    judged_before = copy.copy(judge_tally_of(game))
    played = play_block(game, teams, names, seeds, rotations)
    if luck and value_function_of(game):
        played.luck = _luck(game, teams, names, played)
    for place, team in enumerate(teams):
        is_counted = any(team.lead is earlier.lead for earlier in teams[:place])
        played.tallies.append(Tally() if is_counted else team.tally())
    judged = judge_tally_of(game)
    if judged and judged_before:
        played.judge_tally = judged.since(judged_before)
    if not keep_actions:
        played.actions = []
    return played


def judge_tally_of(game: Game) -> Tally | None:
    """Return the tally of the judge of `game` in this process, if that is a language model."""
    return game.spec.own_words().judge_tally(game) if game.takes_words else None


def play_block(
    game: Game, teams: Sequence[Team], names: Sequence[str], seeds: np.ndarray, rotations: int
) -> Played:
    """Let new `teams` play the deals `seeds`, each in that many `rotations`.

    The outcome depends only on the agents and the seeds. `names` stand for the teams in errors.
    """
    deals = len(seeds)
    game_seeds = np.repeat(seeds, rotations)
    engine = Engine.dealt(game, game_seeds)
    seating = _seating(deals, rotations, game.players)
    referee = Referee(engine, teams, names, seating)
    referee.play(
        lambda place, row: stream(int(game_seeds[row]), AGENT, -1 - place - row * game.players)
    )
    return Played(
        seeds=np.asarray(seeds),
        returns=_by_place(referee.earned, seating, deals),
        game_scores=_by_place(game.final_scores(engine.states, referee.earned), seating, deals),
        actions=[referee.actions[deal * rotations :][:rotations] for deal in range(deals)],
        moves=referee.moves,
        seconds=referee.seconds,
        faults={
            (int(game_seeds[row]), row % rotations): fault
            for row, fault in sorted(referee.faults.items())
        },
    )


def _seating(deals: int, rotations: int, players: int) -> np.ndarray:
    """For each game and seat, the place in the line-up of the agent that sits there."""
    rotation = np.tile(np.arange(rotations), deals)
    return (np.arange(players) - rotation[:, None]) % players


def _by_place(by_seat: np.ndarray, seating: np.ndarray, deals: int) -> np.ndarray:
    """From the axes game and seat to the axes deal, rotation and place."""
    by_place = np.take_along_axis(by_seat, seating.argsort(axis=1), axis=1)
    return by_place.reshape(deals, -1, seating.shape[1])


def _luck(game: Game, teams: Sequence[Team], names: Sequence[str], played: Played) -> np.ndarray:
    deals, rotations, _ = played.returns.shape
    seating = _seating(*played.returns.shape)
    labels = [f"{name} (place {number} in the line-up)" for number, name in enumerate(names, 1)]
    odds = {
        label: functools.partial(_stated_odds, team, label)
        for label, team in zip(labels, teams, strict=True)
        if team.traits.samples_moves
    }
    actions = [game_actions for deal in played.actions for game_actions in deal]
    luck = luck_of(game, played.seeds.repeat(rotations), actions, np.array(labels)[seating], odds)
    return _by_place(luck, seating, deals)


def _stated_odds(team: Team, name: str, turn: Turn) -> np.ndarray:
    try:
        return team.probabilities(turn.observations)
    except ProbabilitiesError as error:
        warnings.warn(f"{name}: {error}; its moves are not taken for luck", stacklevel=1)
        return np.zeros(turn.observations["action_mask"].shape)
