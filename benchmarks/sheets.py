"""Rule sheets: their speed beside other programs, and the wait for a first answer."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import ashdeck
from ashdeck import Seeds
from ashdeck.core.locations import EXAMPLES
from benchmarks.browser import ROOT
from benchmarks.kernels import c_program, peer_nanoseconds, seconds_a_game
from benchmarks.measures import Row, best_seconds, in_turns

_ROUNDS = 3
_RULES = EXAMPLES / "rules"


def beside_peers() -> Iterator[Row]:
    yield _risk()
    yield _shires("scribes against big money")
    yield _shires("all-rounder")
    yield _connect_four()


def _risk() -> Row:
    sheet, plug_in = (ashdeck.load(EXAMPLES / p) for p in ("rules/risk.json", "plugins/risk.py"))
    values = {"attackers": 5, "defenders": 5}
    fast = seconds_a_game(sheet.with_values(values), 5_000_000)
    slow = seconds_a_game(plug_in.with_values(values), 50_000)
    measured = f"{slow / fast:.0f}× as fast ({1e9 * fast:.0f} ns against {1e6 * slow:.1f} µs)"
    what = "Risk as a rule sheet, against a plug-in"
    return Row(what, measured, "at least 100×", slow >= 100 * fast)


def _shires(bot: str) -> Row:
    from tests.sheets import peer_shires  # only this row needs pyminion

    game = ashdeck.load(_RULES / "shires.json", bot=bot)
    ratio, fast, slow = in_turns(
        lambda: seconds_a_game(game, 50_000, repeats=1),
        lambda: best_seconds(lambda: peer_shires.play(bot, 300), repeats=1) / 300,
    )
    measured = f"{1 / ratio:.0f}× as fast ({1e6 * fast:.1f} µs against {1e3 * slow:.2f} ms)"
    return Row(f"Shires ({bot}), against pyminion", measured, "at least 200×", 200 * ratio <= 1)


def _connect_four() -> Row:
    what, games = "Connect Four at random, against C", 1_000_000
    game, seeds = ashdeck.load(_RULES / "connect-four.json", bot="random"), Seeds.between(1, games)
    with tempfile.TemporaryDirectory() as folder:
        if not (program := c_program("connect_four", Path(folder))):
            return Row(what, "not measured: no compiler on PATH")
        wins = ashdeck.simulate(game, games=seeds).win_rate.wins
        ratio, mine, peer = in_turns(
            lambda: 1e9 * seconds_a_game(game, seeds, repeats=1),
            lambda: peer_nanoseconds([program, "1", str(games)], wins),
            _ROUNDS,
        )
    measured = f"{ratio:.2f}× its time ({mine:,.0f} ns against {peer:,.0f} ns)"
    return Row(what, measured, "at most 3×", ratio <= 3)


def compiling() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        cache, roguelike = Path(folder, "cache"), _RULES / "roguelike.json"
        colds, warms = [], []
        for _ in range(_ROUNDS):
            shutil.rmtree(cache / "sheets", ignore_errors=True)
            colds += _first_win_rates(cache, roguelike)
            warms += _first_win_rates(cache, roguelike)
        cold, warm = min(colds), min(warms)
        yield Row("The roguelike, from file to first win rate", f"{cold:.2f} s", "3 s", cold <= 3)
        measured = f"{warm:.2f} s, {warm / cold:.0%} of that"
        yield Row("… from the disk cache", measured, "at most 20%", 5 * warm <= cold)

        paths = {rules: Path(folder, f"{rules}.json") for rules in (50, 500, 2000)}
        for rules, path in paths.items():
            path.write_text(json.dumps(sheet_of_rules(rules)))
        seconds = dict(zip(paths, _first_win_rates(cache, *paths.values()), strict=True))
    first = seconds[50]
    yield Row("A new 50-row sheet, to its first win rate", f"{first:.1f} s", "5 s", first <= 5)
    for fewer, rules in (50, 500), (500, 2000):
        growth, most = seconds[rules] / seconds[fewer], 1.15 * rules / fewer
        measured = f"{seconds[rules]:.1f} s, {growth:.1f}× the time of {fewer}"
        target = f"about {rules // fewer}× ({most:.1f}× at most)"
        yield Row(f"… {rules:,} rows", measured, target, growth <= most)


def _first_win_rates(cache: Path, *sheets: Path) -> list[float]:
    """In a new process."""
    command = [sys.executable, "-m", "benchmarks.first_win_rate", *map(str, sheets)]
    environment = os.environ | {"ASHDECK_CACHE": str(cache)}
    return [*map(float, subprocess.check_output(command, cwd=ROOT, env=environment).split())]


def sheet_of_rules(rows: int) -> dict[str, object]:
    rules = [
        {
            "trigger": "turn",
            "condition": f"v{n % 10} < limit + {n} and chance({1 + n % 5}, 6)",
            "effect": f"v{n % 10} += roll({2 + n % 7}); v{(n + 3) % 10} = "
            f"max(0, v{(n + 3) % 10} - v{(n + 7) % 10} // {2 + n})",
        }
        for n in range(rows - 2)
    ]
    rules.append({"trigger": "turn", "condition": "v0 >= limit", "effect": "win"})
    rules.append({"trigger": "turn", "condition": "turn >= 20", "effect": "lose"})
    state = {f"v{n}": 0 for n in range(10)}
    sheet = {"params": {"limit": 40}, "state": state, "rules": rules}
    return {"spec_version": 1, "game": "rules", "id": "rows", **sheet}
