"""The module paths of earlier releases, which go on importing."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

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
    "encoding.logofix": "games.logofix.packed",
    "encoding.logofix_features": "games.logofix.features",
    "encoding.logofix_game": "games.logofix.game",
    "encoding.logofix_splits": "games.logofix.solvers.splits",
    "encoding.unikato": "games.unikato.packed",
    "encoding.unikato_board": "games.unikato.features.board",
    "encoding.unikato_chains": "games.unikato.features.chains",
    "encoding.unikato_features": "games.unikato.features.describe",
    "encoding.unikato_game": "games.unikato.game",
    "encoding.unikato_outs": "games.unikato.features.outs",
    "encoding.unikato_prospects": "games.unikato.features.prospects",
    "encoding.unikato_reach": "games.unikato.features.reach",
    "encoding.unikato_routes": "games.unikato.features.routes",
    "encoding.unikato_sets": "games.unikato.features.sets",
    "evaluation.benchmark_folder": "evaluation.benchmark.folder",
    "evaluation.benchmark_parts": "evaluation.benchmark.parts",
    "evaluation.benchmark_report": "evaluation.benchmark.report",
    "evaluation.benchmark_summary": "evaluation.benchmark.summary",
    "evaluation.benchmark_tables": "evaluation.benchmark.tables",
    "evaluation.entrants": "evaluation.benchmark.entrants",
    "evaluation.logofix_regret": "games.logofix.regret",
    "evaluation.suite": "evaluation.benchmark.suite",
    "play.logofix_host": "games.logofix.host",
    "play.logofix_search": "games.logofix.question_search",
    "play.logofix_study": "games.logofix.study",
    "play.study_app": "play.study.app",
    "play.study_course": "play.study.course",
    "play.study_data": "play.study.data",
    "play.study_export": "play.study.export",
    "play.study_file": "play.study.file",
    "play.study_report": "play.study.report",
    "play.study_results": "play.study.results",
    "play.study_schedule": "play.study.schedule",
    "play.study_statistics": "play.study.statistics",
    "play.study_summary": "play.study.summary",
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
    "rules.catalogue_files": "games.logofix.catalogue.files",
    "rules.catalogue_screening": "games.logofix.catalogue.screening",
    "rules.catalogue_table": "games.logofix.catalogue.table",
    "rules.catalogue_xlsx": "games.logofix.catalogue.xlsx_format",
    "rules.catalogue_yaml": "games.logofix.catalogue.yaml_format",
    "rules.logofix": "games.logofix.rules.variants",
    "rules.logofix_asking": "games.logofix.rules.asking",
    "rules.logofix_facts": "games.logofix.rules.facts",
    "rules.logofix_matching": "games.logofix.rules.matching",
    "rules.logofix_state": "games.logofix.rules.state",
    "rules.unikato": "games.unikato.rules",
    "rules.unikato_table": "games.unikato.table",
    "wrappers.openspiel_logofix": "games.logofix.openspiel",
    "wrappers.openspiel_unikato": "games.unikato.openspiel",
    "wrappers.text_logofix": "games.logofix.wording",
    "wrappers.text_unikato": "games.unikato.wording",
    "play.study_extras": "play.study.report",
    "evaluation.regret": "evaluation.comparison",
}


class OldPaths:
    """An import hook. An old path gives the very module that the new one does."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        package, _dot, path = name.partition(".")
        return ModuleSpec(name, self) if package == __package__ and path in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        new_path = MOVED[module.__name__.partition(".")[2]]
        sys.modules[module.__name__] = importlib.import_module(f"{__package__}.{new_path}")
