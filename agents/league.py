"""A set of opponents from which each game draws one, by how much the learner can learn from it."""

import copy
import multiprocessing
import os
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

import cloudpickle
import numpy as np
from pydantic import Field

from ..encoding import Game
from ..errors import LogikatoError, explain, unknown
from ..importing import unused_name
from ..validation import Real, Whole, check_value, checked
from .adapter import unadapted
from .agent import AgentLike
from .lookup import is_sb3_model, make_agent, name_of, path_of, quick_scripted_agents

LADDER = "ladder"
_RECENT_GAMES = 100  # Older games fade from a member's standing.
_LEAST_WEIGHT = 0.01  # so that every member is still met now and then
_EVEN = 0.5


class Standing(NamedTuple):
    """How the learner has done against one member.

    Attributes:
        expected: The share of the win that the league expects, and by which it draws.
        score: The learner's mean share of the win in recent games.
        games: How many games have ended.
    """

    expected: float = _EVEN
    score: float = 0.0
    games: int = 0

    def after(self, score: float, count: int = 1) -> "Standing":
        """Return the standing after `count` more games, with the learner's mean `score`."""
        games = self.games + count
        remembered = max(_RECENT_GAMES, count)
        # The expectation moves slowly from the start, or one lucky win would draw a strong member
        # many times as often.
        surprise = (score - self.expected) * count / remembered
        change = (score - self.score) * count / min(games, remembered)
        return Standing(self.expected + surprise, self.score + change, games)


class Member:
    """One opponent in a league.

    Attributes:
        name: Its key in `League.scores()`.
        standing: How the learner has done against it.
        share: Its fixed share of the games, or None if it is drawn by its standing.
        is_added: Whether it came by `League.add`.
    """

    def __init__(self, name: str, agent: "OpponentLike", is_added: bool = False) -> None:
        self.name = name
        self.is_added = is_added
        self.share: float | None = None
        # A beginner is even with `random` and with copies of itself, and loses to all others.
        self.standing = Standing(_EVEN if is_added or name == "random" else 0.0)
        # Unlike a deep copy, this also freezes the network that a closure refers to.
        self._agent: Any = cloudpickle.dumps(agent) if is_added else agent

    @property
    def agent(self) -> Any:
        """Anything that `make_agent` takes, or a `League`. An added one is a new copy each time."""
        return cloudpickle.loads(self._agent) if self.is_added else self._agent

    @property
    def league(self) -> "League | None":
        """The member itself if it is a league within a league, and else None."""
        return self._agent if isinstance(self._agent, League) else None


