"""The compiled games, through the public API, beside the same game in C, Node and Python."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import ashdeck
from ashdeck import Game, Runner, Seeds
from ashdeck.genres.presets import opening_preset
from ashdeck.genres.registry import GENRES
from benchmarks.browser import ROOT
from benchmarks.measures import Row, in_turns

_PEER_GAMES = 1_000_000
_TURNS = {"C": 25, "Node": 9, "Python": 3}


def seconds_a_game(game: Game, games: int | Seeds, workers: int = 1, repeats: int = 3) -> float:
    runner = Runner(workers=workers, cache=False)
    runs = [ashdeck.simulate(game, games=games, runner=runner) for _ in range(repeats)]
    return min(run.seconds for run in runs) / runs[0].seeds.count


def peers() -> Iterator[Row]:
    game, seeds = ashdeck.load("deckbuilder", bot="script"), Seeds.between(1, _PEER_GAMES)
    wins = ashdeck.simulate(game, games=seeds).win_rate.wins
    turns = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, command in _peer_programs(Path(folder)).items():
            turns[name] = in_turns(
                lambda: 1e9 * seconds_a_game(game, seeds, repeats=1),
                partial(peer_nanoseconds, [*command, "1", str(_PEER_GAMES)], wins),
                _TURNS[name],
            )
    for name, least in ("C", None), ("Node", 4), ("Python", 40):
        what = f"Deckbuilder, scripted, against {name}"
        if name not in turns:
            yield Row(what, "not measured: no compiler or run time on PATH")
            continue
        ratio, mine, peer = turns[name]
        times = f"{mine:,.0f} ns a game against {peer:,.0f} ns"
        if least is None:
            yield Row(what, f"{ratio:.2f}× its time ({times})", "at most 1.25×", ratio <= 1.25)
        else:
            measured = f"{1 / ratio:.1f}× as fast ({times})"
            yield Row(what, measured, f"at least {least}×", least * ratio <= 1)
    many = Seeds.between(1, 10 * _PEER_GAMES)
    gain = seconds_a_game(game, many) / seconds_a_game(game, many, workers=2)
    yield Row("… two workers against one", f"{gain:.2f}× as fast", "at least 1.6×", gain >= 1.6)


def genres() -> Iterator[Row]:
    for name, entry in GENRES.items():
        games = [
            ashdeck.load(name, preset=p) for p in dict.fromkeys(["base", opening_preset(name)])
        ]
        speed = 1 / max(seconds_a_game(game, 100_000) for game in games)
        least = 30_000 if name == "tower-defense" else 100_000
        measured = f"{round(speed, -3):,.0f} games/s"
        yield Row(f"{entry.title}, one core", measured, f"at least {least:,}", speed >= least)


def _peer_programs(folder: Path) -> dict[str, list[str]]:
    sources = ROOT / "benchmarks" / "peers"
    programs = {"Python": [sys.executable, str(ROOT / "tests/genres/peer_deckbuilder.py")]}
    if node := shutil.which("node"):
        programs["Node"] = [node, str(sources / "deckbuilder.mjs")]
    if program := c_program("deckbuilder", folder):
        programs["C"] = [program]
    return programs


def c_program(name: str, folder: Path) -> str | None:
    """Builds one of the peers in that folder, if there is a compiler."""
    if not (compiler := shutil.which("cc")):
        return None
    source = ROOT / "benchmarks" / "peers" / f"{name}.c"
    subprocess.run([compiler, source, "-O3", "-march=native", "-o", folder / name], check=True)
    return str(folder / name)


def peer_nanoseconds(command: list[str], expected_wins: int) -> int:
    wins, nanoseconds = map(int, subprocess.check_output(command).split())
    if wins != expected_wins:
        raise SystemExit(f"{command[-3]} won {wins:,} games, and ashdeck {expected_wins:,}.")
    return nanoseconds
