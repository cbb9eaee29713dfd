from concurrent.futures import ThreadPoolExecutor

import pytest

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Findings
from ashdeck.exports.pinning import pin_of
from ashdeck.workspace import pins
from ashdeck.workspace.pins import Pinboard


def verdict(name):
    return pin_of(name, Findings(sentence=f"About {name}."))


def titles(board):
    return "".join(pin.title for pin in Pinboard(board.id).read().pins.values())


def test_pins_keep_their_order_and_title_and_are_not_doubled():
    board = Pinboard.new()
    assert [board.add(verdict(name)) for name in "abca"] == [True, True, True, False]
    board.move(verdict("c").id, -1)
    board.move(verdict("a").id, -1)
    board.rename("  Act 2  ")
    board.add(verdict("d"))
    assert (titles(board), board.title) == ("acbd", "Act 2")
    board.remove(verdict("c").id)
    assert titles(board) == "abd"
    assert board in Pinboard.latest()


def test_viewers_who_pin_and_reorder_at_once_lose_nothing():
    board = Pinboard.new()

    def pin_and_move(name):
        board.add(verdict(name))
        board.move(verdict(name).id, -1)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(pin_and_move, "abcdefgh"))
    assert sorted(titles(board)) == [*"abcdefgh"]


def test_damaged_files_are_named_and_pinning_again_mends_one():
    board = Pinboard.new()
    for name in "ab":
        board.add(verdict(name))
    (board.folder / f"{verdict('a').id}.json").write_text('{"pin_version": 1, "tit')
    (board.folder / "report.json").write_text('{"report_version": 9}')
    index, pin = board.read().problems
    assert titles(board) == "b"
    assert "report.json" in index
    assert verdict("a").id in pin
    assert board.add(verdict("a"))
    assert titles(board) == "ba"


def test_limits_and_bad_ids_are_refused(monkeypatch):
    board = Pinboard.new()
    with pytest.raises(InputError, match="limit of a pin is 2 MB"):
        board.add(verdict("x" * 1_100_000))
    monkeypatch.setattr(pins, "MAX_PINS", 1)
    board.add(verdict("a"))
    with pytest.raises(InputError, match="which is the limit"):
        board.add(verdict("b"))
    with pytest.raises(InputError, match="names no report"):
        Pinboard("../uploads")


def test_titles_tell_pins_apart_by_what_was_played():
    def shown(*sources):
        made = [pin_of("Audit", Findings(sentence="So."), source=source) for source in sources]
        return [pin.title for pin in pins.titled(made)]

    assert shown("Merge · 10 games") == ["Audit · Merge"]
    assert shown("Merge · 10 games", "Merge · 20 games") == ["Audit · 10 games", "Audit · 20 games"]
    assert shown("Merge", "Merge") == ["Audit · Merge (1)", "Audit · Merge (2)"]
