"""Exact answers along one number: a curve with no band."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from ashdeck.bots.solver.graph import Budget
from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import Percentage
from ashdeck.core.wording import counted, listed, number, points, value_column
from ashdeck.engine.runner import Runner
from ashdeck.sheets.solving.refusals import TooLarge
from ashdeck.studies.measure_names import capitalised
from ashdeck.studies.measures.measure import ENDING, Measure
from ashdeck.studies.play.exact_result import METHOD, Exact, exact_number, exact_percent, played_by
from ashdeck.studies.play.exact_solving import solved
from ashdeck.studies.tuning.axis import Axis, path_alone
from ashdeck.studies.tuning.notches import next_allowed, values_between
from ashdeck.studies.tuning.points import level_text, threshold_of
from ashdeck.studies.tuning.sizes import CURVE_POINTS
from ashdeck.studies.tuning.skill_axes import is_skill, shared_skill_notice

_SLIDER_WORK, _FEWEST_POINTS = 400_000_000, 11
"""Along a whole slider, a larger game is solved at fewer values."""
_LAST_DIGITS = 1e-12
"""A fair coin's half must reach 50%, however it was added up."""
_DIGITS = 5


class Crossing(NamedTuple):
    value: Number
    """The first that is solved on the far side of the threshold."""
    direction: str
    after: Number | None
    """The last on the near side, if there are values between the two."""


