"""One run of a sweep: training it, scoring it, and reading its scores back."""

import contextlib
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import numpy as np
from pydantic import BaseModel, ValidationError

from ...agents import AgentLike
from ...agents.weight_files import AgentFiles, reading_from
from ...configs import Config
from ...encoding import Game, load_game
from ...errors import LogikatoError
from ...evaluation.matches import LAST_DEAL_SET, evaluation_seeds, score_per_deal
from ...evaluation.measures import measure_regret
from ...evaluation.pinning.freezing import frozen
from ...evaluation.pinning.pins import (
    Pins,
    merged_pins,
    pinned_agent,
    pins_of_training,
    require_same_material,
)
from ...evaluation.report.as_json import json_text
from ...evaluation.runs.folder import Progress, read_if_whole
from ...evaluation.runs.recorder import usual_opponents
from ...evaluation.statistics import Estimate, NoInterval, estimate, with_interval
from ...evaluation.workers import Workers
from ...files import set_aside, write_atomically
from ..runs.folder import RunWriter
from ..runs.segment import Reporter
from ..runs.trainer import mend, resume, train

FORMAT_VERSION = 1
# A set of its own, so that the winner of a sweep can be evaluated on deals that did not pick it.
_DEAL_SET = LAST_DEAL_SET // 2


class Trial(NamedTuple):
    """One training run that a sweep asks for.

    Attributes:
        options: Its values on the grid, which `config` already has.
        deals: How many deals to score it on.
        training: Its budget and the sweep's command, as keywords of `train`.
        files: Those of its opponents and its `init`, as they were when the command began.
        pins: What `pins_of_setting` gave then.
    """

    options: dict[str, Any]
    seed: int
    config: Config
    folder: Path
    deals: int
    training: dict[str, Any]
    files: AgentFiles
    pins: Pins

    @property
    def score_file(self) -> Path:
        """Where the run's scores are kept. It is written last, so it marks a finished run."""
        return self.folder / "score.json"


class AgentScores(TypedDict):
    """An agent's mean `score`, its score `against` each opponent, and its `regret` if known."""

    score: Estimate
    against: dict[str, Estimate]
    regret: Estimate | None


class RunResult(AgentScores):
    """The scores of the run in `folder`, which was trained with `seed` for that many `steps`."""

    seed: int
    folder: str
    steps: int


def scores_of(game: Game, agent: AgentLike, deals: int) -> AgentScores:
    """Score `agent` against the quick scripted agents, on that many of the sweep's `deals`."""
    seeds = evaluation_seeds(deals, _DEAL_SET)
    scores = {name: score_per_deal(game, agent, name, seeds) for name in usual_opponents(game)}
    against = {name: estimate(per_deal, game.score_bounds) for name, per_deal in scores.items()}
    return {
        "score": estimate(np.mean(list(scores.values()), axis=0), game.score_bounds),
        "against": against if game.competitive else {},
        "regret": regret_of(game, agent, deals),
    }


def regret_of(game: Game, agent: AgentLike, deals: int) -> Estimate | None:
    """Return the regret of `agent` on the sweep's `deals`, or None if the optimum is not known."""
    regrets = measure_regret(
        game, {str(agent): agent}, evaluation_seeds(deals, _DEAL_SET), Workers()
    )
    return game.regret.summarise(regrets[str(agent)])["regret"] if regrets else None


def pins_of_setting(game: Game, earlier: Pins, folder: Path) -> Pins:
    """Return the pins of the runs on `game` in `folder`, or raise if they differ from `earlier`."""
    pins = pins_of_training(game, earlier)
    init = game.config.training.init
    if init:  # A single run has no further use for it, but each run of a sweep starts from it.
        pins |= pinned_agent(f"init={init}", frozen(init), game, earlier).pins
    return merged_pins(earlier, pins, folder)


def run_trial(trial: Trial, report: Reporter | None = None) -> float:
    """Train and score one run, whatever an earlier attempt has left behind. Returns its score."""
    game = load_game(trial.config)
    with reading_from(trial.files):
        pins_of_setting(game, trial.pins, trial.folder.parent)
        progress = _trained(trial, report)
    scores = scores_of(game, trial.folder, trial.deals)
    require_same_material(game)
    if trial.score_file.exists():
        set_aside(trial.score_file)
    stored = {"format_version": FORMAT_VERSION, "steps": progress.steps, **scores}
    write_atomically(trial.score_file, json_text(stored))
    return scores["score"].mean


def _trained(trial: Trial, report: Reporter | None) -> Progress:
    had_finished = trial.score_file.exists()
    progress = None
    # A resumed run plays other deals than an unbroken one. So with a budget of steps, a run that
    # was cut off starts again.
    if had_finished or trial.training["minutes"] is not None:
        with contextlib.suppress(LogikatoError):  # What is past mending is repeated too.
            progress = mend(trial.folder)
    if progress is None:
        if trial.folder.exists():
            with RunWriter(trial.folder).lock():  # This refuses if the run is still going.
                pass
            set_aside(trial.folder, "cut-off")
        progress = train(
            trial.config, trial.folder, seed=trial.seed, report=report, **trial.training
        )
    elif not had_finished:
        progress = resume(trial.folder, report=report)
    return progress


class _StoredEstimate(BaseModel):
    mean: float
    low: float | None
    high: float | None
    no_interval: str = ""

    def restored(self) -> Estimate:
        if self.low is None or self.high is None:
            return NoInterval(self.mean, self.no_interval)
        return with_interval(self.mean, self.low, self.high)


class _StoredScores(BaseModel):
    steps: int
    score: _StoredEstimate
    against: dict[str, _StoredEstimate]
    regret: _StoredEstimate | None = None  # Release 0.1.0 did not measure it.


def stored_result(trial: Trial) -> RunResult | None:
    """Return the result of a finished run, or None if its scores are missing or damaged."""
    try:
        stored = _StoredScores.model_validate(read_if_whole(trial.score_file, FORMAT_VERSION))
    except ValidationError:
        return None
    return {
        "seed": trial.seed,
        "folder": str(trial.folder),
        "steps": stored.steps,
        "score": stored.score.restored(),
        "against": {name: score.restored() for name, score in stored.against.items()},
        "regret": stored.regret.restored() if stored.regret else None,
    }
