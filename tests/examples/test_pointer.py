"""The example of a network of one's own, at a small size."""

import functools
import runpy
from pathlib import Path

import pytest
import torch
from logikato.evaluation import evaluation_seeds, score_per_deal
from logikato.evaluation.runs import recorder
from logikato.evaluation.runs.curves import read_curve_file

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "train_pointer.py"))


def train(config, curve, *flags):
    return EXAMPLE["train"](EXAMPLE["parse_args"]([config, f"--curve={curve}", *flags]))


@pytest.fixture(autouse=True)
def _short_curves(monkeypatch):
    monkeypatch.setattr(recorder, "_FEWEST_GAMES", 2)
    monkeypatch.setattr(recorder, "_TIME_SHARE", 0)


@pytest.mark.parametrize("config", ["unikato-points", "logofix-hidden"])
def test_it_trains_and_writes_a_curve(tmp_path, config):
    sizes = ["--steps=128", "--num-envs=4", "--width=8", "--copy-every=1"]
    train(config, tmp_path / "curve.csv", *sizes)
    rows = read_curve_file(tmp_path / "curve.csv")
    assert {(row.config, row.method) for row in rows} == {(config, "pointer")}
    assert {row.steps for row in rows} == {0, 64, 128}


def test_it_learns_to_lay_tiles_and_plays_from_its_file(tmp_path):
    agent = train(
        "unikato-solo", tmp_path / "curve.csv", "--steps=4096", "--num-envs=32", "--width=8"
    )
    learned, random = (
        score_per_deal("unikato-solo", player, None, evaluation_seeds(20)).mean()
        for player in (agent, "random")
    )
    assert learned > random + 5

    torch.save(agent.network.state_dict(), tmp_path / "pointer.pt")
    loaded = functools.partial(EXAMPLE["load_agent"], weights=tmp_path / "pointer.pt")
    assert score_per_deal("unikato-solo", loaded, None, evaluation_seeds(20)).mean() == learned
