"""Stopping and resuming lose nothing."""

import io
import json
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import logikato
import numpy as np
import pytest
import safetensors.numpy
import torch
from logikato import LogikatoError
from logikato.agents.weight_files import WEIGHTS_FILE, read_weights
from logikato.configs.house_rules import KNOWN_RULES
from logikato.engine.lockstep import LockstepBatch
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.runs.curves import read_curve_file
from logikato.training import SelfPlayPPO, resume, train
from logikato.training.runs import folder as run_folder
from logikato.training.runs import segment
from logikato.training.runs.checkpoint import Checkpoint
from logikato.training.sweep import sweep
from logikato.training.tensors import tensors_of
from sb3_contrib import MaskablePPO
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tiny_runs import command, tiny

CONFIG = tiny(envs=32, batch_size=128, decay_to=1)
DATA = Path(__file__).parents[1] / "data"
STORED = DATA / "run-v1"
MENDED = ["run.json", "config.yaml", WEIGHTS_FILE, "progress.json", "curve.png"]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    train(CONFIG, folder := tmp_path_factory.mktemp("trained"), steps=512, seed=4)
    return folder


@pytest.fixture
def run(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "run")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def member(folder, name):
    with zipfile.ZipFile(folder / "checkpoint.zip") as archive:
        return archive.read(name)


