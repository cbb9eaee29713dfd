"""Files and links that hold the bot's values still open with them. Never rewrite a sample."""

from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import ashdeck
from ashdeck.core.documents import read_json
from ashdeck.workspace.links import open_link
from ashdeck.workspace.my_games.transfer import imported
from ashdeck.workspace.rounds import Round

SAMPLES = Path(__file__).with_name("bot-values")
SEARCHER, CARELESS = ("search", 40, 125), ("honest", 0, 500)


def is_seated(game):
    return game.lineup.players == (SEARCHER, CARELESS) and game.lineup.is_for_score


@pytest.mark.parametrize("name", ["spec.json", "first-language.json"])
def test_a_spec(name):
    assert ashdeck.load(SAMPLES / name, bot="search").lineup.players == (SEARCHER,)


def test_a_sheet_of_the_first_language_is_still_read_as_one():
    assert ashdeck.load(SAMPLES / "first-language.json").simulator.book.program.is_classic


def test_a_workbook():
    assert is_seated(ashdeck.load(SAMPLES / "seats.xlsx", bot="search"))


def test_a_link():
    opened = open_link(dict(parse_qsl((SAMPLES / "link.txt").read_text(encoding="utf-8").strip())))
    assert (opened.game.lineup.players, opened.ignored) == ((SEARCHER,), ())


def test_a_record():
    game, record = (
        ashdeck.load(SAMPLES / "seats.xlsx"),
        ashdeck.read_record(SAMPLES / "record.json"),
    )
    assert ashdeck.check_record(game, record).passed
    assert not ashdeck.check_record(game.with_values(ante=2), record).passed


def test_a_journal_round():
    saved = Round.from_document(read_json(SAMPLES / "round.json"))
    game = saved.open(like=ashdeck.load("deckbuilder"))
    assert is_seated(game)
    assert game.fingerprint == saved.fingerprint


def test_an_exported_game(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path))
    file = SAMPLES / "seats.ashdeck"
    assert is_seated(ashdeck.load(file))
    assert is_seated(imported(file.read_bytes(), file.name).work.game)
