"""A balance workbench for game designers.

The names in `__all__` are the public API, which docs/library.md lists. Every submodule is private.
Each name is imported on first use, so that `import ashdeck` is instant.
"""

import ast
import functools
import importlib
from pathlib import Path
from typing import TYPE_CHECKING

__version__ = "0.1.0"

__all__ = [
    "AshdeckError", "Axis", "Cancelled", "Game", "InputError", "Runner", "Seeds", "Source",
    "Target", "Targets", "audit", "balance", "campaign", "chart", "check_record", "cluster_runner",
    "compare", "compare_counts", "compare_paired_counts", "compare_playtest", "duel", "edit_table",
    "exact", "first_difference", "freeze", "genre_distance", "import_table", "import_tables",
    "judge_targets", "lab",
    "lint", "load", "matchups", "phase_map", "plan_test", "read_baseline", "read_record",
    "read_table", "read_targets", "replay", "score_matrix", "sensitivity", "simulate", "solve",
    "sweep", "table_frame", "timeline", "verify", "wilson", "write_baseline", "write_record",
]  # fmt: skip

if TYPE_CHECKING:
    from ashdeck.charts.results import chart
    from ashdeck.checks.baseline import freeze, read_baseline, write_baseline
    from ashdeck.checks.verification import verify
    from ashdeck.core.errors import AshdeckError, Cancelled, InputError
    from ashdeck.core.game import Game
    from ashdeck.engine.cluster import cluster_runner
    from ashdeck.engine.runner import Runner
    from ashdeck.engine.seeds import Seeds
    from ashdeck.exports.record_files import write_record
    from ashdeck.replays.divergence import first_difference
    from ashdeck.replays.record_check import check_record
    from ashdeck.replays.record_reading import read_record
    from ashdeck.replays.replay import replay
    from ashdeck.sheets.linting import lint
    from ashdeck.stats.rates import wilson
    from ashdeck.studies.balance.audit import audit
    from ashdeck.studies.balance.sensitivity import sensitivity
    from ashdeck.studies.balance.solve import solve
    from ashdeck.studies.balance.target_report import judge_targets
    from ashdeck.studies.balance.targets import Target, Targets, read_targets
    from ashdeck.studies.campaigns.study import campaign
    from ashdeck.studies.decisions.compare import compare
    from ashdeck.studies.decisions.counts import compare_counts, compare_paired_counts
    from ashdeck.studies.decisions.plan import plan_test
    from ashdeck.studies.decisions.playtest import compare_playtest
    from ashdeck.studies.insight.duels import duel
    from ashdeck.studies.insight.genre_map import genre_distance
    from ashdeck.studies.insight.strategies import score_matrix
    from ashdeck.studies.patches.study import balance
    from ashdeck.studies.play.exact import exact
    from ashdeck.studies.play.matchups import matchups
    from ashdeck.studies.registry import lab
    from ashdeck.studies.timeline.study import timeline
    from ashdeck.studies.tuning.axis import Axis
    from ashdeck.studies.tuning.phase_map import phase_map
    from ashdeck.studies.tuning.simulation import simulate
    from ashdeck.studies.tuning.sweep import sweep
    from ashdeck.tables.reader import read_table
    from ashdeck.workspace.content.editing import edit_table
    from ashdeck.workspace.content.importing import import_table, import_tables
    from ashdeck.workspace.content.mapping import Source
    from ashdeck.workspace.content.rows import table_frame
    from ashdeck.workspace.loading import load
else:  # hidden from type checkers, which would otherwise accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'ashdeck' has no attribute {name!r}")
        return getattr(importlib.import_module(_modules()[name]), name)


@functools.cache
def _modules() -> dict[str, str]:
    """Where each name lives, read from the imports above, so that it is said once."""
    nodes = ast.walk(ast.parse(Path(__file__).read_bytes()))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    return {alias.name: str(node.module) for node in imports for alias in node.names}


def __dir__() -> list[str]:
    return __all__
