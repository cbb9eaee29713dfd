"""The win rate along one parameter, and the boundaries at which the game tips over."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

from ashdeck.core.errors import unknown_name
from ashdeck.core.findings import Figure, Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import exact
from ashdeck.core.wording import counted, number, round_percent
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.stats.boundary import BAND
from ashdeck.stats.rates import z_value
from ashdeck.studies.flags import CONFIDENCE, THRESHOLD
from ashdeck.studies.following import thinks
from ashdeck.studies.measure_names import measure_name, measure_title
from ashdeck.studies.only_score import stand_in_notice
from ashdeck.studies.tuning.allowed import left_out, nothing_allowed
from ashdeck.studies.tuning.axis import Axis, path_alone
from ashdeck.studies.tuning.curve_search import CurveSearch
from ashdeck.studies.tuning.notches import as_value, step_size
from ashdeck.studies.tuning.points import (
    Boundary,
    Point,
    boundaries_of,
    checked_threshold,
    skips_of,
)
from ashdeck.studies.tuning.score_curve import ScoreCurve
from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice
from ashdeck.studies.tuning.sizes import usual_games
from ashdeck.studies.tuning.skill_axes import is_searching, is_skill, shared_skill_notice
from ashdeck.studies.tuning.trends import are_apart, draws_sentence, skill_sentence

Method = Literal["grid", "bisect"]


@dataclass(frozen=True)
class Sweep:
    game: Game
    path: str
    seeds: Seeds
    threshold: float
    confidence: float
    method: Method
    grid: tuple[Number, ...] = field(repr=False)
    """Every value of the axis that is not known to be forbidden, played or not."""
    points: tuple[Point, ...] = field(repr=False)
    boundaries: tuple[Boundary, ...]
    counts: Counts = field(repr=False)
    """All the games played, failures included."""
    notes: tuple[str, ...] = ()
    forbidden: frozenset[Number] = field(default=frozenset(), repr=False)
    """The values that were left out because the game does not allow them."""
    whole_slider: bool = field(default=False, repr=False)
    """True if the axis was a path alone, so that the sweep chose the values."""
    score: ScoreCurve | None = None
    """In a game with only a score, its mean at each value. No game is won: there is no boundary."""
    draws: tuple[float, ...] = field(default=(), repr=False)
    """In a game of several seats that can be won, the share of games drawn at each point."""

    @property
    def transition_band(self) -> tuple[tuple[Number, Number], ...]:
        """The first and last value of each stretch whose rate is between 10% and 90%."""
        runs = groupby(self.points, lambda point: point.in_transition)
        stretches = [list(points) for inside, points in runs if inside]
        return tuple((points[0].value, points[-1].value) for points in stretches)

    @property
    def band_text(self) -> str:
        """The band in words. An end that unplayed values could move is said to be rough."""
        stretches, last = [], self.points[-1].value
        for low, high in self._joined_band():
            is_rough = low in self._skips.values() or high in self._skips
            is_open = high == last != self.grid[-1]
            ends = " to ".join(map(number, sorted({low, high})))
            stretches.append(f"{'about ' if is_rough else ''}{ends}{' or more' if is_open else ''}")
        if stretches:
            return ", ".join(stretches)
        rates = {point.value: point.rate > 0.5 for point in self.points}
        is_hidden = any(rates[low] != rates[high] for low, high in self._skips.items())
        return "none seen" if is_hidden or last != self.grid[-1] else "none"

    def played_before(self, boundary: Boundary) -> Number | None:
        """The last value played before the boundary, if values between the two were skipped."""
        return next((low for low, high in self._skips.items() if high == boundary.value), None)

    @property
    def nearest_boundary(self) -> Boundary | None:
        """The boundary nearest to the game's current value, a certain one if there is any."""
        here = self.game.value(self.path)
        return min(
            self.boundaries, key=lambda b: (not b.certain, abs(b.value - here)), default=None
        )

    def __str__(self) -> str:
        """Where the game tips over, and how far the current value is from it."""
        if self.score:
            return str(self.score)
        if is_skill(self.game, self.path) and len(self.points) > 1:
            ends = self.points[0], self.points[-1]
            told = skill_sentence(self.game, self.path, *ends)
            # "It falls" must not follow "no clear difference" on the strength of luck.
            if any(boundary.certain or are_apart(*ends) for boundary in self.boundaries):
                told += f" {self._tipping('It')}"
        else:
            told = self._tipping(measure_title(self.game.info))
        return f"{told} {draws_sentence(self.draws)}" if any(self.draws) else told

    def _tipping(self, subject: str) -> str:
        level, boundary = round_percent(self.threshold), self.nearest_boundary
        if boundary is None:
            side = "at or above" if self.points[0].rate >= self.threshold else "below"
            is_complete = not self._skips and len(self.points) == len(self.grid)
            where = "throughout" if is_complete else "at every value played"
            return (
                f"No boundary in this range: {measure_name(self.game.info)} stays {side} {level} "
                f"{where}, from {self.path} {number(self.grid[0])} to {number(self.grid[-1])}."
            )
        verb = "falls below" if boundary.direction == "down" else "reaches"
        text = f"{subject} {verb} {level} {self._place(boundary)}."
        if not boundary.certain:
            text += " Chance alone could explain this crossing: play more games to be sure."
        if len(self.boundaries) > 1:
            text += f" The curve crosses {level} {len(self.boundaries)} times in this range."
        return text

    def rows(self) -> list[dict[str, Any]]:
        if self.draws:
            return [vars(p) | {"draws": d} for p, d in zip(self.points, self.draws, strict=True)]
        return self.score.rows() if self.score else [vars(point) for point in self.points]

    def to_frame(self) -> DataFrame:
        """One row a value played."""
        return DataFrame(self.rows())

    def findings(self) -> Findings:
        if self.score:
            return Findings(sentence=str(self), figures=self.score.figures(), notes=self.notes)
        boundary = Figure("Boundary", "None", "in this range")
        if found := self.nearest_boundary:
            about = "" if self.played_before(found) is None else "About "
            boundary = Figure("Boundary", about + number(found.value), found.range_text)
        band = Figure("Transition band", self.band_text.capitalize(), "win rate 10% to 90%")
        return Findings(sentence=str(self), figures=(boundary, band), notes=self.notes)

    def to_document(self) -> dict[str, Any]:
        if score := self.score:
            told = {"path": self.path, "metric": score.metric, "points": score.rows()}
            return told | {"lowest": score.lowest, "highest": score.highest, "notes": self.notes}
        keys = "path", "points", "boundaries", "transition_band", "threshold", "method", "notes"
        return {key: getattr(self, key) for key in keys} | {"points": self.rows()}

    @cached_property
    def _skips(self) -> dict[Number, Number]:
        return skips_of(self.points, self.game.param(self.path), self.forbidden)

    def _joined_band(self) -> list[tuple[Number, Number]]:
        """The band's stretches, joined where luck alone could explain the values between them."""
        stretches = []
        for may_be, run in groupby(self.points, lambda p: p.high >= BAND[0] and p.low <= BAND[1]):
            if may_be and (inside := [point.value for point in run if point.in_transition]):
                stretches.append((inside[0], inside[-1]))
        return stretches

    def _place(self, boundary: Boundary) -> str:
        """Where the boundary is, and where the current value is from there."""
        param, here = self.game.param(self.path), self.game.value(self.path)
        if (before := self.played_before(boundary)) is not None:
            side = "under" if here <= before else "over" if here >= boundary.value else "inside"
            gap = f"between {self.path} {number(before)} and {number(boundary.value)}"
            return f"{gap}; your {number(here)} is {side} that gap"
        at = f"at {self.path} {number(boundary.value)}"
        distance = exact(boundary.value) - exact(here)
        if distance == 0:
            return f"{at}; that is your value"
        steps, rest = divmod(abs(distance), step_size(param))
        size = number(as_value(param, abs(distance))) if rest else counted(steps, "step")
        return f"{at}; you are {size} {'under' if distance > 0 else 'over'} it"


