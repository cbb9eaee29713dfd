"""Targets, rounds and playtests that hold a number still open. Never rewrite a sample."""

import math
from pathlib import Path

import ashdeck
from ashdeck.core.documents import read_json
from ashdeck.workspace.comparisons import open_totals
from ashdeck.workspace.rounds import Round

SAMPLES = Path(__file__).with_name("measures")


def test_targets():
    targets = ashdeck.read_targets(SAMPLES / "targets.json")
    assert [(target.metric, target.low, target.high) for target in targets.targets] == [
        (None, 0.4, 0.6),
        ("rounds", 5.5, 9),
        ("rounds:p90", -math.inf, 20),
        ("ending:knockout", 0.5, 1),
        ("matchup:*", 0.45, 0.55),
    ]


def test_a_playtest_of_a_number():
    totals = open_totals((SAMPLES / "playtest.json").read_text(encoding="utf-8"))
    assert (totals.column, sorted(arm.name for arm in totals.arms)) == ("minutes", ["new", "old"])


def test_a_round_of_a_game_with_only_a_score():
    saved = Round.from_document(read_json(SAMPLES / "round.json"))
    assert (saved.round_version, saved.measured.games) == (2, 20)
    assert saved.measured.estimate == 240.95