@dataclass(frozen=True)
class ExactCurve:
    game: Game
    path: str
    measure: Measure
    threshold: float | None
    here: Exact | None = field(repr=False)
    """At the game's own value, if that lies on the axis."""
    points: Mapping[Number, Exact] = field(repr=False)
    """By rising value."""
    notes: tuple[str, ...] = ()

    @property
    def metric(self) -> str | None:
        """None for a share."""
        return self.measure.metric or None

    def heights(self) -> dict[Number, float]:
        return _heights(self.points, self.measure)

    @property
    def boundaries(self) -> tuple[Crossing, ...]:
        param, heights, found = self.game.param(self.path), self.heights(), []
        for low, high in _crossings(heights, self.threshold):
            direction = "up" if heights[high] > heights[low] else "down"
            found.append(
                Crossing(high, direction, low if next_allowed(param, low) < high else None)
            )
        return tuple(found)

    @property
    def nearest_boundary(self) -> Crossing | None:
        own = self.game.value(self.path)
        return min(self.boundaries, key=lambda each: abs(each.value - own), default=None)

    def shown(self, height: float) -> str:
        return (exact_number if self.metric else exact_percent)(height, _DIGITS)

    @property
    def _level(self) -> str:
        return "" if self.threshold is None else level_text(self.measure, self.threshold)

    def __str__(self) -> str:
        path, heights, may_slip = self.path, self.heights(), is_skill(self.game, self.path)
        played = self.game.with_values({path: 0}) if may_slip else self.game
        subject = f"{played_by(played, may_slip=may_slip)}the {self.measure.name}"
        lowest, highest = (pick(heights, key=heights.__getitem__) for pick in (min, max))
        low, high = self.shown(heights[lowest]), self.shown(heights[highest])
        if boundary := self.nearest_boundary:
            verb = "reaches" if boundary.direction == "up" else "falls below"
            where = f"at {path} {number(boundary.value)}"
            if boundary.after is not None:
                where = f"between {path} {number(boundary.after)} and {number(boundary.value)}"
            told = f"{verb} {self._level} {where}"
            if len(self.boundaries) > 1:
                told += f", and crosses that level {len(self.boundaries)} times in all"
        elif low == high:
            told = f"is {low} at every {path} that was solved"
        else:
            told = f"runs from {low} at {path} {number(lowest)} to {high} at {number(highest)}"
        return capitalised(f"{subject} {told}.")

    def figures(self, start: "ExactCurve | None" = None, name: str = "") -> tuple[Figure, ...]:
        """`start` is the curve of what the game was tuned from, and `name` what that is called."""
        title, found, heights = self.measure.title, [], self.heights()
        if self.here:
            own = f"exact, at {self.path} {number(self.game.value(self.path))}"
            found.append(Figure(title, self.shown(_height(self.here, self.measure)), own))
        if self.here and start and start.here:
            before = _height(start.here, start.measure)
            rise = _height(self.here, self.measure) - before
            told = f"{points(rise, 2)} points"
            told = f"{'+' * (rise > 0)}{exact_number(rise, _DIGITS)}" if self.metric else told
            found.append(Figure(f"Change from {name}", told, f"from {self.shown(before)}"))
        if boundary := self.nearest_boundary:
            value, after = number(boundary.value), boundary.after
            told = "exact" if after is None else f"between {number(after)} and {value}"
            found.append(Figure("Boundary", value, told))
        else:
            top = max(heights, key=heights.__getitem__)
            found.append(
                Figure("Highest", self.shown(heights[top]), f"at {self.path} {number(top)}")
            )
        states = max(point.states for point in self.points.values())
        return (*found, Figure("States", f"{states:,}", "at most, for one value"))

    def plot(self, own_name: str, beside: Mapping[str, "ExactCurve"]) -> Plot:
        info, named = self.game.info, {own_name: self, **beside}
        rows = [(x, y, name) for name, curve in named.items() for x, y in curve.heights().items()]
        has_draws = info.seats > 1 and any(point.draws for point in self.points.values())
        if has_draws and len(beside) < 2 and self.measure.is_win_rate:
            rows += [(value, point.draws, "Drawn games") for value, point in self.points.items()]
        data, title = DataFrame(rows, columns=["x", "y", "series"]), self.measure.title
        own, caption = self.game.value(self.path), self.game.param(self.path).caption
        markers = [Marker("x", own, f"you: {number(own)}")] if self.here else []
        if self.threshold is not None:
            markers.append(Marker("y", self.threshold, self._level))
        if boundary := self.nearest_boundary:
            markers.append(Marker("x", boundary.value, f"boundary {number(boundary.value)}"))
        return Plot(
            "line",
            f"Exact {self.measure.name} along {caption}",
            data if data["series"].nunique() > 1 else data[["x", "y"]],
            x=Scale(caption, "percent" if isinstance(own, Percentage) else "number"),
            y=Scale.suiting(title, [*data["y"], *(m.value for m in markers if m.axis == "y")])
            if self.metric
            else Scale(title, "percent", (0, 1)),
            markers=tuple(markers),
        )

    def to_frame(self) -> DataFrame:
        """One row a value. The share of an ending has a column of its own."""
        heights, name = self.heights(), self.measure.text
        return DataFrame(
            {"value": value, "rate": p.rate, "draws": p.draws, **p.means, "states": p.states}
            | ({name: heights[value]} if name.startswith(ENDING) else {})
            for value, p in self.points.items()
        )

    def findings(self) -> Findings:
        heights = [self.shown(height) for height in self.heights().values()]
        table = {
            self.path: value_column(self.points),
            f"Exact {self.measure.name}": heights,
        }
        aim = next(iter(self.points.values())).metric
        if aim and not self.metric:  # the curve is of wins, but the bot plays for the score
            means = (point.means.get(aim) for point in self.points.values())
            table[f"{self.game.info.metric_label(aim)} (mean)"] = [
                "" if mean is None else exact_number(mean, _DIGITS) for mean in means
            ]
        return Findings(
            sentence=str(self),
            figures=self.figures(),
            plots=(self.plot("Your values", {}),),
            table=DataFrame(table),
            notes=self.notes,
            method=METHOD,
        )

    def to_document(self) -> dict[str, Any]:
        return {
            "path": self.path,
            "points": [{"value": value} | point.numbers() for value, point in self.points.items()],
            "boundaries": [each._asdict() for each in self.boundaries],
            "threshold": self.threshold,
            "metric": self.measure.text,
            "notes": self.notes,
        }


