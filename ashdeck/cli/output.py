"""Prints results. Users' text is never read as markup."""

import contextlib
import dataclasses
import enum
import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import WRITTEN_OUT, number, significant

if TYPE_CHECKING:
    from ashdeck.core.findings import Findings

_PIPED_WIDTH = 200
_LEAST_IN_FULL = 0.001


def print_json(document: Mapping[str, Any]) -> None:
    print(json.dumps(_plain(document), allow_nan=False))


def print_result(result: Any, layout: Callable[[Any], None], *, as_json: bool) -> None:
    """Its own JSON, or else its `layout`. Exits with 1 if it did not pass."""
    if as_json:
        print_json(result.to_document())
    else:
        layout(result)
    if not getattr(result, "passed", True):
        raise SystemExit(1)


def print_document(text: str) -> None:
    """JSON that is already laid out, to be read or to be redirected into a file."""
    # Windows PowerShell reads a pipe in the console's code page, which only ASCII survives.
    if sys.platform == "win32" and not sys.stdout.isatty():
        text = re.sub("[^\0-\x7f]+", lambda letters: json.dumps(letters[0])[1:-1], text)
    print(text, end="")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[_cell(value) for value in row] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, heading in enumerate(headings):
        is_numeric = all(row[index].lstrip("+-−")[:1] in "0123456789" for row in cells)
        table.add_column(Text(heading), justify="right" if is_numeric else "left", overflow="fold")
    for row in cells:
        table.add_row(*map(Text, row))
    Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH).print(table)


def print_frame(frame: DataFrame) -> None:
    print_table([str(name) for name in frame], frame.astype(object).itertuples(index=False))


def as_in_a_frame(rows: Sequence[Sequence[Any]]) -> Iterable[Sequence[Any]]:
    """With no import of pandas: a column that holds any decimal is written as decimals."""
    columns = [
        [cell and float(cell) for cell in cells] if float in map(type, cells) else cells
        for cells in zip(*rows, strict=True)
    ]
    return zip(*columns, strict=True)


def print_findings(findings: "Findings") -> None:
    print(findings.sentence)
    for figure in findings.figures:
        detail = f" ({figure.detail})" if figure.detail else ""
        print(f"  {figure.label}: {figure.value}{detail}")
    if findings.table is not None:
        print()
        print_frame(findings.table)
    for note in findings.notes:
        print(note)
    warn(findings.warnings)


@contextlib.contextmanager
def waiting(message: str) -> Iterator[None]:
    """A spinner on a terminal, for work that has no count."""
    from rich.console import Console

    with Console(stderr=True).status(message) if sys.stderr.isatty() else contextlib.nullcontext():
        yield


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        print(f"Warning: {message}", file=sys.stderr)


def exit_if_games_failed(result: object) -> None:
    """By its `counts`, if it has any. Call this after printing what the other games gave."""
    counts: Any = getattr(result, "counts", None)
    if errors := getattr(counts, "errors", 0):
        print(f"{errors:,} of the games failed to run, and are left out.", file=sys.stderr)
        for failure in dict.fromkeys(counts.failures):
            print(f"  seed {failure.seed}: {failure.message}", file=sys.stderr)
        raise SystemExit(1)


def printable(text: str) -> str:
    """Text without the control characters that would drive the terminal."""
    return re.sub("[\0-\x1f\x7f-\x9f]", " ", text)


def in_full(value: float) -> str:
    """A parameter's value for a table, whose other numbers are rounded."""
    return number(value) if isinstance(value, float) else str(value)


def _cell(value: object) -> str:
    value = _plain(value)
    if isinstance(value, float) and value and not _LEAST_IN_FULL <= abs(value) < WRITTEN_OUT:
        return significant(value, 6)
    if isinstance(value, float):
        return f"{value if abs(value) < 1e6 else round(value):,.4f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)


def _plain(value: Any) -> Any:
    """JSON values for results: dataclasses, frames and NumPy values included."""
    if isinstance(value, enum.Enum):
        return value.value if isinstance(value.value, str) else value.name.lower()
    if isinstance(value, float | Fraction):
        return float(value) if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if hasattr(value, "to_document"):
        return _plain(value.to_document())
    if dataclasses.is_dataclass(value):
        return {f.name: _plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if hasattr(value, "columns"):
        return _plain(value.to_dict("records"))
    return _plain(value.tolist()) if hasattr(value, "tolist") else str(value)
