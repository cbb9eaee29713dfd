"""Whatever one value of a stored file is changed to, it is read or explained."""

import contextlib
import functools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ashdeck
from ashdeck import InputError
from ashdeck.checks.baseline import SHIPPED_BASELINE, parse_baseline
from ashdeck.core import documents
from ashdeck.core.findings import Figure, Findings
from ashdeck.exports.pinning import pin_of
from ashdeck.workspace import catalog, store
from ashdeck.workspace.journal import journal_folder, read_journal
from ashdeck.workspace.pins import Pinboard
from ashdeck.workspace.rounds import Round
from tests.workspace.test_loading import JSON_VALUES, with_one_edit


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path))
    return tmp_path


@functools.cache
def saved_round():
    return Round.play(ashdeck.load("deckbuilder"), games=20).model_dump_json()


def write(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document))


@pytest.mark.slow
@settings(max_examples=25)
@given(st.data(), JSON_VALUES)
def test_any_round_is_listed_or_named(data, value):
    game, whole = ashdeck.load("deckbuilder"), json.loads(saved_round())
    write(journal_folder(game) / "0001-a.json", whole)
    write(journal_folder(game) / "0002-b.json", with_one_edit(data, whole, value))
    journal = read_journal(game)
    assert len(journal.findings().table) + len(journal.problems) == 2
    with contextlib.suppress(InputError):
        assert journal.entries[-1].round.open(like=game).info.name == "deckbuilder"


@settings(max_examples=25)
@given(st.data(), JSON_VALUES)
def test_any_pin_and_index_are_read_or_named(data, value):
    pin = pin_of("A", Findings(sentence="It holds.", figures=(Figure("Rate", "5%"),)))
    board, index = Pinboard.new(), {"report_version": 1, "title": "T", "order": [pin.id]}
    write(board.folder / f"{pin.id}.json", with_one_edit(data, pin.model_dump(mode="json"), value))
    write(board.folder / "report.json", with_one_edit(data, index, value))
    contents = board.read()
    assert (pin.id in contents.pins) != any(f"{pin.id}.json is" in p for p in contents.problems)


@settings(max_examples=25)
@given(st.data(), JSON_VALUES)
def test_any_baseline_reads_back_or_is_refused(data, value):
    document = with_one_edit(data, json.loads(SHIPPED_BASELINE.read_bytes()), value)
    with contextlib.suppress(InputError):
        baseline = parse_baseline(json.dumps(document).encode(), "base.json")
        assert baseline.games.keys() == document["games"].keys()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("// mine\n{}", "Remove the comment"),
        ('{"v": "1"}', "without quotes"),
        ('{"v": [' + "0," * documents.MAX_ENTRIES + "0]}", "100,001 entries"),
        (json.dumps(dict.fromkeys("abcd", [0] * 80_000)), "more than 300,000 values"),
        ("[" * (documents.MAX_BRACKETS + 1), "2,000,001 opening brackets"),
    ],
    ids=range(5),
)
def test_a_document_that_cannot_be_used_says_why(text, message):
    with pytest.raises(InputError, match=message):
        documents.check_version(documents.parse_json(text, "It", max_bytes=10**7), "v", 1)


def test_an_unreadable_workspace_is_explained_and_the_games_remain(workspace, monkeypatch):
    def refuse(folder):
        raise PermissionError(13, "Permission denied")

    game = ashdeck.load("deckbuilder")
    (workspace / "games").mkdir()
    monkeypatch.setattr(store.os, "listdir", refuse)
    assert "deckbuilder" in catalog.offered_games()
    for read in lambda: read_journal(game), Pinboard.latest, Pinboard.new().read:
        with pytest.raises(InputError, match=r"Permission denied\. Set ASHDECK_WORKSPACE"):
            read()
