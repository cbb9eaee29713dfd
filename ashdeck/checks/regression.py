"""Regression against a baseline, in three layers: the spec, the digests and the criteria."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ashdeck.checks.baseline import FrozenGate
from ashdeck.checks.gate import Gate
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import counted

LAYERS = ("spec", "digests", "criteria")
_ABSENT = "absent"
_LEADING_SECTIONS = ("params", "rules", "tables", "bot.")


@dataclass(frozen=True)
class MovedField:
    """One field that differs from the baseline. Values are JSON text, or "absent"."""

    layer: str
    field: str
    before: str
    after: str
    where: str = ""
    """For a key of the digest: the first case in which it moved, and how many it moved in."""

    def __str__(self) -> str:
        where = f" ({self.where})" if self.where else ""
        return f"{self.field} {_brief(self.before)} → {_brief(self.after)}{where}"


@dataclass(frozen=True)
class Regression:
    game: str
    title: str
    moves: tuple[MovedField, ...]

    @property
    def passed(self) -> bool:
        return not self.moves

    def layer(self, name: str) -> tuple[MovedField, ...]:
        return tuple(move for move in self.moves if move.layer == name)

    @property
    def remedy(self) -> str:
        """What to do about a move, on the command line."""
        cause = "" if self.layer("spec") else "The spec is the same, so the code has changed. "
        return (
            f"{cause}If you meant the change, write a new baseline with ashdeck freeze, and "
            "verify against that; if not, undo it."
        )

    def to_frame(self) -> DataFrame:
        columns = ["layer", "field", "before", "after", "where"]
        return DataFrame([asdict(move) for move in self.moves], columns=columns)

    def to_document(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "passed": self.passed,
            "layers": {name: not self.layer(name) for name in LAYERS},
            "moved": [asdict(move) for move in self.moves],
        }

    def __str__(self) -> str:
        if self.passed:
            return f"{self.title} matches its baseline."
        more = f", and {len(self.moves) - 1:,} more" if len(self.moves) > 1 else ""
        return f"{self.title} has moved from its baseline: {self.moves[0]}{more}. {self.remedy}"


def regress(gate: Gate, frozen: FrozenGate | None) -> Regression:
    """A game that the baseline lacks has moved: nothing vouches for it."""
    if frozen is None:
        return Regression(gate.name, gate.title, (MovedField("spec", "game", _ABSENT, gate.name),))
    now = FrozenGate.of(gate)
    spec = _moves("spec", dict(_flattened(frozen.spec)), dict(_flattened(now.spec)))
    # What the designer set comes before what follows from it, such as the ranges of the state.
    spec.sort(key=lambda move: not move.field.startswith(_LEADING_SECTIONS))
    verdicts: list[Any] = [
        {(name,): word for name, word in g.criteria.items()} for g in (frozen, now)
    ]
    moves = *spec, *_digest_moves(frozen.digests, now.digests), *_moves("criteria", *verdicts)
    return Regression(gate.name, gate.title, moves)


def _moves(
    layer: str, before: Mapping[tuple[str, ...], str], after: Mapping[tuple[str, ...], str]
) -> list[MovedField]:
    return [
        MovedField(layer, ".".join(path), before.get(path, _ABSENT), after.get(path, _ABSENT))
        for path in {**before, **after}
        if before.get(path) != after.get(path)
    ]


def _flattened(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Rows go by their names where they have them, so that an inserted row moves only itself."""
    if isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
        names = [row.get("name") for row in value]
        if all(isinstance(name, str) for name in names) and len(set(names)) == len(names):
            yield path, _text(names)
            value = {row["name"]: {k: v for k, v in row.items() if k != "name"} for row in value}
        else:
            value = {f"row {number}": row for number, row in enumerate(value, 1)}
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _flattened(item, (*path, key))
    else:
        yield path, _text(value)


def _digest_moves(
    before: Mapping[str, str | None], after: Mapping[str, str | None]
) -> list[MovedField]:
    """One move for each key of the digest, however many cases it moved in."""
    by_key: dict[str, list[tuple[str, MovedField]]] = {}
    for label in {**before, **after}:
        if label in before and label in after:
            moves = _moves("digests", _fields(before[label]), _fields(after[label]))
        else:
            ends = ("played", _ABSENT) if label in before else (_ABSENT, "played")
            moves = [MovedField("digests", "case", *ends)]
        for move in moves:
            by_key.setdefault(move.field, []).append((label, move))
    found = []
    for key, ((label, move), *others) in by_key.items():
        where = f"{label} and {counted(len(others), 'other case')}" if others else label
        found.append(MovedField("digests", key, move.before, move.after, where))
    return found


def _fields(digest: str | None) -> dict[tuple[str, ...], str]:
    try:
        return {(key,): _text(value) for key, value in json.loads(digest or "{}").items()}
    except (ValueError, AttributeError, RecursionError):  # a baseline that was edited by hand
        return {("digest",): str(digest)}


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return json.dumps(value, ensure_ascii=False)


def _brief(text: str) -> str:
    return text if len(text) <= 80 else f"{text[:79]}…"
