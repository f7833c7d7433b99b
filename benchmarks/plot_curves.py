"""Draw the learning curves of several run folders: one panel per config, one line per run."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from logikato.agents.lookup import yardsticks
from logikato.configs import Config
from logikato.encoding import load_game
from logikato.training.curve import ALONE, label_of, measure
from logikato.training.run_folder import RunFolder
from matplotlib.figure import Figure


def draw_panel(axes: Any, config: Config, curves: list[list[dict]]) -> None:
    for colour, name in enumerate(curves[0][0]["scores"]):
        for index, curve in enumerate(curves):
            axes.plot(
                [point["steps"] / 1e6 for point in curve],
                [point["scores"][name][0] for point in curve],
                color=f"C{colour}",
                linestyle=("-", "--", ":")[index % 3],
                marker=".",
                label=None if index else label_of(name),
            )
    game = load_game(config)
    if not game.competitive:  # the scripted agents on the same deals, and a close look at them
        levels = {name: measure(game, name)[ALONE].mean for name in yardsticks(game)[1:]}
        for colour, (name, level) in enumerate(levels.items(), 1):
            axes.axhline(level, color=f"C{colour}", linewidth=1, label=name)
        axes.set_ylim(min(levels.values()) - 0.1, max(levels.values()) + 0.1)
    axes.set(title=f"{config.name}, {len(curves)} seeds", xlabel="million steps", ylabel="score")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", framealpha=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument("runs", type=Path, nargs="+")
    options = parser.parse_args()
    curves = defaultdict(list)
    for run in options.runs:
        config = RunFolder(run).read_plan()[1]
        curves[config].append(json.loads((run / "progress.json").read_text())["curve"])
    figure = Figure(figsize=(5.2 * len(curves), 3.6), layout="constrained")
    for axes, config in zip(figure.subplots(1, len(curves), squeeze=False)[0], curves, strict=True):
        draw_panel(axes, config, curves[config])
    figure.savefig(options.picture, dpi=100)


if __name__ == "__main__":
    main()
