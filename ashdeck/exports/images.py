"""A chart as a picture that explains itself: a title above, and a footer on where it came from."""

import re
import textwrap
from collections.abc import Sequence
from typing import Any

from ashdeck.charts.chart import Chart
from ashdeck.charts.theme import DARK_INK, RED
from ashdeck.core.bot_values import who_plays
from ashdeck.core.captions import text_width
from ashdeck.core.game import Game
from ashdeck.core.wording import abridged, counted
from ashdeck.exports.brief_changes import split_changes
from ashdeck.exports.fonts import CJK_FAMILIES, font_notice, has_cjk

_LISTED_CHANGES = 12
_WIDTH = 760
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def footer(
    game: Game, games: int | str | None = None, *, each: str = "", played_by: str = ""
) -> str:
    """The game, preset, bot, changed values and number of games behind a picture."""
    values, rows = split_changes(game.changes())
    changes = abridged(map(str, (*rows, *values)), _LISTED_CHANGES)
    everywhere = " in every seat" * (len(set(game.lineup.players)) == 1)
    parts = [
        f"{game.info.title}, preset {game.preset}",
        played_by
        or f"bot: {who_plays(game)}"
        + f"{everywhere}, results for the first" * (game.info.seats > 1),
        f"changed: {', '.join(changes)}" if changes else "no values changed",
        f"{counted(games, 'game')} {each}".strip() if isinstance(games, int) else games,
    ]
    return " · ".join(filter(None, parts))


def svg_text(
    chart: Chart, *, subtitle: str = "", footer: str = "", warnings: Sequence[str] = ()
) -> str:
    """Its text stays text, drawn in the fonts of whoever opens it."""
    words = "".join([words_of(chart), subtitle, footer, *warnings])
    return _rendered(_framed(chart, subtitle, footer, warnings), words)


def png_bytes(
    chart: Chart, *, subtitle: str = "", footer: str = "", warnings: Sequence[str] = ()
) -> bytes:
    """If this machine lacks a font for its text, the picture says which."""
    import vl_convert

    notice = font_notice("".join([words_of(chart), subtitle, footer, *warnings]))
    told = [*warnings, notice] if notice else warnings
    svg = svg_text(chart, subtitle=subtitle, footer=footer, warnings=told)
    return vl_convert.svg_to_png(svg, scale=2)


def bare_svg(chart: Chart, *, width: int, height: int | None = None) -> str:
    """The chart alone, `width` wide with its axes, for a page that gives it a title."""
    view = _still(chart.to_dict(width=width))
    view["autosize"] = {"type": "fit" if height else "fit-x", "contains": "padding"}
    return _rendered(view | {"height": height} if height else view, words_of(chart))


def words_of(chart: Chart) -> str:
    """All the text that a chart could show, to find the fonts that it needs."""
    columns = [column for _, column in chart.data.items() if column.dtype.kind == "O"]
    cells = {cell for column in columns for cell in column.tolist() if isinstance(cell, str)}
    return "".join([chart.title, str(chart.spec), *sorted(cells)])


def wrapped(text: str, columns: int) -> list[str]:
    """Lines of at most `columns` Latin letters. A Chinese one takes the room of two."""
    letters = _NOT_XML.sub("\ufffd", text)
    padded = "".join(letter.ljust(text_width(letter), "\0") for letter in letters)
    return [line.replace("\0", "") for line in textwrap.wrap(padded, columns)]


def _rendered(view: dict[str, Any], words: str) -> str:
    import vl_convert

    if has_cjk(words):  # left to itself, the renderer falls back on a serif font with no bold
        view = view | {"config": view["config"] | {"font": CJK_FAMILIES}}
    try:
        return vl_convert.vegalite_to_svg(_cleaned(view, _NOT_XML), allowed_base_urls=[])
    except ValueError:  # Vega fails if it shortens a label in the middle of an emoji
        plain = _cleaned(_cleaned(view, _NOT_XML), _TWO_UNITS)
        return vl_convert.vegalite_to_svg(plain, allowed_base_urls=[])


def _cleaned(value: Any, unwanted: re.Pattern[str]) -> Any:
    """A control character in any label would make the renderer abort the whole process."""
    if isinstance(value, dict):
        return {key: _cleaned(item, unwanted) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_cleaned(item, unwanted) for item in value]
    return unwanted.sub("\ufffd", value) if isinstance(value, str) else value


def _still(view: dict[str, Any]) -> dict[str, Any]:
    """Selections mean nothing in a picture."""
    if view.pop("params", None) and "layer" in view:
        view["layer"] = [{k: v for k, v in part.items() if k != "name"} for part in view["layer"]]
    return view


def _framed(chart: Chart, subtitle: str, footer: str, warnings: Sequence[str]) -> dict[str, Any]:
    """A Vega-Lite view has one title, so the footer is the title of an outer view."""
    inner = _still(chart.to_dict(width=_WIDTH))
    outer: dict[str, Any] = {
        key: inner.pop(key) for key in ("$schema", "config", "data") if key in inner
    }
    inner["title"] = {
        "text": wrapped(chart.title, 80),
        "subtitle": wrapped(subtitle, 110),
        "anchor": "start",
        "color": DARK_INK,
        "fontSize": 18,
        "subtitleFontSize": 14,
        "subtitlePadding": 6,
        "offset": 14,
    }
    outer["title"] = {
        "text": wrapped(" · ".join(filter(None, [footer, "ashdeck"])), 140),
        "subtitle": [line for text in warnings for line in wrapped(f"Warning: {text}", 115)],
        "orient": "bottom",
        "anchor": "start",
        "color": "#6b7280",
        "fontSize": 11,
        "fontWeight": "normal",
        "subtitleColor": RED,
        "subtitleFontSize": 13,
        "subtitlePadding": 8,
        "offset": 14,
    }
    # A shared legend would belong to the outer view, and so sit above the title.
    own = {"scale": dict.fromkeys(("color", "stroke", "strokeDash", "shape"), "independent")}
    return {**outer, "vconcat": [inner], "resolve": own, "padding": 20}
