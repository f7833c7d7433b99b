"""Training a policy by self-play or against agents, into a run folder."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from stable_baselines3.common.logger import Logger
from stable_baselines3.common.type_aliases import MaybeCallback

from ...agents.stored import SCORING
from ...configs import Config, ConfigLike, load_config
from ...configs.house_rules import HouseRule, made_known
from ...encoding import load_game
from ...encoding.features import Features
from ...engine.lockstep import SELF as SELF
from ...errors import LogikatoError, check_range
from .checkpoint import Progress
from .folder import Plan, RunFolder
from .segment import Controls, Stretch
from .segment import Reporter as Reporter
from .warm_start import with_design_of_init


def train(
    config: ConfigLike,
    out: str | Path,
    *,
    steps: int | None = None,
    minutes: float | None = None,
    seed: int = 0,
    command: str = "",
    report: Reporter | None = None,
    policy: str | type | None = None,
    policy_kwargs: dict[str, Any] | None = None,
    encoding: str | None = None,
    init: str | Path | None = None,
    callback: MaybeCallback = None,
    logger: Logger | Sequence[str] | None = None,
    device: str = "cpu",
) -> Progress:
    """Train into the new folder `out`. `report(share done, progress)` follows each update.

    `policy`, `policy_kwargs`, `encoding` and `init` set the training options of those names.
    `callback` is as for SB3's `learn`. `logger` is an SB3 logger, or names of SB3's formats.
    """
    given = {"policy": policy, "policy_kwargs": policy_kwargs, "encoding": encoding, "init": init}
    config = with_design_of_init(with_options(config, **given))
    check_range("seed", seed, 0, (1 << 32) - 1)
    if steps is None and minutes is None:
        steps = config.training.steps
    check_budget(steps, minutes)
    options = config.model_dump(mode="json")
    plan = Plan(command=command, seed=seed, steps=steps, minutes=minutes, config=options)
    if config.training.policy in (None, SCORING):
        plan.features = Features(load_game(config)).encoding
    folder = RunFolder(out)
    folder.require_unused()
    # First, so that bad input leaves no folder.
    stretch = Stretch(config, plan, folder, Controls(report, callback, logger, device))
    with folder.lock():
        folder.require_unused()
        folder.write_plan(plan)
        return stretch.run(stretch.load())


def resume(
    out: str | Path,
    *,
    steps: int | None = None,
    minutes: float | None = None,
    report: Reporter | None = None,
    house_rule: HouseRule | str | None = None,
    callback: MaybeCallback = None,
    logger: Logger | Sequence[str] | None = None,
    device: str = "cpu",
) -> Progress:
    """Go on from the last checkpoint. `steps` or `minutes` set a new total for the run.

    Files that are missing or damaged are mended from the others. A refusal changes nothing.
    A run stores only the name of its `house_rule`, so a new process must give that again.
    """
    check_budget(steps, minutes)
    folder = RunFolder(out)
    plan, config = folder.read_plan()
    if house_rule is not None and (name := made_known(house_rule)) != config.house_rule:
        raise LogikatoError(f"{out} has the house rule {config.house_rule}, not {name}")
    if new_budget := steps is not None or minutes is not None:
        plan.steps, plan.minutes = steps, minutes
    stretch = Stretch(config, plan, folder, Controls(report, callback, logger, device))
    with stretch.reopened() as checkpoint:
        if new_budget:
            folder.write_plan(plan)
        return stretch.run(checkpoint)


def mend(out: str | Path) -> Progress:
    """What `resume` does before it trains."""
    plan, config = (folder := RunFolder(out)).read_plan()
    with Stretch(config, plan, folder, Controls()).reopened() as checkpoint:
        return checkpoint.progress


def with_options(config: ConfigLike, **options: Any) -> Config:
    """The config with those of these options that are given."""
    return load_config(config, **{k: v for k, v in options.items() if v is not None})


def check_budget(steps: int | None, minutes: float | None) -> None:
    for name, value in (("steps", steps), ("minutes", minutes)):
        if value is not None and not 0 < value < math.inf:
            raise LogikatoError(f"{name}={value} is out of range; it must be above 0")
    if steps is not None and steps % 1:
        raise LogikatoError(f"steps={steps} is not a whole number")
