"""A benchmark's folder: its plan, and a line for each part played, so that it can resume."""

import itertools
import os
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from ...errors import LogikatoError
from ...files import is_unused, read_bytes, write_atomically
from ...validation import read_json_as
from .parts import Part, PartResult

FORMAT_VERSION = 1
MAX_PLAN_BYTES = 1 << 20
MAX_PARTS_BYTES = 1 << 30


class Plan(BaseModel):
    """plan.json: all that the results depend on."""

    format_version: int = FORMAT_VERSION
    suite_version: int
    logikato_version: str
    agents: dict[str, str]  # each with a hash of its file
    configs: list[str]
    deals: int
    time_limit: float
    variants: dict[str, dict[str, Any]] = {}  # the rules of each config outside the suite
    generations: dict[str, dict[str, int]] = {}  # by config, what names such as `baseline` meant

    def differences(self, other: "Plan") -> list[str]:
        """A suite is the same in every release, so the release does not count."""
        of_release = {"logikato_version", "generations"}
        own, wanted = (each.model_dump(exclude=of_release) for each in (self, other))
        return [key.replace("_", " ") for key in wanted if own[key] != wanted[key]]


class BenchmarkFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.results = self.path / "results.json"
        self.table = self.path / "results.csv"
        self.report = self.path / "report.html"
        self._plan = self.path / "plan.json"
        self.parts = self.path / "parts.jsonl"

    @classmethod
    def default(cls, plan: Plan) -> Self:
        """The folder in runs/ where this plan was interrupted, or else a new one."""
        folders = (cls(Path("runs") / f"benchmark-{number}") for number in itertools.count(1))
        return next(each for each in folders if not each.path.exists() or each._left_off(plan))

    def saved_plan(self) -> Plan | None:
        return self.read_plan() if os.path.lexists(self._plan) else None

    def require_fit(self, plan: Plan) -> None:
        """Raise unless the folder is new, empty or holds this very plan."""
        if (saved := self.saved_plan()) is None:
            if not is_unused(self.path):
                raise LogikatoError(f"{self.path} is not an empty folder; choose another --out")
            return
        if changed := saved.differences(plan):
            edited = " (or an agent's file has changed)" if "agents" in changed else ""
            raise LogikatoError(
                f"{self.path} holds a benchmark that differs in its {', '.join(changed)}{edited}, "
                "and is never overwritten; choose another --out"
            )

    def write_plan(self, plan: Plan) -> None:
        self.require_fit(plan)
        if self.saved_plan() is None:
            write_atomically(self._plan, plan.model_dump_json(indent=2) + "\n")

    def read_plan(self) -> Plan:
        return read_json_as(Plan, self._plan, "plan", MAX_PLAN_BYTES, FORMAT_VERSION)

    def read_parts(self) -> dict[Part, PartResult]:
        """The parts played so far. One that is cut off or damaged is left out, and played again."""
        content = read_bytes(self.parts, "parts", MAX_PARTS_BYTES) if self.parts.exists() else b""
        done = {}
        for line in content.splitlines():
            try:
                result = PartResult.model_validate_json(line)
            except ValidationError:
                continue
            done[result.part] = result
        return done

    def add(self, result: PartResult) -> None:
        # The line break comes first, in case the line before was cut off.
        try:
            with self.parts.open("ab") as file:
                file.write(b"\n" + result.model_dump_json().encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise LogikatoError(f"cannot write {self.parts}: {error.strerror}") from None

    def _left_off(self, plan: Plan) -> bool:
        try:
            return not self.results.exists() and not self.read_plan().differences(plan)
        except LogikatoError:
            return False
