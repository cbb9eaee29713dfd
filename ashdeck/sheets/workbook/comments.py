"""The comments that a spreadsheet pins to cells. They are never read as rules, only carried."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from ashdeck.sheets import limits
from ashdeck.sheets.workbook.layout import Rows, position
from ashdeck.tables.addresses import column_letter

_EXCEL_PREAMBLE = re.compile(r"\A\[Threaded comment\].*?\nComment:", re.DOTALL)


class Comment(NamedTuple):
    sheet: str
    row: int
    """From 0, as is the column."""
    column: int
    text: str

    @property
    def address(self) -> str:
        return f"{column_letter(self.column)}{self.row + 1}"


def read_comments(content: bytes) -> tuple[Comment, ...]:
    """Of a workbook that is known to be within the limits. Damage here does not stop a game."""
    try:
        return tuple(sorted(_comments(zipfile.ZipFile(io.BytesIO(content)))))
    except (LookupError, ValueError, ElementTree.ParseError):
        return ()


def following_rows(comments: Iterable[Comment], old: Rows, new: Rows) -> Iterator[Comment]:
    """After one edit of a worksheet: a comment moves with its row, or is deleted with it."""
    shortest = min(len(old), len(new))
    head = next((n for n in range(shortest) if old[n] != new[n]), shortest)
    tail = next((n for n in range(shortest - head) if old[~n] != new[~n]), shortest - head)
    for comment in comments:
        row = comment.row
        if not head <= row < len(old):
            yield comment
        elif row >= len(old) - tail:
            yield comment._replace(row=row + len(new) - len(old))
        elif same := [n for n in range(head, len(new) - tail) if new[n] == old[row]]:
            yield comment._replace(row=min(same, key=lambda n: abs(n - row)))
        elif len(new) >= len(old) or (row >= len(new) and sum(map(bool, old[row])) <= 1):
            yield comment  # its row was typed in, or its last cell was cleared


def _comments(archive: zipfile.ZipFile) -> Iterator[Comment]:
    def elements(path: str, tag: str) -> list[ElementTree.Element]:
        if path not in archive.NameToInfo:
            return []
        if archive.getinfo(path).file_size > limits.MAX_WORKBOOK_BYTES:
            raise ValueError(path)
        return ElementTree.fromstring(archive.read(path)).findall(f".//{{*}}{tag}")

    def links(path: str, kind: str) -> dict[str, str]:
        folder, name = posixpath.split(path)
        return {
            link.attrib["Id"]: posixpath.normpath(posixpath.join("/", folder, target))[1:]
            for link in elements(f"{folder}/_rels/{name}.rels", "Relationship")
            if link.attrib["Type"].endswith(f"/{kind}") and (target := link.get("Target"))
        }

    parts, seen = links("xl/workbook.xml", "worksheet"), set[str]()
    for sheet in elements("xl/workbook.xml", "sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        for path in sorted({*links(parts.get(link, ""), "comments").values()} - seen):
            seen.add(path)
            for comment in elements(path, "comment"):
                runs = comment.findall("{*}text/{*}t") + comment.findall("{*}text/{*}r/{*}t")
                text = _EXCEL_PREAMBLE.sub("", "".join(run.text or "" for run in runs)).strip()
                if text:
                    yield Comment(sheet.attrib["name"], *position(comment.attrib["ref"]), text)
