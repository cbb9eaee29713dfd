"""A map over two parameters, and how it is told."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.findings import Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.wording import counted, percent
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.studies.measure_names import capitalised
from ashdeck.studies.measures.fallback import fallback_notice
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.tuning.points import (
    AnyPoint,
    Boundary,
    boundaries_of,
    extremes,
    is_moved,
    level_text,
    row_of,
)
from ashdeck.studies.tuning.score_curve import MAY_BE_CHANCE

Source = Literal["given", "yours", "middle"]
_SOURCES = {"given": "", "yours": ", its level where you are,", "middle": ", a middling level,"}


@dataclass(frozen=True)
class PhaseMap:
    game: Game
    x_path: str
    y_path: str
    x_values: tuple[Number, ...] = field(repr=False)
    y_values: tuple[Number, ...] = field(repr=False)
    seeds: Seeds
    measure: Measure
    threshold: float
    confidence: float
    rows: dict[Number, tuple[AnyPoint, ...]] = field(repr=False)
    """For each y, the cells that were played, as points along x."""
    sampled: bool
    """True if the budget covered only a sample of the cells."""
    counts: Counts = field(repr=False)
    notes: tuple[str, ...] = ()
    forbidden: frozenset[tuple[Number, ...]] = field(default=frozenset(), repr=False)
    """The (x, y) of each cell that was left out because the game does not allow it."""
    threshold_source: Source = "given"
    """Unless one is given, a metric's is its level at the game's own values, or a middling one."""
    fallback: "PhaseMap | None" = field(default=None, repr=False)
    """The map of the score, where the win rate is stuck. The sentence and the chart go by it."""

    @property
    def shown(self) -> "PhaseMap":
        return self.fallback or self

    @cached_property
    def cells(self) -> list[AnyPoint]:
        return [point for points in self.rows.values() for point in points]

    @property
    def level(self) -> str:
        """The threshold in words. One that was measured has only the digits that it can bear."""
        if self.threshold_source == "given":
            return level_text(self.measure, self.threshold)
        return next(cell.text for cell in self.cells if cell.estimate == self.threshold)

    @cached_property
    def boundaries(self) -> dict[Number, tuple[Boundary, ...]]:
        """For each y, the boundaries along x."""
        return {
            y: boundaries_of(
                points,
                threshold=self.threshold,
                confidence=self.confidence,
                param=self.game.param(self.x_path),
                forbidden={x for x in self.x_values if (x, y) in self.forbidden},
            )
            for y, points in self.rows.items()
        }

    @property
    def cells_played(self) -> int:
        return len(self.cells)

    @property
    def share_above(self) -> float:
        """The share of the cells played that reach the threshold."""
        return sum(cell.estimate >= self.threshold for cell in self.cells) / len(self.cells)

    @property
    def share_in_transition(self) -> float:
        """The share of the cells played whose win rate is between 10% and 90%."""
        return sum(cell.in_transition for cell in self.cells) / len(self.cells)

    @property
    def coverage(self) -> str:
        cells = counted(len(self.x_values) * len(self.y_values), "cell")
        each = f"{counted(self.seeds.count, 'game')} each"
        if self.sampled:
            return f"A seeded sample of {self.cells_played:,} of the {cells}, {each}."
        if self.forbidden:
            return f"{self.cells_played:,} of the {cells}, {each}."
        return f"The full grid: {cells}, {each}."

    def __str__(self) -> str:
        if self.fallback:
            return f"{fallback_notice(self.counts, self.fallback.measure)} {self.fallback}"
        if self.measure.is_share:
            return self._tipping()
        least, most = extremes(self.cells)
        if least.estimate == most.estimate:
            return f"{self.measure.title} is {most.text} in every cell played."
        doubt = "" if is_moved(self.cells) else MAY_BE_CHANCE
        return f"{self._tipping()} It runs from {least.text} to {most.text}.{doubt}"

    def _tipping(self) -> str:
        measure, level = self.measure.name, self.level
        if self.share_above in (0, 1):
            side = "at or above" if self.share_above else "below"
            return f"No boundary in this range: {measure} is {side} {level} in every cell played."
        trends = " and ".join(
            filter(None, [self._trend(self.x_path, 1), self._trend(self.y_path, 0)])
        )
        area = "the cells that the game allows" if self.forbidden else "this map"
        level += _SOURCES[self.threshold_source]
        reach = f"reaches {level} in {percent(self.share_above, 0)} of {area}"
        return capitalised(f"{measure} {trends}; it {reach}." if trends else f"{measure} {reach}.")

    def to_frame(self) -> DataFrame:
        """One row a cell played."""
        rows = [
            {"x": point.value, "y": y, **row_of(point, self.measure)}
            for y, points in self.rows.items()
            for point in points
        ]
        return DataFrame(rows).drop(columns="value")

    def findings(self) -> Findings:
        return Findings(sentence=str(self), notes=self.notes)

    def to_document(self) -> dict[str, Any]:
        points = [
            row_of(point, self.measure) | {"value": [point.value, y]}
            for y, row in self.rows.items()
            for point in row
        ]
        boundaries = [
            vars(found) | {"value": [found.value, y]}
            for y, row in self.boundaries.items()
            for found in row
        ]
        about = {"paths": [self.x_path, self.y_path], "sampled": self.sampled, "notes": self.notes}
        document = {
            "points": points,
            "boundaries": boundaries,
            "threshold": self.threshold,
            **about,
        }
        if not self.measure.is_win_rate:
            document["metric"] = self.measure.text
        return document | {"fallback": self.fallback.to_document()} if self.fallback else document

    def edges(self) -> list[tuple[float, float, float, float]]:
        """The boundary as segments (x1, y1, x2, y2) between cells, in cell indices.

        A cell that was not played takes the side of the nearest one that was. A forbidden one has
        no side.
        """
        side = self._sides
        upright = np.argwhere(side[:, 1:] * side[:, :-1] < 0).tolist()
        level = np.argwhere(side[1:] * side[:-1] < 0).tolist()
        return [(x + 0.5, y - 0.5, x + 0.5, y + 0.5) for y, x in upright] + [
            (x - 0.5, y + 0.5, x + 0.5, y + 0.5) for y, x in level
        ]

    @property
    def places_you(self) -> bool:
        """False if the current values lie between cells, and the line runs between those too."""
        around = []
        for path, values in (self.y_path, self.y_values), (self.x_path, self.x_values):
            here = self.game.value(path)
            below, above = bisect_right(values, here) - 1, bisect_left(values, here)
            around.append(slice(max(below, 0), above + 1))
        return not {1, -1} <= set(self._sides[tuple(around)].flat)

    def _trend(self, path: str, axis: int) -> str | None:
        """Which way the boundary is crossed along an axis, if that is nearly always one way."""
        steps = np.diff(self._sides, axis=axis)
        ups, downs = np.count_nonzero(steps == 2), np.count_nonzero(steps == -2)
        if max(ups, downs) <= 4 * min(ups, downs):
            return None
        return f"{'rises' if ups > downs else 'falls'} with {path}"

    @cached_property
    def _sides(self) -> NDArray[np.int8]:
        """By row and column: 1 at or above the threshold, -1 below it, and 0 if forbidden."""
        column = {x: index for index, x in enumerate(self.x_values)}
        side = np.zeros((len(self.y_values), len(self.x_values)), np.int8)
        for row, y in enumerate(self.y_values):
            for point in self.rows.get(y, ()):
                side[row, column[point.value]] = 1 if point.estimate >= self.threshold else -1
        if not side.all():
            from scipy.ndimage import distance_transform_edt

            _, nearest = distance_transform_edt(side == 0, return_indices=True)
            side = side[tuple(nearest)]
        row_at = {y: index for index, y in enumerate(self.y_values)}
        for x, y in self.forbidden:
            side[row_at[y], column[x]] = 0
        return side
