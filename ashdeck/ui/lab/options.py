"""A widget for each option of a study."""

from typing import Any

from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Param, RealParam
from ashdeck.core.round_numbers import exact, nearest_float
from ashdeck.core.wording import counted
from ashdeck.studies.flags import Flag
from ashdeck.studies.study import Option, Several, Study
from ashdeck.ui import fields
from ashdeck.ui.text import escape

_WIDEST_CHOICE = 250
_USUAL = "usual"


def study_options(game: Game, study: Study) -> dict[str, Any]:
    """What the viewer chose. A choice that the tuned game no longer allows is forgotten."""
    prefix = f"lab.{study.name}"
    chosen: dict[str, Any] = {}
    if study.page_fields:
        for field in study.page_fields(game):
            shown = field(chosen) if callable(field) else field
            chosen[shown.name] = (
                _several(prefix, shown)
                if isinstance(shown, Several)
                else _field(game, prefix, shown)
            )
    else:
        chosen = {name: _flag(f"{prefix}.{name}", flag) for name, flag in study.all_flags.items()}
    chosen |= {option.name: _field(game, prefix, option) for option in study.options(game)}
    if path := chosen.get("along"):
        # Each path keeps its own range.
        for option in study.range_options(game, path):
            chosen[option.name] = _field(game, f"{prefix}.{path}", option, width=80)
    return chosen


def sample_size(study: Study) -> int | None:
    if not study.samples:
        return None
    key = f"lab.{study.name}.games"
    sizes = {_USUAL: "Usual number of games"} | {str(n): counted(n, "game") for n in study.sizes}
    size = fields.choice("Games", key, sizes, width=205, label_visibility="collapsed")
    return None if size == _USUAL else int(size)


def _flag(key: str, flag: Flag) -> Any:
    label = escape(flag.name.replace("_", " ").capitalize())
    widget: dict[str, Any] = {"help": escape(flag.help), "width": 160}
    if flag.kind == "switch":
        return fields.toggle(label, key, default=bool(flag.default), **widget)
    if flag.kind == "rate" and flag.default is not None:
        return fields.percentage(f"{label} (%)", key, default=flag.default, **widget)
    start = "" if flag.default is None else str(flag.default)
    return fields.line(label, key, default=start, **widget) or None


def _several(prefix: str, field: Several) -> list[str]:
    key, titles = f"{prefix}.{field.scope or field.name}", {name: name for name in field.options}
    widget: dict[str, Any] = {"placeholder": "The usual ones" if field.default else "All"}
    return fields.choices(
        escape(field.label), key, titles, default=field.default, inline=False, **widget
    )


def _field(game: Game, prefix: str, option: Option, *, width: int | None = None) -> Any:
    key = f"{prefix}.{option.name}"
    widget: dict[str, Any] = {"help": escape(option.help) or None}
    if isinstance(option, Choice):
        paths = set(game.paths())
        titles = {n: game.param(n).caption if n in paths else n for n in option.options}
        fitted = max(105, 62 + 7 * max(map(len, titles.values())))
        widget["width"] = fitted if fitted <= _WIDEST_CHOICE else "stretch"
        return fields.choice(escape(option.label), key, titles, default=option.default, **widget)
    needs_unit = not width and option.unit not in option.label.lower()
    label = f"{option.label} ({option.unit})" if needs_unit else option.label
    width = width or max(140, 40 + 7 * len(label))
    return _number(escape(label), key, option, width=width, **widget)


def _number(label: str, key: str, option: Param, **widget: Any) -> Any:
    stored = option.low if option.default is None else option.default
    if isinstance(option, RealParam):
        per, unit = (100, " (%)") if option.is_percent else (1, "")
        start, widget["width"] = nearest_float(exact(stored) * per), max(widget["width"], 110)
        return float(exact(fields.any_number(label + unit, key, default=start, **widget)) / per)
    if not option.decimals:
        limits = {"low": max(option.low, 1 - 2**53), "high": min(option.high, 2**53 - 1)}
        return fields.whole(label, key, default=stored, step=option.step, **limits, **widget)
    default, low, high, step = map(option.to_shown, (stored, option.low, option.high, option.step))
    return fields.decimal(label, key, default=default, low=low, high=high, step=step, **widget)
