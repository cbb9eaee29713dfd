"""What the engine keeps of the games it plays. A tally's size does not grow with their number.

A tally has `of(*outcomes)`, with one `Outcomes` for each game of the task, on the same seeds.
Tallies are added in seed order, and the sum must not depend on where the seeds were split.
"""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.outcomes import KEPT_FAILURES, Failure, Outcomes, Result
from ashdeck.engine.distribution import Distribution

KEPT_FLIPS = 50


class Tally(Protocol):
    @classmethod
    def of(cls, *outcomes: Any, **unused: Any) -> Self: ...

    def __add__(self, other: Self) -> Self: ...


@dataclass(frozen=True)
class Summed:
    """A tally that adds field by field: a tuple's items by place, and a dict's by name."""

    def __add__(self, other: Self) -> Self:
        pairs = ((getattr(self, f.name), getattr(other, f.name)) for f in fields(self))
        return type(self)(*(_added(a, b) for a, b in pairs))


def _added(a: Any, b: Any) -> Any:
    if isinstance(a, tuple):
        return tuple(x + y for x, y in zip(a, b, strict=True))
    return add_by_name(a, b) if type(a) is dict else a + b


@dataclass(frozen=True)
class Counts:
    """How games ended."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    timeouts: int = 0
    errors: int = 0
    failures: tuple[Failure, ...] = ()
    """The first few errors."""

    @classmethod
    def of(cls, outcomes: Outcomes) -> "Counts":
        results = outcomes.results
        wins, losses, draws, timeouts, errors = (
            int(np.count_nonzero(results == result.value)) for result in Result
        )
        return cls(wins, losses, draws, timeouts, errors, outcomes.failures[:KEPT_FAILURES])

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.wins + other.wins,
            self.losses + other.losses,
            self.draws + other.draws,
            self.timeouts + other.timeouts,
            self.errors + other.errors,
            (self.failures + other.failures)[:KEPT_FAILURES],
        )

    @property
    def games(self) -> int:
        """The games that finished. Errors are left out, so that they never count as losses."""
        return self.wins + self.losses + self.draws + self.timeouts

    def by_result(self) -> dict[Result, int]:
        counts = self.wins, self.losses, self.draws, self.timeouts, self.errors
        return dict(zip(Result, counts, strict=True))


@dataclass(frozen=True)
class Endings:
    """What `Counts` leaves out, of the games that finished. Empty for most kinds of game."""

    named: Counter[tuple[Result, int]] = field(default_factory=Counter)
    """Games by their result and their ending's number, as in `Outcomes.endings`."""
    winners: Counter[int] = field(default_factory=Counter)
    """Games by who won them, as in `Outcomes.winners`."""

    @classmethod
    def of(cls, outcomes: Outcomes) -> "Endings":
        found, kinds = cls(), max(Result) + 1
        if outcomes.endings is not None:
            codes = (outcomes.endings * kinds + outcomes.results)[outcomes.finished]
            for code, games in _counted(codes).items():
                found.named[Result(code % kinds), code // kinds] = games
        if outcomes.winners is not None:
            found.winners.update(_counted(outcomes.winners[outcomes.finished]))
        return found

    def __add__(self, other: "Endings") -> "Endings":
        if not other.named and not other.winners:
            return self
        return Endings(self.named + other.named, self.winners + other.winners)


@dataclass(frozen=True)
class Summary(Summed):
    """How games ended, and each metric's distribution over those that finished."""

    counts: Counts
    metrics: dict[str, Distribution]
    endings: Endings = field(default_factory=Endings)

    @classmethod
    def of(cls, outcomes: Outcomes) -> "Summary":
        counts = Counts.of(outcomes)
        finished = outcomes.finished if counts.errors else slice(None)
        metrics = {name: Distribution.of(v[finished]) for name, v in outcomes.metrics.items()}
        return cls(counts, metrics, Endings.of(outcomes))


@dataclass(frozen=True)
class PairedCounts:
    """Who won each seed, for two games A and B. A seed on which either failed is left out."""

    both: int
    a_only: int
    b_only: int
    neither: int
    a_only_seeds: tuple[int, ...]
    b_only_seeds: tuple[int, ...]
    """The first few seeds that flipped each way."""
    errors: int
    failures: tuple[Failure, ...]

    @classmethod
    def of(cls, a: Outcomes, b: Outcomes) -> "PairedCounts":
        finished = a.finished & b.finished
        a_only, b_only = a.seeds[finished & a.won & ~b.won], a.seeds[finished & b.won & ~a.won]
        both, games = int(np.count_nonzero(a.won & b.won)), int(np.count_nonzero(finished))
        reasons = {failure.seed: failure for failure in (*b.failures, *a.failures)}
        failed = a.seeds[~finished][:KEPT_FAILURES].tolist()
        return cls(
            both,
            len(a_only),
            len(b_only),
            games - both - len(a_only) - len(b_only),
            tuple(a_only[:KEPT_FLIPS].tolist()),
            tuple(b_only[:KEPT_FLIPS].tolist()),
            len(finished) - games,
            tuple(reasons[seed] for seed in failed if seed in reasons),
        )

    def __add__(self, other: "PairedCounts") -> "PairedCounts":
        return PairedCounts(
            self.both + other.both,
            self.a_only + other.a_only,
            self.b_only + other.b_only,
            self.neither + other.neither,
            (self.a_only_seeds + other.a_only_seeds)[:KEPT_FLIPS],
            (self.b_only_seeds + other.b_only_seeds)[:KEPT_FLIPS],
            self.errors + other.errors,
            (self.failures + other.failures)[:KEPT_FAILURES],
        )

    @property
    def games(self) -> int:
        return self.both + self.a_only + self.b_only + self.neither


@dataclass(frozen=True, eq=False)
class EveryRow:
    """Keeps every game. Unlike other tallies it grows, so its user must bound the sample."""

    outcomes: Outcomes

    @classmethod
    def of(cls, outcomes: Outcomes) -> "EveryRow":
        return cls(outcomes)

    def __add__(self, other: "EveryRow") -> "EveryRow":
        a, b = self.outcomes, other.outcomes
        return EveryRow(
            Outcomes(
                np.concatenate([a.seeds, b.seeds]),
                np.concatenate([a.results, b.results]),
                {
                    name: np.concatenate([a.metric(name), b.metric(name)])
                    for name in a.metrics | b.metrics
                },
                (a.failures + b.failures)[:KEPT_FAILURES],
                _joined(a.endings, b.endings),
                _joined(a.winners, b.winners),
            )
        )


def add_by_name(
    first: dict[str, Distribution], second: dict[str, Distribution]
) -> dict[str, Distribution]:
    empty = Distribution()
    return {name: first.get(name, empty) + second.get(name, empty) for name in first | second}


def _counted(codes: NDArray[np.int64]) -> dict[int, int]:
    return {code: games for code, games in enumerate(np.bincount(codes).tolist()) if games}


def _joined(a: NDArray[np.int64] | None, b: NDArray[np.int64] | None) -> NDArray[np.int64] | None:
    return None if a is None or b is None else np.concatenate([a, b])
