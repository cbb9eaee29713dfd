"""Types the manual's tables into a sheet, as its reader would on the Rules page.

Such a table has the worksheet's name, in backticks, over its row numbers.
"""

import re

from ashdeck.sheets.workbook import editing
from ashdeck.tables.addresses import column_letter

_TABLE = re.compile(r"^\| `(\w+)` \|(.*)\|\n\|[-|]+\n((?:\| \d+ \|.*\n)+)", re.MULTILINE)


def cells_to_type(text):
    """Each as its worksheet, the table's headings, its row's number, its heading and its text."""
    for title, first_line, lines in _TABLE.findall(text):
        headings = _cells(first_line)
        for line in lines.splitlines():
            number, *cells = _cells(line[1:-1])
            for heading, cell in zip(headings, cells, strict=True):
                if cell:
                    yield title, headings, int(number), heading, cell


def typed_into(sheet, text):
    for title, headings, number, heading, cell in cells_to_type(text):
        if title not in sheet.worksheets:
            sheet = editing.added(sheet, title, headings)
        known = sheet.worksheets[title][0]
        letter = column_letter(known.index(heading) if heading in known else len(known))
        sheet = editing.with_cell(sheet, title, f"{letter}1", heading)
        sheet = editing.with_cell(sheet, title, f"{letter}{number}", cell)
    return sheet


def _cells(line):
    return [cell.strip().strip("`") for cell in line.split("|")]
