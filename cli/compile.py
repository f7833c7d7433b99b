"""`logikato compile`."""

from collections import defaultdict
from typing import Annotated

import typer

from ..configs import config_names
from .progress import say

Configs = Annotated[
    list[str] | None,
    typer.Argument(metavar="[CONFIG]...", help="Config names or YAML files; by default all."),
]
WorkerCount = Annotated[int, typer.Option(help="Games to compile at once.")]


def compile_all(configs: Configs = None, workers: WorkerCount = 2) -> None:
    """Compile now, so that later starts need not: for images and job scripts."""
    from ..encoding import load_game
    from ..evaluation.workers import Workers
    from ..rules.compiler import cache_root
    from .warm_up import warm_up

    # The configs of one game share nearly all their code, so one worker takes them all.
    games_by_title = defaultdict(list)
    for game in map(load_game, configs or config_names()):
        games_by_title[game.title].append(game)
    titles = list(games_by_title)
    with Workers(min(workers, len(titles))) as pool:
        say(f"compiling {', '.join(titles)}")
        for index, was_needed in pool.as_finished(warm_up, list(games_by_title.values())):
            say(f"{titles[index]}: {'compiled' if was_needed else 'was compiled already'}")
    print(f"The compiled code is in {cache_root()}")
