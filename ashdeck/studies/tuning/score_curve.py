"""A metric along one parameter, told by where it is lowest and highest."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ashdeck.core.findings import Figure
from ashdeck.core.frames import DataFrame
from ashdeck.core.params import Number
from ashdeck.core.wording import number, value_column
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.tuning.points import MeanPoint, extremes, is_moved, row_of

MAY_BE_CHANCE = " That gap may be chance: play more games to be sure."


@dataclass(frozen=True)
class ScoreCurve:
    measure: Measure
    path: str
    here: Number
    """The game's own value."""
    points: Sequence[MeanPoint] = field(repr=False)

    @property
    def metric(self) -> str:
        return self.measure.text

    @property
    def title(self) -> str:
        return self.measure.title

    @property
    def means(self) -> dict[Number, MeanPoint]:
        """At each value played, going up the axis."""
        return {point.value: point for point in self.points}

    @property
    def lowest(self) -> Number:
        """The first value at which it is least."""
        return extremes(self.points)[0].value

    @property
    def highest(self) -> Number:
        return extremes(self.points)[1].value

    def __str__(self) -> str:
        least, most = extremes(self.points)
        if least.estimate == most.estimate:
            first, last = number(self.points[0].value), number(self.points[-1].value)
            where = f"every value played, from {self.path} {first} to {last}"
            where = where if len(self.points) > 1 else f"{self.path} {first}"
            return f"{self.title} is {most.text} at {where}."
        if own := self.means.get(self.here):
            start = f"{self.title} is {own.text} at your {self.path} {number(self.here)}. It is"
            start += " lowest at"
        else:
            start = f"{self.title} is lowest at {self.path}"
        return (
            f"{start} {number(least.value)} ({least.text}) and highest at "
            f"{number(most.value)} ({most.text}).{'' if is_moved(self.points) else MAY_BE_CHANCE}"
        )

    def figures(self) -> tuple[Figure, ...]:
        noun = " mean" if self.measure.kind == "mean" else ""
        return tuple(
            Figure(end + noun, point.text, f"at {self.path} {number(point.value)}")
            for end, point in zip(("Lowest", "Highest"), extremes(self.points), strict=True)
        )

    def rows(self) -> list[dict[str, Number | None]]:
        return [row_of(point, self.measure) for point in self.points]

    def table(self) -> DataFrame:
        """As a designer reads it."""
        points = zip(value_column(self.means), self.points, strict=True)
        rows = [(value, f"{p.games:,}", p.text, p.range_text) for value, p in points]
        return DataFrame(rows, columns=[self.path, "Games", self.title, "Interval"])
