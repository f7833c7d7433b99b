"""The games in OpenSpiel, on logikato's own rule cores. Importing this module registers them."""

import functools
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ...agents import Agent
from ...configs import load_config
from ...encoding import GameLike, game_to_play, load_game
from ...errors import LogikatoError, require_extra
from ...games import game_spec, game_specs
from ...validation import Real, Whole, checked

require_extra("openspiel", "pyspiel")

import pyspiel  # noqa: E402

from .state import Observer, SpielState, before_the_deal, restored  # noqa: E402

GAMES = {
    name: players
    for spec in game_specs()
    if spec.has("openspiel")
    for name, players in spec.openspiel().GAMES.items()
}


class SpielGame(pyspiel.Game):
    """What `pyspiel.load_game(name, params)` returns. `rules` is the logikato game."""

    def __init__(self, name: str, params: dict[str, Any] | None = None) -> None:
        params = _parameters(name) | (params or {})
        chosen = {key: value for key, value in params.items() if value != _parameters(name)[key]}
        self.rules = load_game(name, **chosen)
        self.chance = self.rules.spec.openspiel()
        objection = self.chance.objection(self.rules)
        if objection:
            raise LogikatoError(f"OpenSpiel cannot play {name}: {objection}")
        outcomes, moves, self._most_draws = self.chance.limits(self.rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=self.rules.num_actions,
            max_chance_outcomes=outcomes,
            num_players=self.rules.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=moves,
        )
        super().__init__(_game_type(name), info, params)
        self._start = before_the_deal(self.rules, self.chance)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self.get_type().short_name, self.get_parameters())

    def new_initial_state(self) -> SpielState:
        """Return the state before the first deal."""
        return SpielState(self, self._start)

    def state_from(self, observation: np.ndarray, seed: int = 0) -> SpielState:
        """Return a state that gives the packed `observation`. `seed` draws what that hides."""
        return SpielState(self, restored(self.rules, observation, seed))

    def max_chance_nodes_in_history(self) -> int:
        """Return the most draws that a game can have."""
        return self._most_draws

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        """Return an observer of a seat's own view. With perfect recall, it shows a hash of all."""
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        is_own_view = (
            kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        )
        if params or not is_own_view:
            raise LogikatoError("the only observations are a seat's own, and take no parameters")
        return Observer(self.rules, kind.perfect_recall)


def spiel_game(config: GameLike) -> SpielGame:
    """Return the OpenSpiel game for `config`, which is a config's name, a YAML path or an env.

    Raises:
        LogikatoError: If the config has a house rule, or options that are no OpenSpiel parameters.
    """
    rules = game_to_play(config)
    if rules.config.house_rule:
        raise LogikatoError(f"OpenSpiel cannot play the house rule {rules.config.house_rule}")
    rules.spec.openspiel()  # It raises if the game lacks this part.
    options = rules.config.rules()
    for name in GAMES:
        params = {key: options.get(key) or default for key, default in _parameters(name).items()}
        fixed = load_config(name).rules()
        if all(options.get(key) == fixed.get(key) for key in (options | fixed).keys() - params):
            # Who starts is in every observation, so a search needs no chance node for it.
            if params["first_player"] == "random":
                params["first_player"] = 0
            return SpielGame(name, params)
    raise LogikatoError(
        f"OpenSpiel cannot play {rules.config.name}: it has {', '.join(GAMES)}, "
        "with the options that are their parameters"
    )


@checked
def ismcts(
    config: GameLike,
    seed: int | None = None,
    simulations: Annotated[Whole, Field(ge=2, le=1_000_000)] = 100,  # The first rates the root.
    rollouts: Annotated[Whole, Field(ge=1, le=1_000_000)] = 10,
    uct_c: Annotated[Real, Field(ge=0)] = 1.4,
) -> Agent:
    """Return OpenSpiel's IS-MCTS bot as an agent. Commands take it as this `module:factory`.

    Args:
        config: A config's name, a YAML path or an env.
        seed: The seed of the search.
        simulations: How many it runs for each move that is not forced, from 2 to 1,000,000.
        rollouts: How many random playouts evaluate a leaf, from 1 to 1,000,000.
        uct_c: The exploration constant, 0 or more.
    """
    from .agent import IsmctsAgent

    return IsmctsAgent(load_game(config), spiel_game(config), seed, simulations, rollouts, uct_c)


@functools.cache
def _parameters(name: str) -> dict[str, Any]:
    """The options that OpenSpiel may set, with their defaults. It has 0 and "" for None."""
    config = load_config(name)
    types = {"players": int, "first_player": int} | game_spec(config.game).openspiel().PARAMETERS
    return {key: getattr(config, key) or kind() for key, kind in types.items()}


def _game_type(name: str) -> Any:
    return pyspiel.GameType(
        short_name=name,
        long_name=f"logikato {name}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        min_num_players=GAMES[name][0],
        max_num_players=GAMES[name][1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(name),
    )


def _register() -> None:
    for name in GAMES:
        # OpenSpiel drops its factories after Python has shut down. Only a class survives that.
        constructor = functools.partialmethod(SpielGame.__init__, name)
        pyspiel.register_game(_game_type(name), type(name, (SpielGame,), {"__init__": constructor}))


_register()
