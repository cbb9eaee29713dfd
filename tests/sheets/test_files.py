"""Workbooks, specs, the conversion between them, and the two commands."""

import io
import json

import openpyxl
import pytest

import ashdeck
from ashdeck.cli.main import main
from ashdeck.core.errors import InputError
from ashdeck.exports.rule_workbook import rule_workbook, template_workbook
from ashdeck.sheets.conversion import convert
from ashdeck.sheets.documents import sheet_from_document
from ashdeck.sheets.examples import example, examples
from ashdeck.sheets.linting import lint_sheet
from ashdeck.sheets.loading import (
    game_from_sheet,
    sheet_from_game,
    sheet_from_upload,
)
from ashdeck.sheets.workbook.sheet import sheet_from_rows
from tests.sheets.rule_sheets import RUIN, loaded, ruin_with, with_rows
from tests.tables.files import workbook

RULES = [[rule["trigger"], rule.get("condition"), rule["effect"]] for rule in RUIN["rules"]]
TABS = {
    "params": [["name", "value"], ["stake", 20], ["goal", 40]],
    "state": [["name", "initial"], ["gold", "stake"]],
    "rules": [["trigger", "condition", "effect"], *RULES],
    "invariant": [["invariant"], ["gold >= 0"]],
}


def digests(game):
    return [game.digest(seed) for seed in range(1, 9)]


def uploaded(**tabs):
    return sheet_from_upload(workbook(**tabs), name="ruin.xlsx")


@pytest.mark.parametrize("name", examples())
@pytest.mark.slow
def test_template_spec_and_rows_are_one_game(name):
    game = example(name).game()
    sheet = sheet_from_upload(template_workbook(name), name="copy.xlsx")
    edited = sheet_from_rows(sheet.rows())
    for copy in game_from_sheet(edited, source=""), loaded(json.loads(convert(sheet).to_json())):
        assert copy.to_document() == game.to_document()
        assert digests(copy) == digests(game)


@pytest.mark.parametrize(
    "changed",
    [
        {},
        {"params": TABS["params"][1:], "rules": RULES, "invariant": [["gold >= 0"]]},
        {"params": [["Parameters"], [], [None, "Value", "Name"], [None, "２０", " stake "],
                    [None, 40.0, "goal"]]},
        {"params": [["Knob", "Value"], ["stake", "20"], [], ["# the target"], ["goal", "40"]]},
        {"invariant": [["Invariants"], ["Condition"], ["gold >= 0"]], "Read me": [["Notes"]]},
        {"rules": [["#", "Effect", "Trigger", "If"], *([1, e, t.upper(), c] for t, c, e in RULES)]},
    ],
)  # fmt: skip
def test_workbooks_as_designers_lay_them_out(changed):
    sheet = sheet_from_upload(workbook(**TABS | changed), name="ruin.xlsx")
    game = game_from_sheet(sheet, source="ruin.xlsx")
    assert game.fingerprint == loaded(RUIN).fingerprint


def test_a_chinese_workbook():
    sheet = uploaded(
        参数=[["名称", "值"], ["攻击", "1,000"]],
        状态=[["名称", "初始值"], ["血量", "敌人.生命【1】"]],
        规则=[
            ["触发", "条件", "效果"],
            ["行动：砍", None, "血量－＝攻击"],
            ["回合", "血量≤0", "胜利"],
        ],
        敌人=[["敌人表"], ["名称", "生命", "备注"], ["狼", 5, "弱"], ["龙", 2500, "强"]],
    )
    game = game_from_sheet(sheet, source="")
    assert game.digest() == '{"result":"win","turns":3,"血量":-500}'
    assert '"turns":1,' in game.with_values({"敌人.龙.生命": 9}).digest()


def test_findings_carry_the_addresses_of_the_workbook():
    rules = [["Title"], [], [None, "effect", "trigger", "owner"], [None, "glod = 1", "turn", "me"]]
    found = lint_sheet(uploaded(params=TABS["params"], state=TABS["state"], Rules=rules))
    assert [(f.severity, f.sheet, f.cell) for f in found.findings] == [
        ("error", "Rules", "B4"),
        ("warning", "Rules", "D3"),
    ]


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"rules": [["trigger", "effect", "conditon"], ["turn", "win", "gold > 1"]]}, "rules!C1"),
        (
            {"params": [["name", "value"], ["stake", "=1+1"], ["goal", 40]]},
            "params!B2: .* no saved value",
        ),
        ({"parameters": [["a", 1]]}, "both the params sheet"),
        ({"t": [["hp", "hp"], [1, 2]]}, "t!B1: Two columns"),
        ({"t": [["hp"], *[[1]] * 1001]}, "t!A1002: .* limit is 1,000"),
        ({f"t{n}": [["hp"], [1]] for n in range(31)}, "t30!A1: .* 30 tables"),
        ({"t": [["hp"] * 51]}, "has 51 columns"),
    ],
)
def test_a_workbook_that_could_be_misread_is_refused(changed, message):
    with pytest.raises(InputError, match=message):
        game_from_sheet(uploaded(**TABS | changed), source="")


