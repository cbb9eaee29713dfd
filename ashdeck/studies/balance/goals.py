"""Targets as they apply to one game, and the games that measure them.

Targets that share a bot and values share their games too.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ashdeck.core.errors import InputError, prefixed, shown
from ashdeck.core.findings import Scale
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes
from ashdeck.engine.distribution import Distribution
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, Summed
from ashdeck.studies.balance.class_shares import (
    ClassShare,
    SampledShare,
    Tournament,
    class_shares,
)
from ashdeck.studies.balance.targets import MATCHUP, Target, Targets, band_text
from ashdeck.studies.measure_names import capitalised
from ashdeck.studies.measures.fallback import score_measure
from ashdeck.studies.measures.measure import WIN_RATE, Measure
from ashdeck.studies.measures.sampling import Sampled, Sampling
from ashdeck.studies.tuning.allowed import Attempt


@dataclass(frozen=True)
class Goal:
    """One band on one measure. A target on every class makes a goal for each."""

    target: Target
    row: int
    """The target's place in its list, from 1."""
    title: str
    measure: Measure
    low: float
    high: float
    class_share: ClassShare | None = None

    @property
    def band(self) -> str:
        return band_text(self.low, self.high, is_share=self.measure.is_share)

    @property
    def edges(self) -> str:
        """The band, to follow "above" or "below": "40% to 60%", or just the end of an open one."""
        return self.band.removeprefix("at most ").removeprefix("at least ").removeprefix("exactly ")

    @property
    def middle(self) -> float:
        """Of the band; its one end, if the other is open."""
        ends = [end for end in (self.low, self.high) if math.isfinite(end)]
        return sum(end / len(ends) for end in ends)

    @property
    def scale(self) -> Scale:
        title = f"Win rate ({self.title})" if self.measure.is_win_rate else self.title
        return replace(self.measure.scale, title=title)

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def played(self, game: Game) -> Game:
        return game.with_bot(self.target.bot or game.bot).with_values(self.target.values)


@dataclass(frozen=True)
class Kept(Summed):
    """What is kept of the games that some goals share."""

    parts: tuple[Sampled | SampledShare, ...]
    counts: Counts
    score: int | Fraction = 0
    """The sum of the scores, which shows the way where a win rate is stuck."""


@dataclass(frozen=True)
class _Keeping:
    """In a task, it stands for the class `Kept`."""

    measures: tuple[Measure, ...]
    score: Measure | None
    tournament: Tournament | None

    def of(self, *outcomes: Outcomes) -> Kept:
        counts = sum(map(Counts.of, outcomes), Counts())
        if self.tournament:
            return Kept(self.tournament.sampled(*outcomes), counts)
        parts = tuple(Sampling(measure).of(outcomes[0]) for measure in self.measures)
        score = Distribution.of(self.score.values(outcomes[0])).total if self.score else 0
        return Kept(parts, counts, score)


@dataclass(frozen=True)
class Sitting:
    """The goals, by their places, that are measured on the same games."""

    places: tuple[int, ...]
    first: Goal
    keeping: Any
    seeds: Seeds
    """The sample on which they are judged."""

    def task(self, game: Game, seeds: Seeds) -> Attempt:
        played, tournament = self.first.played(game), self.keeping.tournament
        return Attempt(tournament.games(played) if tournament else (played,), seeds, self.keeping)


@dataclass(frozen=True)
class Goals:
    goals: tuple[Goal, ...]
    sittings: tuple[Sitting, ...]

    @classmethod
    def of(cls, game: Game, targets: Targets, games: int | Seeds | None = None) -> "Goals":
        """A target that the game forbids is refused, or the rest could pass without it."""
        if not targets.targets:
            raise InputError("There are no targets. Give at least one.")
        goals: list[Goal] = []
        for row, target in enumerate(targets.targets, 1):
            with prefixed(f"Target {row}:"):
                goals += _goals_of(game, target, row)
        shared: dict[tuple[bytes, str, bool], list[int]] = {}
        for place, goal in enumerate(goals):
            with prefixed(f"Target {goal.row}:"):
                key = goal.played(game).cache_key, repr(sorted(goal.target.values))
            shared.setdefault((*key, bool(goal.class_share)), []).append(place)
        size = targets.games if games is None else games
        return cls(tuple(goals), tuple(_sitting(game, goals, at, size) for at in shared.values()))

    def tasks(self, game: Game, sample: Callable[[Seeds], Seeds]) -> list[Attempt]:
        """`sample` gives the seeds to play, from those on which a sitting is judged."""
        return [sitting.task(game, sample(sitting.seeds)) for sitting in self.sittings]

    def by_goal(self, kept: Sequence[Kept]) -> list[tuple[Sampled | SampledShare, Kept]]:
        """From a tally for each sitting, each goal's own part, and the tally that holds it."""
        found = {
            place: (part, whole)
            for sitting, whole in zip(self.sittings, kept, strict=True)
            for place, part in zip(sitting.places, whole.parts, strict=True)
        }
        return [found[place] for place in range(len(self.goals))]


def _goals_of(game: Game, target: Target, row: int) -> list[Goal]:
    text, declared = target.metric or WIN_RATE, [metric.name for metric in game.info.metrics]
    if text in declared or not text.startswith(MATCHUP):
        measure = Measure.of(game, text)
        who = replace(target, metric=None).title(game)
        title = who if target.name or measure.is_win_rate else f"{measure.title} ({who})"
        return [Goal(target, row, title, measure, *_band(target, measure))]
    goals, shares = [], class_shares(game, text)
    for share in shares:
        title = share.measure.name
        if target.name:
            title = target.name if len(shares) == 1 else f"{target.name}: {title}"
        elif target.values or target.bot not in (None, game.bot):
            title += f", {replace(target, metric=None).title(game)}"
        own, band = replace(target, metric=share.measure.text), _band(target, share.measure)
        goals.append(Goal(own, row, title, share.measure, *band, share))
    return goals


def _band(target: Target, measure: Measure) -> tuple[float, float]:
    low, high = target.low, target.high
    if measure.is_share:
        low, high = 0 if low == -math.inf else low, 1 if high == math.inf else high
        is_valid = 0 <= low < high <= 1 and (low, high) != (0, 1)
        remedy = "Give a band inside 0% to 100%, with the low end first, such as 0.4 to 0.6."
    else:
        # A percentile is a value that occurred, so it can be held to just one.
        is_valid = low < high or (low == high and measure.kind == "percentile")
        is_valid = is_valid and (math.isfinite(low) or math.isfinite(high))
        remedy = "Give a band with room in it, and the low end first, such as 5.5 to 6.5."
    if not is_valid:
        raise InputError(
            f"{capitalised(measure.name)} is to run from {shown(target.low)} to "
            f"{shown(target.high)}. {remedy}"
        )
    return low, high


def _sitting(game: Game, goals: list[Goal], places: list[int], size: int | Seeds | None) -> Sitting:
    own = [goals[place] for place in places]
    shares = tuple(goal.class_share for goal in own if goal.class_share)
    score = score_measure(game) if any(goal.measure.is_win_rate for goal in own) else None
    tournament = Tournament.of(game, shares) if shares else None
    keeping = _Keeping(tuple(goal.measure for goal in own), score, tournament)
    # A class plays two games a seed against each rival, and gets the usual sample in all.
    games_a_seed = min((2 * len(share.rivals) for share in shares), default=1)
    seeds = Seeds.of(size, max(own[0].played(game).default_games // games_a_seed, 1))
    return Sitting(tuple(places), own[0], keeping, seeds)
