"""From the counts to a row a move: which names to show, and which moves are dominant or dead."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from ashdeck.stats.clusters import ClusterSums
from ashdeck.studies.play.moves_counting import Use
from ashdeck.studies.play.moves_naming import WIDTHS, Name

Verdict = Literal[
    "dominant", "nearly dominant", "sometimes", "too few chances", "last resort", "nearly dead",
    "dead", "ends the turn", "forced", "never legal",
]  # fmt: skip
MOST_RANGES = 25
SURE = 0.2
"""How near to always or never the whole interval must lie."""
NEARLY_ALWAYS, NEARLY_NEVER = 0.95, 0.02
FEW_GAMES_PASSED, FEW_GAMES_TAKEN = 0.5, 0.1
"""A move that is rare among its chances may yet be needed in every game, as a jump is."""


@dataclass(frozen=True)
class MoveUse:
    move: str
    verdict: Verdict
    chances: int = 0
    taken: int = 0
    games: int = 0
    """Those that gave it a chance."""
    rate: float | None = None
    low: float | None = None
    high: float | None = None
    later: int = 0
    """How many of the chances were taken only later in the turn."""


def judged(uses: Mapping[Name, Use], declared: Iterable[Name], confidence: float) -> list[MoveUse]:
    """From the most taken to the least, and then those that never had a chance."""
    by_action: dict[str, set[Name]] = defaultdict(set)
    for name in (*declared, *uses):
        by_action[name.action].add(name)
    shown = (pair for a, names in by_action.items() for pair in _shown(Name(a), names, uses))
    rows = {name: _row(label, name, uses.get(name), confidence) for label, name in shown}

    def place(name: Name) -> tuple[object, ...]:
        if (row := rows[name]).rate is None:
            return 1, row.verdict, name
        return 0, -row.rate, row.chances if row.rate < 0.5 else -row.chances, name

    return [rows[name] for name in sorted(rows, key=place)]


def _shown(whole: Name, names: set[Name], uses: Mapping[Name, Use]) -> Iterator[tuple[str, Name]]:
    """An action that was never made is one row, and so is one with too many numbers."""
    parts = [name for name in names if name.thing]
    if not parts:
        by_width = ([name for name in names if name.width == width] for width in WIDTHS)
        parts = next((ranges for ranges in by_width if len(ranges) <= MOST_RANGES), [])
    if len(parts) == 1 or (parts and whole in uses and uses[whole].times):
        yield from ((str(name), name) for name in parts)
    else:
        yield str(whole) + (" (any)" if len(names) > 1 else ""), whole


def _row(label: str, name: Name, use: Use | None, confidence: float) -> MoveUse:
    if use is None:
        return MoveUse(label, "never legal")
    # Every turn ends sooner or later, so it says nothing that the way to end it is always taken.
    ends_turn = name.is_whole_action and 2 * use.only_exit > use.late
    sums = use.by_decision if ends_turn else use.by_turn
    if not sums.tries:
        return MoveUse(label, "forced")
    rate = sums.summary().interval(confidence)
    counts = sums.tries, sums.wins, sums.players, rate.rate, rate.low, rate.high
    if ends_turn:
        return MoveUse(label, "ends the turn", *counts)
    verdict = _verdict(sums, rate.low, rate.high, is_ever_made=use.times > 0)
    return MoveUse(label, verdict, *counts, later=use.late)


def _verdict(sums: ClusterSums, low: float, high: float, *, is_ever_made: bool) -> Verdict:
    if sums.wins in (0, sums.tries):
        if sums.wins:
            return "dominant" if low >= 1 - SURE else "too few chances"
        if high > SURE:
            return "too few chances"
        return "last resort" if is_ever_made else "dead"
    rate = sums.wins / sums.tries
    if rate >= NEARLY_ALWAYS and low >= 1 - SURE and sums.losers < FEW_GAMES_PASSED * sums.players:
        return "nearly dominant"
    if rate <= NEARLY_NEVER and high <= SURE and sums.winners <= FEW_GAMES_TAKEN * sums.players:
        return "nearly dead"
    return "sometimes"
