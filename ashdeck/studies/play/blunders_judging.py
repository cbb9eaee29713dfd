"""Shortlists the suspects by their first costs, and judges them by the costs measured afresh."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from ashdeck.core.lineup import FOR_SCORE, FOR_WINS
from ashdeck.replays.leads import CONFIDENCE, Estimate, Sums
from ashdeck.studies.play.blunders_lines import ANY_NUMBER
from ashdeck.studies.play.blunders_result import Blunder, Habit
from ashdeck.studies.play.blunders_tasks import Cost, Order, Reviewed, Suspect

_HABITS, _SINGLES = 6, 6
_NEGLIGIBLE = 0.005
_FEWEST_DEALS, _FEWEST_ALIKE = 10, 5
Costs = Mapping[tuple[int, int], Cost]
"""By a decision's seed and step."""


def is_foregone(played: Sequence[Reviewed]) -> bool:
    """True if every game had the same result, which search's moves would not have changed."""
    at_stake = math.fsum(s.rough[FOR_WINS] * each.weight for each in played for s in each.suspects)
    is_alike = len(played) >= _FEWEST_ALIKE and len({each.result for each in played}) == 1
    return is_alike and at_stake < _NEGLIGIBLE * len(played)


@dataclass(frozen=True)
class Shortlist:
    played: Sequence[Reviewed]
    aim: str
    habits: list[list[Suspect]]
    """The dearest, each with its worst decision first."""
    singles: list[Suspect]

    @classmethod
    def of(cls, played: Sequence[Reviewed], aim: str) -> "Shortlist":
        pairs = [(suspect, each.weight) for each in played for suspect in each.suspects]
        groups, totals = (
            defaultdict[Hashable, list[Suspect]](list),
            defaultdict[Hashable, float](float),
        )
        singles, seen = list[Suspect](), set[Hashable]()
        for suspect, weight in sorted(pairs, key=lambda pair: -pair[0].rough[aim]):
            groups[suspect.habit].append(suspect)
            totals[suspect.habit] += weight * suspect.rough[aim]
            # The same position in another game, or the same habit again in this one, adds nothing.
            marks = {("sight", suspect.sight, suspect.habit), ("seed", suspect.seed, suspect.habit)}
            if len(singles) < _SINGLES and suspect.rough[aim] > 0 and not marks & seen:
                singles.append(suspect)
                seen |= marks
        dearest = sorted(groups, key=lambda habit: -totals[habit])[:_HABITS]
        habits = [groups[habit] for habit in dearest if totals[habit] > 0]
        return cls(played, aim, habits, singles + [h[0] for h in habits if h[0] not in singles])

    def orders(self, worlds: int) -> tuple[Order, ...]:
        """A single decision is played out in that many worlds, and a habit in twice as many."""
        wanted = {s.key: math.ceil(2 * worlds / len(group)) for group in self.habits for s in group}
        wanted |= {s.key: max(worlds, wanted.get(s.key, 0)) for s in self.singles}
        orders = []
        for each in self.played:
            steps = tuple(
                (s.step, s.moves, wanted[s.key]) for s in each.suspects if s.key in wanted
            )
            orders += [Order(each.seed, each.moves, steps)] if steps else []
        return tuple(orders)

    def verdicts(self, costs: Costs, seats: int) -> tuple[list[Habit], list[Blunder]]:
        """Each habit and decision, the dearest first."""
        is_read = any(self._is_overrated(group, costs) for group in self.habits)
        weigh = _in_hindsight if is_read else _fair
        borne_out = {group[0].habit for group in self.habits if self._is_borne_out(group, costs)}
        # A card game's habits are many and rare, so the deals may vouch for them together.
        is_sound = not is_read and self._is_borne_out([*chain(*self.habits)], costs)

        def is_trusted(suspect: Suspect) -> bool:
            is_open = costs[suspect.key].in_hindsight is None
            return is_open or is_sound or suspect.habit in borne_out

        singles, habits = {}, []
        for suspect in self.singles:
            blunder = self._blunder(suspect, costs[suspect.key].fair)
            is_clear = blunder.is_clear and is_trusted(suspect) and not is_read
            singles[suspect.key] = replace(blunder, is_clear=is_clear)
        for group in self.habits:
            example = singles[group[0].key]
            habits.append(
                self._habit(group, weigh(group, costs), example, seats, is_trusted(group[0]))
            )
        return (
            sorted(habits, key=lambda habit: -habit.a_game.mean),
            sorted(singles.values(), key=lambda blunder: -blunder.cost.mean),
        )

    def _strictly(self, cost: Sums) -> Estimate:
        """All the shortlist's claims together are wrong no more often than one interval is."""
        claims = len(self.habits) + len(self.singles)
        return cost.estimate(self.aim, 1 - (1 - CONFIDENCE) / claims)

    def _is_clear(self, cost: Sums) -> bool:
        return self._strictly(cost).low > 0

    def _blunder(self, suspect: Suspect, cost: Sums) -> Blunder:
        return Blunder(
            seed=suspect.seed,
            step=suspect.step,
            seat=suspect.seat + 1,
            made=suspect.names[0],
            better=suspect.names[1],
            line=suspect.line,
            cost=cost.estimate(self.aim),
            playouts=cost.count,
            is_clear=self._is_clear(cost),
        )

    def _is_overrated(self, group: list[Suspect], costs: Costs) -> bool:
        """True if it costs clearly less against the hands that were really held.

        Dealing again forgets what a bet has told. If that matters here, only the real deals can be
        trusted. They give one sample each: enough for a habit, but not for one decision.
        """
        if costs[group[0].key].in_hindsight is None or len(group) < _FEWEST_DEALS:
            return False
        real, fair = (Sums.pooled(weigh(group, costs)) for weigh in (_in_hindsight, _fair))
        return self._strictly(real).high < fair.estimate(self.aim).low

    def _is_borne_out(self, group: list[Suspect], costs: Costs) -> bool:
        """True if it also costs against the real hands. Too few deals to refute it are no proof."""
        if len(group) < _FEWEST_DEALS:
            return False
        return Sums.pooled(_in_hindsight(group, costs)).estimate(self.aim).low > 0

    def _habit(
        self,
        group: list[Suspect],
        parts: list[Sums],
        example: Blunder,
        seats: int,
        is_trusted: bool,
    ) -> Habit:
        by_seed = defaultdict[int, dict[int, float]](dict)
        for suspect, part in zip(group, parts, strict=True):
            by_seed[suspect.seed][suspect.step] = part.mean
        totals = [math.fsum(by_seed[one.seed].values()) * one.weight / seats for one in self.played]
        each = Sums.pooled(parts)
        cost, is_clear = each.estimate(self.aim), is_trusted and self._is_clear(each)
        return Habit(
            made=_alike(group, 0),
            better=tuple(_alternatives(group)),
            line=group[0].line,
            times=len(group),
            each_time=cost,
            a_game=_cost_a_game(Sums.of(np.array(totals)), cost, is_clear),
            example=example,
            is_clear=is_clear,
        )


