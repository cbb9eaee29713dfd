from dataclasses import replace

import pytest

from ashdeck.checks import claims, design
from ashdeck.checks.check import Check
from ashdeck.checks.checklist import Item, read_checklist, run_checklist
from ashdeck.checks.regression import regress
from ashdeck.checks.verification import verify
from ashdeck.core.errors import InputError
from ashdeck.genres.presets import builtin
from tests.checks import broken
from tests.checks.broken import dice

WITH_EXPECTATIONS = [item for item in read_checklist() if "expected" in item.arguments]


def items(*names):
    return [item for item in read_checklist() if item.check in names]


def test_the_shipped_checklist_uses_every_check_and_no_other():
    assert {item.check for item in read_checklist()} == {*claims.CLAIM_CHECKS, None}


@pytest.mark.parametrize("item", WITH_EXPECTATIONS, ids=lambda item: item.claim)
def test_a_claim_holds_and_fails_if_it_expects_something_else(item):
    expected = item.arguments["expected"]
    wrong = dict.fromkeys(expected, -1) if isinstance(expected, dict) else -1
    mistaken = item.model_copy(update={"arguments": item.arguments | {"expected": wrong}})
    assert [found.passed for found in run_checklist([item, mistaken]).items] == [True, False]


@pytest.mark.slow
def test_the_claims_about_verification_follow_it():
    listed = items("gate", "regression", "negative control", "contract")
    good, bad = verify(builtin("merge")), verify(dice(broken.Seedless))
    no = Check("x", False, "no")
    bad = replace(bad, regressions=(regress(bad.gates[0], None),), control=no, contract=(no,))
    for verification, expected in (good, True), (bad, False):
        result = run_checklist(listed, verification=verification)
        assert [item.passed for item in result.items] == [expected] * 4


@pytest.mark.parametrize(
    ("check", "kind"),
    [
        ("conformance", broken.Leaking),
        ("workers", broken.Remembering),
        ("live fields", broken.Painted),
        ("skill order", broken.Clumsy),
        ("opening presets", broken.Seedless),
    ],
)
def test_the_claims_about_every_game_fail_on_a_broken_one(check, kind, monkeypatch):
    monkeypatch.setattr(claims, "GENRES", {"merge": claims.GENRES["merge"]})
    monkeypatch.setattr(design, "SKILL_GAMES", 100)
    monkeypatch.setattr(design, "_CURVE_GAMES", 20)
    [item] = items(check)
    item.arguments.update({"games": 51} if item.arguments else {})
    for game, expected in (dice(), True), (dice(kind), False):
        monkeypatch.setattr(claims, "builtin", lambda *_, game=game: game)
        monkeypatch.setattr(design, "builtin", lambda *_, game=game: game)
        assert run_checklist([item]).items[0].passed is expected


def test_what_cannot_be_checked_is_neither_a_pass_nor_a_failure(monkeypatch):
    monkeypatch.setattr(
        claims, "check_chain", lambda path, value: Check("", None, f"No Node for {path}.")
    )
    result = run_checklist(items("chain", None))
    assert {item.verdict for item in result.items} == {"not checked"}
    assert (result.passed, result.items[0].evidence) == (True, "No Node for energyMax.")


def test_an_unknown_check_is_refused():
    with pytest.raises(InputError, match="Did you mean gate"):
        run_checklist([Item(claim="x", evidence="y", check="gait")])
