"""The pairs of rows that are worth more together than apart."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings, Marker, Scale, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.outcomes import Outcomes
from ashdeck.core.wording import counted
from ashdeck.engine.distribution import Distribution
from ashdeck.engine.tallies import Summed
from ashdeck.engine.tasks import Task
from ashdeck.stats.arms import shared_confidence
from ashdeck.studies.cards.experiment import Experiment, Gift
from ashdeck.studies.cards.worth import Ranking
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.measured import MeasuredChange
from ashdeck.studies.measures.sampling import mean_of_spread
from ashdeck.studies.variants import Standing, reporting_part, table_change

MOST_ROWS = 32
_FINALISTS, _FEWEST_KEPT, _KEPT_SHARE, _FEWEST_GAMES, _FRESH_TIMES = 5, 20, 4, 100, 2
_CONTRASTS = np.array(
    [
        # neither, A, B, both, two As, two Bs
        [-1, 1, 0, 0, 0, 0],  # A alone
        [-1, 0, 1, 0, 0, 0],  # B alone
        [1, -1, -1, 1, 0, 0],  # both, over the sum of the two alone
        [0, 0, 0, 1, -0.5, -0.5],  # both, over two of a kind
        [0, -1, 0, 1, 0, 0],  # both, over A alone
        [0, 0, -1, 1, 0, 0],
    ]
)
_METHOD = f"""\
This is an experiment. Each pair is played four ways on the same seeds: with neither copy, with \
each alone, and with both. "Extra" is what both add beyond the sum of the two alone.

All pairs are screened on a few games, and the best quarter on more. The best {_FINALISTS} are \
then played on fresh seeds, and only those games are reported, so that the luck of the screening \
does not flatter them. Their intervals hold together.

