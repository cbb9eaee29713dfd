"""A saved calibration still predicts what it did. Never rewrite a sample."""

from pathlib import Path

import pytest

import ashdeck

SAMPLE = Path(__file__).with_name("calibration") / "calibration.json"


@pytest.mark.slow
def test_it_predicts_the_same(tmp_path):
    levels = tmp_path / "levels.csv"
    levels.write_text("level,moveCount,targetScore,colours\nCaves 6,25,2000,6\n", encoding="utf-8")
    found = ashdeck.campaign(ashdeck.load("match3"), levels, calibration=SAMPLE)
    (level,) = found.to_document()["levels"]
    assert [round(level[key], 2) for key in ("predicted", "low", "high")] == [0.38, 0.29, 0.49]
    assert found.findings().warnings == ()
