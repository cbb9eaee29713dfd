"""A saved match-3 level plays as it did, and the specs from before levels keep their identity."""

import json
from pathlib import Path

import pytest

import ashdeck

SAMPLE = Path(__file__).with_name("match3-level") / "level.json"
FINGERPRINTS = {
    "base": "fa58d7b76783dddfa085efddfde5e267",
    "harsh": "434b670d5d3008a7180bba5973414de9",
    "cascades": "1cb6f8e75ec7c566040115c97c5a1e49",
}
COLUMNS = {
    "moves-needed": "moves wins rate low high",
    "near-misses": "label need missed alone median_left",
    "extra-moves": "extra saved low high win_rate",
    "uncleared": "cell code games share",
}


def test_the_older_presets_keep_their_fingerprints():
    now = {name: ashdeck.load("match3", preset=name).fingerprint for name in FINGERPRINTS}
    assert now == FINGERPRINTS


@pytest.mark.slow
def test_a_saved_level_plays_as_it_did():
    game = ashdeck.load(SAMPLE)
    digest = json.loads(game.digest(7))
    assert game.fingerprint == "56971e92b0b3c27b2c3e2fc31622ee2a"
    assert (digest["playerHp"], digest["dealt"], digest["turn"]) == (8695, 354, 22)
    wins = {b: ashdeck.simulate(game.with_bot(b), games=200).win_rate.wins for b in game.bots}
    assert wins == {"random": 0, "casual": 6, "skilled": 127, "expert": 190}


@pytest.mark.slow
@pytest.mark.parametrize("study", COLUMNS)
def test_its_studies_keep_their_columns(study):
    frame = ashdeck.lab(ashdeck.load(SAMPLE), study, games=20).to_frame()
    assert set(COLUMNS[study].split()) <= set(frame.columns)
