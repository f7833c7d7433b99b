"""Finding a run's latest state in its folder, and mending the files that are missing or damaged."""

import math
import warnings
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from ...agents.weight_files import Weights, read_weights
from ...configs.yaml_text import read_mapping
from ...errors import LogikatoError, one_line
from ...evaluation.runs.curves import read_curve_file
from ...evaluation.runs.folder import Progress, RunFolder, state_of, try_reading
from ...files import set_aside
from ..tensors import fits
from .checkpoint import Checkpoint
from .folder import RunWriter
from .learner import Learner
from .logs import mend_log


def latest_checkpoint(folder: RunFolder, learner: Learner) -> Checkpoint:
    """Return the latest state of the run in `folder`, which must fit the model of `learner`.

    This changes nothing, and refuses wherever going on would cost trained weights.
    """
    # A save writes the checkpoint first. Read in this order, it is never older than the weights.
    weights = _stored_weights(folder, learner)
    if not folder.checkpoint.exists():
        return _checkpoint_from_weights(folder, learner, weights)
    try:
        with zipfile.ZipFile(folder.checkpoint) as archive:
            checkpoint = Checkpoint.read(archive, learner.model.policy)
    except Exception as error:  # zip, safetensors and pydantic have many ways to report damage.
        advice = f", or move it away to go on from {folder.weights.name}" if weights else ""
        raise LogikatoError(
            f"the checkpoint {folder.checkpoint} is damaged, or does not fit {folder.plan.name} "
            f"({one_line(error, 100)}); restore it{advice}"
        ) from None
    its_plan = folder.plan_in_checkpoint() or learner.plan
    if (its_plan.seed, its_plan.command) != (learner.plan.seed, learner.plan.command):
        raise LogikatoError(f"{folder.checkpoint} and {folder.plan.name} are from different runs")
    if weights and weights.header["steps"] > checkpoint.progress.steps:
        raise LogikatoError(
            f"{folder.weights} has had {weights.header['steps']:,} steps, but "
            f"{folder.checkpoint.name} only {checkpoint.progress.steps:,}; move away the one not "
            "to go on from"
        )
    return checkpoint


def unreadable_files(folder: RunFolder) -> list[Path]:
    """Return the run's files that are missing or damaged, by a quick look that needs no model."""
    contents: dict[Path, object] = {
        folder.plan: folder.plan_in_file(),
        folder.config: try_reading(read_mapping, folder.config, "config"),
        folder.checkpoint: zipfile.is_zipfile(folder.checkpoint),
        folder.weights: try_reading(read_weights, folder.weights),
        folder.progress: try_reading(folder.read_progress),
        folder.picture: try_reading(_picture_size, folder.picture),
        folder.tensorboard: folder.tensorboard.is_dir(),
    }
    if folder.curve.exists():  # Runs of earlier releases have none.
        contents[folder.curve] = try_reading(read_curve_file, folder.curve)
    return [file for file, content in contents.items() if not content]


def mend_folder(folder: RunWriter, learner: Learner, checkpoint: Checkpoint) -> None:
    """Bring every file in line with `checkpoint`. One that is damaged or edited is kept aside."""
    plan, progress = learner.plan, checkpoint.progress
    for leftover in folder.path.glob(".*.partial"):
        leftover.unlink()
    unsound = set(unreadable_files(folder))
    if try_reading(read_mapping, folder.config, "config") != plan.config:
        unsound.add(folder.config)
    weights = _stored_weights(folder, learner)
    is_current = weights and _are_equal(weights, checkpoint)
    # A kill in the middle of a save leaves the weights one save behind, which is no damage.
    is_behind = (
        weights and weights.header["steps"] < progress.steps and weights.header["seed"] == plan.seed
    )
    if not is_current and not is_behind:
        unsound.add(folder.weights)

    notes = []
    for file in sorted(unsound):
        if file.exists():
            notes.append(f"{file.name} (damaged or edited; kept as {set_aside(file).name})")
        elif progress.steps:  # Before its first save, a run has few files.
            notes.append(f"{file.name} (missing)")
    if unsound & {folder.plan, folder.config}:
        folder.write_plan(plan)
    if folder.checkpoint in unsound:
        folder.write_checkpoint(learner, checkpoint)
    if not is_current:
        folder.write_weights(learner, checkpoint)
    if unsound or not folder.curve.exists() or try_reading(folder.read_progress) != progress:
        folder.write_progress(progress)
        folder.write_curve(plan, progress)
    mend_log(folder, progress.curve)
    if notes:
        loss = "; the optimizer and the pool start afresh" if folder.checkpoint in unsound else ""
        warnings.warn(f"mended in {folder.path}: {', '.join(notes)}{loss}", stacklevel=2)


def _stored_weights(folder: RunFolder, learner: Learner) -> Weights | None:
    """Return None if the weights are missing or damaged, and refuse those for other features."""
    weights = try_reading(read_weights, folder.weights)
    if weights is None:
        return None
    if weights.header["encoding"] != learner.header["encoding"]:
        raise LogikatoError(
            f"{folder.weights} is for the encoding {weights.header['encoding']}, but this run has "
            f"{learner.header['encoding']}"
        )
    numbers = [weights.header.get(key) for key in ("steps", "seed", "minutes", "cpu_minutes")]
    return weights if all(isinstance(number, int | float) for number in numbers) else None


def _checkpoint_from_weights(
    folder: RunFolder, learner: Learner, weights: Weights | None
) -> Checkpoint:
    progress = try_reading(folder.read_progress)
    has_trained = progress.steps if progress else folder.progress.exists()
    if not has_trained and not folder.weights.exists():  # It was stopped before its first save.
        return Checkpoint.of(learner.model, Progress())
    if weights is None or not fits(weights.tensors, learner.model.policy):
        raise LogikatoError(
            f"{folder.checkpoint} is missing and {folder.weights.name} is "
            f"{state_of(folder.weights)}, so there is nothing to go on from; restore one of them"
        )
    if progress is None or progress.steps != weights.header["steps"]:
        progress = _progress_in_header(weights.header, learner, progress or Progress())
    return Checkpoint(progress, weights.tensors, {}, [])


def _progress_in_header(header: dict[str, Any], learner: Learner, stored: Progress) -> Progress:
    options = learner.game.config.training
    return Progress(
        steps=header["steps"],
        updates=math.ceil(header["steps"] / (options.envs * options.rollout)),
        seconds=60 * header["minutes"],
        cpu_seconds=60 * header["cpu_minutes"],
        curve=[point for point in stored.curve if point["steps"] <= header["steps"]],
    )


def _are_equal(weights: Weights, checkpoint: Checkpoint) -> bool:
    expected = checkpoint.weights
    return weights.tensors.keys() == expected.keys() and all(
        np.array_equal(tensor, expected[name]) for name, tensor in weights.tensors.items()
    )


def _picture_size(path: Path) -> tuple[int, int]:
    with Image.open(path) as picture:
        picture.verify()
        return picture.size