def _in_hindsight(group: list[Suspect], costs: Costs) -> list[Sums]:
    return [Sums(1, costs[suspect.key].in_hindsight or 0) for suspect in group]


def _fair(group: list[Suspect], costs: Costs) -> list[Sums]:
    """The worst decisions were played out more often. In a habit, each counts alike."""
    parts = [costs[suspect.key].fair for suspect in group]
    fewest = min((part.count for part in parts if part.count), default=0)
    return [replace(part, count=min(part.count, fewest)) for part in parts]


def _cost_a_game(totals: Sums, each: Estimate, is_clear: bool) -> Estimate:
    """Games that all go alike show no spread, yet are no surer than the playouts behind them."""
    mean, low, high = totals.estimate(FOR_SCORE)
    doubt = abs(mean / each.mean) * (each.high - each.low) / 2 if each.mean else 0
    low, high = min(low, mean - doubt), max(high, mean + doubt)
    return Estimate(mean, max(low, 0) if is_clear and math.isfinite(low) else low, high)


def _alike(group: Sequence[Suspect], side: int) -> str:
    """The moves' very name if they share it, or else their kind."""
    names = {suspect.names[side] for suspect in group}
    return (
        names.pop()
        if len(names) == 1 and ANY_NUMBER in group[0].kinds[side]
        else group[0].kinds[side]
    )


def _alternatives(group: Sequence[Suspect]) -> Iterable[tuple[str, int]]:
    for kind, times in Counter(suspect.kinds[1] for suspect in group).most_common():
        yield _alike([suspect for suspect in group if suspect.kinds[1] == kind], 1), times
