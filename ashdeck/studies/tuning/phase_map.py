"""The win rate over two parameters at once."""

from bisect import bisect_left, bisect_right
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.wording import counted, percent, round_percent
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import GAMES, Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.stats.rates import z_value
from ashdeck.studies.flags import CONFIDENCE, THRESHOLD
from ashdeck.studies.following import thinks
from ashdeck.studies.measure_names import capitalised, measure_name
from ashdeck.studies.only_score import require_wins
from ashdeck.studies.tuning.allowed import left_out, nothing_allowed, play_at
from ashdeck.studies.tuning.axis import Axis, path_alone
from ashdeck.studies.tuning.points import Boundary, Point, boundaries_of, checked_threshold
from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice
from ashdeck.studies.tuning.sizes import default_cell_games
from ashdeck.studies.tuning.skill_axes import (
    is_searching,
    is_skill,
    require_effect,
    shared_skill_notice,
)

MAX_CELLS = 250_000
_CELL_STREAM = 7
_FEWEST_COSTLY_CELLS = 100
_POINTS, _SLOW_POINTS, _COSTLY_POINTS = 33, 9, 7


@dataclass(frozen=True)
class PhaseMap:
    game: Game
    x_path: str
    y_path: str
    x_values: tuple[Number, ...] = field(repr=False)
    y_values: tuple[Number, ...] = field(repr=False)
    seeds: Seeds
    threshold: float
    confidence: float
    rows: dict[Number, tuple[Point, ...]] = field(repr=False)
    """For each y, the cells that were played, as points along x."""
    sampled: bool
    """True if the budget covered only a sample of the cells."""
    counts: Counts = field(repr=False)
    notes: tuple[str, ...] = ()
    forbidden: frozenset[tuple[Number, ...]] = field(default=frozenset(), repr=False)
    """The (x, y) of each cell that was left out because the game does not allow it."""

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
        return sum(len(points) for points in self.rows.values())

    @property
    def share_above(self) -> float:
        """The share of the cells played whose win rate reaches the threshold."""
        rates = [point.rate for points in self.rows.values() for point in points]
        return sum(rate >= self.threshold for rate in rates) / len(rates)

    @property
    def share_in_transition(self) -> float:
        """The share of the cells played whose win rate is between 10% and 90%."""
        inside = [point.in_transition for points in self.rows.values() for point in points]
        return sum(inside) / len(inside)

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
        measure = measure_name(self.game.info)
        level = round_percent(self.threshold)
        if self.share_above in (0, 1):
            side = "at or above" if self.share_above else "below"
            return f"No boundary in this range: {measure} is {side} {level} in every cell played."
        trends = " and ".join(
            filter(None, [self._trend(self.x_path, 1), self._trend(self.y_path, 0)])
        )
        area = "the cells that the game allows" if self.forbidden else "this map"
        reach = f"reaches {level} in {percent(self.share_above, 0)} of {area}"
        return capitalised(f"{measure} {trends}; it {reach}." if trends else f"{measure} {reach}.")

    def to_frame(self) -> DataFrame:
        """One row a cell played."""
        cells = [(p.value, y, *vars(p).values()) for y, row in self.rows.items() for p in row]
        fields = asdict(next(iter(self.rows.values()))[0])
        return DataFrame(cells, columns=["x", "y", *fields]).drop(columns="value")

    def findings(self) -> Findings:
        return Findings(sentence=str(self), notes=self.notes)

    def to_document(self) -> dict[str, Any]:
        points, boundaries = (
            [{**vars(item), "value": [item.value, y]} for y, row in rows.items() for item in row]
            for rows in (self.rows, self.boundaries)
        )
        about = {"paths": [self.x_path, self.y_path], "sampled": self.sampled, "notes": self.notes}
        return {"points": points, "boundaries": boundaries, **about}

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
                side[row, column[point.value]] = 1 if point.rate >= self.threshold else -1
        if not side.all():
            from scipy.ndimage import distance_transform_edt

            _, nearest = distance_transform_edt(side == 0, return_indices=True)
            side = side[tuple(nearest)]
        row_of = {y: index for index, y in enumerate(self.y_values)}
        for x, y in self.forbidden:
            side[row_of[y], column[x]] = 0
        return side


