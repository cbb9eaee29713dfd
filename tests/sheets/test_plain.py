"""The compiled game against the plain evaluator. `fuzz/campaign.py` runs many more sheets."""

import json
import math
import random
import re
from collections import Counter

import numpy as np
import pytest

from ashdeck.sheets.compiler import maths
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.language import program
from ashdeck.sheets.language.operators import FUNCTIONS
from tests.sheets.fuzz.campaign import EXAMPLES
from tests.sheets.plain import arithmetic
from tests.sheets.plain.classic_sheets import classic_sheet
from tests.sheets.plain.comparing import compare
from tests.sheets.plain.random_sheets import random_sheet
from tests.sheets.rule_sheets import document, loaded

SHEETS = range(3)
SEEDS = range(1, 5)


def started_with(effect, **sections):
    return loaded(document(("start", "", f"{effect}; end"), spec_version=2, **sections))


@pytest.mark.slow
@pytest.mark.parametrize("number", SHEETS)
def test_random_sheets_play_as_the_plain_evaluator_says(number):
    endings = compare(loaded(random_sheet(number, rows=10)), SEEDS)
    assert endings.total() > endings["too long"]


@pytest.mark.slow
def test_random_classic_sheets_play_as_the_plain_evaluator_says():
    endings = Counter()
    for number, (rows, risk) in enumerate([(100, 0), *[(5, 0), (4, 0.04), (4, 0.1)] * 2]):
        game = loaded(classic_sheet(random.Random(number), rows=rows, risk=risk))
        assert game.simulator.book.program.is_classic
        endings += compare(game, range(1, 9))
    assert set(endings) > {"win", "loss", "draw", "timeout", "gives a number beyond ±9.2"}


@pytest.mark.slow
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_example_plays_as_the_plain_evaluator_says(path):
    """A long game is compared step by step as far as the evaluator's patience goes."""
    game = loaded(json.loads(path.read_text(encoding="utf-8")))
    assert compare(game, [1], patience=15_000).total() == len(game.bots)


@pytest.mark.slow
def test_random_sheets_use_every_operator_and_function():
    specs = [random_sheet(number, rows=30) for number in range(12)]
    used = {op for spec in specs for op in loaded(spec).simulator.book.program.nodes}
    table = re.findall(r"^\| ([a-z][a-z,; ]*) \|", program.__doc__, re.MULTILINE)
    listed = {op for cell in table for op in re.findall(r"\w+", cell)}
    assert {"cell", "with", "for"} < listed
    assert {*listed, *program.RANDOM, *program.COMPARISONS, *"+-*/%^", "divide", "stop"} <= used
    called = re.findall(r"(\w+)\(", json.dumps(specs).lower())
    assert {FUNCTIONS[name] for name in called if name in FUNCTIONS} == {*FUNCTIONS.values()}


def test_the_comparison_notices_a_compiler_that_forgives_nothing(monkeypatch):
    monkeypatch.setattr(maths, "_FORGIVEN_SHARE", 0.0)
    with pytest.raises(AssertionError, match=r"\(115\.0, 114\)"):
        compare(started_with("x = floor(100 * 1.15 + 0 * 8128)"), [1])


def _ulps(found, true):
    return abs(found - true) / math.ulp(true)


@pytest.mark.slow
def test_compiled_functions_are_within_a_few_ulps_of_pythons():
    starts = {
        "a": "uniform(-700, 700) / 10 ^ between(0, 5)",
        "b": "uniform(1, 10) * 10.0 ^ between(-300, 300) if chance(50%) else uniform(0.5, 2)",
        "base": "uniform(0.5, 20)",
        "to": "uniform(-8, 8)",
    }
    found = {"e": "exp(a)", "l": "ln(b)", "t": "log10(b)", "p": "base ^ to"}
    game = started_with("a += 0", state=starts | found)
    columns = game.simulator.play(game.spec, game.bot, np.arange(1, 20_001)).metrics
    for a, b, base, to, *results in zip(
        *(columns[n].tolist() for n in starts | found), strict=True
    ):
        true = math.exp(a), math.log(b), math.log10(b), base**to
        errors = map(_ulps, results, true)
        assert all(map(float.__le__, errors, (2.0, 3.0, 4.0, 12.0))), (a, b, base, to)
        plain = arithmetic.exp(a), arithmetic.ln(b), arithmetic.log10(b), arithmetic.power(base, to)
        assert tuple(results) == plain


@pytest.mark.parametrize(
    ("effect", "sections", "x"),
    [
        ("for n in 1..3 where n / 2 = 1 { let v = 0.5; x += 1 }", {}, 2),
        ("x = round(1.5, 400)", {}, 1.5),
        ("let v = 7 / 2; v += 0.5; x = v", {}, 4),
        ("repeat 50 { x += 1 < die < 2 }", {"formulas": {"die": "roll(2)"}}, 0),
        (
            "player = other; move(player, out); x = other.seat",
            {"players": 3, "piles": {"out": {"of": "players"}}},
            2,
        ),
    ],
)
def test_corners_of_the_language(effect, sections, x):
    game = started_with(effect, **sections)
    assert json.loads(game.digest())["x"] == x
    assert compare(game, [1]) == {"draw": 1}


@pytest.mark.slow
@pytest.mark.parametrize("source", ["", "(n in 1..2)"])
def test_actions_in_several_groups_are_all_played(source):
    actions = ((f"action:a{n}{source}", f"turn % 3 <> {n % 4}", f"x += {n}") for n in range(90))
    game = loaded(document(*actions, ("turn", "turn = 12", "win")))
    assert compare(game, SEEDS) == {"win": len(SEEDS)}


def test_things_of_one_name_in_a_list_are_told_apart_by_their_piles():
    game = loaded(
        document(
            ("action:take(c in both)", "", "win"),
            state={"both[2]": "IF(it = 0, left[0], right[0])"},
            tables={"cards": [{"name": "Cut"}]},
            piles={side: {"of": "cards", "start": 1} for side in ("left", "right")},
        )
    )
    assert game.start().legal_actions() == ["take(Cut in left)", "take(Cut in right)"]
    assert compare(game, [1]) == {"win": 1}


def test_a_look_up_by_empty_text_names_no_row_number():
    sections = {"state": {"x": 0, "key": '""'}, "tables": {"t": [{"name": "A", "v": 1}]}}
    with pytest.raises(RuleError, match="names a row that t lacks"):
        started_with("x = t.v[key]", **sections).digest()


@pytest.mark.slow
@pytest.mark.parametrize(("depth", "is_won"), [(0, True), (1, True), (9, True), (5000, False)])
def test_a_formula_that_calls_itself_has_one_meaning_at_every_depth(depth, is_won):
    formulas = {"total(n)": "IF(n > 0, n + total(n - 1), 0)", "twice(n)": "total(n) + total(n)"}
    rule = "turn", "twice(depth) = depth * (depth + 1)", "win"
    sheet = document(rule, spec_version=2, formulas=formulas, params={"depth": depth})
    assert (set(compare(loaded(sheet), [1])) == {"win"}) == is_won
