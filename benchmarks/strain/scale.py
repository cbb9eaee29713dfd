"""Each kind of job at its usual size, and at ten times that."""

import base64
import io
import os
import re
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from unittest import mock

import xlsxwriter

import ashdeck
from ashdeck import Game, Runner, load
from ashdeck.core.locations import workspace_folder
from ashdeck.exports.live.page import live_html
from ashdeck.exports.live.question import Question
from ashdeck.exports.prototype.sending import game_file, levels_file
from ashdeck.exports.rule_workbook import rule_workbook
from ashdeck.replays.returns.parcel import Parcel
from ashdeck.replays.returns.sifting import read_returns
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.levels import read_levels
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.sheets import sheet_of
from ashdeck.workspace.my_games.transfer import exported, imported
from ashdeck.workspace.my_games.work import Work
from benchmarks import levels_towers
from benchmarks.measures import Row
from benchmarks.sheets import sheet_of_rules
from benchmarks.strain import inputs
from benchmarks.strain.memory import fresh_peak, peak_megabytes

_MOST_TIMES = 15
# Below these, a measurement is noise.
_LEAST_SECONDS, _LEAST_MB = 0.05, 10
_AFRESH = Runner(workers=1, cache=False)

Job = Callable[[], int]
"""Returns the size that it found in its result."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    size: int


def ten_times() -> Iterator[Row]:
    for what, (usual, prepare) in _JOBS.items():
        title = f"{what}: {usual:,}, then {10 * usual:,}"
        try:
            yield in_proportion(title, usual, prepare)
        except Exception as error:
            yield Row(title, repr(error)[:300], "works", False)


def in_proportion(title: str, usual: int, prepare: Callable[[int], Job]) -> Row:
    prepare(usual - 1)()  # compiles and imports, and leaves nothing cached for the next
    small, large = _cost(prepare(usual)), _cost(prepare(10 * usual))
    measured = (
        f"{small.seconds:.2f} s and {small.megabytes:.0f} MB, "
        f"then {large.seconds:.2f} s and {large.megabytes:.0f} MB"
    )
    if not (is_whole := (small.size, large.size) == (usual, 10 * usual)):
        measured += f"; the results hold {small.size:,} and {large.size:,}"
    is_met = (
        is_whole
        and large.seconds <= _MOST_TIMES * max(small.seconds, _LEAST_SECONDS)
        and large.megabytes <= _MOST_TIMES * max(small.megabytes, _LEAST_MB)
    )
    return Row(title, measured, f"at most {_MOST_TIMES} times the CPU and memory", is_met)


def _cost(job: Job) -> Cost:
    held, started = fresh_peak(), time.process_time()
    size = job()
    return Cost(time.process_time() - started, max(0, peak_megabytes() - held), size)


def _compiling(rules: int) -> Job:
    def job() -> int:
        with (
            tempfile.TemporaryDirectory() as cache,
            mock.patch.dict(os.environ, ASHDECK_CACHE=cache),
        ):
            game = inputs.game_of(sheet_of_rules(rules))
            return len(game.to_document()["rules"]) * (_played(game, 100) == 100)

    _played(inputs.game_of(inputs.sheet()), 1)  # the loop that all sheets share
    return job


def _played(game: Game, games: int) -> int:
    return ashdeck.simulate(game, games=games, runner=_AFRESH).win_rate.games


def _card_sheet(cards: int) -> Game:
    rules = [inputs.turn("deal(deck, hand); gold += hand[0].gain; remove(hand[0])")]
    rules += [
        inputs.turn("win", "count(deck) = 0"),
        {"trigger": "start", "effect": "shuffle(deck)"},
    ]
    piles = {"deck": {"of": "cards", "start": 1}, "hand": {"of": "cards"}}
    tables = {"cards": inputs.rows(cards, gain=1, cost=2, note="A card")}
    return inputs.game_of(inputs.sheet(rules=rules, piles=piles, tables=tables))


def _workbook(cards: int) -> Job:
    def job() -> int:
        written = sheet_of(Work(_card_sheet(cards)))
        assert written
        path = workspace_folder() / "cards.xlsx"
        path.write_bytes(rule_workbook(written))
        gold = ashdeck.simulate(load(path), games=1000, runner=_AFRESH).metrics["gold"]
        return int(gold.mean or 0)

    return job


def _thinking(playouts: int) -> Job:
    game = load("pig-duel", bot="search").with_values({"goal": 30, "bot.playouts": playouts})
    return lambda: playouts * _played(game, 20) // 20


def _exactly(coins: int) -> Job:
    rules = [inputs.turn("gold += roll(6)"), inputs.turn("win", "gold >= size")]
    game = inputs.game_of(inputs.sheet(rules=rules, turnLimit=10**6)).with_values(size=coins)
    return lambda: round(ashdeck.exact(game).means["gold"] / 100) * 100


def _balancing(targets: int, ranges: int) -> int:
    axes = [f"cards.{name}.damage=1:30:1" for name in inputs.names(ranges)]
    game = inputs.deck(30).with_values(enemyHp=125)
    found = ashdeck.balance(game, inputs.targets(targets), axes, games=500, runner=_AFRESH)
    return len(found.before.to_frame()) * len(found.axes) * bool(found.findings().sentence)


def _card_power(cards: int) -> Job:
    game = inputs.deck(cards)
    return lambda: len(ashdeck.audit(game, by="copy", games=500, runner=_AFRESH).to_frame())


def _campaign(levels: int, *, attempts: int = 0, solve: str | None = None) -> Job:
    file, players = inputs.levels(levels), workspace_folder() / "players.csv"
    players.write_bytes(inputs.attempts(attempts, levels=levels))

    def job() -> int:
        found = ashdeck.campaign(
            load("match3"), file, players=players if attempts else None, solve=solve, games=50,
            runner=_AFRESH,
        )  # fmt: skip
        found.findings()
        return len(found.to_document()["levels"])

    return job


def _logged(attempts: int) -> Job:
    job = _campaign(20, attempts=attempts)
    return lambda: attempts * job() // 20


def _boards(levels: int) -> LevelFile:
    """A workbook in which each level has its own layout."""
    content, names = io.BytesIO(), inputs.names(levels)
    with xlsxwriter.Workbook(content) as book:
        first, second = book.add_worksheet("levels"), book.add_worksheet("layout")
        first.write_column(0, 0, ["level", *names])
        first.write_column(0, 1, ["moveCount", *[10] * levels])
        second.write_row(0, 0, ["level", *"ABCDEFGH"])
        for line in range(8 * levels):
            number, row = divmod(line, 8)
            codes = ["J" if number >> at & 1 or row == at else "." for at in range(8)]
            second.write_row(line + 1, 0, [names[number], *codes])
    return LevelFile("boards.xlsx", content.getvalue())


def _layouts(levels: int) -> Job:
    file = _boards(levels)

    def job() -> int:
        found = ashdeck.campaign(load("match3"), file, games=10, runner=_AFRESH)
        return sum(bool(game.spec.rows("layout")) for game in found.source.games)

    return job


def _level_prototype(levels: int) -> Job:
    file = _boards(levels)
    return lambda: _names_in(levels_file(read_levels(load("match3"), file)))


def _sheet_prototype(cards: int) -> Job:
    game = _card_sheet(cards)
    return lambda: _names_in(game_file(game))


def _names_in(prototype: bytes) -> int:
    [packed] = re.findall(rb'id="setups"[^>]*>([^<]+)<', prototype)
    return len({*re.findall(rb'"(n\d+)"', zlib.decompress(base64.b64decode(packed)))})


def _live_report(games: int) -> Job:
    def job() -> int:
        question = Question.of(load("gamblers-ruin"), games=games)
        answer = question.answer(_AFRESH)
        return answer["games"] * bool(live_html(question, answer))

    return job


def _returned(players: int) -> Job:
    files = [(f"{name}.json", inputs.saved_games(name, 20)) for name in inputs.names(players)]
    return lambda: len(read_returns(Parcel.of("Saved games", files)).games) // 20


def _towers(enemies: int) -> Job:
    game = levels_towers.level(enemies=enemies, slots=40, hp=20)
    return lambda: enemies * _played(game, 20) // 20


def _history(versions: int) -> Job:
    desk = Desk.start(Work(game := load("deckbuilder")))
    for number in range(versions - 1):
        desk.change(replace(desk.work, game=game.with_values(enemyHp=1000 + number)))

    def job() -> int:
        content = exported(desk)
        with (
            tempfile.TemporaryDirectory() as elsewhere,
            mock.patch.dict(os.environ, ASHDECK_WORKSPACE=elsewhere),
        ):
            history = imported(content, "a.ashdeck").history
            return len(history.ids()) if history else 0

    return job


_JOBS: dict[str, tuple[int, Callable[[int], Job]]] = {
    "A sheet's rules, compiled and played": (30, _compiling),
    "A workbook's cards, saved, opened and played": (100, _workbook),
    "Search's playouts": (200, _thinking),
    "States of an exact answer": (2000, _exactly),
    "Targets to balance": (3, lambda targets: partial(_balancing, targets, 1)),
    "Ranges to balance": (3, lambda ranges: partial(_balancing, 1, ranges)),
    "Cards whose power is measured": (6, _card_power),
    "A campaign's levels": (100, _campaign),
    "Levels to solve": (10, partial(_campaign, solve="targetScore=500:6000")),
    "Levels to calibrate": (30, lambda levels: _campaign(levels, attempts=100 * levels)),
    "Attempts in a players' log": (50_000, _logged),
    "Levels with their own layouts": (20, _layouts),
    "Enemies a wave, on a map": (100, _towers),
    "Levels in a prototype": (20, _level_prototype),
    "Cards in a sheet's prototype": (100, _sheet_prototype),
    "Games a point in a live report": (2000, _live_report),
    "Players' files of saved games": (10, _returned),
    "Versions of an exported game": (50, _history),
}
