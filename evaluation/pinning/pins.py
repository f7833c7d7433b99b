"""The pins of rules, agents and training runs, and the refusal of any that has changed."""

import functools
import multiprocessing
from collections.abc import Mapping
from pathlib import Path

from ...agents import AgentLike, Team, make_team, roster
from ...agents.entries import newest_generations
from ...agents.lookup import name_and_settings
from ...agents.remote import AgentProcess, RemoteTeam
from ...configs.judges import names_a_model
from ...encoding import Game, Position, load_game
from ...errors import LogikatoError, OutageError
from ...importing import CODE_NAME
from .freezing import FrozenAgent, frozen, training_agents
from .hashes import content_hash, is_users, short_hash, source_hash
from .trial_play import agree, repeatable_trace, trace_of

Pins = dict[str, str]
"""A hash of each thing that a result rests on, under the words by which a refusal names it."""

_MOVES_UNDER_A_RULE = 1_000
_OBJECTS_IN_A_STATE = 100_000  # It is hashed for each part of a benchmark, so it must be quick.
_OTHER_FOLDER = "choose another --out"


def merged_pins(earlier: Pins, now: Pins, result: object, advice: str = _OTHER_FOLDER) -> Pins:
    """Return the pins that `result` has from now on, or raise if any is not as it was `earlier`.

    Earlier releases stored few pins or none, so one that is new is taken as it is.
    """
    changed = [key for key in now if not agree(earlier.get(key, ""), now[key])]
    if changed:
        raise refusal(changed, result, advice)
    return now | earlier


def refusal(changed: list[str], result: object, advice: str = _OTHER_FOLDER) -> OutageError:
    """Return the error for the things that have `changed` under a `result`, with some `advice`."""
    return OutageError(
        f"{' and '.join(changed):.500} changed since {result} was begun, and two versions are "
        f"never mixed; undo that, or {advice}"
    )


def require_same_plan(
    folder: Path, kind: str, saved: Mapping[str, object], wanted: Mapping[str, object]
) -> None:
    """Raise unless the `folder` of a benchmark or sweep (its `kind`) has the `wanted` options."""
    changed = [key.replace("_", " ") for key in wanted if saved.get(key) != wanted[key]]
    if changed:
        hint = " (or an agent's file has changed)" if "agents" in changed else ""
        raise LogikatoError(
            f"{folder} holds a {kind} that differs in its {', '.join(changed)}{hint}, and is never "
            "overwritten; choose another --out"
        )


def pins_of_rules(game: Game, label: str) -> Pins:
    """Return the pins of what the options of `game` name: a file, a house rule or a judge."""
    pins = {}
    for option, value in game.config.rules().items():
        if value and option == game.config.file_option:
            pins[f"the {option} of {label}"] = (game.fingerprint or "")[:12]  # as weights state it
        elif CODE_NAME.match(str(value)):
            pins[f"the code of the {option} of {label}"] = source_hash([value.partition(":")[0]])
    if game.config.house_rule or is_users(type(game)):
        new_team = functools.partial(make_team, "random", game, 0)
        trace = repeatable_trace(new_team, game, moves=_MOVES_UNDER_A_RULE)
        pins[f"the legal moves of {label}"] = trace
    return pins


def require_same_material(game: Game) -> None:
    """Raise if the file that the rules use has changed, since other processes read it anew."""
    if load_game(game.config).fingerprint != game.fingerprint:
        changed = f"the {game.config.file_option} of {game.config.name}"
        raise refusal([changed], "this result", "start afresh")


