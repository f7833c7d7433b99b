"""`logikato sweep`. tests/integrations/test_ray.py runs it on Ray."""

import contextlib
import csv
import json
import shutil
from pathlib import Path

import pytest
from logikato import LogikatoError
from logikato.agents.weight_files import WEIGHTS_FILE, read_weights
from logikato.cli.main import app
from typer.testing import CliRunner

TINY = (
    "sweep logofix-solo --steps 128 --deals 30 --set envs=16 --set rollout=4 --set width=8 "
    "--set curve_points=2 --set curve_games=2"
)
STORED = Path(__file__).parents[1] / "data"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command):
    return CliRunner().invoke(app, command, catch_exceptions=False).stdout


def weights(folder):
    return [array.tobytes() for _, array in sorted(read_weights(folder / WEIGHTS_FILE)[0].items())]


def test_a_sweep_ranks_its_grid_and_repeats_only_a_run_that_was_cut_off():
    command = f"{TINY} --grid learning_rate=1e-6,0.02 --seeds 2 --out grid"
    result = json.loads(run(f"{command} --json"))
    best, worst = result["settings"]
    assert {each["options"]["learning_rate"] for each in (best, worst)} == {1e-6, 0.02}
    assert result["ranked_by"] == "regret" and best["regret"] < worst["regret"]
    assert best["spread"]["runs"] == 2 and best["spread"]["mean"]["low"] >= -24
    assert best["spread"]["mean"]["high"] <= 0 <= best["regret_spread"]["mean"]["low"]
    kept, cut = (Path(each["folder"]) for each in best["runs"])
    training = json.loads((cut / "run.json").read_text())["config"]["training"]
    assert (training["learning_rate"], training["threads"]) == (best["options"]["learning_rate"], 1)
    before, written = weights(cut), (kept / WEIGHTS_FILE).stat().st_mtime_ns
    assert before != weights(kept)

    (cut / "score.json").unlink()
    assert "95% over seeds" in run(command)
    assert json.loads(Path("grid/results.json").read_text()) == result
    assert weights(cut) == before == weights(cut.with_name("seed-1.cut-off-1"))
    assert (kept / WEIGHTS_FILE).stat().st_mtime_ns == written
    with pytest.raises(LogikatoError, match="differs in its seeds"):
        run(f"{command} --seeds 3")


def test_a_sweep_mends_its_files_without_training_again_or_refuses_by_name():
    command, folder = f"{TINY} --seeds 1 --out old --json", Path("old/1/seed-0")
    result, before = run(command), (folder / WEIGHTS_FILE).read_bytes()
    for file in (Path("old/sweep.json"), folder / "score.json", folder / WEIGHTS_FILE):
        file.write_text("{")
        with pytest.warns(match="mended") if "safe" in file.name else contextlib.nullcontext():
            assert run(command) == result
        assert file.with_name(f"{file.name}.damaged-1").read_text() == "{"
    assert (folder / WEIGHTS_FILE).read_bytes() == before
    assert list(folder.parent.iterdir()) == [folder]
    for name in ("sweep.json", "results.json"):
        Path("old", name).unlink()
    with pytest.raises(LogikatoError, match=r"sweep\.json is missing"):
        run(command)


def test_a_score_of_the_first_release_is_taken_over_and_gets_its_regret():
    stored = STORED / "sweep-score-v1.json"
    run(f"{TINY} --seeds 1 --out old")
    shutil.copy(stored, "old/1/seed-0/score.json")
    (setting,) = json.loads(run(f"{TINY} --seeds 1 --out old --json"))["settings"]
    assert setting["runs"][0]["score"] == json.loads(stored.read_text())["score"]
    assert setting["regret"] > 0
    assert Path("old/1/seed-0/score.json").read_text() == stored.read_text()


