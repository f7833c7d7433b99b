"""Draw the learning curves of several run folders: one panel per config, one line per run."""

import argparse
import json
from collections import defaultdict
from pathlib import Path

from matplotlib.figure import Figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument("runs", type=Path, nargs="+")
    options = parser.parse_args()
    curves = defaultdict(list)
    for run in options.runs:
        config = json.loads((run / "run.json").read_text())["config"]["name"]
        curves[config].append(json.loads((run / "progress.json").read_text())["curve"])
    figure = Figure(figsize=(5.2 * len(curves), 3.6), layout="constrained")
    for axes, config in zip(figure.subplots(1, len(curves), squeeze=False)[0], curves, strict=True):
        for colour, name in enumerate(curves[config][0][0]["scores"]):
            for index, curve in enumerate(curves[config]):
                axes.plot(
                    [point["steps"] / 1e6 for point in curve],
                    [point["scores"][name][0] for point in curve],
                    color=f"C{colour}", linestyle=("-", "--", ":")[index % 3],
                    label=None if index or name == "score" else f"against {name}",
                )  # fmt: skip
        axes.set(
            title=f"{config}, {len(curves[config])} seeds", xlabel="million steps", ylabel="score"
        )
        axes.grid(alpha=0.3)
        if axes.get_legend_handles_labels()[0]:
            axes.legend(loc="lower right")
    figure.savefig(options.picture, dpi=100)


if __name__ == "__main__":
    main()
