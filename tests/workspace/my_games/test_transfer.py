import errno
import json
import os
import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ashdeck
from ashdeck import InputError, Target, Targets
from ashdeck.core.locations import EXAMPLES, GAMES_VARIABLE, workspace_folder
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.sheets import sheet_of, with_sheet
from ashdeck.workspace.my_games.transfer import exported, imported
from ashdeck.workspace.my_games.tuning import baseline_of
from ashdeck.workspace.my_games.work import Work
from tests.released.test_formats import SAMPLES
from tests.workspace.my_games.desks import names, stock, summaries, tune, with_deck
from tests.workspace.my_games.test_sheets import dice
from tests.workspace.test_loading import JSON_VALUES, with_one_edit

LONG_DECK = [
    {"name": f"{7**n % 10**12:x}é", "cost": 1, "damage": n, "block": 0, "count": 1}
    for n in range(20, 170)
]


@pytest.fixture
def go_elsewhere(monkeypatch, tmp_path):
    def go():
        monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "elsewhere"))
        monkeypatch.delenv(GAMES_VARIABLE, raising=False)

    return go


def test_a_game_opens_elsewhere_with_its_history_and_in_the_library(go_elsewhere, tmp_path):
    desk = tune(with_deck(stock(), LONG_DECK), enemyHp=90)
    desk.measure_against(desk.history.ids()[1])
    desk.change(replace(desk.work, targets=Targets((Target(0.3, 0.5),))))
    assert "saved" in desk.version.work.tuning
    content, history = exported(desk), summaries(desk)
    go_elsewhere()
    opened = imported(content, "a.ashdeck")
    assert (opened.work, summaries(opened)) == (desk.work, history)
    assert imported(content, "a.ashdeck").history == opened.history
    opened.undo()
    assert opened.work.targets is None
    assert imported(content, "a.ashdeck").name == "My deckbuilder 2"
    (tmp_path / "a.ashdeck").write_bytes(content)
    assert ashdeck.load(tmp_path / "a.ashdeck").fingerprint == desk.work.game.fingerprint


def test_an_import_that_breaks_off_leaves_no_part_of_a_game(go_elsewhere, monkeypatch):
    desk = tune(tune(stock(), enemyHp=90), enemyHp=91)
    content, history = exported(desk), summaries(desk)
    go_elsewhere()
    room = iter([None, OSError(errno.ENOSPC, "No space")])

    def fill_the_disk(file):
        assert not names()  # as a kill at this moment would leave it
        if error := next(room):
            raise error

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_the_disk)
        with pytest.raises(InputError, match="Cannot save in the workspace"):
            imported(content, "a.ashdeck")
    assert not [*(workspace_folder() / "my-games").iterdir()]
    assert summaries(imported(content, "a.ashdeck")) == history


def test_too_many_versions_are_counted_in_plain_words():
    file = json.loads(exported(stock())) | {"versions": [{}] * 10_001}
    with pytest.raises(InputError, match=r"^versions has 10,001 entries, and the limit is 10,000"):
        imported(json.dumps(file).encode(), "a.ashdeck")


def test_a_sheet_travels_with_its_comments(go_elsewhere):
    desk = tune(Desk.start(with_sheet(Work(None), dice())), goal=7)
    content = exported(desk)
    go_elsewhere()
    assert sheet_of(imported(content, "a").work) == sheet_of(desk.work)


@pytest.mark.parametrize(
    ("file", "path"),
    [(EXAMPLES / "rules" / "gamblers-ruin.json", "turnLimit"), (SAMPLES / "spec.json", "enemyHp")],
)
def test_a_game_that_is_a_local_file_travels_inside(file, path, monkeypatch, go_elsewhere):
    monkeypatch.setenv(GAMES_VARIABLE, str(file))
    desk = tune(stock(f"file:{file.name}"), **{path: 33})
    content = exported(desk)
    go_elsewhere()
    work = imported(content, "a").work
    assert work.game.fingerprint == desk.work.game.fingerprint
    assert baseline_of(work).fingerprint == baseline_of(desk.work).fingerprint


def test_a_plug_in_never_travels_and_is_never_run(monkeypatch, go_elsewhere, tmp_path):
    shutil.copy(SAMPLES / "coin.py", tmp_path)
    monkeypatch.setenv(GAMES_VARIABLE, str(tmp_path / "coin.py"))
    content = exported(tune(stock("file:coin.py"), heads=0.25))
    assert b"def play" not in content
    go_elsewhere()
    (tmp_path / "a.ashdeck").write_bytes(content)
    for opening in lambda: imported(content, "a"), lambda: ashdeck.load(tmp_path / "a.ashdeck"):
        with pytest.raises(InputError, match=r"plug-in 'coin\.py'"):
            opening()
    assert names() == []


def test_parts_cannot_be_edited_or_land_outside_the_workspace(go_elsewhere, tmp_path):
    text = exported(Desk.start(with_sheet(Work(None), dice()))).decode()
    go_elsewhere()
    for edited in text.replace("cheap", "dear"), text.replace("_dice/", "../../x/"):
        with pytest.raises(InputError, match="missing or was edited"):
            imported(edited.encode(), "a")
    assert (names(), (tmp_path / "x").exists()) == ([], False)
    with pytest.raises(InputError, match="not an exported game"):
        imported((SAMPLES / "spec.json").read_bytes(), "a")


@pytest.mark.slow
@settings(max_examples=40)
@given(st.data(), JSON_VALUES)
def test_any_damaged_file_opens_or_is_refused_in_words(data, damage):
    document = json.loads(exported(tune(stock(), enemyHp=90)))
    try:
        assert imported(json.dumps(with_one_edit(data, document, damage)).encode(), "a").work.game
    except InputError as error:
        assert str(error).endswith((".", "?"))  # noqa: PT017
