"""A target on matchups: a class's share of the points, against the others or against one."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

import numpy as np

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes
from ashdeck.core.seats import PLAYERS
from ashdeck.engine.distribution import Distribution
from ashdeck.engine.tallies import Counts
from ashdeck.stats.seed_means import share_interval_from
from ashdeck.studies.balance.targets import MATCHUP
from ashdeck.studies.measure_names import seat_scores
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.measured import Measured
from ashdeck.studies.play import matchups_seating as seating

EVERY_CLASS, EVERY_PAIR = f"{MATCHUP}*", f"{MATCHUP}*:*"
_FIRST_SIDE = slice(0, None, 2)


@dataclass(frozen=True)
class ClassShare:
    """Over both seat orders, with a draw as a half. Each rival counts alike."""

    name: str
    rivals: tuple[str, ...]
    measure: Measure


def class_shares(game: Game, text: str) -> list[ClassShare]:
    """What "matchup:NAME" or "matchup:NAME:RIVAL" stands for. A star stands for every class."""
    if reason := why_no_classes(game):
        raise InputError(f"metric is {shown(text)}. {reason}")
    names = seating.checked_names(game, PLAYERS, None)
    against_all = {f"{MATCHUP}{name}": name for name in names}
    pairs = {f"{MATCHUP}{a}:{b}": (a, b) for a in names for b in names if a != b}
    if text == EVERY_CLASS or text in against_all:
        chosen = [against_all[text]] if text in against_all else names
        return [_share(name, [other for other in names if other != name]) for name in chosen]
    if text == EVERY_PAIR or text in pairs:
        met = [pairs[text]] if text in pairs else combinations(names, 2)
        return [_share(name, [rival], is_pair=True) for name, rival in met]
    raise unknown_name("matchup", text, [EVERY_CLASS, EVERY_PAIR, *against_all, *pairs])


def why_no_classes(game: Game) -> str | None:
    if game.info.seats == 1 or not game.info.seat_params or len(game.spec.names(PLAYERS)) < 2:
        return f"Matchups need several seats, and two or more rows in a table called {PLAYERS}."
    return seating.refusal(game)


def _share(name: str, rivals: list[str], *, is_pair: bool = False) -> ClassShare:
    text, against = (f"{name}:{rivals[0]}", rivals[0]) if is_pair else (name, "the others")
    return ClassShare(
        name, tuple(rivals), Measure("share", MATCHUP + text, f"{name} against {against}")
    )


@dataclass(frozen=True)
class SampledShare:
    """A seed is one observation: the class's mean over all its games on that seed."""

    measure: Measure
    counts: Counts
    spread: Distribution

    def __add__(self, other: "SampledShare") -> "SampledShare":
        return SampledShare(self.measure, self.counts + other.counts, self.spread + other.spread)

    @property
    def games(self) -> int:
        return self.spread.count

    def measured(self, confidence: float = 0.95) -> Measured:
        count, total = self.spread.count, Fraction(self.spread.total)
        squares = float(self.spread.total_of_squares - total**2 / count)
        found = share_interval_from(count, float(total / count), squares, confidence)
        ends = found.low or 0.0, found.high or 0.0
        return Measured(self.measure, self.counts.games, found.estimate, *ends, confidence)


@dataclass(frozen=True)
class Tournament:
    """The seatings that some class shares need, and how each share is taken from them."""

    shares: tuple[ClassShare, ...]
    referee: seating.Referee

    @classmethod
    def of(cls, game: Game, shares: tuple[ClassShare, ...]) -> "Tournament":
        info = game.info
        return cls(shares, seating.Referee(info.seats, seat_scores(info), info.has_only_score))

    @property
    def pairs(self) -> list[tuple[str, str]]:
        met = [(share.name, rival) for share in self.shares for rival in share.rivals]
        return sorted({*met, *((rival, name) for name, rival in met)})

    def games(self, game: Game) -> tuple[Game, ...]:
        return tuple(seating.seating(game, PLAYERS, *pair) for pair in self.pairs)

    def sampled(self, *outcomes: Outcomes) -> tuple[SampledShare, ...]:
        played = dict(zip(self.pairs, map(self.referee.of, outcomes), strict=True))
        points = {pair: one.points(self.referee.seats, _FIRST_SIDE) for pair, one in played.items()}
        found = []
        for share in self.shares:
            pairs = [(share.name, rival) for rival in share.rivals]
            taken = np.asarray(sum(points[pair] + 1 - points[pair[::-1]] for pair in pairs))
            counts = sum((played[p].counts + played[p[::-1]].counts for p in pairs), Counts())
            spread = Distribution.of(taken / (2 * len(pairs)))
            found.append(SampledShare(share.measure, counts, spread))
        return tuple(found)
