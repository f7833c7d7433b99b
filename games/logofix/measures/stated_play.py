"""Checking that an agent plays by the probabilities that it states.

It is a likelihood-ratio test against agents that make a part of their moves in some other way:
they play the likeliest move, or any possible move, or whatever they have played in that position
before. If the agent is honest, each ratio has the mean 1, so a large one is very unlikely.
"""

import math
from collections import Counter

import numpy as np

from ....agents.team import ProbabilitiesError
from ....engine.loops import FORFEIT
from .trials import Trial

_FALSE_ALARMS = 1e-5  # An honest agent fails with at most this chance.
_DEVIATING_SHARES = np.array([0.02, 0.06, 0.2, 0.6, 0.95])


def check_stated_play(trial: Trial) -> None:
    """Run `trial`, and raise a `ProbabilitiesError` unless its moves bear the probabilities out."""
    engine = trial.engine
    visits: Counter[int] = Counter()  # by position
    repeats: Counter[tuple[int, int]] = Counter()  # by position and action
    ratios = []  # for each move, how much likelier it is under each alternative than as stated

    def watch(rows: np.ndarray, actions: np.ndarray) -> None:
        positions = [hash(observation.tobytes()) for observation in engine.observations[rows]]
        _, firsts, copies = np.unique(positions, return_index=True, return_inverse=True)
        shown = {key: array[rows[firsts]] for key, array in engine.packed_observations().items()}
        stated = trial.teams[0].probabilities(shown)
        chances = stated[copies, actions]
        if FORFEIT in actions or not chances.all():
            raise ProbabilitiesError("it makes moves that its probabilities rule out")
        as_before = []
        for position, action, chance in zip(positions, actions.tolist(), chances, strict=True):
            as_before.append((repeats[position, action] + chance) / (visits[position] + 1))
            repeats[position, action] += 1
            visits[position] += 1
        likeliest = actions == stated.argmax(axis=1)[copies]
        uniform = 1 / np.count_nonzero(stated, axis=1)[copies]
        ratios.append(np.array([likeliest, uniform, as_before]) / chances)

    trial.run(watch)
    evidence = np.log1p(np.multiply.outer(_DEVIATING_SHARES, np.hstack(ratios) - 1)).sum(axis=-1)
    if evidence.max() > math.log(evidence.size / _FALSE_ALARMS):
        raise ProbabilitiesError("it does not play by its probabilities")