class League:
    """A set of opponents, which any single-seat env takes as its `opponent`.

    Each game draws one member for all the other seats. A member's weight is p(1 - p) + 0.01, where
    p is the learner's recent share of the win against it, so even games are the likeliest. At
    first p is 0.5 for `random` and for added members, and 0 for the rest. In a game without
    rivals, a success counts as a win.

    Several envs of one process may share a league. The same seeds and actions give the same games
    from equal leagues, such as a league and its pickle.

    Args:
        members: A list of opponents, or a dict of them by name. Each is anything that `make_agent`
            takes, `"ladder"` for the config's quick scripted agents, or another league.
        shares: A number for each member, to draw by these in place of the scores.
        size: How many of the members that come by `add` are kept, from 1 to 1,000.

    Attributes:
        members: A `Member` for each opponent, in the order in which they joined.
    """

    @checked
    def __init__(
        self,
        members: "OpponentLike | Mapping[str, OpponentLike]" = (),
        shares: Sequence[float] | None = None,
        size: Annotated[Whole, Field(ge=1, le=1000)] = 8,
    ) -> None:
        self.size = size
        self._game: Game | None = None
        self._pid = os.getpid()  # of the process that has made or unpickled this object
        self._pickled_by: _Process | None = None
        self.members = [Member(name, agent) for name, agent in _by_name(members).items()]
        if shares is not None:
            self.shares = shares

    @property
    def shares(self) -> list[float]:
        """How often each of `members` is drawn, relative to the others. Setting them fixes them."""
        return [sum(self._weights_within(member).values()) for member in self.members]

    @shares.setter
    def shares(self, shares: Sequence[float]) -> None:
        shares = check_value("shares", shares, list[Annotated[Real, Field(ge=0)]])
        if len(shares) != len(self.members) or not any(shares):
            raise LogikatoError(f"{shares!r:.60} are no shares for {len(self.members)} opponents")
        for member, share in zip(self.members, shares, strict=True):
            member.share = share

    def scores(self) -> dict[str, float | None]:
        """Report how the learner does against each opponent.

        Returns:
            For each opponent's name, the learner's mean share of the win in about the last 100
            games against it, or None before the first.
        """
        return {
            name: member.standing.score if member.standing.games else None
            for name, member in self._opponents_by_name().items()
        }

    def add(self, agent: AgentLike, name: str | None = None) -> None:
        """Add a frozen copy of `agent`, which games can draw from their next deal on.

        Beyond `size` added members, the one that the learner beats most surely leaves, but never
        the newest. The games of a vector env meet one added member at a time, so that its moves
        are inferred in large batches.

        Args:
            agent: Anything that `make_agent` takes, such as the model that is being trained. A
                lambda or a nested function is copied with all that it refers to. A function that
                can be imported from a module is not copied.
            name: Its key in `scores()`. It replaces a member of that name.

        Raises:
            LogikatoError: If the agent cannot be made or copied, or the shares are fixed. A model
                or a file can be added only once an env has the league.
        """
        self._require_home()
        if any(member.share is not None for member in self.members):
            raise LogikatoError("a list or a league with fixed shares takes no new members")
        if name is None:
            name = unused_name(name_of(agent), self.scores())
        agent = self._fit_to_freeze(unadapted(agent))
        try:
            newest = Member(name, agent, is_added=True)
        except Exception as error:  # pickling can raise anything
            raise LogikatoError(f"cannot freeze the agent {name}: {explain(error)}") from error
        self.members = [member for member in self.members if member.name != name]
        added = [member for member in self.members if member.is_added]
        if len(added) >= self.size:
            self.members.remove(max(added, key=lambda member: member.standing.expected))
        self.members.append(newest)

    def remove(self, name: str) -> None:
        """Remove an opponent. The games that it is playing go on.

        Args:
            name: Its key in `scores()`.
        """
        self._require_home()
        opponents = self._opponents_by_name()
        if name not in opponents:
            raise unknown("member of the league:", name, opponents)
        for league in self._leagues():
            league.members = [member for member in league.members if member is not opponents[name]]

    def copy(self) -> "League":
        """Return a league with the same members and scores, which belongs to this process."""
        twin = copy.deepcopy(self)
        for league in twin._leagues():
            league._pickled_by = None
        return twin

    def opponents(self) -> list[Member]:
        """Return the members that are agents, and then those of the leagues within this one."""
        leagues = self._leagues()
        return [member for league in leagues for member in league.members if not member.league]

    def weights(self, choice: float) -> dict[Member, float]:
        """Return the weight with which a new game draws each of the `opponents`.

        The added members pool their weights on one of them, which `choice` from 0 to 1 selects.
        """
        weights = self._weights()
        added = [member for member in weights if member.is_added]
        if added:
            limits = np.cumsum([weights[member] for member in added])
            weights |= dict.fromkeys(added, 0.0)
            weights[added[np.searchsorted(limits, choice * limits[-1])]] = limits[-1]
        return weights

    def enter(self, game: Game) -> None:
        """Get ready to play `game`. An env calls this when it is given the league."""
        self._require_home()
        self._game = game
        for member in self.members:
            if not member.is_added and is_named(member.agent, LADDER):
                member._agent = League(quick_scripted_agents(game))
            if member.league:
                member.league.enter(game)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_pickled_by": self._home()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _pid=os.getpid())

    def _opponents_by_name(self) -> dict[str, Member]:
        by_name: dict[str, Member] = {}
        for member in self.opponents():
            by_name[unused_name(member.name, by_name)] = member
        return by_name

    def _weights(self) -> dict[Member, float]:
        weights: dict[Member, float] = {}
        for member in self.members:
            weights |= self._weights_within(member)
        return weights

    @staticmethod
    def _weights_within(member: Member) -> dict[Member, float]:
        if member.league:
            weights = member.league._weights()
        else:
            expected = member.standing.expected
            weights = {member: expected * (1 - expected) + _LEAST_WEIGHT}
        if member.share is None:
            return weights
        total = sum(weights.values())
        return {inner: member.share * (weight / total) for inner, weight in weights.items()}

    def _leagues(self) -> list["League"]:
        """This league and all within it."""
        inner = [member.league for member in self.members if member.league]
        return [self, *(league for outer in inner for league in outer._leagues())]

    def _fit_to_freeze(self, agent: AgentLike) -> AgentLike:
        """Check `agent`. A model or a file will change, so it is turned into an agent now."""
        will_change = is_sb3_model(agent) or path_of(agent) is not None
        if self._game is None:
            if will_change:
                raise LogikatoError("give the league to an env before you add a model or a file")
            return agent
        made = make_agent(agent, self._game)
        return made if will_change else agent

    def _home(self) -> "_Process":
        """Return the process that holds the original of this league.

        A league that our parent or child process has pickled is a copy that came through a pipe.
        One that any other process has pickled came from a file, and counts as an original.
        """
        parent = multiprocessing.parent_process()
        here = _Process(os.getpid(), parent.pid if parent else None)
        sender = self._pickled_by
        if sender and (sender.pid == here.parent or sender.parent == here.pid):
            return sender
        return here._replace(pid=self._pid)  # After a fork, that is the parent.

    def _require_home(self) -> None:
        if self._home().pid != os.getpid():
            raise LogikatoError(
                "this League is a copy of one in another process, which would get neither its "
                "scores nor its new members. Give each env's process a league of its own, with "
                "opponent='ladder' or league.copy(), and use the envs' add_opponent and league"
            )


OpponentLike = AgentLike | League | list[Any] | tuple[Any, ...]
"""What a single-seat env takes as `opponent`: an agent, a league, `"ladder"`, or a list."""


def is_named(agent: object, name: str) -> bool:
    """Return whether `agent` is the string `name`. An agent's own `==` could mean anything."""
    return isinstance(agent, str) and agent == name


def _by_name(members: OpponentLike | Mapping[str, OpponentLike]) -> Mapping[str, OpponentLike]:
    if isinstance(members, Mapping):
        return members
    by_name: dict[str, OpponentLike] = {}
    for agent in members if isinstance(members, list | tuple) else [members]:
        by_name[unused_name(name_of(agent), by_name)] = agent
    return by_name


class _Process(NamedTuple):
    pid: int
    parent: int | None  # if multiprocessing has started it
