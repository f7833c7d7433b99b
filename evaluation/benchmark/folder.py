"""A benchmark's folder: its plan, and a line for each finished part, so that it can resume."""

import contextlib
import itertools
import os
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from ...errors import LogikatoError
from ...files import is_unused, read_bytes, write_atomically
from ...validation import read_json_as
from ..pinning.pins import Pins, merged_pins, require_same_plan
from .parts import Part, PartResult

FORMAT_VERSION = 1
MAX_PLAN_BYTES = 16 << 20
MAX_PARTS_BYTES = 1 << 30


class Plan(BaseModel):
    """The content of plan.json: all that the results depend on.

    Attributes:
        agents: The `file_hash` of each agent, by name.
        variants: The rules of each config that is outside the suite.
        generations: By config, the generation that names such as `baseline` meant at the start.
        pins: Those of the agents and the rules. Releases before 0.3.0 stored none.
    """

    format_version: int = FORMAT_VERSION
    suite_version: int
    logikato_version: str
    agents: dict[str, str]
    configs: list[str]
    deals: int
    time_limit: float
    variants: dict[str, dict[str, Any]] = {}
    generations: dict[str, dict[str, int]] = {}
    pins: Pins = {}


class BenchmarkFolder:
    """The files of the benchmark in the folder `path`, which need not exist yet."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.plan_file = self.path / "plan.json"
        self.parts_file = self.path / "parts.jsonl"
        self.json_file = self.path / "results.json"
        self.csv_file = self.path / "results.csv"
        self.report_file = self.path / "report.html"

    @classmethod
    def chosen(cls, out: str | Path | None, plan: Plan) -> Self:
        """Return the folder `out`, unless it holds anything but the benchmark `plan`.

        Without `out`, return the folder in runs/ where `plan` was interrupted, or else a new one.
        """
        if out is not None:
            cls(out)._require_fit(plan)
            return cls(out)
        folders = (cls(f"runs/benchmark-{number}") for number in itertools.count(1))
        return next(folder for folder in folders if folder._is_open_for(plan))

    def _is_open_for(self, plan: Plan) -> bool:
        try:
            self._require_fit(plan)
        except LogikatoError:
            return False
        return not self.json_file.exists()

    def saved_plan(self) -> Plan | None:
        """Return the plan that the folder was begun with, or None if it has none."""
        if not os.path.lexists(self.plan_file):
            return None
        return read_json_as(Plan, self.plan_file, "plan", MAX_PLAN_BYTES, FORMAT_VERSION)

    def _require_fit(self, plan: Plan) -> None:
        """Raise unless the folder is new, is empty, or was begun with this very `plan`."""
        saved = self.saved_plan()
        if saved:
            # A suite is the same in every release, so the release does not count.
            wanted = plan.model_dump(exclude={"logikato_version", "generations", "pins"})
            require_same_plan(self.path, "benchmark", saved.model_dump(), wanted)
            merged_pins(saved.pins, plan.pins, self.path)
        elif not is_unused(self.path):
            raise LogikatoError(f"{self.path} is not an empty folder; choose another --out")

    def begin(self, plan: Plan) -> Plan:
        """Take the folder for `plan`. Returns the plan in force, which may be an earlier one."""
        saved = self.saved_plan()
        if saved:
            plan = saved.model_copy(update={"pins": merged_pins(saved.pins, plan.pins, self.path)})
        if plan != saved:
            write_atomically(self.plan_file, plan.model_dump_json(indent=2) + "\n")
        return plan

    def read_parts(self) -> dict[Part, PartResult]:
        """Return the parts played so far, without any that is cut off or damaged."""
        if not self.parts_file.exists():
            return {}
        played = {}
        for line in read_bytes(self.parts_file, "parts", MAX_PARTS_BYTES).splitlines():
            with contextlib.suppress(ValidationError):
                result = PartResult.model_validate_json(line)
                played[result.part] = result
        return played

    def add(self, result: PartResult) -> None:
        """Store the `result` of a part, so that it outlasts a crash."""
        try:
            with self.parts_file.open("ab") as file:
                # The line break comes first, in case the line before was cut off.
                file.write(b"\n" + result.model_dump_json().encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise LogikatoError(f"cannot write {self.parts_file}: {error.strerror}") from None
