"""Finds, for every level at once, the value of one number that brings it nearest its target."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.campaigns.heights import Gauge, Height, height_of, misses, tolerance
from ashdeck.studies.campaigns.playing import Played, play_levels
from ashdeck.studies.tuning.axis import Axis

MET, BETWEEN_STEPS, OUT_OF_RANGE = "met", "between steps", "out of range"
UNCONFIRMED = "unconfirmed"
"""It met the target on the search's seeds, and missed it on fresh ones."""
_SCANNED, _MOST_REFUSALS = 8, 24
_FRESH_STREAMS = 104_729, 104_723


@dataclass(frozen=True)
class Solved:
    """One level's answer. Its figures are from fresh seeds."""

    before: Number
    value: Number
    """The nearest to the target, even if that is not near."""
    outcome: str
    game: Game
    played: Played
    height: Height
    """The bot's or, with a calibration, the players'."""

    @property
    def reached(self) -> bool:
        return self.outcome == MET


@dataclass
class _Search:
    """Looks at the ends, scans if the target is not between them, and then halves."""

    game: Game
    path: str
    target: float
    grid: Sequence[Any]
    """As stored."""
    gaps: dict[int, float | None] = field(default_factory=dict)
    """By place on the grid, the height less the target. None where the game refuses."""

    def __post_init__(self) -> None:
        self.param = self.game.param(self.path)
        self.start = min(bisect_left(self.grid, self.game.stored(self.path)), len(self.grid) - 1)

    def value(self, place: int) -> Number:
        return self.param.to_shown(self.grid[place])

    def variant(self, place: int) -> Game | None:
        try:
            return self.game.with_values({self.path: self.value(place)})
        except InputError:
            return None

    @property
    def known(self) -> dict[int, float]:
        return {place: gap for place, gap in sorted(self.gaps.items()) if gap is not None}

    @property
    def bracket(self) -> tuple[int, int] | None:
        """Of the pairs that have the target between them, the nearest to the level's own value."""
        known = self.known
        pairs = [(a, b) for a, b in pairwise(known) if (known[a] < 0) != (known[b] < 0)]
        return min(pairs, key=lambda ab: max(ab[0] - self.start, self.start - ab[1]), default=None)

    def wanted(self) -> list[int]:
        """The places to play next. None when it is done."""
        last, known = len(self.grid) - 1, self.known
        if not self.gaps:
            return sorted({0, self.start, last})
        if known.get(self.start) == 0 or len(self.gaps) - len(known) > _MOST_REFUSALS:
            return []
        if bracket := self.bracket:
            return self._halving(*bracket)
        if scan := {last * n // _SCANNED for n in range(_SCANNED + 1)} - self.gaps.keys():
            return sorted(scan)
        if (best := self.best) is None or not known[best]:
            return []
        # The target may yet be reached beside the best so far: at a peak, or a forbidden stretch.
        below = max((place for place in self.gaps if place < best), default=best)
        above = min((place for place in self.gaps if place > best), default=best)
        is_inside = below < best < above and len(set(known.values())) > 1
        return self._halving(below, above, each=True) if is_inside else []

    def _halving(self, low: int, high: int, *, each: bool = False) -> list[int]:
        """The middle of the widest untried stretch between two places, or of each."""
        tried = sorted(place for place in self.gaps if low <= place <= high)
        spans = sorted(((b - a, (a + b) // 2) for a, b in pairwise(tried)), reverse=True)
        return [middle for width, middle in spans[: None if each else 1] if width > 1]

    @property
    def best(self) -> int | None:
        known = self.known
        return min(known, key=lambda at: (abs(known[at]), abs(at - self.start)), default=None)


def solve_levels(
    games: Sequence[Game],
    targets: Sequence[float | None],
    axis: Axis,
    gauge: Gauge,
    seeds: Seeds,
    runner: Runner,
) -> list[Solved | str | None]:
    """For each level: its answer, why it has none, or None if it has no target."""
    found: list[Solved | str | None] = [None] * len(games)
    searches: dict[int, _Search] = {}
    for at, (game, target) in enumerate(zip(games, targets, strict=True)):
        try:
            if target is not None:
                searches[at] = _Search(game, axis.path, target, axis.stored(game, finest=True))
        except InputError as error:  # its own rows lack that cell
            found[at] = str(error)
    _search(list(searches.values()), gauge, seeds, runner)
    chosen = {}
    for at, search in searches.items():
        found[at] = f"The game allows no {axis.path} from {axis.low} to {axis.high} there."
        if (best := search.best) is not None and (variant := search.variant(best)):
            chosen[at] = variant
    fresh = Seeds(seeds.count, next(n for n in _FRESH_STREAMS if n != seeds.stream))
    variants = list(chosen.values())
    checks = zip(play_levels(variants, fresh, runner), gauge(variants, fresh, runner), strict=True)
    for (at, variant), (played, height) in zip(chosen.items(), checks, strict=True):
        found[at] = _checked(searches[at], variant, played, height)
    return found


def _search(searches: list[_Search], gauge: Gauge, seeds: Seeds, runner: Runner) -> None:
    likely = sum(3 + (len(search.grid) // 2).bit_length() for search in searches)
    done = 0
    while wishes := [(search, place) for search in searches for place in search.wanted()]:
        allowed = []
        for search, place in wishes:
            search.gaps[place] = None
            if variant := search.variant(place):
                allowed.append((search, place, variant))
        likely = max(likely, done + len(wishes))
        part = _part(runner, done * seeds.count, len(wishes) * seeds.count, likely * seeds.count)
        heights = gauge([variant for *_, variant in allowed], seeds, part)
        for (search, place, _), height in zip(allowed, heights, strict=True):
            search.gaps[place] = height and height.estimate - search.target
        done += len(wishes)


def _part(runner: Runner, before: int, own: int, whole: int) -> Runner:
    """One round's runner, whose progress is that of the whole search."""
    return replace(
        runner, progress=lambda done, total: runner.report(before + own * done // total, whole)
    )


def _checked(search: _Search, game: Game, played: Played, height: Height | None) -> Solved | str:
    info, target = game.info, search.target
    if height is None or (own := height_of(info, played)) is None:
        return played.fault or "No game of its check finished."
    half = (own.high - own.low) / 2
    if search.bracket:  # the target lies within the range, so a small miss is the check's luck
        sampled = Height(height.estimate, height.estimate - half, height.estimate + half)
        was_near = min(map(abs, search.known.values())) <= tolerance(info, target)
        missed = UNCONFIRMED if was_near else BETWEEN_STEPS
        outcome = missed if misses(info, sampled, target) else MET
    else:
        is_near = abs(height.estimate - target) <= max(half, tolerance(info, target))
        outcome = MET if is_near else OUT_OF_RANGE
    before, value = search.game.value(search.path), game.value(search.path)
    return Solved(before, value, outcome, game, played, height)
