"""The sliders of a live report: which there are, where each stops, and the axis that it gives."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Number, Param
from ashdeck.core.round_numbers import exact, nearest_float
from ashdeck.core.spec import FrozenDict, Spec
from ashdeck.core.table import ContentTable
from ashdeck.core.wording import number
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.studies.tuning.axis import Axis, amount_paths, main_paths, slider_range
from ashdeck.studies.tuning.curve_search import extra_values
from ashdeck.studies.tuning.notches import finest_step
from ashdeck.studies.tuning.skill_axes import (
    is_playouts,
    is_skill,
    require_effect,
    seats_moved,
    skill_paths,
)

MOST_SLIDERS = 8
_USUAL_SLIDERS = 4
_MOST_STOPS = 400
_LARGEST_WHOLE = 2**53
"""JavaScript counts exactly up to here."""


def offered_paths(game: Game) -> list[str]:
    """The parameters, the bot's values, then the table cells."""
    params = {param.name for param in game.info.params}
    return sorted([*skill_paths(game), *amount_paths(game)], key=lambda path: path not in params)


def usual_paths(game: Game, axis: str | None = None) -> list[str]:
    """The axis, the main slider, what the designer changed, then more parameters."""
    offered = offered_paths(game)
    main = [path for path in main_paths(game)[:MOST_SLIDERS] if not game.param(path).cosmetic]
    if game.info.seats > 1 and TURN_LIMIT in main:  # it only guards against games that never end
        main.remove(TURN_LIMIT)
    params = {param.name for param in game.info.params}
    main = [path for path in main if path in params] or main or skill_paths(game) or offered
    changed = [change.path for change in game.changes()]
    wanted = dict.fromkeys([axis, *main[:1], *changed, *main])
    return [path for path in wanted if path in offered][:_USUAL_SLIDERS]


def checked_paths(game: Game, paths: Sequence[str]) -> tuple[str, ...]:
    chosen = tuple(dict.fromkeys(paths))
    if not 1 <= len(chosen) <= MOST_SLIDERS:
        raise InputError(
            f"{len(chosen)} sliders are chosen. Choose from 1 to {MOST_SLIDERS} for a live report."
        )
    for path in chosen:
        param = game.param(path)
        require_effect(game, path)
        if path in game.info.seat_params:
            raise InputError(f"{path} is a seat's row, and has no more or less. Choose a number.")
        if not param.is_real and max(map(abs, slider_range(game, path))) > _LARGEST_WHOLE:
            raise InputError(
                f"The slider of {path} goes past {number(_LARGEST_WHOLE)}, where a browser no "
                "longer counts exactly. Narrow it, or make it a decimal."
            )
    return chosen


@dataclass(frozen=True)
class Slider:
    """Its values are as the spec stores them."""

    path: str
    param: Param
    value: Any
    stops: tuple[Any, ...]

    @classmethod
    def of(cls, game: Game, path: str) -> "Slider":
        param, value = game.param(path), game.stored(path)
        low, high = map(exact, slider_range(game, path))
        step = exact(param.step)
        while (high - low) / step > _MOST_STOPS:
            step *= 10
        amounts = [min(low + n * step, high) for n in range(math.ceil((high - low) / step) + 1)]
        stops = map(nearest_float if param.is_real else int, amounts)
        return cls(path, param, value, tuple(sorted({*stops, value})))

    @property
    def ends(self) -> tuple[Any, Any]:
        return self.stops[0], self.stops[-1]

    def shown(self, stored: Any) -> Number:
        return self.param.to_shown(stored)

    def set_in(self, game: Game, stored: Any) -> Spec:
        """Unchecked, since a stop may be allowed only once other sliders have moved."""
        spec, path = game.spec, self.path
        if any(param.name == path for param in game.info.params):
            return replace(spec, params=FrozenDict({**spec.params, path: stored}))
        if is_skill(game, path):
            return replace(spec, bot_values=FrozenDict({**spec.bot_values, path: stored}))
        name, _, cell = path.partition(".")
        row, _, column = cell.rpartition(".")
        table = ContentTable.of(game.schema(name), spec.rows(name))
        table = table.with_cell(table.positions[row], column, stored)
        return replace(spec, tables=FrozenDict({**spec.tables, name: table}))

    def to_document(self, game: Game) -> dict[str, Any]:
        param, path = self.param, self.path
        skill = path.rpartition(".")[2] if is_skill(game, path) else None
        return {
            "path": path,
            "caption": param.caption,
            "value": self.value,
            "stops": self.stops,
            "decimals": param.decimals,
            "isReal": param.is_real,
            "isPercent": getattr(param, "is_percent", False),
            "skill": skill,
            "seats": seats_moved(game, path) if skill else [],
            "isLog": is_playouts(game, path),
            "extraValues": extra_values(game, path),
            "spans": list(self._spans(game, self.stops)),
        }

    def _spans(self, game: Game, stops: Sequence[Any]) -> Iterator[dict[str, Any]]:
        """The dashboard widens a slider to hold a far value, so its axis depends on the stop."""
        while stops:
            span, same, beyond = self._span(game, stops[0]), 0, len(stops)
            place = beyond - 1
            while beyond - same > 1:
                if self._span(game, stops[place]) == span:
                    same = place
                else:
                    beyond = place
                place = (same + beyond) // 2
            yield span | {"from": stops[0]}
            stops = stops[beyond:]

    def _span(self, game: Game, stop: Any) -> dict[str, Any]:
        tuned = replace(game, spec=self.set_in(game, stop))
        axis, param = Axis.of(tuned, self.path), tuned.param(self.path)
        values = sorted({*map(param.to_stored, axis.values(tuned)), param.to_stored(axis.high)})
        return {"values": values, "step": param.step, "finest": finest_step(param)}
