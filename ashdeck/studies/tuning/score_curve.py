"""The mean score along one parameter, for a game that is neither won nor lost."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ashdeck.core.findings import Figure
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.wording import number, value_column
from ashdeck.engine.distribution import Distribution
from ashdeck.stats.means import Mean
from ashdeck.studies.mean_scores import mean_of, mean_text, range_text
from ashdeck.studies.measure_names import measure_title


@dataclass(frozen=True)
class ScoreCurve:
    metric: str
    title: str
    """Such as "Mean gold"."""
    path: str
    here: Number
    """The game's own value."""
    means: dict[Number, Mean] = field(repr=False)
    """At each value played, going up the axis."""

    @classmethod
    def of(
        cls, game: Game, path: str, metric: str, found: Mapping[Number, Distribution], level: float
    ) -> "ScoreCurve":
        reported = {value: scores for value, scores in found.items() if scores.count} or found
        means = {value: mean_of(reported[value], metric, level) for value in sorted(reported)}
        return cls(metric, measure_title(game.info), path, game.value(path), means)

    @property
    def lowest(self) -> Number:
        """The first value at which the mean is least."""
        return min(self.means, key=lambda value: self.means[value].estimate)

    @property
    def highest(self) -> Number:
        return max(self.means, key=lambda value: self.means[value].estimate)

    def __str__(self) -> str:
        least, most = self.means[self.lowest], self.means[self.highest]
        if least.estimate == most.estimate:
            first, last = number(min(self.means)), number(max(self.means))
            where = f"every value played, from {self.path} {first} to {last}"
            where = where if len(self.means) > 1 else f"{self.path} {first}"
            return f"{self.title} is {mean_text(most)} at {where}."
        if self.here in self.means:
            own = f"{mean_text(self.means[self.here])} at your {self.path} {number(self.here)}"
            start = f"{self.title} is {own}. It is lowest at"
        else:
            start = f"{self.title} is lowest at {self.path}"
        is_apart = least.high is not None and most.low is not None and least.high < most.low
        doubt = "" if is_apart else " That gap may be chance: play more games to be sure."
        return (
            f"{start} {number(self.lowest)} ({mean_text(least)}) and highest at "
            f"{number(self.highest)} ({mean_text(most)}).{doubt}"
        )

    def figures(self) -> tuple[Figure, ...]:
        return tuple(
            Figure(label, mean_text(self.means[value]), f"at {self.path} {number(value)}")
            for label, value in (("Lowest mean", self.lowest), ("Highest mean", self.highest))
        )

    def rows(self) -> list[dict[str, Number | None]]:
        return [
            {"value": value, "games": m.games, "mean": m.estimate, "low": m.low, "high": m.high}
            for value, m in self.means.items()
        ]

    def table(self) -> DataFrame:
        """As a designer reads it."""
        means = zip(value_column(self.means), self.means.values(), strict=True)
        rows = [(value, f"{m.games:,}", mean_text(m), range_text(m)) for value, m in means]
        return DataFrame(rows, columns=[self.path, "Games", self.title, "Interval"])
