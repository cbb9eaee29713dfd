"""Every genre and example sheet beside an older commit, taking turns in separate processes."""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import ashdeck
from ashdeck.genres.registry import GENRES
from benchmarks.browser import ROOT
from benchmarks.measures import Row

_PAIRS = 5
"""Where a process happens to put its code and buffers moves its speed by several percent."""
_ROUNDS = 3
_TURN_SECONDS = 0.15
_TRIAL_GAMES = 5000
_MOST_SLOWER = 1.1
_Timer = Any


def against(commit: str) -> Iterator[Row]:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise SystemExit(f"git cannot read the commit {commit}. Choose one from `git log`.")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        sides = (Path(folder), Path(folder, "old cache")), (ROOT, Path(folder, "new cache"))
        pairs = [[stack.enter_context(_timer(*side)) for side in sides] for _ in range(_PAIRS)]
        older = sorted(Path(folder, "examples", "rules").glob("*.json"))  # which both can play
        for name in *GENRES, *map(str, older):
            yield _compared(name, commit, pairs)


def _compared(name: str, commit: str, pairs: list[list[_Timer]]) -> Row:
    info = ashdeck.load(name).info
    firsts = [[_timed(timer, name, info.default_bot, 1)[0] for timer in pair] for pair in pairs]
    before, after = firsts[0]
    ratios = {bot: _ratio(name, bot, pairs) for bot in info.bots}
    slowest = max(ratios, key=ratios.__getitem__)
    measured = (
        f"{ratios[info.default_bot]:.2f}× its time, and at worst {ratios[slowest]:.2f}× "
        f"({slowest}); compiles in {after:.2f} s against {before:.2f} s"
    )
    met = ratios[slowest] <= _MOST_SLOWER
    return Row(f"{info.title}, against {commit}", measured, f"at most {_MOST_SLOWER}×", met)


def _ratio(name: str, bot: str, pairs: list[list[_Timer]]) -> float:
    """The median over pairs of turns, since both of a pair meet the same load on the machine."""
    trial, _ = _timed(pairs[0][0], name, bot, _TRIAL_GAMES)
    games = int(_TRIAL_GAMES * _TURN_SECONDS / max(trial, 0.001))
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


def _timed(timer: _Timer, name: str, bot: str, games: int) -> tuple[float, int]:
    print(json.dumps([name, bot, games]), file=timer.stdin, flush=True)
    if not (line := timer.stdout.readline()):
        raise SystemExit(f"{name} could not be played by both commits. The error is above.")
    seconds, wins = json.loads(line)
    return seconds, wins
