"""Training a policy by self-play or against agents, into a run folder."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field
from stable_baselines3.common.type_aliases import MaybeCallback

from ...agents.weight_files import SCORING, read_weights, reading_from
from ...configs import Config, ConfigLike, load_config
from ...configs.house_rules import HouseRule, register_house_rule
from ...encoding import load_game
from ...encoding.features import Features
from ...errors import LogikatoError
from ...evaluation.pinning.freezing import training_files
from ...evaluation.pinning.pins import Pins, merged_pins, pins_of_training
from ...evaluation.runs.folder import Plan, Progress, RunFolder, try_reading
from ...evaluation.runs.recorder import Minutes, Steps
from ...validation import Whole, checked
from .checkpoint import Checkpoint
from .folder import RunWriter
from .learner import Learner
from .logs import LoggerLike
from .recovery import latest_checkpoint, mend_folder
from .segment import Reporter, TrainingSegment
from .warm_start import start_from_init, with_settled_design


@checked
def train(
    config: ConfigLike,
    out: str | Path,
    *,
    steps: Steps | None = None,
    minutes: Minutes | None = None,
    seed: Annotated[Whole, Field(ge=0, le=2**32 - 1)] = 0,
    command: str = "",
    report: Reporter | None = None,
    policy: str | type | None = None,
    policy_kwargs: dict[str, Any] | None = None,
    encoding: str | None = None,
    init: str | Path | None = None,
    callback: MaybeCallback = None,
    logger: LoggerLike = None,
    device: str = "cpu",
) -> Progress:
    """Train a policy into a new run folder, as `logikato train` does.

    Training stops at `steps` or `minutes`, whichever comes first. With neither, it takes the
    config's training option `steps`. The learning rate and the entropy bonus fall linearly over
    that budget. With `steps` alone, one seed gives the same weights on one machine.

    Args:
        config: What to train on. Set training options with `load_config(name, entropy=0.01)`.
        out: The run folder, which must be empty or new.
        steps: The learner's moves; forced ones do not count.
        minutes: The training time, without the time spent on the learning curve.
        seed: The seed of the weights and the deals, from 0 to 2**32 - 1.
        command: A note on how the run was started, which is stored with it.
        report: Is called after each update, with the share done and the `Progress`.
        policy: `"scoring"` (the default), `"mlp"`, `"relational"`, or a subclass of
            `MaskableActorCriticPolicy`, also as `"module:Class"`.
        policy_kwargs: Keywords for the policy's class.
        encoding: What `"mlp"` or a class of yours sees; by default `"aligned"`.
        init: A trained agent, run folder, weights file or `.zip` whose weights and kind of network
            training starts from.
        callback: SB3 callbacks, as for `learn`.
        logger: An SB3 logger, or a list of `"stdout"`, `"log"`, `"csv"` and `"json"`. TensorBoard's
            log is always written.
        device: Where torch keeps its tensors.

    Returns:
        The run's progress, with `steps`, `updates`, `seconds`, `cpu_seconds` and `curve`.

    Raises:
        LogikatoError: If an option is wrong or `out` is in use. No folder is then made.
    """
    config = with_options(
        config, policy=policy, policy_kwargs=policy_kwargs, encoding=encoding, init=init
    )
    config = with_settled_design(config)
    if steps is None and minutes is None:
        steps = config.training.steps
    options = config.model_dump(mode="json")
    plan = Plan(command=command, seed=seed, steps=steps, minutes=minutes, config=options)
    if config.training.policy in (None, SCORING):
        plan.features = Features(load_game(config)).encoding
    folder = RunWriter(out)
    folder.require_unused()
    with reading_from(training_files(config)):
        learner = _new_learner(config, plan, folder, device)
        segment = TrainingSegment(learner, folder, report, callback, logger)
        plan.pins = pins_of_training(learner.game, {})
        with folder.lock():
            folder.require_unused()  # Another process may have been quicker.
            folder.write_plan(plan)
            return segment.run(latest_checkpoint(folder, learner))


@checked
def resume(
    out: str | Path,
    *,
    steps: Steps | None = None,
    minutes: Minutes | None = None,
    report: Reporter | None = None,
    house_rule: HouseRule | str | None = None,
    callback: MaybeCallback = None,
    logger: LoggerLike = None,
    device: str = "cpu",
) -> Progress:
    """Go on with a run from its last checkpoint, as `logikato train --resume` does.

    Files that are missing or damaged are mended from the others. Nothing is unpickled.

    Args:
        out: The run folder.
        steps: A new total of steps. With this or `minutes`, the earlier budget no longer counts.
        minutes: A new total of minutes.
        report: As for `train`.
        house_rule: The run's house rule. Only its name is stored, so a new process needs it.
        callback: As for `train`.
        logger: As for `train`.
        device: As for `train`.

    Returns:
        The run's progress. Its `already_done` is true if the budget was spent before this call.

    Raises:
        LogikatoError: If going on would cost trained weights, or if the rules, the policy's code
            or an opponent have changed. The folder is then left as it is.
    """
    folder = RunWriter(out)
    plan = folder.read_plan()
    config = folder.read_config()
    if house_rule is not None and register_house_rule(house_rule) != config.house_rule:
        raise LogikatoError(
            f"{out} has the house rule {config.house_rule}, not {register_house_rule(house_rule)}"
        )
    if steps or minutes:
        plan.steps = steps
        plan.minutes = minutes
    with reading_from(training_files(config)):
        learner = _new_learner(config, plan, folder, device)
        segment = TrainingSegment(learner, folder, report, callback, logger)
        earlier = pins_in_weights(folder, config) | plan.pins
        advice = f"start a new run with --init {out}"
        pins = merged_pins(earlier, pins_of_training(learner.game, earlier), out, advice)
        with _reopened(folder, learner) as checkpoint:
            if steps or minutes or pins != plan.pins:
                plan.pins = pins
                folder.write_plan(plan)
            return segment.run(checkpoint)


def pins_in_weights(folder: RunFolder, config: Config) -> Pins:
    """Return the one pin that a run of any release has: that of the file which its rules use."""
    weights = try_reading(read_weights, folder.weights)
    option = config.file_option
    if not weights or not option or not getattr(config, option):
        return {}
    return {f"the {option} of {config.name}": weights.header["rules"].get(option) or ""}


def mend(out: str | Path) -> Progress:
    """Mend the run folder `out` as `resume` does, without training, and return its progress."""
    folder = RunWriter(out)
    learner = _new_learner(folder.read_config(), folder.read_plan(), folder)
    with _reopened(folder, learner) as checkpoint:
        return checkpoint.progress


def with_options(config: ConfigLike, **options: object) -> Config:
    """Return the config with those of the `options` set that are not None."""
    return load_config(
        config, **{key: value for key, value in options.items() if value is not None}
    )


def _new_learner(config: Config, plan: Plan, folder: RunWriter, device: str = "cpu") -> Learner:
    learner = Learner(config, plan, device)
    has_own_weights = folder.checkpoint.exists() or folder.weights.exists()
    if config.training.init and not has_own_weights:
        start_from_init(learner.model.policy, config)
    return learner


@contextlib.contextmanager
def _reopened(folder: RunWriter, learner: Learner) -> Iterator[Checkpoint]:
    """Hold the lock, with the folder mended and the model in its latest state."""
    latest_checkpoint(folder, learner)  # A refusal comes before the lock, whose file is a change.
    with folder.lock():
        checkpoint = latest_checkpoint(folder, learner)
        checkpoint.restore(learner.model)
        mend_folder(folder, learner, checkpoint)
        yield checkpoint


def require_same_run(out: str | Path, config: Config, seed: int) -> None:
    """Raise unless the run in the folder `out` has this config, with all its options, and seed."""
    folder = RunWriter(out)
    stored = _flat_options(folder.read_config(), folder.read_plan().seed)
    asked = _flat_options(config, seed)
    differing = [f"{key}={value}" for key, value in stored.items() if asked.get(key) != value]
    if differing:
        raise LogikatoError(
            f"{out} holds a run with {', '.join(differing):.300}; --resume keeps a run's config, "
            "options and seed, and takes only a new --steps or --minutes"
        )


def _flat_options(config: Config, seed: int) -> dict[str, object]:
    return {"seed": seed, **config.model_dump(exclude={"training"}), **dict(config.training)}
