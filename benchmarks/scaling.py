"""How time and memory grow with games, grid cells, cards, and a table's cells and rows."""

import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

import ashdeck
from ashdeck import Runner
from ashdeck.studies.balance.sensitivity import sensitivity
from ashdeck.workspace.journal import save_round
from benchmarks.measures import Row, best_seconds

_UNCACHED = Runner(cache=False)
_MEMORY_PROGRAM = """
import resource, sys, ashdeck
ashdeck.simulate(ashdeck.load("deckbuilder"), games=int(sys.argv[1]))
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6)
"""


def studies() -> Iterator[Row]:
    game, rewards = ashdeck.load("deckbuilder", preset="boss"), itertools.count()

    def grid(columns: int) -> object:
        axes = f"enemyHp=80:{79 + columns}", "enemyAttack=0:31"
        unseen = game.with_values(rewardGold=next(rewards))  # so that no checked cell is reused
        return ashdeck.phase_map(unseen, *axes, games=1000, runner=_UNCACHED)

    def deck(cards: int) -> object:
        rows = [{"name": f"card {n}", "cost": 1 + n % 2, "damage": 4 + n % 9} for n in range(cards)]
        return ashdeck.simulate(game.with_tables({"cards": rows}), games=10**6, runner=_UNCACHED)

    seconds = best_seconds(lambda: grid(32))
    yield Row("Phase map, 32×32 at 1,000 games a cell", f"{seconds:.2f} s", "1 s", seconds <= 1)
    yield _tenfold("games", lambda n: ashdeck.simulate(game, games=n, runner=_UNCACHED), 10**6)
    yield _tenfold("grid cells", grid, 32)
    yield _tenfold("cards", deck, 25)
    yield from _table_cells()
    few, many = (_peak_megabytes(games) for games in (10_000, 100_000_000))
    measured = f"{many:.0f} MB ({few:.0f} MB for 10,000)"
    yield Row("Peak memory, 100 million games", measured, "under 500 MB", many < 500)


def campaign() -> Iterator[Row]:
    """The levels all differ, but are as much work each as the one: only their goal moves."""
    game = ashdeck.load("match3")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "levels.csv")
        rows = (f"L{n},{1300 + n},{game.value('moveCount')}\n" for n in range(1000))
        file.write_text("level,targetScore,moveCount\n" + "".join(rows), encoding="utf-8")
        levels = best_seconds(
            lambda: ashdeck.campaign(game, file, games=1000, runner=_UNCACHED).findings()
        )
    one = best_seconds(lambda: ashdeck.simulate(game, games=10**6, runner=_UNCACHED))
    measured = f"{levels / one:.2f} times ({levels:.1f} s against {one:.1f} s)"
    what = "1,000 match-3 levels at 1,000 games, against a million games of one"
    yield Row(what, measured, "1.3 times", levels <= 1.3 * one)


def _table_cells() -> Iterator[Row]:
    """With ten games a tuning, nearly all of the time is set-up."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ):
        games = {cells: ashdeck.load(_sheet_file(Path(folder), cells)) for cells in (2000, 20_000)}

        def nudge(cells: int) -> object:
            return sensitivity(games[cells], games=10, runner=_UNCACHED)

        def save(cells: int) -> object:
            os.environ["ASHDECK_WORKSPACE"] = tempfile.mkdtemp(dir=folder)  # an empty journal
            return save_round(games[cells].with_values(), games=10, runner=_UNCACHED)

        save(2000)  # compiles the kernel, which both sizes share
        rows = [
            _tenfold("cells of a sheet's table, for sensitivity", nudge, 2000),
            _tenfold("cells of a sheet's table, for a journal round", save, 2000),
        ]
    yield from rows


def tables() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        files = {rows: _playtest_file(Path(folder), rows) for rows in (100_000, 1_000_000)}

        def read(rows: int) -> object:
            return ashdeck.read_table(files[rows]).to_frame()

        ours = best_seconds(lambda: read(1_000_000), repeats=9)
        theirs = best_seconds(lambda: pd.read_csv(files[1_000_000]), repeats=9)
        measured = f"{ours / theirs:.2f}× ({ours:.2f} s against {theirs:.2f} s)"
        yield Row(
            "A million rows, against `pandas.read_csv`", measured, "at most 3×", ours <= 3 * theirs
        )
        yield _tenfold("table rows", read, 100_000)


def _tenfold(what: str, work: Callable[[int], object], size: int) -> Row:
    # Ten small runs take about as long as one large one, so both meet the same machine noise.
    ratio = statistics.median(
        best_seconds(lambda: work(10 * size), repeats=1)
        / (best_seconds(lambda: [work(size) for _ in range(10)], repeats=1) / 10)
        for _ in range(3)
    )
    return Row(
        f"Ten times the {what}",
        f"{ratio:.1f}× the time",
        "about 10× (11.5× at most)",
        ratio <= 11.5,
    )


def _peak_megabytes(games: int) -> float:
    # A shell in between keeps this process's own peak from being inherited by the child.
    command = ["sh", "-c", '"$@"; true', "sh", sys.executable, "-c", _MEMORY_PROGRAM, str(games)]
    return float(subprocess.check_output(command))


def _sheet_file(folder: Path, cells: int) -> Path:
    rows = [{f"c{n}": 1 + row * n % 17 for n in range(20)} for row in range(cells // 20)]
    document = {
        "spec_version": 1,
        "game": "rules",
        "id": "table",
        "turnLimit": 50,
        "params": {"goal": 400, "die": 6},
        "state": {"x": 0},
        "tables": {"t": rows},
        "rules": [
            {"trigger": "turn", "effect": "x += t.c3[between(0, 99)] + roll(die) - 4"},
            {"trigger": "turn", "condition": "x > goal", "effect": "win"},
        ],
    }
    path = folder / f"{cells}.json"
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def _playtest_file(folder: Path, rows: int) -> Path:
    generator, path = np.random.default_rng(1), folder / f"{rows}.csv"
    columns = {
        "player": np.arange(rows),
        "version": generator.choice(["control", "harder"], rows),
        "rounds": generator.integers(0, 500, rows),
        "minutes": generator.gamma(2, 5, rows).round(2),
        "returned": generator.random(rows) < 0.4,
    }
    pd.DataFrame(columns).to_csv(path, index=False)
    return path
