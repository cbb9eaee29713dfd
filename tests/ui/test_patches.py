import json

import pytest

from ashdeck.workspace.journal import read_journal
from tests.pages import open_page, plain, rerun, texts

TARGETS = {"targets_version": 2, "targets": [{"low": 0.7, "high": 0.84, "bot": "skilled"}]}
LINK = {
    "game": "deckbuilder",
    "preset": "boss",
    "targets": json.dumps(TARGETS),
    "balance.axes": json.dumps(["enemyHp=80:120", "cards.heavy.damage=10:20"]),
    "balance.games": "1000",
}


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path))


def link_of(app):
    return {
        key: value[0] if isinstance(value, list) else value
        for key, value in app.query_params.items()
    }


@pytest.mark.slow
def test_a_patch_applies_in_one_click_goes_into_the_journal_and_gives_way_to_another():
    app = open_page("balance", LINK)
    assert texts(app.subheader)[0].startswith("List your targets")
    rerun(app.button(key="find-patches").click())
    sentence = texts(app.subheader)[0]
    assert sentence.startswith("1 change meets the target: enemyHp 104 → ")
    assert texts(open_page("balance", link_of(app)).subheader)[0] == sentence  # a reload

    rerun(app.button(key="apply-patch-1").click())
    game = app.session_state.viewer.game
    assert sentence.endswith(f" {game.value('enemyHp')}.")
    before, after = read_journal(game).entries
    assert (before.round.note, after.changes) == ("Before the patch", (str(*game.changes()),))
    assert after.round.note.startswith("Balance: Enemy HP: 104 → ")
    assert app.button(key="apply-patch-1").disabled
    reloaded = open_page("balance", link_of(app))
    assert texts(reloaded.subheader)[0] == sentence
    assert [reloaded.button(key=f"apply-patch-{n}").disabled for n in (1, 2)] == [True, False]

    rerun(app.button(key="apply-patch-2").click())
    assert [c.path for c in app.session_state.viewer.game.changes()] == ["cards.heavy.damage"]

    rerun(next(s for s in app.slider if s.key.endswith(":playerHp")).set_value(70))
    assert "have changed since" in texts(app.warning)[0]
    assert app.button(key="apply-patch-1").disabled


@pytest.mark.parametrize("axes", ['["nope=1:2"]', "[[", "7"])
def test_garbled_ranges_in_a_link_are_named_and_ignored(axes):
    app = open_page("balance", LINK | {"balance.axes": axes, "balance.asked": "x"})
    assert "Part of this link was ignored" in texts(app.warning)[0]
    assert texts(app.subheader)[0].startswith("List your targets")


def test_the_first_target_is_on_the_sidebars_measure():
    app = open_page("balance", {"balance": "targets", "metric": "turns"})
    assert texts(app.subheader)[0] == "1 of 1 target met."
    assert plain(app.table[0].value["Target"][0]) == "Mean turns (skilled bot)"
