"""The module paths and names of earlier releases, which go on importing."""

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# `module` for a whole module, `module:name` for a name that left its module or was renamed.
MOVED = {
    "agents.logofix": "games.logofix.agents.roster",
    "agents.logofix_hider": "games.logofix.agents.hider",
    "agents.logofix_race": "games.logofix.solvers.race",
    "agents.logofix_scripted": "games.logofix.agents.scripted",
    "agents.logofix_solver": "games.logofix.solvers.noes",
    "agents.unikato": "games.unikato.agents.roster",
    "agents.unikato_planner": "games.unikato.agents.planner",
    "agents.unikato_playouts": "games.unikato.agents.playouts",
    "agents.unikato_scripted": "games.unikato.agents.scripted",
    "agents.unikato_search": "games.unikato.agents.search",
    "cli.catalogue": "games.logofix.commands",
    "configs.logofix": "games.logofix.config",
    "configs.unikato": "games.unikato.config",
    "encoding.game:load_game": "encoding.loading:load_game",
    "encoding.logofix": "games.logofix.packed",
    "encoding.logofix_features": "games.logofix.features",
    "encoding.logofix_game": "games.logofix.game",
    "encoding.logofix_splits": "games.logofix.solvers.splits",
    "encoding.unikato": "games.unikato.packed",
    "encoding.unikato:table_bounds": "games.unikato.features.board:table_bounds",
    "encoding.unikato_board": "games.unikato.features.board",
    "encoding.unikato_chains": "games.unikato.features.chains",
    "encoding.unikato_features": "games.unikato.features.describe",
    "encoding.unikato_game": "games.unikato.game",
    "encoding.unikato_outs": "games.unikato.features.outs",
    "encoding.unikato_prospects": "games.unikato.features.prospects",
    "encoding.unikato_reach": "games.unikato.features.reach",
    "encoding.unikato_routes": "games.unikato.features.routes",
    "encoding.unikato_sets": "games.unikato.features.sets",
    "engine.loops:are_ascending": "engine.checks:are_ascending",
    "engine.loops:first_illegal": "engine.checks:first_illegal",
    "engine.seat_batch:compiled_style": "engine.opponents:compiled_style",
    "evaluation.agent_host": "evaluation.agent_runner",
    "evaluation.benchmark:MAX_AGENTS": "evaluation.benchmark.run:MAX_AGENTS",
    "evaluation.benchmark:MAX_DEALS": "evaluation.benchmark.run:MAX_DEALS",
    "evaluation.benchmark:MAX_TIME_LIMIT": "evaluation.benchmark.run:MAX_TIME_LIMIT",
    "evaluation.benchmark:Reporter": "evaluation.benchmark.run:Reporter",
    "evaluation.benchmark_folder": "evaluation.benchmark.folder",
    "evaluation.benchmark_parts": "evaluation.benchmark.parts",
    "evaluation.benchmark_report": "evaluation.benchmark.report",
    "evaluation.benchmark_summary": "evaluation.benchmark.summary",
    "evaluation.benchmark_tables": "evaluation.benchmark.tables",
    "evaluation.entrants": "evaluation.benchmark.entrants",
    "evaluation.entrants:runs_of_one_method": "evaluation.runs:runs_of_one_method",
    "evaluation.logofix_regret": "games.logofix.regret",
    "evaluation.regret": "evaluation.comparison",
    "evaluation.suite": "evaluation.benchmark.suite",
    "play.guard": "play.request_filter",
    "play.guard:Guard": "play.request_filter:RequestFilter",
    "play.hall": "play.room_registry",
    "play.hall:Hall": "play.room_registry:RoomRegistry",
    "play.logofix_host": "games.logofix.host",
    "play.logofix_search": "games.logofix.question_search",
    "play.logofix_study": "games.logofix.study",
    "play.offers": "play.playable",
    "play.offers:Offer": "play.playable:PlayableConfig",
    "play.offers:make_offers": "play.playable:playable_configs",
    "play.opponents:Chair": "play.opponents:SeatedAgent",
    "play.study_app": "play.study.app",
    "play.study_course": "play.study.course",
    "play.study_course:study_offer": "play.study.course:playable_config_of",
    "play.study_data": "play.study.data",
    "play.study_export": "play.study.export",
    "play.study_extras": "play.study.report",
    "play.study_file": "play.study.file",
    "play.study_report": "play.study.report",
    "play.study_results": "play.study.results",
    "play.study_schedule": "play.study.schedule",
    "play.study_statistics": "play.study.statistics",
    "play.study_summary": "play.study.summary",
    "play.table": "play.live_game",
    "play.table:Table": "play.live_game:LiveGame",
    "play.unikato_host": "games.unikato.host",
    "rendering.logofix_picture": "games.logofix.picture",
    "rendering.logofix_text": "games.logofix.text",
    "rendering.logofix_words": "games.logofix.commentary",
    "rendering.stones": "games.logofix.stone_pictures",
    "rendering.unikato_picture": "games.unikato.picture",
    "rendering.unikato_text": "games.unikato.text",
    "rendering.unikato_tiles": "games.unikato.tile_pictures",
    "rules.catalogue": "games.logofix.catalogue.model",
    "rules.catalogue_cells": "games.logofix.catalogue.cells",
    "rules.catalogue_csv": "games.logofix.catalogue.csv_format",
    "rules.catalogue_csv:csv_bytes": "spreadsheets:csv_bytes",
    "rules.catalogue_files": "games.logofix.catalogue.files",
    "rules.catalogue_screening": "games.logofix.catalogue.screening",
    "rules.catalogue_table": "games.logofix.catalogue.table",
    "rules.catalogue_xlsx": "games.logofix.catalogue.xlsx_format",
    "rules.catalogue_yaml": "games.logofix.catalogue.yaml_format",
    "rules.compiler:cache_root": "rules.cache:cache_root",
    "rules.logofix": "games.logofix.rules.variants",
    "rules.logofix_asking": "games.logofix.rules.asking",
    "rules.logofix_facts": "games.logofix.rules.facts",
    "rules.logofix_matching": "games.logofix.rules.matching",
    "rules.logofix_state": "games.logofix.rules.state",
    "rules.unikato": "games.unikato.rules",
    "rules.unikato_table": "games.unikato.table",
    "training.trainer:CHECKPOINT_SECONDS": "training.stretch:CHECKPOINT_SECONDS",
    "wrappers.openspiel_logofix": "games.logofix.openspiel",
    "wrappers.openspiel_unikato": "games.unikato.openspiel",
    "wrappers.text_logofix": "games.logofix.wording",
    "wrappers.text_unikato": "games.unikato.wording",
}
_LOST_NAMES = {old.partition(":")[0] for old in MOVED if ":" in old}


