"""The numbers of the matchups study. A seed, and not a game, is one observation throughout."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.stats.equilibrium import Floats, equilibria, equilibrium
from ashdeck.stats.means import t_margin
from ashdeck.stats.rates import z_value
from ashdeck.studies.play.matchups_seating import Played

FEWEST_SEEDS = 20
"""With fewer, the spread between seeds is too poorly known to judge a mix or a lead in score."""
_RESAMPLES, _BLOCKS = 200, 250
_LARGEST_LEAD = 1e100
_FIRST_SEAT, _FIRST_SIDE = slice(0, 1), slice(0, None, 2)
Pair = tuple[int, int]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Matchup:
    """How `name` does against `rival`, over both seat orders."""

    name: str
    rival: str
    games: int
    share: Estimate
    """Of the points."""
    going_first: float
    going_second: float
    draws: float
    lead: Estimate | None
    """In mean score, if the study goes by score."""
    verdict: int
    """1 if it is ahead beyond luck, allowing for the number of matchups; -1 if behind; else 0."""
    wins_yet_trails: bool
    """True if it clearly wins more games, and is clearly behind on score."""

    @property
    def edge(self) -> float:
        """What the mix is worked out from. It is 0 in an even matchup."""
        return self.lead.value if self.lead else self.share.value - 0.5


@dataclass(frozen=True)
class Pick:
    """A name's place in the sensible field."""

    name: str
    share: Estimate
    verdict: int
    """1 if it is worth picking beyond luck, -1 if it never is, and otherwise 0."""


@dataclass(frozen=True)
class Standings:
    table: tuple[tuple[Matchup, ...], ...]
    picks: tuple[Pick, ...]
    has_one_mix: bool
    first_seat: Estimate
    draws: float


class Judging(NamedTuple):
    seats: int
    is_by_score: bool
    confidence: float


def standings_of(
    names: Sequence[str], played: Mapping[Pair, Played], judging: Judging, runner: Runner
) -> Standings:
    """`played` has every ordered pair of places in `names`."""
    size, (seats, _, confidence) = len(names), judging
    strict = 1 - (1 - confidence) / max(1, math.comb(size, 2))
    cells, edges = {}, {}
    for row, column in played:
        both = played[row, column], played[column, row]
        cells[row, column], edges[row, column] = _matchup(
            names[row], names[column], *both, judging, strict
        )
    table = tuple(tuple(cells[row, column] for column in range(size)) for row in range(size))
    mix, has_one_mix = equilibrium(np.array([[cell.edge for cell in row] for row in table]))
    resampled, games = [], len(played) * len(edges[0, 0])
    for found in equilibria(_resampled(edges, size)):
        runner.report(games, games)
        resampled.append(found)
    picks = _picks(table, mix, np.array(resampled), edges, confidence)
    first = np.mean([one.points(seats, _FIRST_SEAT) for one in played.values()], axis=0)
    draws = float(np.mean([one.drawn(seats) for one in played.values()]))
    return Standings(table, picks, has_one_mix, _share(first, confidence), draws)


def _matchup(
    name: str, rival: str, first: Played, second: Played, judging: Judging, strict: float
) -> tuple[Matchup, Floats]:
    """Also its edge on each seed. Verdicts are at the `strict` level."""
    seats, is_by_score, confidence = judging
    own, rivals = (one.points(seats, _FIRST_SIDE) for one in (first, second))
    edges, leads = (own - rivals) / 2, _leads(first, second)
    share, lead = _share(0.5 + edges, confidence), None
    on_points = _side_of(0.5, _share(0.5 + edges, strict))
    on_score = 0 if leads is None else _side_of(0, _lead(leads, strict))
    if is_by_score and leads is not None:
        edges, lead = leads, _lead(leads, confidence)
    elif is_by_score:
        raise InputError("Scores that differ by over 1e100 cannot be averaged. Use --by wins.")
    if name == rival:  # even by definition, and one seating is all that there is
        share, lead = Estimate(0.5, 0.5, 0.5), lead and Estimate(0, 0, 0)
    return Matchup(
        name,
        rival,
        games=len(edges) * (1 if name == rival else 2),
        share=share,
        going_first=float(own.mean()),
        going_second=float(1 - rivals.mean()),
        draws=(first.drawn(seats) + second.drawn(seats)) / 2,
        lead=lead,
        verdict=on_score if is_by_score else on_points,
        wins_yet_trails=on_points > 0 > on_score,
    ), edges


