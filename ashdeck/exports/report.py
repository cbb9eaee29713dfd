"""Pins as one HTML file that needs no network, runs no script, and prints well."""

import base64
import re
from collections.abc import Callable, Hashable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ashdeck.core.errors import shown
from ashdeck.core.wording import number
from ashdeck.exports.brief_changes import split_changes
from ashdeck.exports.fonts import has_cjk
from ashdeck.exports.images import bare_svg
from ashdeck.exports.pinning import chart_of
from ashdeck.workspace.pins import Pin, titled

_CHART_WIDTH = 760
_NAMESPACE = re.compile(r' xmlns(?::\w+)?="[^"]*"')
_SVG_ID = re.compile(r'( id="|="url\(#)(?=(?:clip|gradient_)\d)')
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def report_html(title: str, pins: Sequence[Pin], *, problems: Sequence[str] = ()) -> str:
    """Findings, charts, changed values, sample sizes, versions, and how to reproduce each.

    Pins that share a sentence and a source, as the charts of one study do, are one finding.
    """
    pins = titled(pins)
    groups = _grouped(pins, lambda pin: (pin.sentence or pin.title, pin.source, pin.commands))
    numbered = [(at, group[0]) for at, group in enumerate(groups, start=1)]
    finding_of = {id(pin): at for at, group in enumerate(groups, start=1) for pin in group}
    subjects = [(at, subject) for at, pin in numbered for subject in pin.subjects]
    versions = [(at, pair) for at, pin in numbered for pair in pin.versions.items()]
    versions += [(at, (f"{s.title}: rules", s.version)) for at, s in subjects]
    return _TEMPLATES.get_template("report.html.jinja").render(
        title=title,
        date=f"{datetime.now():%d %B %Y}".lstrip("0"),
        problems=problems,
        findings=[_merged(group) for group in groups],
        charts=[
            (finding_of[id(pin)], pin, _inline_svg(pin, at))
            for at, pin in enumerate(pins)
            if pin.drawing
        ],
        tunings=_used_by(subjects),
        versions=_used_by(versions),
        needs_cjk=has_cjk(title + "".join(pin.model_dump_json() for pin in pins)),
        data_url=data_url,
        cell=_cell,
        split_changes=split_changes,
    )


def _grouped(items: Sequence[Any], key: Callable[[Any], Hashable]) -> list[list[Any]]:
    groups: dict[Hashable, list[Any]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def _used_by(pairs: Sequence[tuple[int, Hashable]]) -> list[tuple[Any, str]]:
    """Each distinct thing, with the numbers of the findings that use it."""
    return [
        (group[0][1], ", ".join(dict.fromkeys(str(at) for at, _ in group)))
        for group in _grouped(pairs, lambda pair: pair[1])
    ]


def _merged(group: Sequence[Pin]) -> Pin:
    parts = "figures", "notes", "table"
    found = {part: next(filter(None, (getattr(p, part) for p in group)), None) for part in parts}
    found["warnings"] = tuple(dict.fromkeys(text for pin in group for text in pin.warnings))
    return group[0].model_copy(update={part: value for part, value in found.items() if value})


def _inline_svg(pin: Pin, place: int) -> Markup:
    """Vega escapes all text. Each picture's ids are made its own, since they share one page."""
    chart = chart_of(pin)
    assert chart is not None
    try:
        svg = bare_svg(chart, width=_CHART_WIDTH)
    except ValueError:
        problem = f"The chart {shown(pin.title)} is damaged. Pin it again."
        return Markup('<p class="warning">{}</p>').format(problem)
    opening, rest = svg.split(">", 1)
    return Markup(_NAMESPACE.sub("", opening) + ">" + _SVG_ID.sub(rf"\1chart{place}-", rest))


def data_url(text: str) -> str:
    return "data:application/octet-stream;base64," + base64.b64encode(text.encode()).decode()


def _cell(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return number(value)
    return "" if value is None else str(value)