def test_a_sheet_far_too_long_is_told_its_own_limit():
    with pytest.raises(InputError, match=r"6,000 rows\. .* 200 rows of anything else"):
        ashdeck.lint({"spec_version": 1, "game": "rules", "rules": [], "invariant": ["1"] * 6000})


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"spec_version": 4}, "up to version 3"),
        ({"game": "deckbuilder"}, "no rule sheet"),
        ({"invariants": []}, "Did you mean invariant"),
        ({"rules": [{"trigger": "turn", "efect": "win"}]}, "row 1: .* Did you mean effect"),
        ({"ranges": {"stak": [1, 2]}}, "Did you mean stake"),
        ({"ranges": {"stake": [1]}}, r"\[low, high\]"),
        ({"tables": {"state": [{"a": 1}]}}, "name of the state sheet"),
        ({"rng": {"name": "minstd"}}, "generator is fixed"),
        ({"turnLimit": 5, "params": {"turnLimit": 6}}, "another value"),
    ],
)
def test_a_spec_of_the_wrong_shape_is_refused(changed, message):
    with pytest.raises(InputError, match=message):
        loaded(RUIN | changed)


def test_tuned_values_and_edits_come_back():
    game = loaded(ruin_with(tables={"t": [{"hp": 3}]})).with_values({"stake": 33, "t.0.hp": -4})
    sheet = sheet_from_upload(rule_workbook(sheet_from_game(game)), name="tuned.xlsx")
    assert game_from_sheet(sheet, source="").fingerprint == game.fingerprint
    rows = [{"name": "stake", "value": 5.0, "low": float("nan")}, {"name": "goal", "value": 9}, {}]
    assert game_from_sheet(with_rows(sheet, "params", rows), source="").value("stake") == 5


def test_the_workbook_keeps_text_as_text_and_refuses_a_name_that_excel_would_change():
    sheet = sheet_from_document(ruin_with(("turn", "=gold > 1", "win")))
    cell = openpyxl.load_workbook(io.BytesIO(rule_workbook(sheet)))["rules"]["B5"]
    assert (cell.value, cell.data_type) == ("=gold > 1", "s")
    with pytest.raises(InputError, match="'history'"):
        rule_workbook(with_rows(sheet, "history", [{"a": 1}]))


def test_conversion_lists_the_defaults_that_it_used():
    conversion = convert(uploaded(**TABS))
    assert {"id", "naming", "state", "rules", "params", "invariant"} <= set(conversion.document)
    assert {field.field: field.value for field in conversion.to_decide} == {
        "seed": "1",
        "turnLimit": "10000",
        "ranges.stake": "1 to 40",
        "ranges.goal": "1 to 80",
    }
    params = [["name", "value", "min", "max"], ["stake", 20, 5, 30], ["goal", 40, 21, 60]]
    decided = convert(uploaded(**TABS | {"params": [*params, ["seed", 7], ["turnLimit", 99]]}))
    assert (decided.game.spec.seed, decided.game.param("stake").slider) == (7, (5, 30))
    assert (decided.document["turnLimit"], decided.to_decide) == (99, ())
    assert set(decided.to_frame()["status"]) == {"mechanical"}


@pytest.mark.parametrize(("row", "slider"), [("level", (0, 2)), ("level - 1", (1, 3))])
def test_a_default_slider_stays_in_the_table_that_it_indexes(row, slider):
    params, table = RUIN["params"] | {"level": 1}, [{"gold": 5}, {"gold": 20}, {"gold": 35}]
    game = loaded(ruin_with(state={"gold": f"t.gold[{row}]"}, params=params, tables={"t": table}))
    assert game.param("level").slider == loaded(game.to_document()).param("level").slider == slider
    with pytest.raises(InputError, match=r"state!B2: .* the start of gold .* were level = 4"):
        game.with_values(level=4).digest()


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    return stop.value.code, *capsys.readouterr()


def test_the_lint_command(tmp_path, capsys):
    path = tmp_path / "sheet.json"
    path.write_text(json.dumps(ruin_with(("turn", "glod > 1", "win"))))
    status, out, _ = run(capsys, "lint", path, "--json")
    assert (status, json.loads(out)["findings"][0]["cell"]) == (1, "B5")
    assert run(capsys, "lint", "pig")[:2] == (0, "Lint found nothing wrong.\n")
    path.with_suffix(".xlsx").write_text("trigger,effect")
    status, _, error = run(capsys, "lint", path.with_suffix(".xlsx"))
    assert (status, "not an xlsx workbook" in error) == (2, True)


@pytest.mark.slow
def test_the_convert_command_there_and_back(tmp_path, capsys):
    book, spec = tmp_path / "fight.xlsx", tmp_path / "fight.json"
    assert "to decide" in run(capsys, "convert", "boss-fight", "--output", book)[1]
    report = json.loads(run(capsys, "convert", book, "--output", spec, "--json")[1])
    assert report["spec"] == json.loads(spec.read_text())
    assert report["spec"] == json.loads(run(capsys, "convert", book)[1])
    digest = example("boss-fight").game().digest() + "\n"
    assert run(capsys, "run", book)[1] == run(capsys, "run", spec)[1] == digest
    for output in book, tmp_path / "fight.csv", tmp_path / "missing" / "fight.json":
        assert run(capsys, "convert", book, "--output", output)[0] == 2