def _leads(first: Played, second: Played) -> Floats | None:
    """None if seats have no scores, or scores whose squares would overflow."""
    if len(first.leads) and (np.abs([first.leads, second.leads]) < _LARGEST_LEAD).all():
        return (first.leads - second.leads) / 2
    return None


def _side_of(even: float, found: Estimate) -> int:
    return (found.low > even) - (found.high < even)


def _share(seeds: Floats, confidence: float) -> Estimate:
    """Agresti and Coull's interval, for values anywhere from 0 to 1.

    Its imagined seeds, half lost and half won, keep it open when every real seed agrees.
    """
    z, mean = z_value(confidence), float(seeds.mean())
    count = len(seeds) + z * z
    centre = (float(seeds.sum()) + z * z / 2) / count
    variance = (float((seeds * seeds).sum()) + z * z / 2) / count - centre * centre
    margin = z * math.sqrt(variance / count)
    return Estimate(
        mean, max(0.0, min(centre - margin, mean)), min(1.0, max(centre + margin, mean))
    )


def _lead(seeds: Floats, confidence: float) -> Estimate:
    mean, count = float(seeds.mean()), len(seeds)
    if count < FEWEST_SEEDS:
        return Estimate(mean, -math.inf, math.inf)
    margin, _ = t_margin(mean, float(seeds.std(ddof=1)) / math.sqrt(count), count - 1, confidence)
    return Estimate(mean, mean - margin, mean + margin)


def _resampled(edges: Mapping[Pair, Floats], size: int) -> Iterator[Floats]:
    """The table as other samples might have given it: a bootstrap over blocks of seeds."""
    pairs, seeds = list(combinations(range(size), 2)), len(edges[0, 0])
    if not pairs or seeds < FEWEST_SEEDS:
        return
    blocks = min(seeds, _BLOCKS)
    block_of = np.arange(seeds) % blocks
    sums = np.array([np.bincount(block_of, edges[pair]) for pair in pairs])
    sizes = np.bincount(block_of)
    for drawn in Seeds.sample(_RESAMPLES * blocks).array().reshape(_RESAMPLES, -1) % blocks:
        table = np.zeros((size, size))
        table[np.triu_indices(size, 1)] = sums[:, drawn].sum(axis=1) / sizes[drawn].sum()
        yield table - table.T


def _picks(
    table: Sequence[Sequence[Matchup]],
    mix: Floats,
    resampled: Floats,
    edges: Mapping[Pair, Floats],
    confidence: float,
) -> tuple[Pick, ...]:
    names = [row[0].name for row in table]
    if len(names) == 1:
        return (Pick(names[0], Estimate(1.0, 1.0, 1.0), 1),)
    leader = next((row[0].name for row in table if beats_all(row)), None)
    strict, tail, picks = 1 - (1 - confidence) / len(names), (1 - confidence) / 2, []
    for place, (name, share) in enumerate(zip(names, mix.tolist(), strict=True)):
        low, high, verdict = 0.0, 1.0, 0
        if leader is not None:
            low, high, verdict = share, share, 1 if name == leader else -1
        elif len(resampled):
            shares = resampled[:, place]
            low, high = np.quantile(shares, [tail, 1 - tail]).tolist()
            against_field = sum(
                part * edges[place, rival] for rival, part in enumerate(mix) if part
            )
            is_behind = _lead(np.asarray(against_field), strict).high < 0
            verdict = 1 if shares.all() and share else -1 if is_behind and not shares.any() else 0
            if not verdict and low == high:  # a doubtful pick must not look certain
                low, high = float(shares.min()), float(shares.max())
        picks.append(Pick(name, Estimate(share, min(low, share), max(high, share)), verdict))
    return tuple(picks)


def beats_all(row: Sequence[Matchup]) -> bool:
    return len(row) > 1 and all(cell.verdict > 0 for cell in row if cell.name != cell.rival)
