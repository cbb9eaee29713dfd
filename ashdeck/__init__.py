"""A balance workbench for game designers.

The names in `__all__` are the public API, which docs/library.md lists. Every submodule is private.
Each name is imported on first use, so that `import ashdeck` is instant.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

__all__ = [
    "AshdeckError", "Axis", "Cancelled", "Game", "InputError", "Runner", "Seeds", "Source",
    "Target", "Targets", "audit", "chart", "check_record", "cluster_runner", "compare",
    "compare_counts", "compare_paired_counts", "compare_playtest", "duel", "edit_table",
    "first_difference", "freeze", "genre_distance", "import_table", "judge_targets", "lab", "lint",
    "load", "phase_map", "plan_test", "read_baseline", "read_record", "read_table", "read_targets",
    "replay", "score_matrix", "sensitivity", "simulate", "solve", "sweep", "table_frame", "verify",
    "wilson", "write_baseline", "write_record",
]  # fmt: skip

_MODULES = {
    "chart": "charts.results",
    "AshdeckError": "core.errors",
    "Cancelled": "core.errors",
    "InputError": "core.errors",
    "Game": "core.game",
    "cluster_runner": "engine.cluster",
    "Runner": "engine.runner",
    "Seeds": "engine.seeds",
    "write_record": "exports.record_writing",
    "genre_distance": "labs.genre_map",
    "lab": "labs.registry",
    "wilson": "stats.rates",
    "audit": "studies.audit",
    "Axis": "studies.axis",
    "freeze": "studies.checks.baseline",
    "read_baseline": "studies.checks.baseline",
    "write_baseline": "studies.checks.baseline",
    "compare": "studies.compare",
    "compare_counts": "studies.counts",
    "compare_paired_counts": "studies.counts",
    "first_difference": "studies.divergence",
    "plan_test": "studies.plan",
    "compare_playtest": "studies.playtest",
    "phase_map": "studies.public",
    "replay": "studies.public",
    "verify": "studies.public",
    "check_record": "studies.record_check",
    "read_record": "studies.record_reading",
    "sensitivity": "studies.sensitivity",
    "lint": "studies.sheet_lint",
    "simulate": "studies.simulation",
    "solve": "studies.solve",
    "duel": "studies.duels",
    "score_matrix": "studies.strategies",
    "sweep": "studies.sweep",
    "Target": "studies.targets",
    "Targets": "studies.targets",
    "judge_targets": "studies.targets",
    "read_targets": "studies.targets",
    "read_table": "tables.reader",
    "edit_table": "workspace.content.editing",
    "import_table": "workspace.content.importing",
    "Source": "workspace.content.mapping",
    "table_frame": "workspace.content.rows",
    "load": "workspace.loading",
}

if TYPE_CHECKING:
    from ashdeck.charts.results import chart
    from ashdeck.core.errors import AshdeckError, Cancelled, InputError
    from ashdeck.core.game import Game
    from ashdeck.engine.cluster import cluster_runner
    from ashdeck.engine.runner import Runner
    from ashdeck.engine.seeds import Seeds
    from ashdeck.exports.record_writing import write_record
    from ashdeck.labs.genre_map import genre_distance
    from ashdeck.labs.registry import lab
    from ashdeck.stats.rates import wilson
    from ashdeck.studies.audit import audit
    from ashdeck.studies.axis import Axis
    from ashdeck.studies.checks.baseline import freeze, read_baseline, write_baseline
    from ashdeck.studies.compare import compare
    from ashdeck.studies.counts import compare_counts, compare_paired_counts
    from ashdeck.studies.divergence import first_difference
    from ashdeck.studies.duels import duel
    from ashdeck.studies.plan import plan_test
    from ashdeck.studies.playtest import compare_playtest
    from ashdeck.studies.public import phase_map, replay, verify
    from ashdeck.studies.record_check import check_record
    from ashdeck.studies.record_reading import read_record
    from ashdeck.studies.sensitivity import sensitivity
    from ashdeck.studies.sheet_lint import lint
    from ashdeck.studies.simulation import simulate
    from ashdeck.studies.solve import solve
    from ashdeck.studies.strategies import score_matrix
    from ashdeck.studies.sweep import sweep
    from ashdeck.studies.targets import Target, Targets, judge_targets, read_targets
    from ashdeck.tables.reader import read_table
    from ashdeck.workspace.content.editing import edit_table
    from ashdeck.workspace.content.importing import import_table
    from ashdeck.workspace.content.mapping import Source
    from ashdeck.workspace.content.rows import table_frame
    from ashdeck.workspace.loading import load
else:  # hidden from type checkers, which would otherwise accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'ashdeck' has no attribute {name!r}")
        return getattr(importlib.import_module(f"ashdeck.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