def cut(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def refused(folder, cause):
    before = contents(folder)
    with pytest.raises(LogikatoError, match=cause):
        resume(folder, steps=2000)
    assert contents(folder) == before


@pytest.mark.parametrize("harm", [Path.unlink, cut])
@pytest.mark.parametrize("name", MENDED)
def test_a_file_is_mended_from_the_others(trained, run, name, harm):
    harm(run / name)
    with pytest.warns(match=name):
        assert resume(run).already_done
    assert all((run / each).read_bytes() == (trained / each).read_bytes() for each in MENDED)
    assert (run / f"{name}.damaged-1").exists() == (harm is cut)


@pytest.mark.filterwarnings("ignore:mended")
@pytest.mark.parametrize(
    "harm", [shutil.rmtree, lambda logs: next(logs.iterdir()).write_text("x" * 99)]
)
def test_the_curve_returns_to_tensorboard_once(run, harm):
    harm(run / "tensorboard")
    resume(run)
    resume(run)
    events = EventAccumulator(str(run / "tensorboard")).Reload().Scalars("score/random")
    assert [event.step for event in events] == [0, 512]


@pytest.mark.parametrize("also", [[], ["progress.json"]])
def test_without_a_checkpoint_training_goes_on_from_the_weights(run, also):
    for name in ("checkpoint.zip", *also):
        (run / name).unlink()
    before = (run / WEIGHTS_FILE).read_bytes()
    hidden = read_weights(run / WEIGHTS_FILE)[0]["hidden"]
    with pytest.warns(match=r"checkpoint\.zip \(missing\).*optimizer"):
        assert resume(run, steps=100).steps == 512
    assert (run / WEIGHTS_FILE).read_bytes() == before
    assert resume(run, steps=768).updates == 3
    assert 0 < np.abs(read_weights(run / WEIGHTS_FILE)[0]["hidden"] - hidden).max() < 0.05


def test_what_cannot_be_mended_is_refused_and_left_as_it_is(trained, run):
    resume(run, steps=768)
    shutil.copy(trained / "checkpoint.zip", run)
    refused(run, r"weights\.safetensors has had 768 steps, but checkpoint\.zip only 512")
    plan = json.loads((run / "run.json").read_text())
    for change, cause in (({"seed": 5}, "different runs"), ({"format_version": 9}, "version 9")):
        (run / "run.json").write_text(json.dumps(plan | change))
        refused(run, cause)
    (run / "run.json").unlink()
    cut(run / "checkpoint.zip")
    refused(run, r"run\.json is missing")
    shutil.copy(trained / "run.json", run)
    refused(run, r"checkpoint\.zip is damaged.*move it away")
    (run / "checkpoint.zip").unlink()
    cut(run / WEIGHTS_FILE)
    refused(run, r"checkpoint\.zip is missing and weights\.safetensors is damaged")
    (run / WEIGHTS_FILE).unlink()
    refused(run, r"weights\.safetensors is missing")


def test_a_run_killed_before_its_first_save_starts_over(trained, tmp_path):
    shutil.copy(trained / "run.json", tmp_path)
    assert resume(tmp_path).steps == 512


def stop_at(monkeypatch, owner, name, call):
    original, calls = getattr(owner, name), iter(range(1, 999))

    def stopping(*args, **kwargs):
        if next(calls) == call:
            raise KeyboardInterrupt
        return original(*args, **kwargs)

    monkeypatch.setattr(owner, name, stopping)


@pytest.mark.parametrize(
    "moment",
    [(torch.optim.Adam, "zero_grad", None), (run_folder, "write_weights", 3)],
    ids=["in the third update", "in the third save"],
)
def test_a_stop_keeps_the_last_whole_update(trained, tmp_path, monkeypatch, moment):
    monkeypatch.setattr(segment, "CHECKPOINT_SECONDS", -1)
    owner, name, call = moment
    with zipfile.ZipFile(trained / "checkpoint.zip") as archive:
        moments = safetensors.numpy.load(archive.read("optimizer.safetensors"))
    stop_at(monkeypatch, owner, name, call or int(moments["hidden.step"]) + 2)
    with pytest.raises(KeyboardInterrupt):
        train(CONFIG, tmp_path, steps=2000, seed=4)
    for name in ("policy.safetensors", "optimizer.safetensors"):
        assert member(tmp_path, name) == member(trained, name)
    tensors, header = read_weights(tmp_path / WEIGHTS_FILE)
    model = MaskablePPO.load(tmp_path / "checkpoint.zip")
    assert header["steps"] == model.num_timesteps == 512
    assert (tensors_of(model.policy)["hidden"] == tensors["hidden"]).all()


def test_resume_goes_on_after_the_process_is_killed(run):
    before = (run / "progress.json").stat().st_mtime_ns
    words = [sys.executable, "-m", "logikato.cli", "train", "--resume", run, "--minutes", "60"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            while (run / "progress.json").stat().st_mtime_ns == before:
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.1)
            with pytest.raises(LogikatoError, match="another process"):
                resume(run)
        finally:
            process.kill()
    saved, reports = json.loads(member(run, "progress.json"))["steps"], []
    resume(run, steps=saved + 256, report=lambda _, progress: reports.append(progress.steps))
    assert saved >= 512 and reports == [saved, saved + 256]


@pytest.mark.filterwarnings("ignore:mended")
@pytest.mark.parametrize(
    ("name", "steps_per_update", "updates", "pool_size"),
    [("run-v1", 256, 2, 2), ("run-v2", 32, 3, 2)],
)
def test_a_stored_run_plays_and_resumes_with_its_pool_and_without_a_pickle(
    tmp_path, monkeypatch, name, steps_per_update, updates, pool_size
):
    monkeypatch.setattr(torch, "load", None)
    run = shutil.copytree(DATA / name, tmp_path / "run")
    before = read_weights(run / WEIGHTS_FILE)[0]["hidden"]
    assert len(score_per_deal(run / "config.yaml", run, "random", evaluation_seeds(2))) == 2
    stored_pool = pool_of(run)
    assert len(stored_pool) == pool_size
    assert resume(run, steps=(updates + 1) * steps_per_update).updates == updates + 1
    assert 0 < np.abs(read_weights(run / WEIGHTS_FILE)[0]["hidden"] - before).max() < 0.05
    assert stored_pool & pool_of(run)
    assert read_curve_file(run / "curve.csv")[0].steps == 0


@pytest.mark.filterwarnings("ignore:mended")
def test_a_stored_run_that_is_stopped_at_once_can_be_resumed_again(tmp_path, monkeypatch):
    run = shutil.copytree(DATA / "run-v2", tmp_path / "run")
    stop_at(monkeypatch, SelfPlayPPO, "learn", 1)
    with pytest.raises(KeyboardInterrupt):
        resume(run, steps=128)
    assert resume(run).steps == 128


def test_a_resumed_run_keeps_its_pool_and_the_scores_against_it(tmp_path):
    train(
        tiny(rounds=1, rollout=32, opponent=["self", "ladder"], pool_share=1), tmp_path, steps=512
    )
    before = json.loads(member(tmp_path, "pool.json"))
    resume(tmp_path, steps=768)
    after = json.loads(member(tmp_path, "pool.json"))
    assert list(after) == [*before, "copy after 3 updates"] and len(pool_of(tmp_path)) == 4
    games_before, games_after = ([games for *_, games in pool.values()] for pool in (before, after))
    assert sum(games_after) > sum(games_before) > 0
    assert np.greater_equal(games_after[:3], games_before).all()


def pool_of(run):
    with zipfile.ZipFile(run / "checkpoint.zip") as archive:
        members = [archive.read(name) for name in archive.namelist() if name.startswith("pool/")]
    return {safetensors.numpy.load(member)["hidden"].tobytes() for member in members}


def test_the_command_refuses_to_resume_with_other_options(run):
    for flags, cause in (
        (["--seed", 5], "with seed=4;"),
        (["--set", "entropy=0.5"], "with entropy=0"),
        (["unikato"], "name=logofix-duel"),
    ):
        with pytest.raises(LogikatoError, match=cause):
            command("train", "--resume", "--out", run, *flags)


def test_a_damaged_curve_file_is_kept_aside_and_written_again(trained, run):
    (run / "curve.csv").write_text("my notes")
    with pytest.warns(match="curve.csv"):
        resume(run)
    assert (run / "curve.csv").read_bytes() == (trained / "curve.csv").read_bytes()
    assert (run / "curve.csv.damaged-1").read_text() == "my notes"


@pytest.mark.parametrize("facts", [None, "hidden"])
def test_the_raw_tensors_of_an_old_checkpoint_are_those_that_torch_reads(tmp_path, facts):
    file = (tmp_path if facts else STORED) / "checkpoint.zip"
    if facts:
        train(logikato.load_config(CONFIG, facts=facts), tmp_path, steps=256)
    model = SelfPlayPPO.load(file)
    with zipfile.ZipFile(file) as whole, zipfile.ZipFile(io.BytesIO(), "w") as old:
        for name in ("policy.pth", "policy.optimizer.pth", "progress.json"):
            old.writestr(name, whole.read(name))
        read = Checkpoint.read(old, model.policy)
    expected = Checkpoint.of(model, read.progress)
    assert len(expected.moments) >= 36
    np.testing.assert_equal((read.weights, read.moments), (expected.weights, expected.moments))


def first_two(view, move):
    return move["move"] != "hide" or move["position"] < 2


def test_a_house_rule_holds_in_training_and_must_be_named_again(tmp_path, monkeypatch):
    hidden, step = set(), LockstepBatch.play

    def spy(batch, actions, rows):
        views = [batch.engine.view(row, batch.engine.seats[row]) for row in rows]
        moves = (batch.game.move_of(*each) for each in zip(views, actions.tolist(), strict=True))
        hidden.update(move["position"] for move in moves if move["move"] == "hide")
        return step(batch, actions, rows)

    monkeypatch.setattr(LockstepBatch, "play", spy)
    config = logikato.load_config(CONFIG, house_rule=first_two, envs=8)
    result = sweep(config, tmp_path, seeds=1, steps=64, deals=2)
    run, name = tmp_path / "1" / "seed-0", config.house_rule
    assert result["config"]["house_rule"] == name
    KNOWN_RULES.pop(name)
    refused(run, "--set house_rule=")
    assert resume(run, steps=128, house_rule=first_two).steps == 128
    KNOWN_RULES.pop(name)
    flags = ["--steps", 192, "--set", f"house_rule={name}"]
    assert "192 steps" in command("train", "--resume", run, *flags).stdout
    assert hidden == {0, 1}


def test_files_that_a_viewer_holds_open_do_not_end_a_run(tmp_path, monkeypatch):
    replace = Path.replace

    def as_on_windows(path, target):
        if Path(target).name in ("curve.png", "curve.csv", "progress.json") and target.exists():
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.warns(match="Access is denied; training goes on"):
        train(CONFIG, tmp_path, steps=256)
    assert read_weights(tmp_path / WEIGHTS_FILE)[1]["steps"] == 256


def test_resuming_a_finished_run_says_so(run):
    result = command("train", "--resume", run)
    assert "has spent its budget" in result.stderr and "score against random" in result.stdout
