"""Pinned charts and verdicts, kept as they were when pinned.

A report is a folder. Each pin is a file of its own, so two viewers who pin at once lose nothing;
`report.json` holds only the title and the order.
"""

import contextlib
import functools
import hashlib
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pydantic import AwareDatetime

from ashdeck.core.captions import clipped
from ashdeck.core.changes import Change
from ashdeck.core.documents import MAX_BYTES, Document, parse_versioned, read_json
from ashdeck.core.documents import to_json as laid_out
from ashdeck.core.errors import InputError, shown
from ashdeck.core.findings import Figure
from ashdeck.core.locations import workspace_folder
from ashdeck.workspace.store import listed, newest, write_atomically

PIN_VERSION = REPORT_VERSION = 1
MAX_PINS, MAX_TITLE = 60, 120
_LISTED_REPORTS, _LONGEST_ABOUT = 8, 80
DEFAULT_TITLE = "Balance report"
_ID = re.compile("[0-9a-f]{12}")
_INDEX = "report.json"


class Grid(Document):
    columns: list[str]
    data: list[list[Any]]


class Drawing(Document):
    spec: dict[str, Any]
    """Vega-Lite, without data."""
    data: Grid


class Subject(Document):
    """A tuning that a pin is about."""

    label: str
    title: str
    version: str
    preset: str
    bot: str
    """Who played and how, in words."""
    changes: tuple[Change, ...]
    plugin: str | None = None
    """The file of code that the commands need, which a report does not hold."""


class Pin(Document):
    pin_version: int = PIN_VERSION
    pinned: AwareDatetime
    title: str
    sentence: str = ""
    figures: tuple[Figure, ...] = ()
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    source: str = ""
    """The footer of its picture: what was played, and how many games."""
    subjects: tuple[Subject, ...] = ()
    versions: dict[str, str] = {}
    commands: tuple[str, ...] = ()
    files: dict[str, str] = {}
    link: str | None = None
    table: Grid | None = None
    drawing: Drawing | None = None

    @property
    def id(self) -> str:
        """The same for the same result, whenever it was pinned."""
        content = self.model_dump_json(exclude={"pinned", "link"})
        return hashlib.sha256(content.encode()).hexdigest()[:12]


def titled(pins: Sequence[Pin]) -> list[Pin]:
    """The pins, with titles that tell them apart: by what was played, or else by a number."""
    titles = [_title_among(pin, [one for one in pins if one.title == pin.title]) for pin in pins]
    numbered = (
        f"{title} ({titles[: at + 1].count(title)})" if titles.count(title) > 1 else title
        for at, title in enumerate(titles)
    )
    return [pin.model_copy(update={"title": new}) for pin, new in zip(pins, numbered, strict=True)]


def _title_among(pin: Pin, alike: Sequence[Pin]) -> str:
    """A chart's title says what it shows. A verdict's is a mere kind, so it gains its subject."""
    parts = pin.source.split(" · ")
    own = [part for part in parts if any(part not in one.source.split(" · ") for one in alike)]
    about = "; ".join(own or ([] if pin.drawing else parts[:1])).replace("changed: ", "")
    return f"{pin.title} · {clipped(about, _LONGEST_ABOUT)}" if about else pin.title


class _Index(Document):
    report_version: int = REPORT_VERSION
    title: str = DEFAULT_TITLE
    order: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contents:
    title: str
    pins: dict[str, Pin]
    """By id, in the report's order."""
    problems: tuple[str, ...]
    """Names each file that could not be read."""


