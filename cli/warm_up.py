"""What `logikato compile` does. Kernels compile on first use, so this uses everything once."""

from typing import Any

import numpy as np

from ..agents import make_agent, roster
from ..agents.networks.scoring import Network, network_shapes, sample_all
from ..encoding import Game, Observation, Position, load_encoding
from ..encoding.features import Features
from ..engine import Engine, SeatBatch
from ..envs import make
from ..errors import LogikatoError
from ..evaluation.comparison import evaluate
from ..ids import encodings_of
from ..rules import chance
from ..rules.jit.cache import notices


def warm_up(games: list[Game]) -> bool:
    """Compile all that these `games` need. Returns whether anything was missing from the cache."""
    notices.is_quiet = True
    for game in games:
        for use in (_use_chance, _use_envs, _use_engines, _use_agents, _use_features):
            use(game)
            _require_kept()
        evaluate(game, ["random", "random"], deals=2)  # With regret, where the game has it.
    _require_kept()
    return notices.has_compiled


def _require_kept() -> None:
    if notices.loss:
        raise LogikatoError(notices.loss)


def _use_chance(_: Game) -> None:
    """This is quick, so a folder that cannot be written is found at once."""
    chance.below(chance.stream(chance.next_seed(0), 0, 0), chance.draw(0, 0), 1)


def _use_envs(game: Game) -> None:
    for encoding in encodings_of(game.spec):
        env = make(game.config, encoding=encoding)
        env.reset(seed=0)
        env.step(env.last()[0]["action_mask"].argmax())
    position = Position(game, 0)
    game.masks(game.restore(position.observe(0)["observation"][None]))
    position.forfeit()


def _use_engines(game: Game) -> None:
    engine = Engine(game, 2, 0)
    engine.step(engine.random_actions())
    engine.view(0, 0)
    for name in encodings_of(game.spec):
        encoding = load_encoding(game, name)
        if encoding:
            encoding.encode(engine.observations, engine.masks)
        options: dict[str, Any] = {
            "on_illegal": "random",
            "skip_forced": True,
            "random_opening": (1.0, 1),
        }
        batch = SeatBatch(game, 2, opponent=["random"], encoding=name, **options)
        batch.reset(0)
        is_over = np.zeros(2, bool)
        while not is_over.any():
            _, is_over, _ = batch.step([-1, -1])
        batch.reset()


def _use_agents(game: Game) -> None:
    """Each agent moves in every phase of one game, with a choice and without."""
    position = Position(game, 0)
    random_agent = make_agent("random", game, 0)
    by_situation: dict[tuple[str, bool], Observation] = {}
    while position.to_move is not None:
        observation: Observation = position.observe(position.to_move)
        has_choice = observation["action_mask"].sum() > 1
        by_situation.setdefault((position.view()["phase"], has_choice), observation)
        position.play(random_agent.act(observation))
    for name in roster(game):
        agent = make_agent(name, game, 0)
        for observation in by_situation.values():
            agent.act(observation)
            if hasattr(agent, "probabilities"):
                agent.probabilities(observation)


def _use_features(game: Game) -> None:
    """As training and reward shaping do."""
    if not game.spec.has("features"):
        return
    features = Features(game)
    engine = Engine(game, 2, 0)
    features.describe(engine.observations).distinct()
    features.potentials(engine.observations)

    batch = features.describe_states(engine.states)
    sizes = batch.rows.shape[1], batch.positions.shape[1], len(features.vocabulary)
    weights = {name: np.zeros(shape) for name, shape in network_shapes(*sizes, 8, 0).items()}
    seeds = engine.states["seed"].copy()
    moves = engine.states["moves"].copy()
    scores = np.empty(len(batch.rows), np.float32)
    actions = np.empty(2, np.int64)
    per_game_figures = np.empty((2, 2), np.float32)
    sample_all(Network.of(weights), batch, seeds, moves, scores, actions, *per_game_figures)
