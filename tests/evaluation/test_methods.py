"""Methods: their runs, their intervals and their learning curves."""

import json
from pathlib import Path

import numpy as np
import pytest
from logikato import LogikatoError, load_config
from logikato.cli.main import app
from logikato.evaluation.curves import bands, methods_of
from logikato.evaluation.methods import improvement, interquartile_mean, matrix, method_difference
from logikato.evaluation.runs import parse_methods
from logikato.evaluation.statistics import spread
from scipy import stats
from typer.testing import CliRunner


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_run(folder, seed, scores, **options):
    Path(folder).mkdir(parents=True)
    config = load_config("unikato", **options).model_dump(mode="json")
    plan = {"config": config, "steps": 100, "minutes": None, "seed": seed}
    curve = [
        {"steps": n, "minutes": n / 50, "scores": {"greedy": [s, 0, 1]}} for n, s in scores.items()
    ]
    Path(folder, "run.json").write_text(json.dumps(plan))
    Path(folder, "progress.json").write_text(json.dumps({"curve": curve}))


def run(words):
    return CliRunner().invoke(app, words, catch_exceptions=False).stdout


@pytest.mark.parametrize(("of_seeds", "of_deals"), [(1, 0), (0, 3), (0.3, 1)])
def test_a_method_difference_covers_the_truth(of_seeds, of_deals):
    random, covered = np.random.default_rng(0), 0
    for _ in range(400):
        first, second = (
            of_seeds * random.normal(size=(5, 1)) + of_deals * random.normal(size=30) + own
            for own in random.normal(size=(2, 5, 30))
        )
        gap = method_difference(first + 1, second, (-np.inf, np.inf))["difference"]
        covered += gap.low <= 1 <= gap.high
    assert 0.92 <= covered / 400 <= 0.98


def test_without_the_luck_of_deals_it_is_welchs_interval_within_the_range():
    first, second = np.array([0.9, 0.5, 0.8]), np.array([0.1, 0.15, 0.3, 0.2])
    gap = method_difference(*(np.tile(each[:, None], 20) for each in (first, second)), (0, 1))
    low, high = stats.ttest_ind(first, second, equal_var=False).confidence_interval()
    assert high > 1 and gap["difference"][1:] == pytest.approx((low, 1))
    assert spread([0.38, 0.49], (0, 1))["mean"][1:] == (0, 1)


def test_the_interquartile_mean_and_the_probability_of_improvement():
    first = {"a": {"r": 0, "s": 4, "t": 5, "u": 100}, "b": {"v": 1, "w": 2, "x": 3, "y": 6}}
    second = {"a": {"r": 4, "s": 50}, "b": {"t": 0}, "c": {"u": 1000}}
    mean = interquartile_mean(first)
    assert mean.low < mean.mean == 3.5 < mean.high
    figures = improvement(first, second)
    assert figures["probability_of_improvement"].mean == (3.5 / 8 + 1) / 2
    assert figures["iqm_difference"].mean == 3.5 - 18
    assert matrix(second, "ab") == [[4, 0], [50, None]]


def test_runs_are_resampled_within_their_config_and_as_a_whole():
    apart = {"a": dict.fromkeys("rst", 0), "b": dict.fromkeys("uvw", 1)}
    assert interquartile_mean(apart) == (0.5, 0.5, 0.5)
    opposed = {"a": {"r": 0, "s": 1, "t": 3}, "b": {"r": 0, "s": -1, "t": -3}}
    assert interquartile_mean(opposed) == (0, 0, 0)
    sure = improvement({"a": {"r": 2, "s": 3}}, {"a": {"t": 0, "u": 1}})
    assert sure["probability_of_improvement"].low < 0.5


def test_a_method_is_folders_patterns_or_agents():
    for folder in ("sweep/1-a=1/seed-0", "sweep/1-a=1/seed-1", "sweep/1-a=1/seed-1.cut-off-1"):
        write_run(folder, 0, {})
    runs = ["sweep/1-a=1/seed-0", "sweep/1-a=1/seed-1"]
    words = ["a=sweep", "b=sweep/*/seed-*", f"c={','.join(runs)}", "d=search,simulations=9,greedy"]
    assert list(parse_methods(words).values()) == [*[runs] * 3, ["search,simulations=9", "greedy"]]
    for word, cause in (("a", "NAME=RUN"), ("a=none-*", "no file or folder matches")):
        with pytest.raises(LogikatoError, match=cause):
            parse_methods([word])


def test_seeds_share_a_band_that_stays_within_the_scores_range():
    write_run("a/seed-0", 0, {0: 0.0, 100: 0.8})
    write_run("a/seed-1", 1, {0: 0.0, 50: 0.42, 120: 0.98})
    write_run("b", 0, {0: 0.1, 100: 0.3}, entropy=0.5)
    both, single = bands(methods_of(["a", "b"]))["unikato", "greedy"].values()
    assert both.x.tolist() == [0, 50, 100] and both.mean == pytest.approx([0, 0.41, 0.81])
    assert both.low[1] == pytest.approx(0.41 - 0.127, abs=1e-3) and single.high.tolist() == [1, 1]
    wide = bands({"all": ["a/seed-0", "b"]}, "minutes")["unikato", "greedy"]["all"]
    assert (wide.x[-1], wide.low[-1], wide.high[-1]) == (2, 0, 1)
    for suffix, start in (("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")):
        run(f"plot b --method $_a$=a --out curves.{suffix}")
        assert Path(f"curves.{suffix}").read_bytes().startswith(start)
    Path("b/progress.json").write_text("{")
    for words, cause in (
        ("a", "curves.png exists"),
        ("a --out c.jpg", "must end in"),
        ("a --force --against gredy", "the nearest is 'greedy'"),
        ("none --force", "no such folder"),
        ("b --force", "progress.json is damaged"),
    ):
        with pytest.raises(LogikatoError, match=cause):
            run(f"plot {words}")


def test_a_copy_of_a_run_is_no_further_seed():
    for name, seed in (("a", 0), ("copy", 0), ("other", 1)):
        write_run(f"runs/{name}", seed, {0: 0.0, 100: 0.8})
    with pytest.warns(UserWarning, match="copy is left out"):
        assert list(methods_of(["runs"]).values()) == [["runs/a", "runs/other"]]
