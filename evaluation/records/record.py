"""The record of one game, and replaying it. A game is its config, its seed and its actions."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, PlainValidator, StrictInt

from ...configs import config_from_dict
from ...encoding import Game, GameLike, Move, Position, load_encoding, load_game
from ...encoding.position import EncodedPosition
from ...encoding.words import Action
from ...errors import LogikatoError

FORMAT_VERSION = 1
WORDS_VERSION = 2  # For a game with open questions, in which an action may be a move.


def _valid_action(action: object) -> object:
    if type(action) not in (int, dict):
        raise ValueError("an action is a valid integer, or a move without a number")
    return action


class Record(BaseModel):
    """One game, with all that it takes to play it again exactly. Other keys are kept as they are.

    Attributes:
        format_version: 1, or 2 with open questions.
        config: The config's name and the options of its rules.
        catalogue_fingerprint: A hash of the file that the rules use, so that an edit is noticed.
        seed: The seed of `env.reset`.
        agents: The players' names, by seat.
        actions: The actions in their packed numbers. An open question is a move with its ruling.
        forfeit: Whether the seat to move after the last action gave up.
        finished: False for a game that was left unfinished.
        returns: The summed rewards, by seat.
    """

    model_config = ConfigDict(extra="allow")

    format_version: StrictInt = FORMAT_VERSION
    config: dict[str, Any]
    catalogue_fingerprint: str | None = None
    seed: Annotated[StrictInt, Field(ge=0, lt=1 << 63)]
    agents: list[str]
    actions: list[Annotated[Action, PlainValidator(_valid_action)]]
    forfeit: bool = False
    finished: bool = True
    returns: list[float]

    @classmethod
    def of(
        cls,
        game: GameLike,
        seed: int,
        agents: Iterable[str],
        actions: Iterable[Action],
        returns: Iterable[float],
        **more: Any,
    ) -> Self:
        """Make the record of a game that you have played.

        Args:
            game: The config, or the env in which the game was played.
            seed: The seed that the env was reset with.
            agents: The players' names, by seat.
            actions: All actions in order. If `game` is an env, they have that env's numbers.
            returns: The summed rewards, by seat.
            **more: Further keys, such as `forfeit`, `finished` or your own.

        Returns:
            The record, with its actions in their packed numbers.
        """
        encoding = load_encoding(game, more.pop("encoding", None))
        if encoding:
            actions = _packed(actions, EncodedPosition(encoding, seed))
        actions = list(actions)
        if any(isinstance(action, str) for action in actions):
            raise LogikatoError(
                "a record needs the ruling on own words: keep env.packed_action(words)"
            )
        game = load_game(game)
        return cls(
            format_version=WORDS_VERSION if game.takes_words else FORMAT_VERSION,
            config=config_of(game),
            catalogue_fingerprint=game.fingerprint,
            seed=int(seed),
            agents=list(agents),
            actions=[action if isinstance(action, dict) else int(action) for action in actions],
            returns=[float(value) for value in returns],
            **more,
        )

    def game(self, /, **overrides: Any) -> Game:
        """Load the rules that the game was played under.

        Args:
            **overrides: Options such as `catalogue` for a file that has moved, or `house_rule`.

        Returns:
            The game, as `load_game` gives it.

        Raises:
            LogikatoError: If the file that the rules use has changed since.
        """
        game = load_game(config_from_dict(self.config), **overrides)
        if game.fingerprint and game.fingerprint != self.catalogue_fingerprint:
            kind = game.config.file_option
            raise LogikatoError(f"the game was played with another {kind}, or before an edit")
        return game


def _packed(actions: Iterable[Any], position: Position) -> Iterator[Action]:
    for action in actions:
        yield position.packed_action(action)
        position.play(action)


def config_of(game: Game) -> dict[str, Any]:
    """Return the game's config as records and results state it: its name and its rules."""
    return {"name": game.config.name, **game.config.rules()}


class Step(NamedTuple):
    """A `position`, with the `action` played there as the record holds it, and as a `move`."""

    position: Position
    action: Any
    move: Move | None


def replay(record: Record, game: Game | None = None) -> Iterator[Step]:
    """Play a recorded game again.

    Args:
        record: The game.
        game: Its rules, if you have loaded them already. By default, `record.game()`.

    Yields:
        Each position, an object of its own, with the action and the move played there. The last
        is the final position, with None for both.

    Raises:
        LogikatoError: If an action is illegal, the game is cut off or its returns are wrong.
    """
    position = Position(game or record.game(), record.seed)
    for action in _play_through(record, position):
        yield Step(position.copy(), action, position.describe(action))
    yield Step(position, None, None)


def check(record: Record, game: Game | None = None) -> None:
    """Raise unless every action of `record` is legal, and the game ends as it says."""
    list(_play_through(record, Position(game or record.game(), record.seed)))


def check_all(records: Iterable[Record], source: str, /, **overrides: Any) -> None:
    """Like `check`, for many `records`. An error names `source` and the game's number, from 1."""
    games: dict[str, Game] = {}
    for number, record in enumerate(records, start=1):
        rules = repr((record.config, record.catalogue_fingerprint))
        try:
            if rules not in games:
                games[rules] = record.game(**overrides)
            check(record, games[rules])
        except LogikatoError as error:
            raise LogikatoError(f"{source}, game {number}: {error}") from None


def _play_through(record: Record, position: Position) -> Iterator[Action]:
    """Yield each action before playing it on `position`, and check the record on the way."""
    players = position.game.players
    if not len(record.agents) == len(record.returns) == players:
        raise LogikatoError(f"agents and returns must each have {players} entries")
    returns = np.zeros(players)
    for number, action in enumerate(record.actions, start=1):
        try:
            if isinstance(action, dict) or not position.allows(action):
                position.describe(action)  # If the action is illegal, this says why.
        except LogikatoError as error:
            raise LogikatoError(f"move {number}: {error}") from None
        yield action
        if position.play(action):
            returns += position.rewards
    if record.forfeit:
        position.forfeit()
        returns += position.rewards
    if record.finished and position.to_move is not None:
        moves = len(record.actions)
        raise LogikatoError(f"the game is cut off: it is not over after {moves} moves")
    if not np.allclose(returns, record.returns, atol=1e-6):
        raise LogikatoError(f"the moves give the returns {returns.tolist()}, not {record.returns}")
