"""About how many more games would settle an undecided case."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from ashdeck.core.wording import Unit, counted
from ashdeck.stats import checks
from ashdeck.stats.verdicts import Verdict

# Two significant figures: more would claim a precision that a projection does not have.
_ROUND_NUMBERS = (*range(1, 10), *(n * 10**power for power in range(11) for n in range(10, 100)))


def with_more_games(
    verdict: Verdict, sizes: tuple[int, ...], decided: Callable[[Fraction], bool], unit: Unit
) -> Verdict:
    """An insufficient verdict, with the games it lacks if the results hold.

    `sizes` gives the games in the one or two arms, and `decided` says whether a sample that
    many times as large would settle the matter.
    """
    if verdict.outcome != "insufficient":
        return verdict
    first, largest = sizes[0], max(sizes)
    steps = [n for n in _ROUND_NUMBERS if (first + n) * largest <= checks.MAX_COUNT * first]
    if not steps or not decided(Fraction(first + steps[-1], first)):
        advice = f"If these results hold, no practical number of {unit}s would settle it."
        return replace(verdict, sentence=f"{verdict.sentence} {advice}")
    more = steps[bisect_left(steps, True, key=lambda n: decided(Fraction(first + n, first)))]
    advice = f"If these results hold, about {lacking(more, sizes, unit)} would settle it."
    return replace(verdict, sentence=f"{verdict.sentence} {advice}", more_games=more)


def lacking(more: int, sizes: tuple[int, ...], unit: Unit, *, a: str = "A", b: str = "B") -> str:
    """Such as "40 more games in each arm", from the extra games in A."""
    extra = counted(more, f"more {unit}")
    if len(sizes) == 1:
        return extra
    in_b = max(1, round(float(f"{more * sizes[1] / sizes[0]:.2g}")))
    where = "each arm" if in_b == more else f"{a} and {in_b:,} in {b}"
    return f"{extra} in {where}"
