"""Each limit of sheets, search, balancing, campaigns and exports: just passed, and by far.

The figures are the manual's, and are not imported, so a limit that moves is a fault.
"""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

import ashdeck
from ashdeck import load
from ashdeck.exports.live.question import Question
from ashdeck.exports.prototype.sending import levels_file
from ashdeck.replays.returns.parcel import Parcel
from ashdeck.replays.returns.sifting import read_returns
from ashdeck.studies.balance.targets import targets_from
from ashdeck.studies.campaigns.levels import read_levels
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.transfer import exported, imported
from ashdeck.workspace.my_games.work import Work
from benchmarks.measures import Row
from benchmarks.strain import inputs
from benchmarks.strain.capped import Attempt, Capped, Limit, Outcome, row_of
from benchmarks.strain.inputs import END, file_with, game_of, names, playing, rows, sheet, turn
from benchmarks.strain.sheet_limits import SHEET_LIMITS


def past_each_limit() -> Iterator[Row]:
    with Capped() as process:
        for title, limits in _GROUPS.items():
            outcomes: dict[str, Outcome] = {}
            for name, limit in limits.items():
                just = process.refusal(_prepared, title, name, limit.most + 1)
                outcomes[f"{name}, just past"] = just.saying(limit.says or f"{limit.most:,}")
                if far := limit.most * limit.times:
                    outcomes[f"{name}, {far:,}"] = process.refusal(_prepared, title, name, far)
            yield row_of(title, outcomes)


def _prepared(title: str, name: str, size: int) -> Attempt:
    return _GROUPS[title][name].prepare(size)


def _solving(effect: str, size: int) -> Attempt:
    rules = [turn(effect), turn("win", "gold >= size")]
    game = game_of(sheet(rules=rules, turnLimit=10**6))
    return partial(ashdeck.exact, game.with_values(size=size))


def _study(name: str, game: str, **options: Any) -> Attempt:
    return partial(ashdeck.lab, load(game), name, **options)


def _balancing(count: int) -> Attempt:
    axes = [f"cards.{name}.damage=1:9" for name in names(count)]
    return partial(ashdeck.balance, inputs.deck(31), inputs.targets(1), axes)


def _importing(game: str, table: str, content: bytes) -> Attempt:
    return lambda: ashdeck.import_table(load(game), table, content).game


def _board(across: int, down: int, code: str = "J") -> Attempt:
    """`code` is in its first cell."""
    text = "\n".join([",".join("J" * across)] * down).replace("J", code, 1)
    return _importing("match3", "layout", text.encode())


def _towers(table: str, count: int, /, **cells: Any) -> Attempt:
    game = load("tower-defense", preset="crossroads")
    return partial(game.with_tables, {table: rows(count, **cells)})


def _tower_value(path: str, value: int) -> Attempt:
    return partial(load("tower-defense", preset="crossroads").with_values, {path: value})