@dataclass(frozen=True)
class Pinboard:
    """One report's pins. Its folder is made by the first change."""

    id: str

    def __post_init__(self) -> None:
        if not _ID.fullmatch(self.id):
            raise InputError(
                f"pins is {shown(self.id)}, which names no report. Copy the whole link."
            )

    @classmethod
    def new(cls) -> Self:
        return cls(secrets.token_hex(6))

    @classmethod
    def latest(cls) -> list[Self]:
        """The reports that have pins, the last changed first."""
        boards = []
        for _, folder in newest(workspace_folder() / "reports", "*"):
            with contextlib.suppress(InputError):
                if (board := cls(folder.name)).size:
                    boards.append(board)
        return boards[:_LISTED_REPORTS]

    @property
    def folder(self) -> Path:
        return workspace_folder() / "reports" / self.id

    @property
    def size(self) -> int:
        return len(self._files())

    @property
    def title(self) -> str:
        return self._index([]).title

    def read(self) -> Contents:
        problems: list[str] = []
        index, pins = self._index(problems), {}
        for path in self._files():
            try:
                stat = path.stat()
                pins[path.stem] = _read_pin(path, stat.st_mtime_ns, stat.st_size)
            except FileNotFoundError:  # another viewer has just removed it
                continue
            except (InputError, OSError) as error:
                problems.append(self._damaged(path.name, error))
        place = {name: at for at, name in enumerate(index.order)}
        order = sorted(pins, key=lambda name: (place.get(name, len(place)), pins[name].pinned))
        return Contents(index.title, {name: pins[name] for name in order}, tuple(problems))

    def add(self, pin: Pin) -> bool:
        """False if the report holds this result already."""
        path = self.folder / f"{pin.id}.json"
        if path.stem in self.read().pins:
            return False
        if self.size >= MAX_PINS:
            raise InputError(
                f"This report has {MAX_PINS} pins, which is the limit. Remove some on the Report "
                "page, or start another report there."
            )
        content = pin.model_dump_json().encode()
        if len(content) > MAX_BYTES:
            raise InputError(
                f"{shown(pin.title)} takes {len(content) / 1e6:.1f} MB, and the limit of a pin is "
                f"{MAX_BYTES / 1e6:g} MB. Save it as a picture instead."
            )
        write_atomically(path, content)
        return True

    def remove(self, pin_id: str) -> None:
        for path in self._files():
            if path.stem == pin_id:
                try:
                    path.unlink(missing_ok=True)
                except OSError as error:
                    raise InputError(
                        f"Cannot remove {shown(str(path), 200)}: {error.strerror}. "
                        "Make the workspace writable."
                    ) from None

    def move(self, pin_id: str, by: int) -> None:
        contents = self.read()
        if pin_id in (order := list(contents.pins)):
            at = order.index(pin_id)
            order.insert(max(0, at + by), order.pop(at))
            self._write_index(contents.title, order)

    def rename(self, title: str) -> None:
        if len(title) > MAX_TITLE:
            raise InputError(f"The title has {len(title):,} characters. Use {MAX_TITLE} or fewer.")
        self._write_index(title.strip() or DEFAULT_TITLE, list(self.read().pins))

    def _files(self) -> list[Path]:
        return [path for path in listed(self.folder, "*.json") if _ID.fullmatch(path.stem)]

    def _index(self, problems: list[str]) -> _Index:
        if not listed(self.folder, _INDEX):
            return _Index()
        try:
            document = read_json(self.folder / _INDEX)
            return parse_versioned(_Index, document, "report_version", REPORT_VERSION)
        except InputError as error:
            problems.append(self._damaged(_INDEX, error))
            return _Index()

    def _write_index(self, title: str, order: Sequence[str]) -> None:
        document = _Index(title=title, order=tuple(order)).model_dump()
        write_atomically(self.folder / _INDEX, laid_out(document).encode(errors="replace"))

    def _damaged(self, name: str, error: Exception) -> str:
        return f"The workspace file reports/{self.id}/{name} is left out. {error}"


@functools.lru_cache(maxsize=2 * MAX_PINS)
def _read_pin(path: Path, *stamp: int) -> Pin:
    pin = parse_versioned(Pin, read_json(path), "pin_version", PIN_VERSION)
    for grid in filter(None, (pin.table, pin.drawing.data if pin.drawing else None)):
        if any(len(row) != len(grid.columns) for row in grid.data):
            raise InputError("A row of its data has the wrong length. Pin the chart again.")
    return pin
