"""Games that came back from prototypes, as a playtest with an arm for each tuning."""

import csv
import io
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.game import Game
from ashdeck.core.wording import abridged, counted
from ashdeck.genres.presets import builtin, presets
from ashdeck.genres.registry import GENRES
from ashdeck.replays.returns.confirming import Played, tuning_key
from ashdeck.replays.returns.sifting import Returned, Returns, counted_games, mixed_seats, tally
from ashdeck.tables.playtest_roles import PlaytestColumns
from ashdeck.tables.reader import read_table
from ashdeck.tables.table import Table

_LISTED = 5
_FEW_PLAYERS = 10


@dataclass(frozen=True)
class Variant:
    """An arm: a tuning, and in a game of several seats its opponents."""

    game: Game
    tuning: str
    opponents: str
    level: str

    def differences(self, other: Game) -> list[str]:
        """What changes from `other` to this."""
        if other.info.name != self.game.info.name:
            return [f"{other.info.title} → {self.game.info.title}"]
        changes = [str(change) for change in self.game.changes(since=other)]
        changes = [change for change in changes if not change.startswith("bot.")]
        if other.info.version != self.game.info.version:
            changes.insert(0, "the rules")
        is_same = tuning_key(other) == self.tuning
        return abridged(changes or ([] if is_same else ["the order of rows"]), _LISTED)


@dataclass(frozen=True)
class Sorted:
    returns: Returns
    variants: Mapping[str, Variant]
    """By name, A first."""
    games: tuple[Returned, ...]
    """Those of that game."""
    is_a_evident: bool

    def arm_of(self, played: Played) -> str:
        return self._names[played.tuning, played.saved.opponents]

    @cached_property
    def _names(self) -> dict[tuple[str, str], str]:
        return {(each.tuning, each.opponents): name for name, each in self.variants.items()}

    @property
    def numbers(self) -> list[str]:
        """Those that every game has."""
        first, *others = (each.played.numbers for each in self.games)
        return [name for name in first if all(name in numbers for numbers in others)]

    @property
    def usual_metric(self) -> str | None:
        """The score, for a game that has no wins. It is the player's own seat's."""
        info = self.games[0].played.game.info
        if not (info.has_only_score and info.score):
            return None
        own = info.score.removesuffix("_1")
        return own if info.seats > 1 and own in self.numbers else info.score


@dataclass(frozen=True)
class Rows:
    """A row a game that counts, and all that must be said of the others."""

    table: Table
    columns: PlaytestColumns
    control: str
    reading: tuple[str, ...]
    warnings: tuple[str, ...]


def sort_games(returns: Returns, on_screen: Sequence[Game] = ()) -> Sorted:
    """A tuning that is A or B `on_screen` keeps that name. Else A is the nearest to a preset."""
    kinds = Counter(each.played.game.info.name for each in returns.games)
    kind = next(
        (g.info.name for g in on_screen if g.info.name in kinds), max(kinds, key=kinds.__getitem__)
    )
    games = tuple(each for each in returns.games if each.played.game.info.name == kind)
    found: dict[object, Variant] = {}
    for played in (each.played for each in games):
        variant = Variant(played.game, played.tuning, played.saved.opponents, played.saved.level)
        found.setdefault((variant.tuning, variant.opponents), variant)
    left = sorted(found.values(), key=lambda v: (_distance(v.game), v.tuning, v.opponents))
    is_evident = len(left) == 1 or _distance(left[0].game) < _distance(left[1].game)
    names = [chr(ord("A") + n) if n < 26 else f"Arm {n + 1}" for n in range(max(len(left), 2))]
    named: dict[str, Variant] = {}
    for name, game in zip(names, on_screen, strict=False):
        if same := next((v for v in left if v.tuning == tuning_key(game)), None):
            named[name] = left.pop(left.index(same))
    is_evident |= bool(named)
    named |= zip([name for name in names if name not in named], left, strict=False)
    return Sorted(returns, {n: named[n] for n in names if n in named}, games, is_evident)


