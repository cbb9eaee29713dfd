"""Which strategy is best, if the seeds played can tell it from the rest beyond luck."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.round_numbers import nearest_float
from ashdeck.core.wording import TINY, WRITTEN_OUT, and_list, percent, significant
from ashdeck.stats.differences import paired_difference
from ashdeck.stats.means import Moments, paired_t, plain_mean

Measure = Literal["wins", "score"]
Rows = Mapping[str, NDArray[Any]]
"""A value for each seed, by bot."""


@dataclass(frozen=True)
class Gap:
    """How far one bot trails the leader, seed by seed."""

    bot: str
    mean: float
    """The bot's own win rate or mean score."""
    behind: float
    low: float | None
    high: float | None
    """The interval of `behind`; None if the two differ on too few seeds to give one."""
    differing: int
    """The seeds on which it and the leader differ."""

    @property
    def is_clear(self) -> bool:
        return self.low is not None and self.low > 0


@dataclass(frozen=True)
class Lead:
    """Some bots in order of one measure, from the highest."""

    measure: Measure
    gaps: tuple[Gap, ...]

    @property
    def contenders(self) -> tuple[str, ...]:
        """The leader, and those that it does not clearly beat."""
        return tuple(gap.bot for gap in self.gaps if not gap.is_clear)

    @property
    def is_settled(self) -> bool:
        """False while more seeds might yet tell the contenders apart."""
        return all(gap.is_clear or not gap.differing for gap in self.gaps)

    def shown(self, mean: float) -> str:
        return percent(mean) if self.measure == "wins" else score_text(mean)

    def lead_text(self, gap: Gap) -> str:
        """The interval of a lead that is clear."""
        ends = gap.low or 0, gap.high or 0
        if self.measure == "wins":
            return " to ".join(percent(end).removesuffix("%") for end in ends) + " points"
        return " to ".join(score_text(end, whole_from=100) for end in ends)

    def __str__(self) -> str:
        """A clause, which never starts with a bot's name."""
        names, by_wins = self.contenders, self.measure == "wins"
        subject = f"the {and_list(names)} {'bots' if names[1:] else 'bot'}"
        if not self.is_settled:
            means = and_list(self.shown(gap.mean) for gap in self.gaps if not gap.is_clear)
            measure = "win rates" if by_wins else "mean scores"
            return f"luck could explain the order of {subject}, whose {measure} are {means}"
        verb = ("win" if by_wins else "score") + ("" if names[1:] else "s")
        if len(names) == len(self.gaps):
            return f"{subject} {verb} {'the same seeds' if by_wins else 'alike on every seed'}"
        first, rival = self.gaps[0], self.gaps[len(names)]
        return (
            f"{subject} {verb} {'most often' if by_wins else 'most on average'}, "
            f"{self.shown(first.mean)} against {self.shown(rival.mean)} for {rival.bot} "
            f"(a lead of {self.lead_text(rival)})"
        )


@dataclass(frozen=True)
class Ranking:
    leads: tuple[Lead, ...]
    """On the score; or on wins, and then on the score among those that win the same seeds."""
    upsets: int
    """The seeds on which a bot that did not win scores as much as one that did."""
    more_wins: Lead | None
    """Another bot against the best scorer, if it clearly wins more often."""

    @classmethod
    def of(
        cls, bots: Sequence[str], wins: NDArray[np.bool_], values: NDArray[Any], confidence: float
    ) -> "Ranking":
        """A mean score ranks the bots only if, on each seed, every win scores above every loss."""
        won, scores = (dict(zip(bots, rows, strict=True)) for rows in (wins, values))
        worst_win = np.where(wins, values, np.inf).min(axis=0)
        upsets = int((np.where(wins, -np.inf, values).max(axis=0) >= worst_win).sum())
        if upsets or np.array_equal(wins, values):  # or the game has no score but the win
            leads = [_lead("wins", won, confidence)]
            if upsets and leads[0].is_settled and len(tied := leads[0].contenders) > 1:
                leads.append(_lead("score", {bot: scores[bot] for bot in tied}, confidence))
            return cls(tuple(leads), upsets, None)
        lead = _lead("score", scores, confidence)
        winner = max(won, key=lambda bot: won[bot].sum())
        pair = _lead("wins", {bot: won[bot] for bot in (lead.gaps[0].bot, winner)}, confidence)
        return cls((lead,), 0, pair if pair.gaps[-1].is_clear else None)

    @property
    def contenders(self) -> tuple[str, ...]:
        return self.leads[-1].contenders

    @property
    def best(self) -> str | None:
        """The bot that beats each of the others by more than luck could explain."""
        return self.contenders[0] if len(self.contenders) == 1 else None

    def __str__(self) -> str:
        told = "; of those, ".join(map(str, self.leads))
        is_open = not self.leads[0].is_settled
        told = f"No bot is clearly best: {told}." if is_open else f"{told[0].upper()}{told[1:]}."
        if self.more_wins is None:
            return told
        winner, scorer = self.more_wins.gaps
        rates = f"{percent(winner.mean)} against {percent(scorer.mean)}"
        return f"{told} But {winner.bot} wins more often than {scorer.bot}, {rates}."


def score_text(value: float, *, whole_from: int = 1000) -> str:
    """Two decimals; none for a large value, and two significant figures for a tiny one."""
    size = abs(value)
    if size >= WRITTEN_OUT or 0 < size < TINY:
        return significant(value, 3).replace("-", "−", value < 0)
    digits = 0 if size >= whole_from else 1 - math.floor(math.log10(size)) if 0 < size < 0.1 else 2
    return f"{value:,.{digits}f}".replace("-", "−")


def _lead(measure: Measure, rows: Rows, confidence: float) -> Lead:
    """Picking the highest needs no correction: it has to beat every other in a two-sided test."""
    means = {bot: plain_mean(row.tolist()) for bot, row in rows.items()}
    ranked = sorted(rows, key=lambda bot: -means[bot])
    top, gaps = rows[ranked[0]], []
    for bot in ranked:
        differing = int((top != rows[bot]).sum())
        low, high = _interval(measure, top, rows[bot], confidence) if differing else (0.0, 0.0)
        # Even if every one of so few seeds favoured the leader, a coin could have done the same.
        if differing and 2 * 0.5**differing > 1 - confidence:
            low = high = None
        behind = nearest_float(means[ranked[0]] - means[bot])
        gaps.append(Gap(bot, means[bot], behind, low, high, differing))
    return Lead(measure, tuple(gaps))


def _difference(pair: tuple[float, float]) -> float | Fraction:
    a, b = pair
    return a - b if math.isfinite(a - b) else Fraction(a) - Fraction(b)


def _interval(
    measure: Measure, top: NDArray[Any], row: NDArray[Any], confidence: float
) -> tuple[float | None, float | None]:
    if measure == "score":
        pairs = zip(top.tolist(), row.tolist(), strict=True)
        mean = paired_t(Moments.of(map(_difference, pairs)), confidence=confidence)
        return mean.low, mean.high
    neither, a_only, b_only, both = np.bincount(row + 2 * top, minlength=4).tolist()
    rate = paired_difference(
        both=both, a_only=a_only, b_only=b_only, neither=neither, confidence=confidence
    )
    return rate.low, rate.high
