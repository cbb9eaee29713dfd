"""A dice game as workbooks. Three dice reach 10 in 62.5% of games."""

import io

import openpyxl
from openpyxl.comments import Comment

from ashdeck.sheets.loading import sheet_from_upload
from tests.tables.files import workbook

ROLL = ["turn", None, "total += roll(6)"]
WIN = ["turn", "total >= target", "win"]
LOSE = ["turn", "turn >= tries", "lose"]
HEADINGS = ["trigger", "condition", "effect"]
PARAMS = [["name", "value"], ["target", 10], ["tries", 3]]
DICE = {
    "params": PARAMS,
    "state": [["name", "start"], ["total", 0]],
    "rules": [HEADINGS, ROLL, WIN, LOSE],
}

FAULTY = {
    "misspelt_heading": {
        "params": [PARAMS[0], ["target", "ten"], PARAMS[2]],
        "rules": [
            ["No.", "Trigger", "Conditon", "Effect"],
            [1, "turn", None, "total += rol(6)"],
            [2, *WIN],
            [3, *LOSE],
        ],
    },
    "no_headings": {
        "params": PARAMS[1:],
        "state": [["total", 0]],
        "rules": [["start", None, "total += 2"], ROLL, ["turn", "totl >= target", "win"], LOSE],
    },
    "lookup": {
        "rules": [HEADINGS, ["turn", None, "total += die.pips[roll(6)-1]"], WIN, LOSE],
        "die": [["name", "pipz"], *([f"f{pips}", pips] for pips in range(1, 7))],
    },
    "dupe": {"Rule": [["old draft"]]},
    "sheetname": {"params": None, "parms": PARAMS},
    "comments": {
        "params": [["Numbers to tune"], [], *PARAMS],
        "rules": [[*HEADINGS, "owner"], ["# rolling"], [*ROLL, "Ann"], [*WIN, "Bob"], LOSE],
        "Readme": [["This is my game"], ["Ask Ann about it"]],
    },
    "unsaved": {"rules": [HEADINGS, ROLL, ["turn", "=Z1", "win"], LOSE]},
}


def dice_workbook(*, pinned=None, **changed):
    """A sheet given as None is left out. `pinned` maps such as "rules!B3" to a comment."""
    content = workbook(**{name: rows for name, rows in (DICE | changed).items() if rows})
    book, file = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    for place, text in (pinned or {}).items():
        title, cell = place.split("!")
        book[title][cell].comment = Comment(text, "")
    book.save(file)
    return file.getvalue()


def dice_sheet(**changed):
    return sheet_from_upload(dice_workbook(**changed), name="dice.xlsx")


def contents(content):
    """Each filled or commented cell, as a library other than ours reads it."""
    return {
        f"{sheet.title}!{cell.coordinate}": (cell.value, cell.comment and cell.comment.text)
        for sheet in openpyxl.load_workbook(io.BytesIO(content))
        for row in sheet.iter_rows()
        for cell in row
        if cell.value is not None or cell.comment
    }
