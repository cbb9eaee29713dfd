import json
import os
import shutil

import pytest

from ashdeck.core.locations import GAMES_VARIABLE
from ashdeck.workspace import catalog
from ashdeck.workspace.links import link_fields
from ashdeck.workspace.my_games.addresses import follow
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.history import all_games
from ashdeck.workspace.my_games.migration import migrate
from ashdeck.workspace.my_games.sheets import sheet_of, with_sheet
from ashdeck.workspace.my_games.work import Work
from ashdeck.workspace.rule_drafts import save_sheet
from ashdeck.workspace.store import save_in_group
from tests.released.test_formats import NAMES, SAMPLES, is_the_tuning
from tests.workspace.my_games.desks import names, summaries
from tests.workspace.my_games.test_sheets import CELLS, dice


@pytest.fixture
def released(workspace):
    shutil.copytree(SAMPLES / "workspace", workspace)
    return {path: path.read_bytes() for path in workspace.rglob("*.json")}


def desks():
    return {latest.work.name: Desk.open(history) for history, latest in all_games()}


def old_edit(**changes):
    path = SAMPLES / "workspace" / "content" / f"{NAMES['edit']}.json"
    return json.loads(path.read_text("utf-8")) | changes


def test_a_released_workspace_becomes_games_once_and_keeps_its_files(released, workspace):
    assert migrate() == {}
    found = desks()
    assert is_the_tuning(found.pop("My deckbuilder").work.game)
    (race,) = found.values()
    assert sheet_of(race.work).rows()["rules"][0]["effect"] == "square += roll(6)"
    (workspace / "my-games" / "migration.json").unlink()  # as if it had been cut short
    migrate()
    assert [len(desk.history.ids()) for desk in desks().values()] == [1, 1]
    save_sheet(dice())
    migrate()
    assert len(names()) == 2
    assert {path: path.read_bytes() for path in released} == released


@pytest.mark.slow
def test_every_old_version_is_gathered_in_order_with_its_uploads_and_edits(workspace):
    def saved_at(seconds, path):
        os.utime(workspace / path, (seconds, seconds))

    for goal in range(1, 21):
        sheet = dice(params=[*CELLS["params"][:2], [goal, "goal"]])
        saved_at(goal, f"rule-sheets/{save_sheet(sheet)}.json")
    game = with_sheet(Work(None), sheet).game.with_values({"loot.rat.gold": 3})
    saved_at(21, game.source)
    parts = {"strategy": game.spec.strategy, "params": game.spec.params, "tables": game.spec.tables}
    save_in_group("content", "x", old_edit(game=catalog.id_of(game), preset="base", **parts))
    assert migrate() == {}
    (desk,) = desks().values()
    assert summaries(desk)[19:] == ["params!A3: 19 → 20", "rat: gold 1 → 3"]
    assert sheet_of(desk.work).worksheets["loot"][1] == ("rat", "3", "cheap")


def test_what_cannot_be_opened_is_named_and_tried_again(monkeypatch):
    name = save_in_group("content", "x", old_edit(game="file:spec.json", preset="base"))
    assert list(migrate()) == [f"content/{name}.json"]
    monkeypatch.setenv(GAMES_VARIABLE, str(SAMPLES / "spec.json"))
    assert migrate() == {}
    assert [is_the_tuning(desk.work.game) for desk in desks().values()] == [True]


def test_released_links_to_a_sheet_a_draft_and_targets_open_whole(released):
    targets = (SAMPLES / "targets.json").read_text("utf-8")
    link = {"game": "deckbuilder", "content.draft.cards": NAMES["draft"], "targets": targets}
    work = follow(link).desk.work
    assert (work.drafts["cards"][0]["cost"], work.targets.targets[0].name) == ("lots", "Easy")
    followed = follow({"game": "merge", "rules.sheet": NAMES["sheet"], "rules.tab": "params"})
    assert followed.desk.work.sheet.rows()["rules"][0]["effect"] == "square += roll(6)"
    assert (followed.view, followed.ignored) == ({"rules.tab": "params"}, [])


def test_a_released_link_keeps_the_tuning_of_a_sheet_that_was_edited_since():
    tuned = with_sheet(Work(None), dice()).game.with_values(goal=7)
    later = save_sheet(dice(rules=CELLS["rules"][:2]))
    game = follow(link_fields(tuned) | {"rules.sheet": later}).desk.work.game
    assert (game.value("goal"), len(game.to_document()["rules"])) == (7, 1)
