"""A playtest's arms: their names, their order, and which of them is the control."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import listed
from ashdeck.tables import playtest_names as names
from ashdeck.tables.cell_words import MISSING, OUTCOMES, folded
from ashdeck.tables.cells import Indices, is_filled
from ashdeck.tables.column import Column

MAX_ARMS = 1_000
SINGLE_ARM = "All rows"

# NA may be North America, and None the arm that gets no treatment.
_NO_ARM = MISSING - {"na", "none"} | {"(blank)", "(not set)", "(null)"}
_CONTROLS = (
    "control ctrl ctl baseline holdout original old before current live default base existing "
    "unchanged pre without off none no false 对照 旧 原"
)
_CHANGED = (
    "new test treatment treated experiment experimental after post nerf nerfed "
    "buff buffed changed proposed candidate 实验 测试 新"
)
_FILLER = "group arm version build variant variation cohort the a"
_SERIAL = re.compile(r"\d+|(?<![a-z])[a-z](?![a-z])")


@dataclass(frozen=True, eq=False)
class Arms:
    names: list[str]
    """In natural order: level 2 before level 10."""
    of_rows: Indices
    """Each row's position among them, or -1."""
    warnings: list[str]


def read_arms(column: Column | None, rows: int) -> Arms:
    if column is None:
        return Arms([SINGLE_ARM], np.zeros(rows, dtype=np.int64), [])
    texts, codes = column.distinct
    if len(texts) > MAX_ARMS:
        raise InputError(
            f"Column {shown(column.name)} has {len(texts):,} different values; the limit is "
            f"{MAX_ARMS:,} arms. Choose the column that names each row's group."
        )
    labels = texts.to_pylist()
    if column.kind == "whole":  # level 3 may have been saved as 3.0
        labels = [folded(label) for label in labels]
    usual: dict[str, str] = {}
    for at in np.argsort(-np.bincount(codes), kind="stable"):
        if folded(labels[at]) not in _NO_ARM:
            usual.setdefault(_spelling(labels[at]), labels[at])
    are_versions = names.says(column, names.VERSION) or _are_versions(labels)
    ordered = sorted(usual.values(), key=lambda name: _natural_key(name, are_versions))
    positions = {_spelling(name): at for at, name in enumerate(ordered)}
    of_rows = np.array([positions.get(_spelling(label), -1) for label in labels]).take(codes)
    warnings = []
    merged = {label: usual.get(_spelling(label), label) for label in labels}
    if pairs := [f"{shown(a)} as {shown(b)}" for a, b in merged.items() if a != b]:
        warnings.append(f"Arms that are spelt almost alike count as one: {listed(pairs)}.")
    if _heads_blocks(filled := is_filled(column.cells), len(ordered)):
        of_rows = of_rows[filled][np.cumsum(filled) - 1]
        warnings.append(
            f"Column {shown(column.name)} names each arm once, so its {(~filled).sum():,} blank "
            "cells are read as the arm above them."
        )
    return Arms(ordered, of_rows, warnings)


def find_control(arms: Sequence[str], column: str) -> str | None:
    """The arm that the names point to as today's version, if they do."""
    if len(arms) == 1:
        return arms[0]
    if names.rank(column, "control ctrl holdout") is not None:  # as in `is_control`
        flagged = [arm for arm in arms if OUTCOMES.get(folded(arm))]
        if len(flagged) == 1:
            return flagged[0]
    unchanged = [arm for arm in arms if names.rank(arm, _CHANGED) is None]
    plain = list(filter(_is_plain_control, arms))
    loose = [arm for arm in unchanged if names.rank(arm, _CONTROLS) in range(5)]
    if len(arms) == 2:
        loose = loose or [arm for arm in unchanged if names.rank(arm, "old original") is not None]
    if named := plain or loose:
        return min(named, key=lambda arm: names.rank(arm, _CONTROLS) or 0)
    if len({_SERIAL.sub("#", folded(arm)) for arm in arms}) == 1 or all(map(_is_number, arms)):
        return arms[0]
    unchanged = [arm for arm in unchanged if names.rank(arm, "variant variation") is None]
    return unchanged[0] if len(unchanged) == 1 else None


def looks_like_arms(column: Column) -> bool:
    """Whether the values are A, B and so on, numbered versions, or include a control."""
    labels = [label for label in column.distinct[0].to_pylist() if label]
    bare = {" ".join(names.name_words(label)[-1:]) for label in labels}
    if bare == set("abcd"[: max(2, len(labels))]):
        return True
    if all(re.match(r"(?i)(v|version|build|patch|variant)[ _]?\d", label) for label in labels):
        return bool(labels)
    has_control = any(_is_plain_control(x) and names.rank(x, _CONTROLS) in range(5) for x in labels)
    return has_control or bare in ({"old", "new"}, {"before", "after"})


def _is_plain_control(arm: str) -> bool:
    """As "Control group" is, and "Crowd control" is not."""
    allowed = {*_CONTROLS.split(), *_FILLER.split()}
    return names.rank(arm, _CONTROLS) is not None and set(names.name_words(arm)) <= allowed


def _spelling(label: str) -> str:
    """The same for names that differ only in letter case, or in the gaps after a letter."""
    return re.sub(r"(?<=[^\W\d])[\s_]+|(?<=[^\W\d])-(?=[^\W\d])", "", folded(label))


def _heads_blocks(filled: np.ndarray, arms: int) -> bool:
    """Whether each arm is written once, above blanks, as merged cells and pivot tables export."""
    if arms < 2 or np.count_nonzero(filled) != arms or not filled[0]:
        return False
    return bool((np.diff(np.flatnonzero(filled), append=len(filled)) > 1).all())


def _are_versions(labels: Sequence[str]) -> bool:
    """Nobody writes the amounts 1.9 and 1.10 side by side, and 1.9.2 is no amount."""
    has = [
        any(re.fullmatch(pattern, label) for label in labels)
        for pattern in (r"\d+\.[1-9]0", r"\d+\.\d", r"\d+(\.\d+){2,}")
    ]
    return (has[0] and has[1]) or has[2]


def _is_number(name: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]+([.,][0-9]+)?|v?[0-9]+(\.[0-9]+)*", folded(name)))


def _natural_key(name: str, is_version: bool) -> tuple[float, list[str], str]:
    """Numbers first, by value; then the rest, with the numbers inside them compared by value."""
    text = folded(name)
    is_amount = not is_version and re.fullmatch(r"-?[0-9]+([.,][0-9]+)?", text)
    parts = re.split("([0-9]+)", text)
    parts[1::2] = [digits.zfill(30) for digits in parts[1::2]]
    return float(text.replace(",", ".")) if is_amount else np.inf, parts, name
