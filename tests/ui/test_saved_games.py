"""Saved games on Compare, Campaign and Replay."""

import pytest

import ashdeck
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.workspace.level_files import LINK_KEY, link_text
from tests.pages import choose, click, go_to, open_page, rerun, texts, told
from tests.saved_games import file_of, saved

pytestmark = pytest.mark.slow

BASE = ashdeck.load("deckbuilder")
LINK = {"game": "deckbuilder", "preset": "base"}


def drop(app, label, *files):
    box = next(each for each in app.file_uploader if label in each.label)
    return rerun(box.set_value([("games.json", file, "application/json") for file in files]))


def test_compare_sorts_dropped_games_and_offers_their_tunings():
    a, b = BASE.with_values(enemyHp=40), BASE.with_values(enemyHp=900)
    app = open_page("compare", LINK | {"compare.source": "playtest"})
    drop(app, "saved games", *(file_of(f"a{n}", saved(a, n)) for n in range(1, 9)))
    assert "8 games in 8 files" in told(app)
    drop(app, "saved games", *(file_of(f"b{n}", saved(b, n)) for n in range(1, 9)))
    assert "The change is real" in told(app)
    assert "other tunings than those now under Two variants: in A, enemyHp 50 → " in told(app)
    click(app, "Use their tunings")
    assert "other tunings" not in told(app)
    assert "16 games in 16 files" in told(app)
    choose(app, "Compare", "Final turn")
    assert "mean final turn" in told(app)
    click(app, "Remove")
    assert "Upload a playtest" in told(app)


def test_a_campaign_offers_the_values_that_were_played_and_keeps_the_games_over_a_reload():
    levels = LevelFile("levels.csv", b"level,enemyHp\nCave,50\nKeep,70\n")
    app = open_page("campaign", LINK | {LINK_KEY: link_text(levels), "campaign.games": "20"})
    then = BASE.with_values(enemyHp=60, energyMax=4)
    drop(app, "Players' results", file_of("a", saved(then, 1, level="Keep")))
    assert "Level 'Keep' has changed: energyMax 4 → 3, enemyHp 60 → 70." in told(app)
    click(app, "Use the values that they were played on")
    for page in app, open_page("campaign", dict(app.query_params)):
        assert "has changed" not in told(page)
        assert "Read 1 game in 1 file" in told(page)


def test_replay_opens_any_game_of_a_file():
    app = go_to(open_page("compare", LINK | {"compare.source": "counts"}), "replay")
    file = file_of("a", saved(BASE, 5), saved(BASE, 77, undos=1))
    rerun(next(b for b in app.file_uploader if b.label == "Record").upload("games.json", file))
    choose(app, "Game in the file", "2. Seed 77, with 1 Undo")
    assert texts(app.success)[0].startswith("The record matches")
    click(app, "Watch this record")
    assert "Seed 77" in told(app)