def rows_of(found: Sorted, *, metric: str | None = None, blank: str | None = None) -> Rows:
    metric = metric or found.usual_metric
    if metric and metric not in found.numbers:
        raise unknown_name("number of these games called", metric, found.numbers)
    if blank not in (None, "skip", *(() if metric else ("loss",))):
        choices = "skip" if metric else "loss or skip"
        raise InputError(f"blank is {shown(blank)}. For games that were given up, use {choices}.")
    is_loss = not metric and blank != "skip"
    used, fates = counted_games(found.games, found.arm_of, is_giving_up_a_loss=is_loss)
    warnings = [*found.returns.warnings, *_other_games(found), *fates]
    if not used:
        raise InputError(" ".join(["None of these games counts as a result.", *warnings]))
    arms = [found.arm_of(each.played) for each in used]
    if metric and len(set(zip(arms, (each.player for each in used), strict=True))) == len(
        set(arms)
    ):
        alone = f"Each tuning has one player, so nothing shows how much {metric} varies."
        raise InputError(" ".join([alone, "Add more players' files.", *warnings]))
    if empty := [name for name in found.variants if name not in arms]:
        warnings.append(f"No game counts in {', '.join(abridged(empty, _LISTED))}.")
    warnings += _few_players(used, arms) + _known_deals(found, used)
    warnings += mixed_seats((each.played for each in used), found.arm_of)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ["tuning", "player id", *([f"final {metric}"] if metric else ["wins", "games"])]
    )
    for arm, each in sorted(zip(arms, used, strict=True), key=lambda pair: pair[0]):
        cells = [each.played.numbers[metric]] if metric else [int(bool(each.played.is_won)), 1]
        writer.writerow([arm, f"p{each.player}", *cells])
    table = read_table(
        text.getvalue().encode(), header_row=1, first_row=2, delimiter="comma", decimal="point"
    )
    columns = PlaytestColumns(arm="tuning", player="player id", successes="wins", trials="games")
    if metric:
        columns = PlaytestColumns(arm="tuning", player="player id", metric=f"final {metric}")
    reading = f"{found.returns.reading(used)}; an arm a tuning", *_arms_told(found)
    return Rows(table, columns, min(arms), reading, tuple(warnings))


def _distance(game: Game) -> int:
    """How many values differ from the nearest preset's."""
    if (name := game.info.name) not in GENRES:
        return 0
    return min(len(game.changes(since=builtin(name, each.name))) for each in presets(name))


def _arms_told(found: Sorted) -> list[str]:
    (first, a), *others = found.variants.items()
    told = [f"{first} is level {a.level}"] if a.level else []
    for name, variant in others:
        parts = variant.differences(a.game)
        if variant.opponents != a.opponents:
            parts.append(f"against {a.opponents} → {variant.opponents}")
        level = f" (level {variant.level})" if variant.level else ""
        told.append(f"from {first} to {name}{level}: {', '.join(parts)}")
    return abridged(told, _LISTED)


def _other_games(found: Sorted) -> list[str]:
    own = found.games[0].played.game.info
    others = [e.played for e in found.returns.games if e.played.game.info.name != own.name]
    if not others:
        return []
    return [f"{tally(others, lambda played: played.game.info.title)} of another game: left out."]


def _few_players(used: list[Returned], arms: list[str]) -> list[str]:
    games = Counter(arms)
    players = Counter(arm for arm, _ in set(zip(arms, (e.player for e in used), strict=True)))
    told = [
        f"{arm} has {counted(games[arm], 'game')} by {counted(players[arm], 'player')}"
        for arm in sorted(games)
        if players[arm] < min(games[arm], _FEW_PLAYERS)
    ]
    if not told:
        return []
    return [
        f"{'; '.join(abridged(told, _LISTED))}. The verdict counts players, so more games by "
        "the same people add little: find more people."
    ]


def _known_deals(found: Sorted, used: list[Returned]) -> list[str]:
    first: dict[tuple[int, int], str] = {}
    for each in found.games:
        first.setdefault((each.player, each.played.saved.seed), found.arm_of(each.played))
    again = [
        each.played
        for each in used
        if each.played.saved.player
        and first[each.player, each.played.saved.seed] != found.arm_of(each.played)
    ]
    if not again:
        return []
    return [
        f"{tally(again, found.arm_of)} repeated a seed that the player had seen on another "
        "tuning: kept. Practice favours whichever comes second, so vary the order among players."
    ]
