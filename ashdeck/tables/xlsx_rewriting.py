"""Sets cells in a workbook's own XML, so that styles, charts, macros and other sheets stay."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from html import escape, unescape

from ashdeck.core.errors import InputError, shown
from ashdeck.tables.addresses import column_letter, column_number
from ashdeck.tables.xlsx import Workbook
from ashdeck.tables.xlsx_cells import Place, percent_styles

Value = str | int | float

_PREFIX = r"(?:[\w.-]+:)?"
_ROW, _CELL, _FORMULA = (
    re.compile(rf"<{_PREFIX}{tag}(?=[\s>/])([^<>]*?)(?:/>|>(.*?)</{_PREFIX}{tag}>)", re.DOTALL)
    for tag in ("row", "c", "f")
)
_SHEET_DATA = re.compile(rf"<({_PREFIX})sheetData\s*>(.*)</{_PREFIX}sheetData>", re.DOTALL)
_REFERENCE = re.compile(
    r"""("[^"]*"|'[^']*'|\[[^\]]*\])|(?<![\w.])(\$?)([A-Z]{1,3})(\$?)([0-9]+)(?![\w(!])"""
)
_NAMING_CELLS = re.compile(rf"<{_PREFIX}(f|mergeCell|tablePart|hyperlink|legacyDrawing)[\s>/]")
_AFTER_CALCULATION = re.compile(
    rf"<{_PREFIX}(oleSize|customWorkbookViews|pivotCaches|smartTag|webPublish|fileRecoveryPr|extLst)"
    rf"|</{_PREFIX}workbook>"
)