class OldPaths(Loader):
    """An import hook. An old path gives the very module that the new one does."""

    def find_spec(
        self, name: str, folders: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, path = name.partition(".")
        if package != __package__:
            return None
        if path in MOVED:
            return ModuleSpec(name, self)
        spec = PathFinder.find_spec(name, folders) if path in _LOST_NAMES else None
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _WithOldNames(name, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        path = module.__name__.partition(".")[2]
        sys.modules[module.__name__] = new = _find(MOVED[path])
        if path in _LOST_NAMES:
            _add_old_names(new)


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module)


def _add_old_names(module: ModuleType) -> None:
    """Each is looked up on first use, so that today's imports stay as they are."""
    own = module.__name__.partition(".")[2]
    rows = ((*old.split(":"), new) for old, new in MOVED.items() if ":" in old)
    homes = {name: new for path, name, new in rows if MOVED.get(path, path) == own}

    def old_name(name: str) -> Any:
        if name == "__all__":  # `import *` asks for it
            return [*(each for each in vars(module) if each[0] != "_"), *homes]
        if name not in homes:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return _find(homes[name])

    vars(module).setdefault("__getattr__", old_name)


def _find(place: str) -> Any:
    path, _, name = place.partition(":")
    module = importlib.import_module(f"{__package__}.{path}")
    return getattr(module, name) if name else module


sys.meta_path.insert(0, OldPaths())
