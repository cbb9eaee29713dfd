"""Adds a sheet to a workbook, or renames one, and leaves all else as it is."""

import io
import re
import zipfile
from collections.abc import Callable
from html import escape, unescape
from itertools import count

from ashdeck.core.errors import InputError, shown
from ashdeck.tables.xlsx_rewriting import zipped

_FORMATS = "http://schemas.openxmlformats.org"
_LINKS = f"{_FORMATS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
_EMPTY = (
    f'<worksheet xmlns="{_FORMATS}/spreadsheetml/2006/main"><sheetData></sheetData></worksheet>'
)
_BOOK = "xl/workbook.xml"
_NAME = re.compile(r"""(<(?:[\w.-]+:)?sheet\s[^<>]*?\bname\s*=\s*)(["'])(.*?)\2""")
_LONGEST_NAME = 31


class _Parts:
    def __init__(self, data: bytes) -> None:
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        self.contents = {part.filename: self.archive.read(part) for part in self.archive.filelist}
        self.paths = {path.lower(): path for path in self.contents}
        self.book = self.contents[self.paths[_BOOK]].decode()
        self.names = {
            unescape(found[3]).lower(): unescape(found[3]) for found in _NAME.finditer(self.book)
        }

    def edit(
        self, path: str, pattern: str | re.Pattern[str], new: Callable[[re.Match[str]], str]
    ) -> None:
        xml = self.contents[self.paths[path]].decode()
        self.contents[self.paths[path]] = re.sub(pattern, new, xml).encode()

    def append(self, path: str, parent: str, child: str) -> None:
        self.edit(path, rf"</([\w.-]+:)?{parent}>", lambda end: f"<{end[1] or ''}{child}/>{end[0]}")


def with_sheet(data: bytes, name: str) -> tuple[bytes, str]:
    """The workbook with one more sheet, which is empty, and the name that was free for it."""
    parts = _Parts(data)
    names = (name if n == 1 else f"{name} {n}" for n in count(1))
    name = next(each for each in names if each.lower() not in parts.names)
    first = 1 + max(map(int, re.findall(r"""sheetId\s*=\s*["']([0-9]{1,9})""", parts.book)))
    number = next(n for n in count(first) if f"xl/worksheets/sheet{n}.xml" not in parts.paths)
    path, link = f"worksheets/sheet{number}.xml", f"added{number}"
    parts.contents[f"xl/{path}"] = _EMPTY.encode()
    entry = f'sheet xmlns:r="{_LINKS}" name="{escape(name)}" sheetId="{number}" r:id="{link}"'
    parts.append(_BOOK, "sheets", entry)
    target = f'Relationship Id="{link}" Type="{_LINKS}/worksheet" Target="{path}"'
    parts.append("xl/_rels/workbook.xml.rels", "Relationships", target)
    parts.append(
        "[content_types].xml", "Types", f'Override PartName="/xl/{path}" ContentType="{_TYPE}"'
    )
    return zipped(parts.archive, parts.contents), name


def with_sheet_renamed(data: bytes, old: str, new: str) -> bytes:
    parts = _Parts(data)
    is_taken = parts.names.get(new.lower(), old) != old
    if is_taken or len(new) > _LONGEST_NAME or re.search(r"[\[\]:*?/\\]|^'|'$", new):
        raise InputError(
            f"The sheet {shown(old)} cannot be called {shown(new)}. Use a name that no sheet has, "
            f"of at most {_LONGEST_NAME} characters, and without any of [ ] : * ? / \\."
        )
    parts.edit(
        _BOOK, _NAME, lambda at: f'{at[1]}"{escape(new)}"' if unescape(at[3]) == old else at[0]
    )
    return zipped(parts.archive, parts.contents)
