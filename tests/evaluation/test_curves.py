"""Learning curves: measuring them, their file, and `logikato plot`."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from logikato import LogikatoError, load_config
from logikato.evaluation import CurveRecorder
from logikato.evaluation.runs import parse_methods, recorder
from logikato.evaluation.runs.curves import read_curve_file
from logikato.evaluation.runs.plots import read_methods
from tiny_runs import command

DATA = Path(__file__).parents[1] / "data"
HEADER = "config,method,seed,steps,minutes,opponent,score,low,high"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_run(folder, seed, scores, **options):
    Path(folder).mkdir(parents=True)
    config = load_config("unikato", **options).model_dump(mode="json")
    plan = {"config": config, "steps": 100, "minutes": None, "seed": seed}
    curve = [
        {"steps": steps, "minutes": steps / 50, "scores": {"greedy": [score, 0, 1]}}
        for steps, score in scores.items()
    ]
    Path(folder, "run.json").write_text(json.dumps(plan))
    Path(folder, "progress.json").write_text(json.dumps({"curve": curve}))


def write_curve(path, method, seed, scores):
    rows = [f"unikato,{method},{seed},{at},{at / 50},greedy,{scores[at]},," for at in scores]
    Path(path).write_text("\n".join([HEADER, *rows]))


def plotted(*words):
    command("plot", *words, "--csv", "numbers.csv", "--out", "curves.svg", "--force")
    with Path("numbers.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def column(rows, name, **labels):
    return [float(row[name]) for row in rows if labels.items() <= row.items()]


class FakeTime:
    """A clock that moves only when it is told to, and games that cost a known time."""

    def __init__(self, monkeypatch, seconds_per_deal):
        self.now = 0.0
        self.deals = []
        self.seconds_per_deal = seconds_per_deal
        monkeypatch.setitem(recorder.CLOCKS, "wall", lambda: self.now)
        monkeypatch.setattr(recorder, "score_per_deal", self.play)

    def play(self, config, agent, opponent, seeds):
        self.now += self.seconds_per_deal * (10 + len(seeds))  # A batch also has a fixed cost.
        self.deals.append(len(seeds))
        return np.arange(len(seeds)) % 2.0

    def train(self, seconds, **options):
        curve = CurveRecorder("curve.csv", "unikato", opponents="greedy", **options)
        for steps in range(101):
            curve.record("random", steps)
            self.now += seconds / 100 if steps < 100 else 0
        return curve.curve


@pytest.mark.parametrize("budget", ["steps", "minutes"])
@pytest.mark.parametrize("seconds", [10, 30, 100, 3000])
def test_by_default_the_curve_takes_a_tenth_at_most_and_is_not_booked(monkeypatch, seconds, budget):
    time = FakeTime(monkeypatch, seconds_per_deal=0.01)
    curve = time.train(seconds, **{budget: 100 if budget == "steps" else seconds / 60.001})
    assert time.now - seconds <= seconds / 10
    assert 3 <= len(curve) <= 9 and (curve[0]["steps"], curve[-1]["steps"]) == (0, 100)
    assert [60 * point["minutes"] for point in curve] == pytest.approx(
        [point["steps"] * seconds / 100 for point in curve]
    )
    if seconds == 3000:
        assert len(curve) == 9 and time.deals[-8:] == [120] * 8


def test_a_tiny_run_still_gets_three_points(monkeypatch):
    curve = FakeTime(monkeypatch, seconds_per_deal=1).train(1, steps=100)
    assert [point["steps"] for point in curve] == [0, 25, 100]


def test_points_and_games_that_are_asked_for_are_played_whatever_they_cost(monkeypatch):
    time = FakeTime(monkeypatch, seconds_per_deal=1)
    curve = time.train(1, steps=100, points=6, games=500)
    assert [point["steps"] for point in curve] == [0, 4, 16, 36, 64, 100]
    assert time.deals[-6:] == [250] * 6


def test_a_function_plays_in_its_envs_encoding_and_solo_has_no_opponent():
    env = gymnasium.make("logikato:logikato/LogoFixSoloAligned-v0")

    def first_row(observation):
        assert observation["observation"].shape == env.observation_space.shape
        return observation["action_mask"].argmax()

    curve = CurveRecorder("curve.csv", env, steps=10, method="=mine", seed=3, games=20)
    assert curve.record(first_row, 0) and not curve.record(first_row, 0)
    assert curve.record("random", 4, last=True)
    first, last = read_curve_file("curve.csv")
    assert (first.config, first.method, first.seed) == ("logofix-solo", "=mine", 3)
    assert (last.steps, last.opponent) == (4, "") and last.score < first.score
    with pytest.raises(LogikatoError, match=r"curve\.csv exists"):
        CurveRecorder("curve.csv", env, steps=10)
    with pytest.raises(LogikatoError, match="cannot write"):
        CurveRecorder("curve.csv/inside.csv", env, steps=10, games=1).record("random", 0)
    with pytest.raises(LogikatoError, match="needs the steps or minutes"):
        CurveRecorder("other.csv", env)


def test_a_method_is_folders_patterns_or_agents():
    for folder in ("sweep/1-a=1/seed-0", "sweep/1-a=1/seed-1", "sweep/1-a=1/seed-1.cut-off-1"):
        write_run(folder, 0, {})
    runs = ["sweep/1-a=1/seed-0", "sweep/1-a=1/seed-1"]
    words = ["a=sweep", "b=sweep/*/seed-*", f"c={','.join(runs)}", "d=search,simulations=9,greedy"]
    assert list(parse_methods(words).values()) == [*[runs] * 3, ["search,simulations=9", "greedy"]]
    for word, cause in (("a", "NAME=RUN"), ("a=none-*", "no file or folder matches")):
        with pytest.raises(LogikatoError, match=cause):
            parse_methods([word])


def test_files_and_folders_share_a_plot_in_which_seeds_share_a_band():
    write_run("a/seed-0", 0, {0: 0.0, 100: 0.8})
    write_run("a/seed-1", 1, {0: 0.0, 50: 0.42, 120: 0.98}, curve_games=7)
    write_run("b", 0, {0: 0.1, 100: 0.3}, entropy=0.5)
    write_curve("mine-0.csv", "mine", 0, {0: 0.1, 100: 0.5})
    write_curve("mine-1.csv", "mine", 1, {50: 0.5, 100: 0.7})
    write_curve("nameless.csv", "", 0, {0: 0.1, 100: 0.2})
    rows = plotted("a", "b", "mine-0.csv", "mine-1.csv", "nameless.csv", "--seeds")
    assert {row["method"] for row in rows} == {"a", "b", "mine", "nameless.csv"}
    means = [row for row in rows if row["metric"] == "method_score"]
    assert column(means, "steps", method="a") == [0, 50, 100]
    assert column(means, "mean", method="a") == pytest.approx([0, 0.41, 0.81])
    assert column(means, "mean", method="mine") == pytest.approx([0.4, 0.6])
    assert column(means, "high", method="b") == [1, 1]
    assert column(rows, "mean", metric="score", agent="a/seed-1", seed="1") == [0, 0.42, 0.98]


def test_a_band_is_students_interval_within_the_scores_range():
    for seed, score in enumerate((0.4, 0.41, 0.42)):
        write_curve(f"{seed}.csv", "", seed, {0: score, 100: 0.45 * seed})
    rows = plotted("--method", "$_all$=?.csv", "--minutes")
    assert column(rows, "minutes") == [0, 2]
    assert column(rows, "low") == pytest.approx([0.41 - 4.303 * 0.01 / 3**0.5, 0], abs=1e-4)


def test_a_copy_of_a_run_is_no_further_seed():
    for name, seed in (("a", 0), ("copy", 0), ("other", 1)):
        write_run(f"runs/{name}", seed, {0: 0.0, 100: 0.8})
    for sources, named in ((["runs"], {}), ([], {"mine": ["runs"]})):
        with pytest.warns(UserWarning, match="copy is left out"):
            (runs,) = read_methods(sources, named).values()
        assert [run.path for run in runs] == ["runs/a", "runs/other"]


def test_a_curve_file_reads_the_same_after_a_german_spreadsheet_has_saved_it():
    write_curve("clean.csv", "Größe", 0, {0: 0.125, 100: 0.5})
    text = Path("clean.csv").read_text().replace(",", ";").replace(".", ",")
    text = text.replace("high", "high;Notizen")
    Path("saved.csv").write_bytes(f"{text}\n;;;;;;;;\n".replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_curve_file("saved.csv") == read_curve_file("clean.csv")


@pytest.mark.parametrize(
    ("content", "words", "cause"),
    [
        ("", "a --out curve.csv", "must end in"),
        ("", "a --csv curve.csv", r"curve\.csv exists"),
        ("", "a --against gredy", "the nearest is 'greedy'"),
        ("", "none", "cannot read the curve none"),
        ("", "b", r"progress\.json is damaged"),
        (HEADER, "curve.csv", "no learning curve yet"),
        ("just words", "curve.csv", "no CSV with the columns"),
        ("config,steps,minutes,scor\nunikato,0,0,1", "curve.csv", "'score' is missing"),
        (f"{HEADER}\nunikato,,,0,0,5,greedy,0,5,,1", "curve.csv", "line 2 has more cells"),
        (f"{HEADER}\nunikato,,,0,0,,nan,,", "curve.csv", "line 2: score"),
        (HEADER + "\nunikato,,,0,0,,1,," * 2, "curve.csv", "give each run its own seed"),
    ],
)
def test_bad_input_names_the_cause_and_writes_nothing(content, words, cause):
    write_run("a", 0, {0: 0.1})
    shutil.copytree("a", "b")
    Path("b/progress.json").write_text("{")
    Path("curve.csv").write_text(content)
    with pytest.raises(LogikatoError, match=cause):
        command("plot", *words.split())
    assert not Path("curves.png").exists()


def test_stored_runs_and_curve_files_are_drawn_without_torch():
    sources = [str(DATA / name) for name in ("run-v1", "run-v2", "curve-v1.csv")]
    program = f"""
import sys
sys.modules["torch"] = None
from logikato.cli.main import app
for suffix in ("png", "pdf"):
    app(["plot", *{sources}, "--against=greedy", f"--out=c.{{suffix}}"], standalone_mode=False)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
    assert Path("c.png").read_bytes().startswith(b"\x89PNG")
    assert Path("c.pdf").read_bytes().startswith(b"%PDF")