def _attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*["']([^"']*)""", attributes)
    return found[1] if found else ""


def _without(attributes: str, *names: str) -> str:
    return re.sub(rf"""\s(?:{"|".join(names)})\s*=\s*["'][^"']*["']""", "", attributes)


class SheetXml:
    """One sheet, as the text of each cell by its place."""

    def __init__(self, data: bytes, name: str) -> None:
        self._name, self._part = name, Workbook(data).part_of(name)
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._paths = {path.lower(): path for path in self._archive.namelist()}
        self._xml = self._archive.read(self._part).decode(errors="surrogateescape")
        if not (body := _SHEET_DATA.search(self._xml)):
            raise InputError(f"Sheet {shown(name)} cannot be changed. Save it again in Excel.")
        self._prefix, self._span = body[1], body.span(2)
        self._rows: dict[int, str] = {}
        self._cells: dict[int, dict[int, str]] = defaultdict(dict)
        self._heading: Place | None = None
        down = -1
        for row in _ROW.finditer(body[2]):
            down, across = int(_attribute(row[1], "r") or down + 2) - 1, -1
            self._rows[down] = row[1] if _attribute(row[1], "r") else f' r="{down + 1}"{row[1]}'
            for cell in _CELL.finditer(row[2] or ""):
                letters = _attribute(cell[1], "r").rstrip("0123456789")
                across = column_number(letters.encode()) - 1 if letters else across + 1
                self._cells[down][across] = cell[0]

    @property
    def width(self) -> int:
        rows = self._cells.values()
        return 1 + max(at for row in rows for at, cell in row.items() if _is_filled(cell))

    @property
    def height(self) -> int:
        filled = (at for at, row in self._cells.items() if any(map(_is_filled, row.values())))
        return 1 + max(filled, default=-1)

    @property
    def places(self) -> set[Place]:
        """Every cell that has a value or a style."""
        return {(down, across) for down, row in self._cells.items() for across in row}

    def insert_rows(self, before: int, count: int) -> bool:
        """Move the rows from `before` down, unless something in the sheet names its cells."""
        if _NAMING_CELLS.search(self._xml) and any(down >= before for down in self._rows):
            return False

        def renumbered(xml: str, down: int) -> str:
            return re.sub(r"""(\sr\s*=\s*["'][A-Z]*)[0-9]+""", rf"\g<1>{down + 1}", xml, count=1)

        for down in sorted((at for at in self._rows if at >= before), reverse=True):
            to, cells = down + count, self._cells.pop(down, {})
            self._rows[to] = renumbered(self._rows.pop(down), to)
            self._cells[to] = {across: renumbered(cell, to) for across, cell in cells.items()}
        return True

    def require_empty_rows(self, rows: range) -> None:
        for down in rows:
            if any(map(_is_filled, self._cells.get(down, {}).values())):
                raise InputError(
                    f"Row {down + 1} of sheet {shown(self._name)} is in use, so no row can be "
                    "added there. Add it in the workbook, and upload that again."
                )

    def with_cells(self, values: Mapping[Place, Value]) -> bytes:
        """The whole workbook. A cell that is set loses its formula, and keeps its style."""
        styles = self._paths.get("xl/styles.xml")
        percents = {*map(str, percent_styles(self._archive.read(styles)))} if styles else set()
        had_formulas = any([self._drop_formula(at) for at in values])  # noqa: C419
        for (down, across), value in sorted(values.items()):
            row = self._cells[down]
            model = row.get(across) or self._model(down, across)
            style = _attribute(model.partition(">")[0], "s")
            if across not in row:
                self._rows[down] = _without(self._rows.get(down, f' r="{down + 1}"'), "spans")
            row[across] = self._cell((down, across), value, style, is_percent=style in percents)
        return self._zipped(self._written(), drops_chain=had_formulas)

    def _model(self, down: int, across: int) -> str:
        """A new cell looks like the one above it, and a new heading like its neighbour."""
        above = self._cells.get(down - 1, {}).get(across, "")
        is_heading = not any(across in row for at, row in self._cells.items() if at < down)
        if is_heading:
            self._heading = down, across
            return self._cells[down].get(across - 1, "")
        return "" if self._heading == (down - 1, across) else above

    def _cell(self, at: Place, value: Value, style: str, *, is_percent: bool) -> str:
        x = self._prefix
        start = f'<{x}c r="{column_letter(at[1])}{at[0] + 1}"' + (f' s="{style}"' if style else "")
        if is_percent and isinstance(value, str) and re.fullmatch(r"-?\d+(\.\d+)?%", value):
            value = float(f"{value[:-1]}e-2")
        if value == "":
            return f"{start}/>"
        if not isinstance(value, str):
            return f"{start}><{x}v>{value!r}</{x}v></{x}c>"
        words = escape(re.sub("[\0-\x08\x0b-\x1f]", " ", value), quote=False)
        return f'{start} t="inlineStr"><{x}is><{x}t>{words}</{x}t></{x}is></{x}c>'

    def _drop_formula(self, at: Place) -> bool:
        """Whether the cell has one. Cells that share it are given their own copy."""
        if not (formula := _FORMULA.search(self._cells.get(at[0], {}).get(at[1], ""))):
            return False
        kind, area = _attribute(formula[1], "t"), _attribute(formula[1], "ref")
        if kind == "array" and ":" in area:
            raise InputError(
                f"{self._name}!{area} is one array formula, whose cells cannot be set singly. "
                "Paste them as values."
            )
        if kind == "shared" and formula[2]:
            for down, row in self._cells.items():
                for across, cell in row.items():
                    other = _FORMULA.search(cell)
                    if other and _attribute(other[1], "si") == _attribute(formula[1], "si"):
                        moved = _moved(unescape(formula[2]), down - at[0], across - at[1])
                        own = f"<{self._prefix}f>{escape(moved, quote=False)}</{self._prefix}f>"
                        row[across] = cell.replace(other[0], own)
        return True

    def _written(self) -> str:
        x, (start, end) = self._prefix, self._span
        rows = (
            f"<{x}row{self._rows[down]}>"
            + "".join(cell for _, cell in sorted(self._cells[down].items()))
            + f"</{x}row>"
            for down in sorted(self._rows)
        )
        body = "".join(rows)
        filled = {down: max(row) for down, row in self._cells.items() if row}
        corner = f"{column_letter(max(filled.values()))}{max(filled) + 1}"
        head = re.sub(
            r"""(dimension\s+ref=["'][A-Z]+\d+)[^"']*""",
            rf"\1:{corner}",
            self._xml[:start],
            count=1,
        )
        return head + body + self._xml[end:]

    def _zipped(self, sheet: str, *, drops_chain: bool) -> bytes:
        """Excel calls a file damaged if its chain of formulas names a cell that has none."""
        parts = {part.filename: self._archive.read(part) for part in self._archive.filelist}
        parts[self._part] = sheet.encode(errors="surrogateescape")
        if drops_chain and (chain := self._paths.get("xl/calcchain.xml")):
            del parts[chain]
            for index in "[content_types].xml", "xl/_rels/workbook.xml.rels":
                path = self._paths[index]
                parts[path] = re.sub(rb"<[^<>]*calcChain\.xml[^<>]*/>", b"", parts[path])
        if any(re.search(rb"[<:]f[\s>]", xml) for at, xml in parts.items() if "sheets/" in at):
            path = self._paths["xl/workbook.xml"]
            parts[path] = _calculated_on_opening(parts[path].decode()).encode()
        return zipped(self._archive, parts)


def zipped(original: zipfile.ZipFile, parts: Mapping[str, bytes]) -> bytes:
    """An archive of these parts, with the dates that they had in `original`."""
    dates, file = {part.filename: part.date_time for part in original.filelist}, io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, content in parts.items():
            entry = zipfile.ZipInfo(path, dates.get(path, (1980, 1, 1, 0, 0, 0)))
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _is_filled(cell: str) -> bool:
    return bool((found := _CELL.match(cell)) and found[2])


def _moved(formula: str, down: int, across: int) -> str:
    """As a spreadsheet copies it to another cell."""

    def moved(found: re.Match[str]) -> str:
        if found[1]:
            return found[1]
        column = column_number(found[3].encode()) - 1 + (0 if found[2] else across)
        row = int(found[5]) + (0 if found[4] else down)
        return f"{found[2]}{column_letter(column)}{found[4]}{row}"

    return _REFERENCE.sub(moved, formula)


def _calculated_on_opening(xml: str) -> str:
    """The saved values of formulas that read a changed cell are out of date."""
    if found := re.search(rf"(<{_PREFIX}calcPr)([^<>]*)", xml):
        tag = f'{found[1]} fullCalcOnLoad="1"{_without(found[2], "fullCalcOnLoad")}'
        return xml.replace(found[0], tag, 1)
    sheets = re.search(rf"</({_PREFIX})sheets>", xml)
    if not sheets or not (after := _AFTER_CALCULATION.search(xml, sheets.end())):
        return xml
    return f'{xml[: after.start()]}<{sheets[1]}calcPr fullCalcOnLoad="1"/>{xml[after.start() :]}'