def phase_map(
    game: Game,
    x: Axis | str,
    y: Axis | str,
    *,
    games: int | Seeds | None = None,
    threshold: float = THRESHOLD.default,
    confidence: float = CONFIDENCE.default,
    budget: int | None = None,
    runner: Runner | None = None,
) -> PhaseMap:
    """Play the same seeds in each cell of a grid over two parameters.

    Args:
        game: The game, as tuned.
        x: An axis, as for `sweep`.
        y: The other axis.
        games: A number of games in each cell (1,000 for a compiled game), or `Seeds`.
        threshold: The win rate at which a boundary lies.
        confidence: The level of the intervals.
        budget: The most games in all. A larger grid is played on a seeded sample of its cells.
        runner: How the games are played.

    >>> import ashdeck
    >>> game = ashdeck.load("deckbuilder")
    >>> ashdeck.phase_map(game, "energyMax=1:3", "enemyHp=20:80:20", games=50).cells_played
    12
    """
    require_wins(game, "A phase map")
    z_value(confidence)
    threshold = checked_threshold(threshold)
    x, y = map_axes(game, x, y)
    if x.path == y.path:
        raise InputError(f"Both axes are {x.path}. Choose two different parameters.")
    xs, ys = tuple(x.values(game)), tuple(y.values(game))
    if (size := len(xs) * len(ys)) > MAX_CELLS:
        raise InputError(
            f"The grid has {size:,} cells, and the limit is {MAX_CELLS:,}. "
            "Narrow an axis, or give it a larger step."
        )
    seeds = Seeds.of(games, default_cell_games(game, x.path, y.path))
    budget = _usual_budget(game, seeds.count) if budget is None else GAMES.scale(budget)
    if budget < seeds.count:
        raise InputError(
            f"The budget is {budget:,} games, but one cell takes {seeds.count:,}. "
            "Raise the budget, or play fewer games a cell."
        )
    shuffled = np.argsort(Seeds.sample(size, stream=_CELL_STREAM).array(), kind="stable")
    affordable, own = shuffled[: budget // seeds.count].tolist(), _own_cell(game, x, y)
    if own is not None and own not in affordable:
        affordable[-1] = own
    # Search's cells differ a hundredfold in cost: in order, they would flatter the time left.
    chosen, paths = affordable if is_searching(game) else sorted(affordable), (x.path, y.path)
    settings = ((xs[cell % len(xs)], ys[cell // len(xs)]) for cell in chosen)
    played, refusals = play_at(game, paths, settings, seeds, Counts, runner)
    if not played:
        raise nothing_allowed(refusals)

    total = sum(played.values(), Counts())
    if not total.games:
        raise NoGameFinished(total)
    rows: dict[Number, list[Point]] = {}
    for (at_x, at_y), counts in sorted(played.items(), key=lambda cell: cell[0][::-1]):
        if counts.games:
            rows.setdefault(at_y, []).append(Point.of(at_x, counts.wins, counts.games, confidence))
    notices = [failure_notice(total), *(shared_skill_notice(game, path) for path in paths)]
    return PhaseMap(
        game=game,
        x_path=x.path,
        y_path=y.path,
        x_values=xs,
        y_values=ys,
        seeds=seeds,
        threshold=threshold,
        confidence=confidence,
        rows={at_y: tuple(points) for at_y, points in rows.items()},
        sampled=len(chosen) < size,
        counts=total,
        notes=(*left_out(paths, refusals), *filter(None, notices)),
        forbidden=frozenset(refusals),
    )


def rough_map(
    game: Game, x: Axis, y: Axis, *, games: int, at_most: int | None, **options: Any
) -> PhaseMap:
    """The cells that a map of `games` games a cell would play, on only `at_most` of the seeds."""
    cells = _usual_budget(game, games) // games
    if at_most is None or not cells:
        return phase_map(game, x, y, games=games, **options)
    return phase_map(game, x, y, games=at_most, budget=cells * at_most, **options)


def map_axes(game: Game, x: Axis | str, y: Axis | str) -> tuple[Axis, Axis]:
    """A path alone stands for its slider's range, in steps that pass through the current value.

    Search and perfect play only the steps nearest to it: so few over the range would show nothing.
    """

    def along(axis: Axis | str) -> Axis:
        if (path := path_alone(game, axis)) is None:
            return Axis.of(game, axis)
        require_effect(game, path)
        if not thinks(game):
            return Axis.through_value(game, path, points=_SLOW_POINTS if game.is_slow else _POINTS)
        if is_skill(game, path):
            return Axis.through_value(game, path, points=_COSTLY_POINTS)
        return Axis.through_value(game, path, points=_POINTS).around_value(game, _COSTLY_POINTS)

    return along(x), along(y)


def _own_cell(game: Game, x: Axis, y: Axis) -> int | None:
    """The index of the cell at the game's current values, if the grid has one."""
    xs, ys = x.values(game), y.values(game)
    at_x, at_y = game.value(x.path), game.value(y.path)
    return ys.index(at_y) * len(xs) + xs.index(at_x) if at_x in xs and at_y in ys else None


def _usual_budget(game: Game, games: int) -> int:
    """A costly grid is coarse already, so more games a cell do not thin it further."""
    return max(default_budget(game), _FEWEST_COSTLY_CELLS * games if thinks(game) else 0)


def default_budget(game: Game) -> int:
    return game.default_games * (20 if game.is_slow else 10_000)