def test_a_finished_sweep_of_the_second_release_opens_without_training():
    Path("old/1/seed-0").mkdir(parents=True)
    shutil.copy(STORED / "sweep-plan-v2.json", "old/sweep.json")
    stored = Path(shutil.copy(STORED / "sweep-score-v2.json", "old/1/seed-0/score.json"))
    command = TINY.partition(" --set curve")[0].replace("30", "40")
    with pytest.warns(match="keeps this run's score"):  # The sample has none of its other files.
        (setting,) = json.loads(run(f"{command} --seeds 1 --out old --json"))["settings"]
    assert setting["runs"][0]["regret"] == json.loads(stored.read_text())["regret"]


def test_a_sweep_of_the_first_release_goes_on_with_the_defaults_that_it_had(monkeypatch):
    def stop(config, *_, **__):
        raise LogikatoError(f"would train with epochs={config.training.epochs}")

    monkeypatch.setattr("logikato.training.sweep.trials.train", stop)
    command = (
        TINY.partition(" --set curve")[0].replace("logofix-solo", "unikato").replace("30", "1")
    )
    Path("old").mkdir()
    shutil.copy(STORED / "sweep-plan-v1.json", "old/sweep.json")
    with pytest.raises(LogikatoError, match="would train with epochs=2"):
        run(f"{command} --seeds 1 --out old")
    with pytest.raises(LogikatoError, match="differs in its config"):
        run(f"{command} --seeds 1 --out old --set epochs=3")


def test_a_sweep_takes_any_policy_and_a_start():
    run(f"{TINY} --seeds 1 --grid encoding=aligned,packed --policy mlp --out first")
    start = Path("first/1-encoding=aligned/seed-0")
    command = f"{TINY} --seeds 1 --init {start} --set learning_rate=1e-30 --out second --json"
    assert run(command) == run(command)
    one, other = (read_weights(each / WEIGHTS_FILE) for each in (start, Path("second/1/seed-0")))
    assert other.header["encoding"] == "aligned" and other.tensors.keys() == one.tensors.keys()
    assert all(other.tensors[key] == pytest.approx(each) for key, each in one.tensors.items())


def test_several_configs_are_ranked_together_and_plotted():
    command = (
        TINY.replace("solo", "solo logofix-intro") + " --grid entropy=0,0.1 --seeds 1 --out two"
    )
    result = json.loads(run(f"{command} --json"))
    assert [each["ranked_by"] for each in result["configs"].values()] == ["regret", "score"]
    best, worst = result["settings"]
    assert best["iqm"]["no_interval"] == "needs 2 runs"
    assert worst["iqm"]["mean"] <= best["iqm"]["mean"] == pytest.approx(sum(best["matrix"][0]) / 2)
    with Path("two/results.csv").open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["metric"] == "mean_score"]
    assert len({(row["config"], row["grid.entropy"]) for row in rows}) == len(rows) == 4
    assert "interquartile mean" in run(command) and "wrote" in run("plot two")
    with pytest.raises(LogikatoError, match="differs in its config"):
        run(f"{TINY} --grid entropy=0,0.1 --seeds 1 --out two")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--grid entropie=0.1,0.2", "the nearest is 'training.entropy'"),
        ("--grid entropy=0.1,-1", "the nearest valid value is 0"),
        ("--grid entropy=0.1,0.1", "different values"),
        ("--grid entropy", "KEY=A,B"),
        ("--grid opponent=greedy,gredy", "the nearest is 'greedy'"),
        ("--grid policy=scoring,mpl", "the nearest is 'mlp'"),
        ("--grid encoding=packed,tokens", "reads the encoding packed, not tokens"),
        ("--init baseline --policy mlp", "is not the one to train"),
        ("--grid epochs=1,2 --seeds 501", "the limit is 1,000"),
        ("--seeds 0", "the nearest valid value is 1"),
        ("--minutes 0", "above 0"),
    ],
)
def test_bad_input_is_refused_before_any_run(options, cause):
    with pytest.raises(LogikatoError, match=cause):
        run(f"{TINY} {options}")
    assert not Path("runs").exists()