def sweep(
    game: Game,
    axis: Axis | str | None = None,
    *,
    games: int | Seeds | None = None,
    threshold: float = THRESHOLD.default,
    confidence: float = CONFIDENCE.default,
    method: Method | None = None,
    runner: Runner | None = None,
) -> Sweep:
    """Play the same seeds at each value of an axis, and find where the win rate tips over.

    A long slider is played in coarse steps, then at the current value and around each crossing.
    "bisect" stops at the first crossing, and can miss a dip. For a game with only a score, the
    result's `score` has the mean at each value.

    Args:
        game: The game, as tuned.
        axis: Such as "energyMax=0:5", or a path alone for its slider. By default, the main one.
            "bot.playouts" and "bot.mistakes" vary the bot's skill.
        games: A number of games at each value, or `Seeds`.
        threshold: The win rate at which a boundary lies.
        confidence: The level of the intervals.
        method: "grid" or "bisect", which is the default for a slow game if `games` is not given.
        runner: How the games are played.

    >>> import ashdeck
    >>> curve = ashdeck.sweep(ashdeck.load("deckbuilder"), "energyMax=0:5", games=200)
    >>> curve.boundaries[0].value
    2
    """
    return play_curve(
        game, Axis.of(game, axis), whole_slider=path_alone(game, axis) is not None, games=games,
        threshold=threshold, confidence=confidence, method=method, runner=runner,
    )  # fmt: skip


