"""A game may add to reports and exports, in a module `<game>_study`."""

import importlib
import importlib.util
from typing import Any

from ..evaluation.html_report import Html
from .study_results import Results, Sitting


def report_parts(results: Results) -> list[Html]:
    module = _module(results)
    return module.report_parts(results) if module else []


def move_columns(results: Results, sitting: Sitting) -> dict[str, dict[int, float]]:
    module = _module(results)
    return module.move_columns(results, sitting) if module else {}


def _module(results: Results) -> Any:
    name = f"{__package__}.{results.study.game.config.game}_study"
    return importlib.import_module(name) if importlib.util.find_spec(name) else None
