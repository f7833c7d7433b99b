"""Language models in a benchmark: their calls may cost money, and their servers may change them."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from ...agents.team import Traits
from ...language_models.tally import Tally, announce_calls
from ..model_calls import calls_per_deal
from ..pinning.pins import served_name
from ..workers import Workers
from .parts import EXPLOITABILITY, REGRET, Part, PartResult
from .playing import Task
from .results import Note


class ModelTallies:
    """Adds up what the parts have asked the language `models`, and refuses a change of model.

    Attributes:
        totals: The tally of each model that has played.
    """

    def __init__(self, models: Mapping[str, Traits]) -> None:
        self._models = models
        self._uncounted: Counter[str] = Counter()
        self.totals: defaultdict[str, Tally] = defaultdict(Tally)

    def add(self, result: PartResult) -> None:
        """Count the calls of a part's `result`. Raises if another model has served it."""
        if result.tallies is None:
            self._uncounted.update(self._models.keys() & result.part.agents)
        for name, tally in (result.tallies or {}).items():
            self.totals[name].merge(tally)

    def check_served(self, tasks: Mapping[Part, Task], workers: Workers) -> None:
        """Ask each model that has played for one move, and raise if it is now another."""
        for name, tally in self.totals.items():
            task = next((task for part, task in tasks.items() if name in part.agents), None)
            if task and tally.served:
                ask = functools.partial(served_name, config=task.config.game)
                (served,) = workers.map(ask, [task.agents[name].agent])
                tally.add(served=served)

    def announce(self, tasks: Iterable[Task]) -> None:
        """Say how many calls each model will get in `tasks`."""
        estimate = functools.cache(calls_per_deal)
        calls: defaultdict[str, float] = defaultdict(float)
        for part, config, *_ in tasks:
            for name in self._models.keys() & part.agents:
                per_deal = estimate(config.game, self._models[name].repeatable)
                measures = {REGRET: per_deal.regret, EXPLOITABILITY: per_deal.exploitability}
                deals = part.last - part.first
                calls[name] += deals * measures.get(part.opponent, per_deal.match)
        for name, count in calls.items():
            announce_calls(name, count)

    def notes(self) -> list[Note]:
        """Return a note on each model with parts from a release that hid its failed calls."""
        text = "parts are from an earlier release, which played at random after a failed call"
        return [
            {"agent": name, "config": "all", "skipped": False, "note": f"{count} {text}"}
            for name, count in self._uncounted.items()
        ]
