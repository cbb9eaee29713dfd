"""Small rule sheets for tests."""

from dataclasses import replace

from ashdeck.sheets.loading import game_from_rule_document
from ashdeck.sheets.workbook.headings import COLUMNS
from ashdeck.sheets.workbook.sheet import sheet_from_rows

RUIN = {
    "spec_version": 1,
    "game": "rules",
    "id": "ruin",
    "params": {"stake": 20, "goal": 40},
    "state": {"gold": "stake"},
    "rules": [
        {"trigger": "turn", "effect": "gold += 1 if chance(18, 38) else -1"},
        {"trigger": "turn", "condition": "gold >= goal", "effect": "win"},
        {"trigger": "turn", "condition": "gold <= 0", "effect": "lose"},
    ],
    "invariant": ["gold >= 0"],
}


def document(*rules, **sections):
    """A spec from (trigger, condition, effect) rows, with one state variable x by default."""
    rows = [dict(zip(("trigger", "condition", "effect"), rule, strict=True)) for rule in rules]
    return {"spec_version": 1, "game": "rules", "state": {"x": 0}, "rules": rows, **sections}


def ruin_with(*rules, **sections):
    """Gambler's ruin with more rules, which begin at row 5 of the sheet."""
    return RUIN | {"rules": RUIN["rules"] + document(*rules)["rules"]} | sections


def with_rows(sheet, tab, rows):
    """The sheet with one tab replaced by headings and these rows, or with a new look-up table."""
    title = sheet.tabs[tab].title if tab in sheet.tabs else tab
    cells = sheet_from_rows({tab: rows}).worksheets[tab]
    return replace(sheet, worksheets={**sheet.worksheets, title: cells})


def with_cells(sheet, tab, rows):
    """The sheet with these rows under a standard tab's headings."""
    return with_rows(sheet, tab, [dict(zip(COLUMNS[tab], row, strict=False)) for row in rows])


def loaded(spec):
    return game_from_rule_document(spec, source="test")
