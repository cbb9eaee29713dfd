"""A sheet with decimals, text and rules in its tables is kept whole."""

import pytest

from ashdeck.sheets.documents import sheet_from_document
from ashdeck.sheets.workbook import editing
from ashdeck.workspace.content.editing import edit_table
from ashdeck.workspace.content.rows import table_rows
from ashdeck.workspace.links import link_fields, open_link
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.merging import merged
from ashdeck.workspace.my_games.sheets import sheet_of, with_reread_tables, with_sheet
from ashdeck.workspace.my_games.work import Work
from tests.sheets.market import MARKET
from tests.sheets.rule_sheets import RUIN, with_rows
from tests.workspace.my_games.desks import reopened, summaries, tune


def started(sheet):
    desk = Desk.start(with_sheet(Work(None), sheet))
    assert desk.work.sheet_runs
    return desk


@pytest.fixture
def desk():
    return started(editing.with_cell(sheet_from_document(MARKET), "goods", "A6", "# more soon"))


def reread(desk):
    return with_sheet(desk.work, sheet_of(desk.work)).game


def with_use(work, text):
    rows = table_rows(work.game, "goods")
    rows[2] |= {"use(times)": text}
    return with_reread_tables(work, edit_table(work.game, "goods", rows))


def test_tuned_decimals_stand_in_their_cells_as_they_were_written(desk):
    tune(desk, luck=0.007, bonus=2, goods__Yak__cost=6.1e26, goods__Fig__gain=1)
    sheet = sheet_of(reopened(desk).work)
    assert sheet.tabs["params"].texts("value")[:2] == ["2.0", "0.7%"]
    assert [row[1:3] for row in sheet.worksheets["goods"][1:3]] == [
        ("15.0", "1"),
        ("6.1e+26", "1.15"),
    ]
    assert reread(desk).fingerprint == desk.work.game.fingerprint
    assert open_link(link_fields(desk.work.game)).game == desk.work.game


def test_a_sheets_only_decimal_stays_one_when_it_is_tuned_to_a_whole_number():
    halved = RUIN | {"params": {"stake": 20.5, "goal": 40}, "state": {"gold": "stake / 2"}}
    desk = started(sheet_from_document(halved))
    tune(desk, stake=21)
    assert reread(desk).param("stake").is_real


def test_so_does_a_column():
    sheet = sheet_from_document(RUIN | {"state": {"gold": "stake + loot.gold[0] / 2"}})
    desk = started(with_rows(sheet, "loot", [{"name": "a", "gold": 0.5}, {"name": "b", "gold": 3}]))
    tune(desk, loot__a__gold=1)
    assert reread(desk).param("loot.a.gold").is_real


def test_a_rule_typed_on_content_goes_into_the_sheet_and_joins_another_tabs_tuning(desk):
    base = desk.work
    desk.change(with_use(base, "gold += 7"))
    assert summaries(desk)[-1] == "goods!F4: empty → gold += 7"
    assert sheet_of(reopened(desk).work).worksheets["goods"][-1] == ("# more soon",)
    theirs = Work(base.game.with_values({"goods.Fig.gain": 0.25}), base.sheet)
    rows = table_rows(merged(base, desk.work, theirs).game, "goods")
    assert (rows[0]["gain"], rows[2]["use(times)"]) == (0.25, "gold += 7")


def test_a_table_of_things_headed_in_capitals_keeps_its_one_column_of_names():
    desk = started(editing.with_cell(sheet_from_document(MARKET), "goods", "A1", "Name"))
    before = sheet_of(desk.work).worksheets["goods"]
    tune(desk, goods__Elm__copies=4)
    assert sheet_of(desk.work).worksheets["goods"] == (*before[:3], (*before[3][:3], "4", "tree"))


def test_a_seats_row_is_written_under_about_by_its_name():
    seated = {"players": 2, "tables": {"players": [{"name": n, "luck": 1} for n in "AB"]}}
    desk = started(sheet_from_document(RUIN | seated))
    tune(desk, seat_2="B")
    assert {"name": "seat 2", "value": "B"} in sheet_of(desk.work).rows()["about"]
    assert reread(desk).spec.params == desk.work.game.spec.params
