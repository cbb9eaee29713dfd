"""A rule sheet while it is being written, saved cell for cell whether or not it runs."""

from ashdeck.core.documents import Document, check_version, parse_model
from ashdeck.core.errors import InputError
from ashdeck.sheets.workbook.comments import Comment
from ashdeck.sheets.workbook.headings import COLUMNS
from ashdeck.sheets.workbook.sheet import RuleSheet, worksheet
from ashdeck.workspace.rule_drafts_v1 import worksheets_of_version_1
from ashdeck.workspace.store import open_in_group, save_in_group

_VERSION = 2
_KIND = "rule-sheets"


class _SheetDraft(Document):
    sheet_version: int
    name: str
    worksheets: dict[str, list[list[str]]]
    comments: tuple[Comment, ...] = ()


def empty_sheet() -> RuleSheet:
    """Every standard tab with its headings. The version makes 2.0 a decimal from the start."""
    about = COLUMNS["about"], ("id", "my-game"), ("title", "My game"), ("spec_version", "2")
    headed = {tab: (columns,) for tab, columns in COLUMNS.items()}
    return RuleSheet("my-game", headed | {"about": about})


def save_sheet(sheet: RuleSheet) -> str:
    """Keep a sheet in the workspace, errors and all. Returns the file's name."""
    document = {"sheet_version": _VERSION, "name": sheet.name, "worksheets": dict(sheet.worksheets)}
    if sheet.comments:
        document["comments"] = sheet.comments
    return save_in_group(_KIND, sheet.title, document)


def open_sheet(name: str) -> RuleSheet:
    document = open_in_group(_KIND, name)
    version = check_version(document, "sheet_version", _VERSION)
    try:
        if version == 1:
            cells = worksheets_of_version_1(document)
            document = {"sheet_version": 1, "name": document.get("name"), "worksheets": cells}
        draft = parse_model(_SheetDraft, document)
    except InputError:
        raise InputError(
            "This file is not a saved rule sheet. Upload the workbook again."
        ) from None
    worksheets = {title: worksheet(title, rows) for title, rows in draft.worksheets.items()}
    return RuleSheet(draft.name, worksheets, draft.comments)
