"""A sheet of the second version keeps its draws, its digest and its record."""

import json
from pathlib import Path

import ashdeck

SAMPLES = Path(__file__).with_name("sheets-2")


def test_a_spec_gives_the_same_digest():
    digest = json.loads((SAMPLES / "digest.json").read_text(encoding="utf-8"))
    assert json.loads(ashdeck.load(SAMPLES / "sealed-bids.json").digest(3)) == digest


def test_a_record():
    game = ashdeck.load(SAMPLES / "sealed-bids.json")
    record = ashdeck.read_record(SAMPLES / "record.json")
    assert ashdeck.check_record(game, record).passed
    assert ashdeck.check_record(game.with_values(markup=1.16), record).first.field == "price"
    assert ashdeck.replay(game, seed=3).actions == tuple(e.action for e in record.entries[1:])
