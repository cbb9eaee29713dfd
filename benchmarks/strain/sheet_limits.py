"""A sheet past each limit in its reference: as it is read, and as it is played."""

import json
from functools import partial
from typing import Any

import ashdeck
from ashdeck import InputError, load
from ashdeck.exports.rule_workbook import rule_workbook
from ashdeck.sheets.examples import example
from benchmarks.strain.capped import Attempt, Limit
from benchmarks.strain.inputs import END, file_with, game_of, names, playing, rows, sheet, turn


def _loading(**parts: Any) -> Attempt:
    return partial(load, file_with("sheet.json", json.dumps(sheet(**parts)).encode()))


def _effect(effect: str) -> Attempt:
    return _loading(rules=[turn(effect), END])


def _tables(count: int, height: int, width: int = 1) -> dict[str, Any]:
    return dict.fromkeys(names(count, "t"), rows(height, **dict.fromkeys(names(width, "c"), 1)))


def _things(count: int) -> Attempt:
    tables = _tables(-(-count // 1000), 1000)
    piles = {f"pile{name}": {"of": name} for name in tables}
    return _loading(tables=tables, piles=piles)


def _piles(count: int) -> Attempt:
    piles = {name: {"of": "t0"} for name in names(count)}
    return _loading(tables=_tables(1, 1), piles=piles)


def _seats(count: int) -> Attempt:
    """It is left out with a warning, since such a cell may be a note."""
    path = file_with("sheet.json", json.dumps(sheet(players=count)).encode())

    def lint() -> None:
        for finding in ashdeck.lint(path).findings:
            if "ignored" in str(finding):
                raise InputError(str(finding))

    return lint


def _padded_workbook(size: int) -> Attempt:
    return partial(load, file_with("sheet.xlsx", rule_workbook(example("pig").sheet()).ljust(size)))


def _running_away(way: int, size: int) -> Attempt:
    """One sheet has every way, so it compiles once."""
    ways = [
        "repeat size { add(heap, pick(t0)) }",
        "repeat size { gold += roll(6) }",
        "deeper(size)",
        "repeat size { ask again }",
        "gold = size; ask again",
    ]
    rules = [
        {"trigger": "action:go(n in 1..moves)", "effect": "gold = 0"},
        *(turn(effect, f"way = {number}") for number, effect in enumerate(ways)),
        {"trigger": "on:deeper(n)", "condition": "n > 0", "effect": "deeper(n - 1)"},
        {"trigger": "choice:again", "effect": "gold -= 1; if gold > 0 { ask again }"},
        turn("win", "turn > 2"),
    ]
    values = {"way": 9, "size": 1, "moves": 1}
    piles = {"heap": {"of": "t0", "size": 2000}}
    game = game_of(sheet(params=values, rules=rules, tables=_tables(1, 1), piles=piles))
    return playing(game.with_values({"way": way, "size" if way < len(ways) else "moves": size}))


_BOT = [{"action": "go"}]
_GO = [{"trigger": "action:go", "effect": "win"}]
SHEET_LIMITS: dict[str, dict[str, Limit]] = {
    "A sheet's size": {
        "rules": Limit(2000, lambda n: _loading(rules=[END] * n), 20),
        "params": Limit(200, lambda n: _loading(params=dict.fromkeys(names(n), 1))),
        "state": Limit(200, lambda n: _loading(state=dict.fromkeys(names(n), 1))),
        "formulas": Limit(200, lambda n: _loading(formulas=dict.fromkeys(names(n), "1"))),
        "invariants": Limit(200, lambda n: _loading(invariant=["gold >= 0"] * n)),
        "bots": Limit(200, lambda n: _loading(rules=_GO, bots={"one": _BOT * n})),
        "piles": Limit(100, _piles),
        "players": Limit(8, _seats, 10**9),
        "tables": Limit(30, lambda n: _loading(tables=_tables(n, 1))),
        "a table's rows": Limit(1000, lambda n: _loading(tables=_tables(1, n)), 50),
        "a table's columns": Limit(50, lambda n: _loading(tables=_tables(1, 1, n))),
        "cells": Limit(50_000, lambda n: _loading(tables=_tables(n // 10_000 + 1, 500, 20)), 3),
        "rows of things": Limit(3000, _things, 10),
        "places of lists": Limit(20_000, lambda n: _loading(state={f"row[{n}]": 0}), 10**9),
        "a formula's length": Limit(4000, lambda n: _effect("gold = 1".ljust(n - 2) + "+1")),
        "a formula's depth": Limit(50, lambda n: _effect(f"gold = {'abs(' * n}1{')' * n}"), 15),
        "braces": Limit(12, lambda n: _effect("if gold { " * n + "win" + " }" * n), 25),
        "terms": Limit(100_000, lambda n: _loading(rules=[turn("gold=1;" * 400)] * (n // 700)), 4),
        "arguments": Limit(
            6, lambda n: _loading(rules=[{**END, "trigger": f"on:go({', '.join(names(n))})"}])
        ),
        "dice": Limit(1000, lambda n: _effect(f"gold = {n}d6"), 10**9),
        "a parameter": Limit(
            10**15 - 1, lambda n: partial(game_of(sheet()).with_values, size=n), 10**30
        ),
        "turns": Limit(1_000_000, lambda n: _loading(turnLimit=n), 10**15),
        "a workbook's bytes": Limit(5_000_000, _padded_workbook, 20, says="5 MB"),
    },
    "A sheet in play": {
        "things": Limit(2000, partial(_running_away, 0), 10**6),
        "steps": Limit(100_000_000, partial(_running_away, 1), 10**6),
        "events within events": Limit(100, partial(_running_away, 2), 10**6),
        "waiting choices": Limit(64, partial(_running_away, 3), 10**6),
        "choices in a turn": Limit(1000, partial(_running_away, 4), 10**6),
        "moves": Limit(10_000, partial(_running_away, 5), 10**6),
    },
}