Any two good cards seem to help each other where wins are rare, and a good card hides a bad one \
where they are common. So a pair counts only if it also clearly beats each of its two alone, and \
the average of two copies of either."""


@dataclass(frozen=True)
class Pair:
    names: tuple[str, ...]
    apart: float
    """The sum of the two changes alone."""
    together: float
    extra: float
    """`together` minus `apart`, with its interval from `low` to `high`."""
    low: float
    high: float
    confirmed: bool

    def __str__(self) -> str:
        return " + ".join(self.names)


@dataclass(frozen=True)
class Pairs:
    standing: Standing
    measure: Measure
    finalists: tuple[Pair, ...]
    """Those confirmed come first, and then the largest extra."""
    tried: int
    notes: tuple[str, ...]
    extras: dict[Pair, MeasuredChange] = field(repr=False, hash=False)

    def __str__(self) -> str:
        tried, name = counted(self.tried, "pair"), self.measure.name
        if not self.finalists:
            return "No pair could be played."
        if not (top := self.finalists[0]).confirmed:
            told = f"Of {tried} tried, none clearly raises the {name} more together than apart."
            return self.standing.told(told)
        does = "are worth more" if self.standing.is_more_better else "add more"
        return self.standing.told(
            f"{' and '.join(top.names)} {does} together than apart: {self.extras[top].text} in "
            f"{name}, beyond the sum of the two alone."
        )

    def to_document(self) -> dict[str, Any]:
        found = {"metric": self.measure.text, "tried": self.tried, "finalists": self.finalists}
        return found | {"notes": self.notes}

    def findings(self) -> Findings:
        measure, pairs = self.measure, self.finalists
        if not pairs:
            return Findings(sentence=str(self), notes=self.notes)
        unit = " (points)" if measure.is_share else ""
        plot = intervals_plot(
            "The best pairs, on fresh seeds (experiment)",
            [(str(pair), pair.extra, pair.low, pair.high) for pair in pairs],
            Scale(f"Extra {measure.name} together{unit}", measure.change_scale.format),
            Marker("x", 0, "just their sum"),
        )
        table = DataFrame(
            {
                "Pair": str(pair),
                f"Apart{unit}": table_change(measure, pair.apart),
                "Together": table_change(measure, pair.together),
                "Extra, experiment": table_change(measure, pair.extra),
                "Interval": self.extras[pair].range_text,
                "Synergy": "yes" if pair.confirmed else "not shown",
            }
            for pair in pairs
        )
        confirmed = sum(pair.confirmed for pair in pairs)
        bent = [str(pair) for pair in pairs if pair.low > 0 and not pair.confirmed]
        doubt = f"Not counted, since two of a kind or one alone may do as well: {', '.join(bent)}."
        return Findings(
            sentence=str(self),
            figures=(
                self.extras[pairs[0]].figure(f"{pairs[0]} (experiment)"),
                Figure("Pairs confirmed", str(confirmed), f"of the best {len(pairs)}"),
                Figure("Pairs screened", f"{self.tried:,}"),
            ),
            plots=(plot,),
            table=table,
            notes=(*([doubt] if bent else []), *self.notes),
            method=_METHOD,
            games=self.extras[pairs[0]].games,
        )


@dataclass(frozen=True)
class _Contrasts(Summed):
    spreads: tuple[Distribution, ...]


@dataclass(frozen=True)
class _Contrasting:
    measure: Measure

    def of(self, *sides: Outcomes) -> _Contrasts:
        values = np.array([self.measure.values(side) for side in sides], np.float64)
        # Not a matrix product, whose rounding may depend on how many seeds a unit has.
        rows = (sum(w * side for w, side in zip(row, values, strict=True)) for row in _CONTRASTS)
        return _Contrasts(tuple(Distribution.of(np.asarray(row)) for row in rows))


def find_pairs(experiment: Experiment, ranking: Ranking, row: str | None) -> Pairs:
    """Among the strongest rows, or those of one `row` with every other."""
    names, notes = [each.name for each in ranking.rows], []
    if (measure := experiment.measure).kind == "percentile":
        measure = Measure.of(ranking.standing.game, measure.metric)
        experiment = replace(experiment, measure=measure)
        notes.append(f"Percentiles do not add up, so pairs go by the {measure.name}.")
    if row is None and len(names) > MOST_ROWS:
        notes.append(
            f"Only the first {MOST_ROWS} of the {len(names):,} {ranking.table} were paired. Name "
            "one row to pair it with all the others."
        )
        names = names[:MOST_ROWS]
    pairs: list[Gift] = list(combinations(names, 2))
    if row is not None:
        pairs = [(row, other) for other in names if other != row]
    parts = [replace(experiment, runner=reporting_part(experiment.runner, n, 4)) for n in range(4)]
    best, tried = _screened(parts, names, pairs)
    if tried < len(pairs):
        notes.append(
            f"Left out {counted(len(pairs) - tried, 'pair')} that the game does not allow."
        )
    fresh, extras = parts[3].fresh(_FRESH_TIMES), dict[Pair, MeasuredChange]()
    level = shared_confidence(experiment.confidence, max(len(best), 1))
    for place, pair in enumerate(best):
        part = replace(fresh, runner=reporting_part(fresh.runner, place, len(best)))
        try:
            extras |= _confirmed(part, pair, level)
        except InputError as error:
            notes.append(f"Left out {' + '.join(pair)}. {error}")
    finalists = sorted(extras, key=lambda pair: (not pair.confirmed, -pair.extra))
    return Pairs(ranking.standing, measure, tuple(finalists), tried, tuple(notes), extras)


def _screened(
    parts: list[Experiment], names: list[str], pairs: list[Gift]
) -> tuple[list[Gift], int]:
    """The finalists, and how many pairs could be played."""
    alone = parts[0].worths([(name,) * copies for copies in (1, 2) for name in names])
    pairs = [pair for pair in pairs if all({(n,), (n, n)} <= alone.keys() for n in pair)]

    def best_first(together: dict[Gift, float]) -> list[Gift]:
        def promise(pair: Gift) -> float:
            a, b = pair
            sides = 0, alone[a,], alone[b,], together[pair], alone[a, a], alone[b, b]
            return float((_CONTRASTS[2:] @ sides).min())

        return sorted(together, key=promise, reverse=True)

    tried, seeds = len(pairs), parts[1].seeds
    if len(pairs) > _FEWEST_KEPT:
        few = seeds.head(max(seeds.count // _KEPT_SHARE, _FEWEST_GAMES))
        pairs = best_first(replace(parts[1], seeds=few).worths(pairs))
        tried, pairs = len(pairs), pairs[: max(len(pairs) // _KEPT_SHARE, _FEWEST_KEPT)]
    best = best_first(parts[2].worths(pairs))
    return best[:_FINALISTS], tried - len(pairs) + len(best)


def _confirmed(experiment: Experiment, pair: Gift, level: float) -> dict[Pair, MeasuredChange]:
    """A pair must pass every test, so their number needs no allowance."""
    (a, b), copies, measure = pair, experiment.copies, experiment.measure
    variants = (copies.given(*gift) for gift in ((a,), (b,), pair, (a, a), (b, b)))
    tally: Any = _Contrasting(measure)
    [found] = experiment.runner.run([Task((copies.game, *variants), experiment.seeds, tally)])
    if not (games := found.spreads[0].count):
        return {}
    first, second, *tests = (mean_of_spread(spread, level) for spread in found.spreads)
    extra, apart = tests[0], first.estimate + second.estimate
    ends = -np.inf if extra.low is None else extra.low, np.inf if extra.high is None else extra.high
    is_clear = all(test.low is not None and test.low > 0 for test in tests)
    result = Pair(pair, apart, apart + extra.estimate, extra.estimate, *ends, is_clear)
    return {result: MeasuredChange(measure, games, extra.estimate, *ends, level)}
