"""`logikato compile`. Kernels compile on first use, so it uses everything once."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..configs import config_names
from ..errors import LogikatoError
from ..ids import encodings_of
from .progress import say

if TYPE_CHECKING:
    from ..encoding import Game

Configs = Annotated[
    list[str] | None,
    typer.Argument(metavar="[CONFIG]...", help="Config names or YAML files; by default all."),
]
WorkerCount = Annotated[int, typer.Option(help="Games to compile at once.")]


def compile_all(configs: Configs = None, workers: WorkerCount = 2) -> None:
    """Compile now, so that later starts need not: for images and job scripts."""
    from ..encoding import load_game
    from ..evaluation.workers import Workers
    from ..rules.cache import cache_root

    # The configs of one game share nearly all their code.
    by_title: dict[str, list[Game]] = {}
    for game in map(load_game, configs or config_names()):
        by_title.setdefault(game.title, []).append(game)
    titles = list(by_title)
    with Workers(min(workers, len(titles))) as pool:
        say(f"compiling {', '.join(titles)}")
        for index, was_needed in pool.as_finished(_compile, list(by_title.values())):
            say(f"{titles[index]}: {'compiled' if was_needed else 'was compiled already'}")
    print(f"The compiled code is in {cache_root()}")


def _compile(games: list["Game"]) -> bool:
    """Whether anything was missing from the cache."""
    from ..rules.cache import notices

    notices.is_quiet = True
    for game in games:
        for use in (
            _use_chance,
            _use_envs,
            _use_engines,
            _use_agents,
            _use_features,
            _use_evaluation,
        ):
            use(game)
            if notices.loss:
                raise LogikatoError(notices.loss)
    return notices.has_compiled


def _use_chance(game: "Game") -> None:
    """It is quick, so a folder that cannot be written is found at once."""
    from ..rules import chance

    chance.below(chance.stream(chance.next_seed(0), 0, 0), chance.draw(0, 0), 1)


def _use_envs(game: "Game") -> None:
    from ..encoding import Position
    from ..envs import make

    for name in encodings_of(game.spec):
        env = make(game.config, encoding=name)
        env.reset(seed=0)
        env.step(env.last()[0]["action_mask"].argmax())
    position = Position(game, 0)
    game.masks(game.restore(position.observe(0)["observation"][None]))
    position.copy().forfeit()


def _use_engines(game: "Game") -> None:
    from ..encoding import load_encoding
    from ..engine import Engine, SeatBatch

    engine = Engine(game, 2, 0)
    engine.step(engine.random_actions())
    engine.view(0, 0)
    for name in encodings_of(game.spec):
        if encoding := load_encoding(game, name):
            encoding.encode(engine.observations, engine.masks)
    batch = SeatBatch(game, 2, on_illegal="random", skip_forced=True, random_opening=(1.0, 1))
    batch.reset(0)
    batch.step([-1, -1])


def _use_agents(game: "Game") -> None:
    """Each moves in every phase of one game, with a choice and without."""
    from ..agents import make_agent, roster
    from ..encoding import Position

    position, chooser = Position(game, 0), make_agent("random", game, 0)
    by_phase: dict[tuple[str, bool], dict[str, Any]] = {}
    while position.to_move is not None:
        seen = position.observe(position.to_move)
        by_phase.setdefault((position.view()["phase"], seen["action_mask"].sum() > 1), seen)
        position.play(chooser.act(seen))
    for name in roster(game):
        agent = make_agent(name, game, 0)
        for seen in by_phase.values():
            agent.act(seen)
            if hasattr(agent, "probabilities"):
                agent.probabilities(seen)


def _use_features(game: "Game") -> None:
    """As training and reward shaping do."""
    import numpy as np

    from ..agents.networks.scoring import Network, network_shapes, sample_all
    from ..encoding.features import Features
    from ..engine import Engine

    if not game.spec.has("features"):
        return
    features, engine = Features(game), Engine(game, 2, 0)
    features.describe(engine.observations).distinct()
    features.potentials(engine.observations)
    seen, states = features.describe_states(engine.states), engine.states
    sizes = seen.rows.shape[1], seen.positions.shape[1], len(features.vocabulary)
    blank = {name: np.zeros(shape) for name, shape in network_shapes(*sizes, 8, 0).items()}
    scores, figures = np.empty(len(seen.rows), np.float32), np.empty((2, 2), np.float32)
    keys = states["seed"].copy(), states["moves"].copy()
    sample_all(Network.of(blank), seen, *keys, scores, np.empty(2, np.int64), *figures)


def _use_evaluation(game: "Game") -> None:
    """With regret, where the game has it."""
    from ..evaluation.comparison import evaluate

    evaluate(game, ["random", "random"], deals=2)
