"""Two strategies along one parameter, and the value at which one overtakes the other."""

from dataclasses import asdict, dataclass, field
from itertools import pairwise

from ashdeck.core.errors import InputError
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.wording import number, percent, round_percent
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.stats.rates import z_value
from ashdeck.studies.flags import CONFIDENCE, THRESHOLD
from ashdeck.studies.insight.scores import HeadToHead
from ashdeck.studies.insight.strategies import (
    default_seeds,
    nothing_to_compare,
    own_seats_notice,
    slowest,
)
from ashdeck.studies.only_score import require_wins_or_score
from ashdeck.studies.tuning.allowed import Setting, left_out, nothing_allowed, play_at
from ashdeck.studies.tuning.axis import Axis, path_alone
from ashdeck.studies.tuning.notches import values_between
from ashdeck.studies.tuning.points import (
    Boundary,
    Point,
    boundaries_of,
    checked_threshold,
    skips_of,
)
from ashdeck.studies.tuning.simulation import failure_notice

_POINTS, _SLOW_POINTS = 41, 9


@dataclass(frozen=True)
class Duel:
    """The share of seeds on which `first` does better than `second`. A tie is neither's."""

    first: str
    second: str
    path: str
    threshold: float
    points: tuple[Point, ...] = field(repr=False)
    """`wins` counts the seeds on which `first` is ahead."""
    behind: tuple[Point, ...] = field(repr=False)
    tied: tuple[Point, ...] = field(repr=False)
    """The same for the seeds on which `second` is ahead, and those on which neither is."""
    boundaries: tuple[Boundary, ...]
    counts: Counts = field(repr=False)
    notes: tuple[str, ...]
    skips: tuple[tuple[Number, Number], ...] = field(default=(), repr=False)
    """Each two values played in a row that have unplayed ones between them."""

    @property
    def boundary(self) -> Boundary | None:
        """The first boundary, a certain one if there is any."""
        return min(self.boundaries, key=lambda found: not found.certain, default=None)

    def __str__(self) -> str:
        level, found = round_percent(self.threshold), self.boundary
        if found is None:
            rates = [point.rate for point in self.points]
            span = " to ".join(dict.fromkeys(percent(rate, 0) for rate in (min(rates), max(rates))))
            ties = max(rates) < self.threshold and self._mostly_ties()
            return (
                f"The {self.first} bot beats {self.second} on {span} of seeds from {self.path} "
                f"{number(self.points[0].value)} to {number(self.points[-1].value)}"
                f"{', and ties on most others' if ties else ''}: "
                f"no boundary{' at the values played' if self.skips else ''}."
            )
        verb = "falls below" if found.direction == "down" else "reaches"
        text = f"The share of seeds on which {self.first} beats {self.second} {verb} {level} "
        before = next((low for low, high in self.skips if high == found.value), None)
        if before is None:
            text += f"at {self.path} {number(found.value)}"
        else:
            text += f"between {self.path} {number(before)} and {number(found.value)}"
        if found.direction == "down" and self._mostly_ties(found.value):
            text += " (most others are ties)"
        text += "" if found.certain else ", though that may be chance"
        crossings = len(self.boundaries)
        return text + (f", one of {crossings} crossings." if crossings > 1 else ".")

    def to_frame(self) -> DataFrame:
        """One row a value."""
        return DataFrame(
            asdict(ahead) | {"losses": behind.wins, "ties": tied.wins}
            for ahead, behind, tied in zip(self.points, self.behind, self.tied, strict=True)
        )

    def _mostly_ties(self, value: Number | None = None) -> bool:
        """Whether ties outnumber the wins of `second`, at one value or over all of them."""
        ties, losses = (
            sum(point.wins for point in points if value in (None, point.value))
            for points in (self.tied, self.behind)
        )
        return ties > losses


def duel_points(game: Game) -> int:
    """The most steps that a duel takes along a slider, and the most values that it adds."""
    return _SLOW_POINTS if game.is_slow else _POINTS


def duel(
    game: Game,
    first: str,
    second: str,
    axis: Axis | str | None = None,
    *,
    games: int | Seeds | None = None,
    threshold: float = THRESHOLD.default,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Duel:
    """Sweep the share of seeds on which one bot beats another, as `sweep` does wins.

    On a seed, a win beats any other ending, and otherwise the higher score is better.

    Args:
        game: The game, as tuned.
        first: The bot whose share is counted.
        second: Its rival.
        axis: As for `sweep`.
        games: A number of games at each value, or `Seeds`.
        threshold: The share at which a boundary lies.
        confidence: The level of the intervals.
        runner: How the games are played.

    >>> import ashdeck
    >>> boss = ashdeck.load("deckbuilder", preset="boss")
    >>> ashdeck.duel(boss, "skilled", "random", "enemyHp=80:120:20", games=100).points[0].wins
    93
    """
    game = slowest(game, (first, second))
    return play_duel(
        game, first, second, Axis.of(game, axis, points=duel_points(game)),
        close_gaps=path_alone(game, axis) is not None, games=games, threshold=threshold,
        confidence=confidence, runner=runner,
    )  # fmt: skip


def play_duel(
    game: Game,
    first: str,
    second: str,
    axis: Axis,
    *,
    close_gaps: bool,
    games: int | Seeds | None,
    threshold: float = THRESHOLD.default,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None,
) -> Duel:
    """With `close_gaps`, each crossing is halved down to two neighbouring values."""
    require_wins_or_score(game)
    z_value(confidence)
    threshold, score, param = checked_threshold(threshold), game.info.score, game.param(axis.path)
    if game.with_bot(first).bot == game.with_bot(second).bot:
        raise InputError(f"Both bots of the duel are {first}. Choose two different ones.")
    game = slowest(game, (first, second))
    seeds, paths = Seeds.of(games, default_seeds(game, duel_points(game))), (axis.path,)
    tallies: dict[Setting, HeadToHead] = {}
    refusals: dict[Setting, str] = {}

    def curve(side: str) -> tuple[Point, ...]:
        return tuple(
            Point.of(value, tally.seeds[score, side], tally.seeds[score, "compared"], confidence)
            for (value,), tally in sorted(tallies.items())
            if tally.seeds[score, "compared"]
        )

    wanted, spare = list(zip(axis.values(game))), duel_points(game) if close_gaps else 0
    while wanted:
        played, refused = play_at(
            game, paths, wanted, seeds, HeadToHead, runner, bots=(first, second)
        )
        tallies, refusals = tallies | played, refusals | refused
        middles = [
            (middle,)
            for low, high in pairwise(curve("ahead"))
            if (low.rate >= threshold) != (high.rate >= threshold)
            for middle in values_between(param, low.value, high.value)
        ]
        wanted = [one for one in middles if one not in tallies and one not in refusals][:spare]
        spare -= len(wanted)
    if not tallies:
        raise nothing_allowed(refusals)
    counts = sum((tally.first + tally.second for _, tally in sorted(tallies.items())), Counts())
    ahead, behind, tied = map(curve, ("ahead", "behind", "tied"))
    if not ahead:
        raise nothing_to_compare(game, counts)
    forbidden = {value for (value,) in refusals}
    boundaries = boundaries_of(
        ahead, threshold=threshold, confidence=confidence, param=param, forbidden=forbidden
    )
    notes = (
        *left_out(paths, refusals),
        *filter(None, [own_seats_notice(game), failure_notice(counts)]),
    )
    skips = tuple(skips_of(ahead, param, forbidden).items())
    return Duel(
        first, second, axis.path, threshold, ahead, behind, tied, boundaries, counts, notes, skips
    )
