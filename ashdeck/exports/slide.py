"""One 16:9 picture for a slide or a chat: the sentence, the large numbers, the chart, a footer."""

import re
from collections.abc import Sequence
from html import escape

from ashdeck.charts.chart import Chart
from ashdeck.charts.theme import BLUE, DARK_INK, RED
from ashdeck.core.findings import Figure, Findings
from ashdeck.exports.fonts import CJK_FAMILIES, font_notice, has_cjk
from ashdeck.exports.images import bare_svg, words_of, wrapped

_WIDTH, _HEIGHT, _MARGIN = 1280, 720, 56
_INNER = _WIDTH - 2 * _MARGIN
_GREY = "#5b626e"
_LETTER_WIDTH = 0.53
"""Of an average Latin letter, as a share of the font's size."""
_TILE_HEIGHT, _GAP = 108, 16
_SHORT, _TALL = 200, 420


def slide_png(findings: Findings, chart: Chart, *, footer: str = "") -> bytes:
    """1920 by 1080 pixels."""
    import vl_convert

    return vl_convert.svg_to_png(slide_svg(findings, chart, footer=footer), scale=1.5)


def slide_svg(findings: Findings, chart: Chart, *, footer: str = "") -> str:
    words = f"{findings.sentence}{findings.figures}{findings.warnings}{footer}{words_of(chart)}"
    size = next((n for n in (32, 27) if len(_lines(findings.sentence, n * 1.05)) <= 2), 22)
    headline = _lines(findings.sentence, size * 1.05, most=3)
    parts = [_text(headline, _MARGIN, 40, size, DARK_INK, bold=True)]
    top = 40 + len(headline) * size * 1.3 + _GAP
    if findings.figures:
        parts += _tiles(findings.figures, top)
        top += _TILE_HEIGHT + _GAP
    parts.append(_text(_lines(chart.title, 18, most=1), _MARGIN, top, 17, DARK_INK, bold=True))
    top += 28

    bottom = _HEIGHT - 24.0
    small_print = [(" · ".join(filter(None, [footer, "ashdeck"])), _GREY)]
    warnings = " ".join(filter(None, [font_notice(words), *findings.warnings]))
    small_print += [(f"Warning: {warnings}", RED)] if warnings else []
    for text, colour in small_print:
        size = 14 if len(_lines(text, 14)) <= 4 else 11
        lines = _lines(text, size, most=10 if colour == RED else 4)
        bottom -= len(lines) * size * 1.3
        parts.append(_text(lines, _MARGIN, bottom, size, colour))
    parts.append(_fitted(chart, top, bottom - top - 10))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'font-family="{CJK_FAMILIES if has_cjk(words) else "sans-serif"}">'
        f'<rect width="100%" height="100%" fill="white"/>'
        f'<rect width="100%" height="8" fill="{BLUE}"/>{"".join(parts)}</svg>'
    )


def _tiles(figures: Sequence[Figure], top: float) -> list[str]:
    width = (_INNER - _GAP * (len(figures) - 1)) / len(figures)
    parts = []
    for index, figure in enumerate(figures):
        left = _MARGIN + index * (width + _GAP)
        parts.append(
            f'<rect x="{left}" y="{top}" width="{width}" height="{_TILE_HEIGHT}" rx="10" '
            'fill="#f3f6fa"/>'
        )
        rows = (figure.label, 10, 16), (figure.value, 30, 36), (figure.detail, 78, 15)
        for text, down, largest in rows:
            fitting = (n for n in range(largest, 11, -1) if len(_lines(text, n, width - 32)) < 2)
            size, is_value = next(fitting, 11), largest > 30
            line = _lines(text, size, width - 32, most=1)
            colour, y = DARK_INK if is_value else _GREY, top + down + (largest - size) / 2
            parts.append(_text(line, left + 16, y, size, colour, bold=is_value))
    return parts


def _fitted(chart: Chart, top: float, height: float) -> str:
    """A chart of few rows is magnified; one of many keeps its own height, and is shrunk whole."""
    natural = chart.spec.get("height", 0)
    zoom = 1.8 if natural < _SHORT else 1.25
    wanted = None if natural > _TALL else round(height / zoom)
    svg = bare_svg(chart, width=round(_INNER / zoom), height=wanted)
    box = f'x="{_MARGIN}" y="{top}" width="{_INNER}" height="{height}"'
    return re.sub(r'width="[\d.]+" height="[\d.]+"', box, svg, count=1)


def _lines(text: str, size: float, width: float = _INNER, *, most: int = 99) -> list[str]:
    lines = wrapped(text, int(width / (size * _LETTER_WIDTH)))
    return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1] + " …"]


def _text(
    lines: Sequence[str], x: float, top: float, size: int, colour: str, *, bold: bool = False
) -> str:
    return "".join(
        f'<text x="{x}" y="{top + size * (1 + 1.3 * index):.1f}" font-size="{size}" '
        f'fill="{colour}" font-weight="{"bold" if bold else "normal"}">{escape(line)}</text>'
        for index, line in enumerate(lines)
    )
