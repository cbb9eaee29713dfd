"""Games as WebAssembly under Node, beside native code, and the time that an export takes."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import ashdeck
from ashdeck import Game, Seeds
from ashdeck.checks.claims import fullest_preset
from ashdeck.core.outcomes import Result
from ashdeck.exports.live.page import live_html
from ashdeck.exports.live.question import Question
from ashdeck.exports.prototype.page import prototype_html
from ashdeck.exports.prototype.runtimes import node_path
from ashdeck.exports.wasm.sending import batch_machine, machine_script
from ashdeck.genres.registry import GENRES
from ashdeck.sheets.examples import examples
from benchmarks.measures import Row, best_seconds, on_one_core

_TURN_SECONDS = 0.1
_TURNS = 9
_PLAYER = """
const { createInterface } = require("readline");
Machine.load(MACHINE).then(async (machine) => {
  for await (const games of createInterface({ input: process.stdin })) {
    const seeds = machine.seeds(1, 0, Number(games));
    const started = performance.now();
    const { results } = machine.play(seeds);
    console.log((performance.now() - started) / 1000, results.filter((code) => code === 1).length);
  }
});"""


def beside_native() -> Iterator[Row]:
    if not (node := node_path()):
        yield Row("WebAssembly", "not measured: Node is not on PATH")
        return
    groups = {
        "genres": [ashdeck.load(name) for name in GENRES],
        "a level and a map": [fullest_preset(name) for name in ("match3", "tower-defense")],
        "example sheets": [each.game() for each in examples().values()],
        "search": [ashdeck.load(name, bot="search") for name in ("deckbuilder", "tic-tac-toe")],
    }
    for what, games in groups.items():
        with on_one_core():
            ratios = sorted((_ratio(game, node), game.info.title) for game in games)
        (least, _), (most, slowest) = ratios[0], ratios[-1]
        measured = f"{least:.2f}× to {most:.2f}× the native time ({slowest})"
        yield Row(f"WebAssembly, {what}", measured, "at most 2×", most <= 2)


def _ratio(game: Game, node: str) -> float:
    def native(games: int) -> tuple[float, int]:
        seeds, started = Seeds.sample(games).array(), time.perf_counter()
        results = game.simulator.play(game.spec, game.bot, seeds).results
        return time.perf_counter() - started, int((results == Result.WIN).sum())

    games = 1
    while min(native(games)[0], native(games)[0]) < _TURN_SECONDS / 2:
        games *= 2
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "player.cjs")
        player = _PLAYER.replace("MACHINE", json.dumps(batch_machine(game)))
        script.write_text(machine_script() + player, "utf-8")
        pipe, ratios = subprocess.PIPE, []
        with subprocess.Popen([node, script], stdin=pipe, stdout=pipe, text=True) as process:
            assert process.stdin
            assert process.stdout
            for _ in range(_TURNS):
                print(games, file=process.stdin, flush=True)
                seconds, wins = process.stdout.readline().split()
                ours, our_wins = native(games)
                if int(wins) != our_wins:
                    raise SystemExit(f"{game.info.title}: Node won {wins}, and Python {our_wins}.")
                ratios.append(float(seconds) / ours)
    return statistics.median(ratios)


def exporting() -> Iterator[Row]:
    """The timed export has another tuning than the first. A report's games are played before it."""
    games = [*map(fullest_preset, GENRES), ashdeck.load("roguelike")]
    for what, exporter in ("prototype", _prototype), ("live report", _live_report):
        sizes = [len(exporter(game)().encode()) for game in games]
        timed = ((best_seconds(exporter(_nudged(game)), 1), game.info.title) for game in games)
        seconds, slowest = max(timed)
        yield Row(f"A second {what}", f"at most {seconds:.2f} s ({slowest})", "1 s", seconds < 1)
        measured = f"{min(sizes) / 1000:.0f} to {max(sizes) / 1000:.0f} kB"
        yield Row("… its size", measured, "under 300 kB", max(sizes) < 300_000)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "ashdeck", "prototype", "deckbuilder"]
        seconds = best_seconds(partial(subprocess.check_output, command, cwd=folder))
    yield Row("`ashdeck prototype deckbuilder`, start-up included", f"{seconds:.2f} s")


def _prototype(game: Game) -> Callable[[], str]:
    return partial(prototype_html, game)


def _live_report(game: Game) -> Callable[[], str]:
    question = Question.of(game, games=100)
    return partial(live_html, question, question.answer())


def _nudged(game: Game) -> Game:
    path = game.info.axes[0]
    return game.with_values({path: game.value(path) + 1})
