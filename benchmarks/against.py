"""Every genre and example sheet beside an older commit, taking turns in separate processes."""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import ashdeck
from ashdeck.genres.presets import opening_preset
from ashdeck.genres.registry import GENRES
from benchmarks.browser import ROOT
from benchmarks.measures import Row, on_one_core

RELEASED = "70bd947"
_PAIRS = 5
"""Where a process happens to put its code and buffers moves its speed by several percent."""
_ROUNDS = 3
_TURN_SECONDS = 0.15
_TRIAL_GAMES = 5000
_MOST_SLOWER = 1.1
_LEAST_COMPILE_SECONDS = 0.5
_Timer = Any
_Name = tuple[str, str | None]
"""A game and its preset."""


def against(commit: str) -> Iterator[Row]:
    with _both_sides(commit) as (folder, pairs):
        older = sorted(Path(folder, "examples", "rules").glob("*.json"))  # which both can play
        for name in *GENRES, *map(str, older):
            yield _compared((name, None), commit, pairs, _MOST_SLOWER)


def presets_against(commit: str, genre: str, presets: Iterable[str], most: float) -> Iterator[Row]:
    with _both_sides(commit) as (_, pairs):
        for preset in presets:
            yield _compared((genre, preset), commit, pairs, most)


def idle() -> Iterator[Row]:
    """Twice the released speed with its default bot, and no other bot slower."""
    with _both_sides(RELEASED) as (_, pairs):
        for preset in dict.fromkeys(["base", opening_preset("idle")]):
            yield _compared(("idle", preset), RELEASED, pairs, 1, usual_most=0.5)


def against_base_game(
    commit: str, genre: str, presets: Iterable[str], most: float
) -> Iterator[Row]:
    """For presets that the commit cannot play: a game of each, beside one of its base spec."""
    with _both_sides(commit) as (_, pairs):
        for preset in presets:
            game, names = ashdeck.load(genre, preset=preset), ((genre, None), (genre, preset))
            turns = [
                [
                    _timed(timer, name, game.bot, 2 * _TRIAL_GAMES)[0]
                    for timer, name in zip(pair, names, strict=True)
                ]
                for pair in pairs * (1 + _ROUNDS)
            ][len(pairs) :]  # each process's first turn compiles, or loads
            ratio = statistics.median(after / before for before, after in turns)
            each = statistics.median(after for _, after in turns) / (2 * _TRIAL_GAMES)
            what = f"{game.info.title}, {preset}, against the base game of {commit}"
            measured = f"{ratio:.1f}× its time: {each * 1e6:.0f} µs a game"
            yield Row(what, measured, f"at most {most}×", ratio <= most)


@contextmanager
def old_tree(commit: str) -> Iterator[str]:
    """A temporary folder that holds the files of that commit."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise SystemExit(f"git cannot read the commit {commit}. Choose one from `git log`.")
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        yield folder


@contextmanager
def _both_sides(commit: str) -> Iterator[tuple[str, list[list[_Timer]]]]:
    with old_tree(commit) as folder, on_one_core(), ExitStack() as stack:
        sides = (Path(folder), Path(folder, "old cache")), (ROOT, Path(folder, "new cache"))
        yield (
            folder,
            [[stack.enter_context(_timer(*side)) for side in sides] for _ in range(_PAIRS)],
        )


def _compared(
    name: _Name,
    commit: str,
    pairs: list[list[_Timer]],
    most: float,
    usual_most: float | None = None,
) -> Row:
    """`most` is for every bot's time, and `usual_most` for the default bot's."""
    info = ashdeck.load(name[0], preset=name[1]).info
    firsts = [[_timed(timer, name, info.default_bot, 1)[0] for timer in pair] for pair in pairs]
    before, after = firsts[0]
    ratios = {bot: _ratio(name, bot, pairs) for bot in info.bots}
    slowest = max(ratios, key=ratios.__getitem__)
    measured = (
        f"{ratios[info.default_bot]:.2f}× its time, and at worst {ratios[slowest]:.2f}× ({slowest})"
    )
    if max(before, after) >= _LEAST_COMPILE_SECONDS:
        measured += f"; compiles in {after:.1f} s against {before:.1f} s"
    what = ", ".join(filter(None, [info.title, name[1], f"against {commit}"]))
    if usual_most is None:
        return Row(what, measured, f"at most {most}×", ratios[slowest] <= most)
    is_met = ratios[info.default_bot] <= usual_most and ratios[slowest] <= most
    return Row(what, measured, f"at most {usual_most}×, and {most}× at worst", is_met)


def _ratio(name: _Name, bot: str, pairs: list[list[_Timer]]) -> float:
    """The median over pairs of turns, since both of a pair meet the same load on the machine."""
    games = _TRIAL_GAMES
    for _ in range(3):  # one pause in a single short trial would make every turn too short
        trial, _ = _timed(pairs[0][0], name, bot, games)
        games = int(games * _TURN_SECONDS / max(trial, 0.001))
    ratios = []
    for pair in pairs * _ROUNDS:
        (before, won), (after, wins) = (_timed(timer, name, bot, games) for timer in pair)
        if wins != won:
            raise SystemExit(f"{name}: the {bot} bot won {won:,} games, and now wins {wins:,}.")
        ratios.append(after / before)
    return statistics.median(ratios)


@contextmanager
def _timer(checkout: Path, cache: Path) -> Iterator[_Timer]:
    """The cache starts empty, so the first process to play a game has to compile it."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("timer.py"))]
    environment = os.environ | {"PYTHONPATH": str(checkout), "ASHDECK_CACHE": str(cache)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as timer:
        yield timer


def _timed(timer: _Timer, name: _Name, bot: str, games: int) -> tuple[float, int]:
    print(json.dumps([*name, bot, games]), file=timer.stdin, flush=True)
    if not (line := timer.stdout.readline()):
        raise SystemExit(f"{name} could not be played by both commits. The error is above.")
    seconds, wins = json.loads(line)
    return seconds, wins