def play_curve(
    game: Game,
    axis: Axis,
    *,
    whole_slider: bool,
    with_own_value: bool = True,
    games: int | Seeds | None,
    threshold: float,
    confidence: float = CONFIDENCE.default,
    method: Method | None,
    runner: Runner | None,
) -> Sweep:
    """`sweep`, for callers that lay several curves along one axis.

    Without `with_own_value`, a quick bot plays the same games wherever the axis's slider stands.
    """
    z_value(confidence)
    threshold = checked_threshold(threshold)
    is_coarse = axis.is_by_doublings(game) or (whole_slider and thinks(game))
    method = method or ("bisect" if game.is_slow and games is None and not is_coarse else "grid")
    if method not in ("grid", "bisect"):
        raise unknown_name("method", method, ("grid", "bisect"))
    seeds, values = Seeds.of(games, usual_games(game, axis.path)), axis.values(game)
    if whole_slider:  # its step may miss its top
        param = game.param(axis.path)
        values = sorted({*values, param.to_shown(param.to_stored(axis.high))})
    search = CurveSearch(game, axis.path, seeds, threshold, runner)
    method = "grid" if search.metric else method  # a mean has no crossing to stop at
    if method == "grid":
        search.play(values)
    else:
        search.scan(values)
    band = method == "grid" and not thinks(game)
    # A rough curve's crossings are not the last one's, and costly ones are not worth playing twice.
    if whole_slider and (with_own_value or not thinks(game)):
        search.close_gaps(band=band)
    # Last, so that it moves no boundary unless it shows a dip that the steps missed.
    here = game.value(axis.path)
    if whole_slider and values[0] <= here <= max(search.played, default=here):
        if with_own_value:
            search.play([here])
            search.close_gaps(band=band)
        elif is_searching(game):  # its points are so far apart that "you" would be off the line
            search.play([here])
    if not search.played:
        raise nothing_allowed(search.refusals)

    in_order = sorted(search.played.items())
    total = sum((counts for _, counts in in_order), Counts())
    if not total.games:
        raise NoGameFinished(total)
    points = tuple(Point.of(v, c.wins, c.games, confidence) for v, c in in_order if c.games)
    forbidden = frozenset(value for (value,) in search.refusals)
    grid = tuple(sorted({*values, *search.played} - forbidden))
    notes = left_out((axis.path,), search.refusals)
    if method == "bisect":
        notes.append(
            f"Scan-and-bisect played {len(in_order)} of {len(grid)} values: "
            f"{len(in_order) * seeds.count:,} games in place of {len(grid) * seeds.count:,}. "
            "It stops at the first crossing and can miss a dip; the full grid checks it."
        )
    metric = search.metric
    has_draws = game.info.seats > 1 and not metric
    notices = (
        failure_notice(total),
        stand_in_notice(game.info),
        shared_skill_notice(game, axis.path),
    )
    return Sweep(
        game=game,
        path=axis.path,
        seeds=seeds,
        threshold=threshold,
        confidence=confidence,
        method=method,
        grid=grid,
        points=points,
        boundaries=boundaries_of(
            points,
            threshold=threshold,
            confidence=confidence,
            param=search.param,
            forbidden=forbidden,
        ),
        counts=total,
        notes=(*notes, *filter(None, notices)),
        forbidden=forbidden,
        whole_slider=whole_slider,
        score=ScoreCurve.of(game, axis.path, metric, search.scores, confidence) if metric else None,
        draws=tuple(c.draws / c.games for _, c in in_order if c.games and has_draws),
    )
