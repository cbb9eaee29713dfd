"""A saved tower defense map plays as it did, and older specs keep their identity."""

import json
from pathlib import Path

import pytest

import ashdeck

SAMPLE = Path(__file__).with_name("tower-defense-level") / "level.json"
FINGERPRINTS = {
    "base": "771aaae43ffa5d057a74fbb5fe060f83",
    "boss": "da6f90c62a2ec544ad7ce6aee2c32d63",
    "swarm": "ccf82714de2134b555a4d7ed7c053bce",
}
COLUMNS = {
    "budget": "wave enemies hp gold spent towers damage unreachable_hp stopped leak_chance",
    "deaths": "path walked progress x y nearest_slot kills",
}


def test_the_older_presets_keep_their_fingerprints():
    for preset, fingerprint in FINGERPRINTS.items():
        assert ashdeck.load("tower-defense", preset=preset).fingerprint == fingerprint


@pytest.mark.slow
def test_a_saved_map_plays_as_it_did():
    game = ashdeck.load(SAMPLE)
    digest = json.loads(game.digest(7))
    assert game.fingerprint == "d862feddd11f65af100871a3f407905f"
    assert (digest["playerHp"], digest["dealt"], digest["block"]) == (1, 19833, 283)
    wins = {b: ashdeck.simulate(game.with_bot(b), games=100).win_rate.wins for b in game.bots}
    assert wins == {
        "random": 2,
        "casual": 15,
        "skilled": 64,
        "expert": 99,
        "builder": 0,
        "upgrader": 27,
    }


@pytest.mark.slow
@pytest.mark.parametrize("study", COLUMNS)
def test_its_studies_keep_their_columns(study):
    frame = ashdeck.lab(ashdeck.load(SAMPLE), study, games=5).to_frame()
    assert set(COLUMNS[study].split()) <= set(frame.columns)
