"""Checks a plug-in's answer to `describe`, and makes its parameters into sliders."""

import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, StrictBool

from ashdeck.core.documents import Document, check_version, parse_model
from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.info import GameInfo, Metric
from ashdeck.core.params import Number, Param
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.engine.seeds import MAX_GAMES
from ashdeck.plugins.replies import printable
from ashdeck.plugins.worker import PROTOCOL

DEFAULT_BOT = "default"
GAME_SECONDS = 10.0
MAX_PARAMS = 200
_LARGEST = 10**15
_USUAL_LIMIT = 10**9
_FEWEST_DECIMALS, _MOST_DECIMALS = 3, 12
_Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]


class Declared(Document):
    """One parameter, in the plug-in's own units."""

    default: Any
    range: Any = None
    decimals: int | None = Field(None, ge=0, le=_MOST_DECIMALS)
    label: _Name | None = None
    help: str = ""


class Description(Document):
    protocol: int
    title: _Name | None = None
    summary: str = ""
    params: dict[_Name, Declared] = Field({}, max_length=MAX_PARAMS)
    bots: dict[_Name, str] = Field({}, max_length=MAX_PARAMS)
    default_bot: str | None = None
    score: _Name | None = None
    length: _Name | None = None
    timeout: float = Field(GAME_SECONDS, gt=0, le=86_400)
    games: int | None = Field(None, ge=1, le=MAX_GAMES)
    slow: StrictBool | None = None
    files: list[str] = []

    def values(self, params: Iterable[Param], stored: Mapping[str, int]) -> dict[str, Any]:
        """The parameters as the plug-in takes them."""
        values: dict[str, Any] = {}
        for param in params:
            default, value = self.params[param.name].default, stored[param.name]
            if isinstance(default, bool):
                values[param.name] = bool(value)
            elif param.decimals and value == _stored(default, param.decimals):
                values[param.name] = float(default)  # exact, even if it is a third
            else:
                values[param.name] = param.to_shown(value)
        return values

    def defaults(self, params: Iterable[Param]) -> dict[str, int]:
        return {p.name: _stored(self.params[p.name].default, p.decimals) for p in params}

    def sliders(self) -> tuple[Param, ...]:
        return tuple(_param(name, declared) for name, declared in self.params.items())

    @property
    def first_bot(self) -> str:
        return self.default_bot or next(iter(self.bots), DEFAULT_BOT)

    def info(self, path: Path, *, version: str, metrics: Iterable[str]) -> GameInfo:
        names = dict.fromkeys([*metrics, *filter(None, (self.score, self.length))])
        bots = {name: printable(text) for name, text in self.bots.items()}
        return GameInfo(
            name=path.name,  # with its suffix, so that merge.py is not taken for the genre
            title=printable(self.title or _words(path.stem)),
            summary=printable(self.summary) or f"The game in {path.name}.",
            version=version,
            params=self.sliders(),
            bots=bots or {DEFAULT_BOT: "The plug-in's own player."},
            default_bot=self.first_bot,
            metrics=tuple(Metric(name, _words(name)) for name in names),
            score=self.score,
            length=self.length or ("turns" if "turns" in names else None),
            axes=tuple(self.params)[:2],
        )


def read_description(message: dict[str, Any]) -> Description:
    check_version(message, "protocol", PROTOCOL)
    message = dict(message)
    if isinstance(params := message.get("params"), dict):
        message["params"] = {
            name: given if isinstance(given, dict) else {"default": given}
            for name, given in params.items()
        }
    if isinstance(bots := message.get("bots"), list):
        message["bots"] = {str(name): "" for name in bots}
    description = parse_model(Description, message)
    if description.first_bot not in (description.bots or [DEFAULT_BOT]):
        raise InputError(
            f"default_bot: {unknown_name('bot', description.first_bot, description.bots)}"
        )
    for name in *description.params, *description.bots:
        if not name.isprintable() or "=" in name:
            raise InputError(f"The name {shown(name)} holds = or an invisible letter. Rename it.")
    description.sliders()
    return description


def _param(name: str, declared: Declared) -> Param:
    default, ends = declared.default, declared.range
    # A label that only repeats its key would be shown twice, as "Gold · gold".
    label = printable(declared.label or (_words(name) if "_" in name else name))
    help = printable(declared.help)
    if isinstance(default, bool):
        return Param(name, label, 0, 1, help=help or "1 is on, and 0 is off.")
    if not _is_number(default):
        raise InputError(f"The default of {name} is {shown(default)}. Use a number within ±1e15.")
    if ends is not None and not _is_range(ends):
        raise InputError(
            f"The range of {name} is {shown(ends)}. "
            "Give a low value, a higher one and, if you like, a step above 0."
        )
    given = [default, *(ends or ())]
    decimals = declared.decimals or 0
    is_whole = declared.decimals == 0 and all(value % 1 == 0 for value in given)
    if not is_whole and any(isinstance(value, float) for value in given):
        needed = max(-int(Decimal(repr(value)).as_tuple().exponent) for value in given)
        decimals = min(max(needed, decimals or _FEWEST_DECIMALS), _MOST_DECIMALS)
    value = _stored(default, decimals)
    if ends:
        low, high = _stored(ends[0], decimals), _stored(ends[1], decimals)
    else:
        low, high = _around(value, 10**decimals, is_decimal=decimals > 0)
    step = _stored(ends[2], decimals) if ends and len(ends) > 2 else _step(low, high, decimals)
    limit = max(_USUAL_LIMIT * 10**decimals, 2 * abs(value), abs(low), abs(high))
    floor = 0 if ends and min(low, value) >= 0 else -limit
    return Param(
        name,
        label,
        floor,
        limit,
        slider=(low, high),
        step=max(step, 1),
        decimals=decimals,
        help=help,
    )


def _around(value: int, one: int, *, is_decimal: bool) -> tuple[int, int]:
    """From 0 to about twice the value. A decimal below 1 is probably a chance, and stops at 1."""
    size = abs(value)
    if not is_decimal:
        high = max(2 * size, 10)
    else:
        high = min(one, 5 * size or one) if size < one else 2 * size
    # Zero dice or zero enemies breaks many games, so a count starts at 1.
    return (-high, 0) if value < 0 else (int(not is_decimal and 0 < value <= 50), high)


def _step(low: int, high: int, decimals: int) -> int:
    """A power of ten that gives 20 to 200 stops, or every whole number up to 1,000."""
    if not decimals and high - low <= 1000:
        return 1
    return 10 ** max(0, math.floor(math.log10(max(high - low, 1) / 20)))


def _stored(value: Number, decimals: int) -> int:
    return round(Decimal(repr(value + 0)).scaleb(decimals))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= _LARGEST


def _is_range(ends: Any) -> bool:
    if not isinstance(ends, list) or len(ends) not in (2, 3) or not all(map(_is_number, ends)):
        return False
    return ends[0] < ends[1] and all(step > 0 for step in ends[2:])


def _words(name: str) -> str:
    """max_hp as "Max hp"."""
    words = name.replace("_", " ").replace("-", " ").strip() or name
    return words[:1].upper() + words[1:]
