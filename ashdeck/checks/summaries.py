"""Specs side by side, on the six sections that they share."""

from collections.abc import Sequence
from typing import Any

from ashdeck.checks.gate import Gate
from ashdeck.core.findings import Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import counted

SECTIONS = ("id", "naming", "state", "rules", "params", "invariant")


def summarise(gate: Gate) -> dict[str, Any]:
    """The size of each section, and the digest of the first gate case.

    A size is None where the spec has no such section, as a plug-in's has none for state.
    """
    sizes = {name: _size(name, gate.spec.get(name)) for name in SECTIONS[1:]}
    names = {"title": gate.title, "id": str(gate.spec.get("id"))}
    return names | sizes | {"digest": gate.cases[0].digest}


def summaries_frame(gates: Sequence[Gate]) -> DataFrame:
    """A row a game."""
    frame = DataFrame([summarise(gate) for gate in gates])
    return frame.astype(dict.fromkeys(SECTIONS[1:], "Int64"))


def section_text(gate: Gate, name: str) -> str:
    """What one section holds, in a line."""
    section = gate.spec.get(name) or {}
    if name == "rules" and isinstance(section, list):
        return counted(len(section), "row") + " of a rule sheet"
    if isinstance(section, list):
        entries = [entry["condition"] if isinstance(entry, dict) else entry for entry in section]
    elif name == "rules":
        entries = [f"{table} ({counted(len(rows), 'row')})" for table, rows in section.items()]
    elif name == "state":
        entries = list(section)
    else:
        entries = [f"{key} = {value}" for key, value in section.items()]
    return ", ".join(entries) or "none"


def scan_plot(gate: Gate) -> Plot:
    data = DataFrame([(str(p.size), p.distinct) for p in gate.scan], columns=["x", "y"])
    x, y = Scale("Cases on the axis", "text"), Scale("Different digests")
    return Plot("bar", "Does a longer axis find more outcomes?", data, x=x, y=y)


def _size(name: str, section: Any) -> int | None:
    if name == "rules" and isinstance(section, dict):  # the rows of all its content tables
        return sum(map(len, section.values()))
    return None if section is None else len(section)
