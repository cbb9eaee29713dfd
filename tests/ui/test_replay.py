import json
from urllib.parse import urlencode

import pytest

from ashdeck.core.locations import BUNDLE, GAMES_VARIABLE
from ashdeck.exports.record_files import record_bytes
from ashdeck.replays.replay import replay
from ashdeck.ui.table_upload import KeptFile
from ashdeck.workspace.links import link_fields
from ashdeck.workspace.loading import load
from tests.pages import open_page, rerun, texts
from tests.reading import about, numbers

BASE = load("deckbuilder", bot="script")
LINK = link_fields(BASE) | {"replay.seed": "301"}


def address(app):
    return {k: v[0] if isinstance(v, list) else v for k, v in app.query_params.items()}


def click(app, name):
    return rerun(next(b for b in app.button if name in (b.key, b.label)).click())


def shows(app, words):
    return any(words in line for line in texts(app.markdown))


def test_picks_and_the_scrubber():
    app = open_page("replay")
    assert " is won after " in texts(app.subheader)[0]
    app = click(click(app, "Typical loss"), "replay-chevron_right")
    assert " is lost after " in texts(app.subheader)[0]
    assert shows(app, "Step 1 of")
    assert shows(app, "Energy] 3 →")
    assert shows(rerun(app.main.slider[0].set_value(4)), "Step 4 of")


def test_a_game_played_by_hand_is_reproduced_by_its_link():
    app = click(open_page("replay", LINK), "Play by hand")
    assert texts(open_page("replay", address(app)).subheader) == ["Your move, on seed 301."]
    for name in "replay-act-play 2", "replay-act-play 0", "Undo", "replay-act-end":
        app = click(app, name)
    assert address(app)["replay.actions"] == "play 2,end"
    digest = replay(BASE, actions=["play 2", "end"]).digest
    assert open_page("replay", address(app)).code[0].value == digest
    assert click(app, "Watch the bot").code[0].value == BASE.digest()


def test_any_merge_can_be_chosen():
    app = open_page("replay", {"game": "merge", "p.maxSpawnTier": "1", "replay.actions": "spawn*4"})
    app = rerun(app.selectbox("replay-any").select("merge 3 0"))
    assert address(app)["replay.actions"] == "spawn*4,merge 3 0"


def test_a_damaged_link_keeps_what_it_can():
    app = open_page("replay", LINK | {"replay.actions": "end,fly", "replay.step": "99"})
    assert numbers(about("'fly'", texts(app.warning)))[0] == 2
    assert shows(app, "Step 1 of 1")
    app = open_page("replay", LINK | {"replay.against": "game=merge"})
    assert "Variant A cannot be shown" in texts(app.warning)[0]


def test_two_tunings_open_at_their_first_difference():
    against = urlencode(link_fields(BASE.with_values(enemyAttack=9)))
    app = open_page("replay", LINK | {"replay.against": against})
    assert address(app)["replay.step"] == "5"
    assert list(app.dataframe[0].value["What"]) == ["Player HP"]
    app = click(app, "Back to one game")
    assert "replay.against" not in address(app)
    assert app.code[0].value == BASE.digest()


def test_a_broken_invariant_is_shown(monkeypatch):
    monkeypatch.setitem(BASE.simulator.checks, "hpInRange", lambda state, rules: False)
    [error] = texts(open_page("replay", LINK).error)
    assert error == "Broken at this step: The player's HP is between 0 and “Player HP”."


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_an_uploaded_record_is_checked_and_shown(kind):
    content = record_bytes(replay(BASE.with_values(enemyAttack=9)), kind=kind)
    app = open_page("replay", LINK)
    app.session_state["replay-record:kept"] = KeptFile(f"game.{kind}", content)
    app = rerun(app)
    [error] = texts(app.error)
    assert error.startswith("Step 5 (end")
    app = click(app, "Show that step above")
    assert shows(app, "Step 5 of 5")
    if kind == "json":
        assert "matches" in texts(click(app, "Use the record's own tuning").success)[0]


def test_rule_sheets_step_and_plug_ins_do_not(monkeypatch):
    monkeypatch.setenv(GAMES_VARIABLE, str(BUNDLE / "examples/rules/pig.json"))
    app = click(open_page("replay", {"game": "file:pig.json"}), "replay-last_page")
    assert app.table
    assert not app.error
    monkeypatch.setenv(GAMES_VARIABLE, str(BUNDLE / "examples/plugins/risk.py"))
    app = open_page("replay", {"game": "file:risk.py"})
    seed = app.main.number_input[0].value
    digest = json.loads(load(BUNDLE / "examples/plugins/risk.py").digest(seed))
    assert texts(app.subheader) == [f"Seed {seed} is won."]
    reported = [value for name, value in digest.items() if name not in ("result", "won")]
    assert sorted(int(tile.value) for tile in app.metric) == sorted(reported) != []


def test_a_long_list_says_how_much_of_it_changed():
    app = open_page("replay", {"game": "merge", "replay.actions": "spawn*9"})
    assert shows(app, "Board] slot 8: tier ")
    assert shows(open_page("replay", {"game": "match3", "replay.step": "2"}), " of 49 changed")


def test_the_prototype_page_sends_a_genre_and_says_that_it_cannot_send_a_plug_in(monkeypatch):
    app = open_page("prototype", {"game": "merge"})
    assert texts(app.subheader) == ["Your tuning, as one file to play offline."]
    monkeypatch.setenv(GAMES_VARIABLE, str(BUNDLE / "examples/plugins/risk.py"))
    app = open_page("prototype", {"game": "file:risk.py"})
    assert texts(app.subheader)[0].endswith("is a plug-in, so it cannot be sent.")
    assert not app.get("download_button")