def _horde(count: int, **values: int) -> Attempt:
    """One wave of so many enemies, which enter at once."""
    groups = rows(-(-count // 5000), wave=1, enemy="grunt", count=5000)
    game = load("tower-defense", preset="crossroads").with_values(startLives=10**6, **values)
    return lambda: playing(game.with_tables({"groups": groups}))()


def _returns(files: int, games: int = 1, *tunings: dict[str, Any], **changed: Any) -> Attempt:
    content = inputs.saved_games("a", games, *tunings, **changed)
    given = [(f"{number}.json", content) for number in range(files)]
    return lambda: read_returns(Parcel.of("Saved games", given))


def _tunings(count: int) -> Attempt:
    game = load("deckbuilder")
    return _returns(
        1, count, *(game.with_values(enemyHp=n + 1).to_document() for n in range(count))
    )


def _rule_versions(count: int) -> Attempt:
    return _returns(1, count, *(sheet(rules=[turn(f"gold = {n}"), END]) for n in range(count)))


def _many_bytes(size: int) -> Attempt:
    given = [("games.json", bytes(10**6))] * -(-size // 10**6)
    return partial(Parcel.of, "Saved games", given)


def _versions(count: int) -> Attempt:
    file = json.loads(exported(Desk.start(Work(load("deckbuilder")))))
    return partial(
        imported, json.dumps(file | {"versions": file["versions"] * count}).encode(), "a"
    )


def _live(sliders: int = 1, **options: Any) -> Attempt:
    paths = [f"cards.{name}.damage" for name in names(sliders)]
    return partial(Question.of, inputs.deck(32), paths, **options)


def _level_prototype(count: int) -> Attempt:
    file = inputs.levels(count)
    return lambda: levels_file(read_levels(load("match3"), file))


def _arms(count: int) -> Attempt:
    content = inputs.csv("arm,won", ((f"a{n // 2}", n % 2) for n in range(2 * count)))
    return partial(ashdeck.compare_playtest, file_with("a.csv", content), arm="arm")


def _targets(count: int) -> Attempt:
    band = {"low": 0.4, "high": 0.6}
    return partial(targets_from, {"targets_version": 2, "targets": [band] * count})


_GROUPS: dict[str, dict[str, Limit]] = {
    **SHEET_LIMITS,
    "Search and exact answers": {
        "playouts": Limit(
            100_000, lambda n: partial(load("pig").with_values, {"bot.playouts": n}), 10**15
        ),
        "the ladder's seeds": Limit(100_000, lambda n: _study("skill", "pig", games=n)),
        "the ladder's playouts": Limit(100_000, lambda n: _study("skill", "pig", playouts=n)),
        "games with blunders": Limit(10_000, lambda n: _study("blunders", "pig", games=n)),
        "decisions examined": Limit(
            200_000, lambda n: _study("blunders", "yahtzee", games=10_000, decisions=n // 9000)
        ),
        "names in matchups": Limit(24, lambda n: partial(ashdeck.matchups, inputs.duel(n)), 40),
        "games in matchups": Limit(
            10_000_000, lambda n: partial(ashdeck.matchups, inputs.duel(2), games=n // 4 + 1)
        ),
        "seats": Limit(2, lambda n: partial(ashdeck.exact, game_of(sheet(players=n))), 4),
        "states": Limit(
            2_000_000, partial(_solving, "gold = 2 * gold + roll(2)"), 10**6, says="states"
        ),
        "draws in a move": Limit(
            2000, partial(_solving, "repeat size { if roll(2) = 1 { gold += 1 } }"), says="search"
        ),
        "work": Limit(1, lambda n: partial(ashdeck.exact, load("yahtzee")), 0, says="search"),
    },
    "Balancing": {
        "targets": Limit(100, _targets),
        "ranges": Limit(30, _balancing),
        "values of a range": Limit(
            10_001,
            lambda n: partial(ashdeck.sweep, game_of(sheet()), f"size=1:{n}:1"),
            10**9,
        ),
        "cells of a map": Limit(
            250_000,
            lambda n: partial(
                ashdeck.phase_map,
                load("deckbuilder"),
                "enemyHp=1:500:1",
                f"playerHp=1:{n // 500 + 1}:1",
            ),
            15,
        ),
        "arms of a playtest": Limit(1000, _arms),
    },
    "Campaigns and match-3 layouts": {
        "levels": Limit(
            10_000, lambda n: partial(read_levels, load("match3"), inputs.levels(n)), 30
        ),
        "bytes of levels": Limit(
            10**7,
            lambda n: partial(read_levels, load("match3"), file_with("a.csv", bytes(n))),
            10,
            "10 MB",
        ),
        "a board's columns": Limit(10, lambda n: _board(n, 5)),
        "a board's rows": Limit(10, lambda n: _board(5, n)),
        "a board's cells": Limit(10, lambda n: _board(n, n), 20),
        "layers of jelly": Limit(3, lambda n: _board(5, 5, f"J{n}"), 10**30, "J3"),
        "a crate's hits": Limit(5, lambda n: _board(5, 5, f"C{n}"), 10**30, "C5"),
        "goals": Limit(
            4, lambda n: partial(load("match3").with_tables, {"goals": rows(n, kind="score")})
        ),
    },
    "Tower-defense maps": {
        "waves": Limit(100, partial(_tower_value, "waveCount")),
        "a group's enemies": Limit(5000, partial(_tower_value, "groups.wave1a.count")),
        "a tower's level": Limit(10, partial(_tower_value, "maxLevel")),
        "pierce": Limit(100, partial(_tower_value, "towers.archer.pierce")),
        "a map's width": Limit(100, partial(_tower_value, "spots.gate.x")),
        "groups": Limit(2000, lambda n: _towers("groups", n, wave=1, enemy="grunt", count=1)),
        "enemies": Limit(100, lambda n: _towers("enemies", n, hp=1)),
        "splits": Limit(200, lambda n: _towers("splits", n, enemy="slime", leaves="blob")),
        "towers": Limit(12, lambda n: _towers("towers", n, cost=1, damage=1)),
        "slots": Limit(40, lambda n: _towers("spots", n, x=1, y=1)),
        "corners": Limit(
            128,
            lambda n: _importing(
                "tower-defense", "paths", inputs.csv("x,y", ((k % 90, k % 7) for k in range(n)))
            ),
            1000,
        ),
        "enemies in a wave": Limit(1_000_000, _horde, 10),
        "enemies alive": Limit(10_000, _horde, 90),
    },
    "Prototypes, live reports and exported games": {
        "levels of a prototype": Limit(200, _level_prototype, 50),
        "sliders": Limit(8, _live, 4),
        "games a point": Limit(100_000, lambda n: _live(games=n)),
        "games for a percentile": Limit(16_384, lambda n: _live(games=n, metric="turns:p90")),
        "versions": Limit(10_000, _versions, 5),
    },
    "Saved games": {
        "games in a file": Limit(2000, lambda n: _returns(1, n), 10),
        "files": Limit(1000, _returns),
        "bytes": Limit(200_000_000, _many_bytes, says="200 MB"),
        "games": Limit(20_000, lambda n: _returns(n // 200 + 1, 200), 9),
        "tunings": Limit(500, _tunings, 4),
        "versions of rules": Limit(10, _rule_versions),
        "moves": Limit(
            5_000_000, lambda n: _returns(n // 10**5 + 1, 100, actions="end, " * 999 + "end"), 6
        ),
    },
}