class PinnedAgent:
    """An agent in one game, with its pins.

    Args:
        label: What a refusal calls the agent.
        agent: What `frozen` returns.
        game: The game.
        time_limit: The seconds for a move.

    Attributes:
        pins: Those of its files and its code, and after `try_out` that of its play.
        is_repeatable: Whether it runs the user's code, and has played its trial games alike twice.
        is_language_model: Such an agent plays no trial games, since they may cost money.
    """

    def __init__(self, label: str, agent: AgentLike, game: Game, time_limit: float) -> None:
        self.label = label
        self.agent = agent
        self._game = game
        self._time_limit = time_limit
        self._state: str | None = None
        self.is_repeatable = False
        self.is_language_model = isinstance(agent, str) and names_a_model(agent)
        self.pins: Pins = {}
        if isinstance(agent, FrozenAgent):
            for key, path in agent.paths.items():
                self.pins[f"the {key} of {label}"] = short_hash(agent.files[path])
            if agent.modules:
                self.pins[f"the code of {label}"] = source_hash(agent.modules)

    def try_out(self, process: AgentProcess, earlier: Pins) -> None:
        """If the agent runs the user's code, pin its play in `process`. `earlier` is expected."""
        if not _runs_users_code(self.agent):
            return
        new_team = functools.partial(self._team, process, 0, True)
        team = new_team()
        self._state = _state_of(team)
        self.is_language_model = team.traits.is_language_model
        if self.is_language_model:
            return
        play_key = f"the play of {self.label} in {self._game.config.name}"
        state_key = f"the state of {self.label} in {self._game.config.name}"
        if state_key not in earlier:
            self.pins[play_key] = repeatable_trace(new_team, self._game, earlier.get(play_key, ""))
            self.is_repeatable = bool(self.pins[play_key])
        # If its moves do not follow from its seed, all that there is to go by is what it holds.
        if not self.is_repeatable and _state_of(new_team()) == self._state:
            self.pins[state_key] = self._state

    def checked_team(self, process: AgentProcess, seed: int, blame_crashes: bool) -> RemoteTeam:
        """Make the agent as a `RemoteTeam`, or raise if it is no longer the one that was tried out.

        That happens if a factory reads a file of its own each time, and the file has changed.
        """
        team = self._team(process, seed, blame_crashes)
        if self._state is None or _state_of(team) == self._state:
            return team
        if _state_of(self._team(process, 0, True)) != self._state:  # It is not just the seed.
            now = PinnedAgent(self.label, self.agent, self._game, self._time_limit)
            now.try_out(process, self.pins)
            merged_pins(self.pins, now.pins, "this result", "start afresh")
        return self._team(process, seed, blame_crashes)  # This seeds the global streams again.

    def _team(self, process: AgentProcess, seed: int, blame_crashes: bool) -> RemoteTeam:
        return RemoteTeam(process, self.agent, self._game, seed, self._time_limit, blame_crashes)


def pinned_agent(
    label: str, agent: AgentLike, game: Game, earlier: Pins, time_limit: float = 120.0
) -> PinnedAgent:
    """Return a `PinnedAgent` that has been tried out, or asked for its served name."""
    pinned = PinnedAgent(label, agent, game, time_limit)
    process = AgentProcess()  # Trial games in this one would use up the user's random numbers.
    try:
        if not multiprocessing.current_process().daemon:  # A pool's worker may start no process.
            pinned.try_out(process, earlier)
    finally:
        process.stop()
    if pinned.is_language_model:
        pinned.pins[f"the served model of {label}"] = short_hash(served_name(agent, game).encode())
    return pinned


def pins_of_training(game: Game, earlier: Pins) -> Pins:
    """Return the pins of a run on `game`: its rules, its policy's code and its opponents."""
    options = game.config.training
    pins = pins_of_rules(game, game.config.name)
    code_names = CODE_NAME.findall(f"{options.policy} {options.policy_kwargs}")
    if code_names:
        pins["the code of the policy"] = source_hash(name.partition(":")[0] for name in code_names)
    generations = newest_generations(roster(game))
    for name in training_agents(game.config):
        pins |= pinned_agent(f"the opponent {name}", frozen(name), game, earlier).pins
        agent, settings = name_and_settings(name)
        for word in generations.keys() & {agent, *(text.partition("=")[2] for text in settings)}:
            pins[f"the generation of {word}"] = f"{generations[word]:03}"
    return pins


def require_same_play(name: str, agent: AgentLike, first_team: Team, game: Game) -> None:
    """Raise if a factory's `agent` no longer plays like `first_team`, which has not played yet."""
    is_factory = callable(agent) and _runs_users_code(agent)
    if is_factory and not first_team.traits.is_language_model:
        new_team = functools.partial(make_team, agent, game, 0)
        if _state_of(new_team()) != _state_of(first_team):
            trace = trace_of(first_team, game)
            if not agree(trace, repeatable_trace(new_team, game)):
                raise refusal([f"the play of {name}"], "this result", "start afresh")


def served_name(agent: AgentLike, config: Game) -> str:
    """Return the server's present name for the language model `agent`, which costs one move.

    It is "" if the server gives none.
    """
    team = make_team(agent, config, 0)
    position = Position(config, 0)
    team.lead.act(position.observe(position.to_move or 0))
    return team.tally().served


def _runs_users_code(agent: AgentLike) -> bool:
    if isinstance(agent, FrozenAgent):  # A zip is a pickle, which may name any class.
        return bool(agent.modules) or any(path.suffix == ".zip" for path in agent.files)
    return not isinstance(agent, str | Path)


def _state_of(team: Team) -> str:
    try:
        return team.call(_hash_of_lead)
    except LogikatoError:  # It could not be made, or holds too much to hash in the time of a move.
        return ""


def _hash_of_lead(team: Team) -> str:
    return content_hash(team.lead, _OBJECTS_IN_A_STATE)