def _height(point: Exact, measure: Measure) -> float:
    if measure.metric:
        return point.means[measure.metric]
    if measure.result is None:
        return point.endings.get(measure.text.removeprefix(ENDING), 0)
    shares = {Result.LOSS: point.losses, Result.DRAW: point.draws, Result.TIMEOUT: point.timeouts}
    return shares.get(measure.result, point.rate)


def _heights(found: Mapping[Number, Exact], measure: Measure) -> dict[Number, float]:
    return {value: _height(point, measure) for value, point in found.items()}


def _crossings(
    heights: Mapping[Number, float], threshold: float | None
) -> Iterator[tuple[Number, Number]]:
    if threshold is not None:
        level = threshold - _LAST_DIGITS * max(abs(threshold), 1)
        for low, high in pairwise(sorted(heights)):
            if (heights[low] >= level) != (heights[high] >= level):
                yield low, high


def exact_curve(
    game: Game,
    axis: Axis | str,
    *,
    metric: str | None = None,
    threshold: float | None,
    budget: Budget,
    runner: Runner,
) -> ExactCurve:
    """A path alone stands for its slider, whose crossings are then narrowed to one step."""
    measure, along = Measure.of(game, metric), Axis.of(game, axis)
    if measure.kind == "percentile":
        raise InputError(
            f"Exact answers are chances and means, so the {measure.name} can only be sampled."
        )
    path, is_slider = along.path, path_alone(game, axis) is not None
    own, threshold = game.value(path), threshold_of(measure, threshold)
    needs_all_means = measure.metric not in ("", game.info.score, game.info.length)
    found, refused = dict[Number, Exact](), dict[Number, InputError]()

    def solve(value: Number, total: int) -> None:
        try:
            done = min(len(found) + len(refused), total)
            tuned = game.with_values({path: value})
            point = solved(tuned, budget, runner, means=needs_all_means, progress=(done, total))
            if measure.metric and measure.metric not in point.means:
                raise InputError(" ".join([f"There is no exact {measure.name}.", *point.notes]))
            found[value] = point
        except InputError as refusal:
            refused[value] = refusal

    if is_slider:
        solve(own, 1)
        if refused:
            raise refused[own]
        affordable = max(_SLIDER_WORK // found[own].work, _FEWEST_POINTS)
        along = Axis.of(game, path, points=min(affordable, CURVE_POINTS))
    values = along.values(game)
    if is_slider:  # its step may miss its top
        param = game.param(path)
        values = sorted({*values, own, param.to_shown(param.to_stored(along.high))})
    # Outwards, since beyond a value that is too large the rest mostly are, and each takes long.
    for side in [v for v in values if v >= own], [v for v in reversed(values) if v < own]:
        for place, value in enumerate(side):
            solve(value, len(values))
            if is_slider and isinstance(refused.get(value), TooLarge):
                refused |= dict.fromkeys(side[place:], refused[value])
                break
    while is_slider and (
        middles := _middles(game, path, _heights(found, measure), threshold, refused)
    ):
        for value in middles:
            solve(value, len(values))
    if not found:
        raise refused[min(refused)]
    notes = [note for point in found.values() for note in point.notes] + _left_out(path, refused)
    notes += filter(None, [shared_skill_notice(game, path)])
    in_order = dict(sorted(found.items()))
    told = tuple(dict.fromkeys(notes))
    return ExactCurve(game, path, measure, threshold, found.get(own), in_order, told)


def _middles(
    game: Game,
    path: str,
    heights: Mapping[Number, float],
    threshold: float | None,
    refused: Mapping[Number, InputError],
) -> list[Number]:
    gaps = (values_between(game.param(path), *ends) for ends in _crossings(heights, threshold))
    return [value for gap in gaps for value in gap if value not in refused]


def _left_out(path: str, refused: Mapping[Number, InputError]) -> list[str]:
    if not refused:
        return []
    which = listed([number(value) for value in sorted(refused)])
    return [f"Left out {counted(len(refused), 'value')} ({path} {which}). {refused[min(refused)]}"]
