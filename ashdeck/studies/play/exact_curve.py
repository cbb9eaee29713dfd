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
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import Percentage
from ashdeck.core.wording import counted, listed, number, points, round_percent, value_column
from ashdeck.engine.runner import Runner
from ashdeck.sheets.solving.refusals import TooLarge
from ashdeck.studies.measure_names import capitalised, measure_name
from ashdeck.studies.only_score import leading_metric
from ashdeck.studies.play.exact_result import METHOD, Exact, exact_number, exact_percent, played_by
from ashdeck.studies.play.exact_solving import solved
from ashdeck.studies.tuning.axis import Axis, path_alone
from ashdeck.studies.tuning.notches import next_allowed, values_between
from ashdeck.studies.tuning.points import checked_threshold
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
    threshold: float
    here: Exact | None = field(repr=False)
    """At the game's own value, if that lies on the axis."""
    points: Mapping[Number, Exact] = field(repr=False)
    """By rising value."""
    notes: tuple[str, ...] = ()

    @property
    def metric(self) -> str | None:
        return leading_metric(self.game.info)

    def heights(self) -> dict[Number, float]:
        return {value: _height(point) for value, point in self.points.items()}

    @property
    def boundaries(self) -> tuple[Crossing, ...]:
        param, found = self.game.param(self.path), []
        for low, high in () if self.metric else _crossings(self.points, self.threshold):
            direction = "up" if self.points[high].rate > self.points[low].rate else "down"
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

    def __str__(self) -> str:
        path, heights, may_slip = self.path, self.heights(), is_skill(self.game, self.path)
        played = self.game.with_values({path: 0}) if may_slip else self.game
        subject = f"{played_by(played, may_slip=may_slip)}the {measure_name(self.game.info)}"
        lowest, highest = (pick(heights, key=heights.__getitem__) for pick in (min, max))
        low, high = self.shown(heights[lowest]), self.shown(heights[highest])
        if boundary := self.nearest_boundary:
            verb = "reaches" if boundary.direction == "up" else "falls below"
            where = f"at {path} {number(boundary.value)}"
            if boundary.after is not None:
                where = f"between {path} {number(boundary.after)} and {number(boundary.value)}"
            told = f"{verb} {round_percent(self.threshold)} {where}"
            if len(self.boundaries) > 1:
                told += f", and crosses that level {len(self.boundaries)} times in all"
        elif low == high:
            told = f"is {low} at every {path} that was solved"
        else:
            told = f"runs from {low} at {path} {number(lowest)} to {high} at {number(highest)}"
        return capitalised(f"{subject} {told}.")

    def figures(self, start: "ExactCurve | None" = None, name: str = "") -> tuple[Figure, ...]:
        """`start` is the curve of what the game was tuned from, and `name` what that is called."""
        title, found, heights = capitalised(measure_name(self.game.info)), [], self.heights()
        if self.here:
            own = f"exact, at {self.path} {number(self.game.value(self.path))}"
            found.append(Figure(title, self.shown(_height(self.here)), own))
        if self.here and start and start.here:
            before = _height(start.here)
            rise = _height(self.here) - before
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
        if has_draws and len(beside) < 2 and not self.metric:
            rows += [(value, point.draws, "Drawn games") for value, point in self.points.items()]
        data, title = DataFrame(rows, columns=["x", "y", "series"]), capitalised(measure_name(info))
        own, caption = self.game.value(self.path), self.game.param(self.path).caption
        markers = [Marker("x", own, f"you: {number(own)}")] if self.here else []
        if not self.metric:
            markers.append(Marker("y", self.threshold, round_percent(self.threshold)))
        if boundary := self.nearest_boundary:
            markers.append(Marker("x", boundary.value, f"boundary {number(boundary.value)}"))
        return Plot(
            "line",
            f"Exact {measure_name(info)} along {caption}",
            data if data["series"].nunique() > 1 else data[["x", "y"]],
            x=Scale(caption, "percent" if isinstance(own, Percentage) else "number"),
            y=Scale.suiting(title, data["y"].tolist())
            if self.metric
            else Scale(title, "percent", (0, 1)),
            markers=tuple(markers),
        )

    def to_frame(self) -> DataFrame:
        """One row a value."""
        return DataFrame(
            {"value": value, "rate": p.rate, "draws": p.draws, **p.means, "states": p.states}
            for value, p in self.points.items()
        )

    def findings(self) -> Findings:
        heights = [self.shown(height) for height in self.heights().values()]
        table = {
            self.path: value_column(self.points),
            f"Exact {measure_name(self.game.info)}": heights,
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
            "notes": self.notes,
        }


def _height(point: Exact) -> float:
    metric = leading_metric(point.game.info)
    return point.means[metric] if metric else point.rate


def _crossings(found: Mapping[Number, Exact], threshold: float) -> Iterator[tuple[Number, Number]]:
    for low, high in pairwise(sorted(found)):
        if len({found[value].rate >= threshold - _LAST_DIGITS for value in (low, high)}) > 1:
            yield low, high


def exact_curve(
    game: Game, axis: Axis | str, *, threshold: float, budget: Budget, runner: Runner
) -> ExactCurve:
    """A path alone stands for its slider, whose crossings are then narrowed to one step."""
    threshold, along = checked_threshold(threshold), Axis.of(game, axis)
    path, is_slider = along.path, path_alone(game, axis) is not None
    own, metric = game.value(path), leading_metric(game.info)
    found, refused = dict[Number, Exact](), dict[Number, InputError]()

    def solve(value: Number, total: int) -> None:
        try:
            done = min(len(found) + len(refused), total)
            point = solved(
                game.with_values({path: value}), budget, runner, means=False, progress=(done, total)
            )
            if metric and metric not in point.means:
                raise InputError(point.notes[0])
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
    while is_slider and not metric and (middles := _middles(game, path, found, threshold, refused)):
        for value in middles:
            solve(value, len(values))
    if not found:
        raise refused[min(refused)]
    notes = [note for point in found.values() for note in point.notes] + _left_out(path, refused)
    notes += filter(None, [shared_skill_notice(game, path)])
    in_order = dict(sorted(found.items()))
    return ExactCurve(game, path, threshold, found.get(own), in_order, tuple(dict.fromkeys(notes)))


def _middles(
    game: Game,
    path: str,
    found: Mapping[Number, Exact],
    threshold: float,
    refused: Mapping[Number, InputError],
) -> list[Number]:
    gaps = (values_between(game.param(path), *ends) for ends in _crossings(found, threshold))
    return [value for gap in gaps for value in gap if value not in refused]


def _left_out(path: str, refused: Mapping[Number, InputError]) -> list[str]:
    if not refused:
        return []
    which = listed([number(value) for value in sorted(refused)])
    return [f"Left out {counted(len(refused), 'value')} ({path} {which}). {refused[min(refused)]}"]
