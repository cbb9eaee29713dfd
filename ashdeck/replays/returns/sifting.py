"""Which confirmed games count as results, who played them, and what became of the others."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache

from ashdeck.core.errors import InputError
from ashdeck.core.wording import counted, listed
from ashdeck.replays.returns.confirming import MOVES, Played, confirm
from ashdeck.replays.returns.parcel import Parcel, Paths

_NAMED = 3


class Fate(Enum):
    FINISHED = "finished"
    TWICE = "sent twice"
    UNDONE = "used Undo"
    REPEATED = "repeated a seed"
    GIVEN_UP = "given up"
    OPEN = "not finished"


_TOLD = {
    Fate.TWICE: "sent twice: counted once.",
    Fate.UNDONE: "used Undo, or moves from a link: left out. Players undo when they are losing, "
    "so the others may look too easy.",
    Fate.REPEATED: "repeated a seed that the player had seen on that tuning: left out.",
    Fate.OPEN: "not finished when saved: left out.",
}


@dataclass(frozen=True)
class Returned:
    played: Played
    player: int
    fate: Fate


@dataclass(frozen=True, eq=False)
class Returns:
    name: str
    files: int
    games: tuple[Returned, ...] = field(repr=False)
    """Each that was confirmed, in the order in which they were begun."""
    failed: int
    warnings: tuple[str, ...]
    """About files and games that could not be read or confirmed, and about single records."""

    def reading(self, used: Sequence[Returned]) -> str:
        """Such as "14 of 17 games in 3 files, by 3 players"."""
        games, sent = len(used), counted(len(self.games) + self.failed, "game")
        share = sent if games == len(self.games) + self.failed else f"{games:,} of {sent}"
        players = counted(len({each.player for each in used}), "player")
        return f"{share} in {counted(self.files, 'file')}, by {players}, confirmed by replay"


def read_returns(source: Paths | Parcel, *, are_records_unrelated: bool = False) -> Returns:
    """Single records name no player, so they are all one's unless they `are_records_unrelated`."""
    parcel = source if isinstance(source, Parcel) else Parcel.at(source)
    found = _confirmed(parcel)
    problems = [
        *_listing(found.unread, "file", "could not be read"),
        *_listing(found.failures, "game", "failed to confirm"),
    ]
    games = sorted(found.games, key=lambda played: played.saved.started)
    if not games:
        raise InputError(" ".join(["No game could be confirmed.", *problems]))
    if singles := sum(not played.saved.player for played in games):
        whose = "counted as " + ("a player each" if are_records_unrelated else "one player")
        seat = ", in the first seat" if any(g.game.info.seats > 1 for g in games) else ""
        problems.append(
            f"{counted(singles, 'single record')} with no player named: {whose}{seat}. A record "
            "shows neither Undo nor the games that were not sent, so ask for all of a player's."
        )
    players = _players(games, are_records_unrelated)
    sifted = tuple(map(Returned, games, players, _fates(games, players)))
    return Returns(parcel.name, len(parcel.files), sifted, len(found.failures), tuple(problems))


_confirmed = lru_cache(maxsize=2)(confirm)  # a page reruns with the same files


def counted_games(
    games: Sequence[Returned], group: Callable[[Played], str], *, is_giving_up_a_loss: bool
) -> tuple[list[Returned], list[str]]:
    """Those that count, and a warning for each other fate, with the count in each `group`."""
    given_up = "counted as not won" if is_giving_up_a_loss else "left out"
    told = _TOLD | {Fate.GIVEN_UP: f"given up for a new game: {given_up}."}
    warnings = []
    for fate in Fate:
        if fate in told and (theirs := [each.played for each in games if each.fate is fate]):
            warnings.append(f"{tally(theirs, group)} {told[fate]}")
    kept = (Fate.FINISHED, Fate.GIVEN_UP) if is_giving_up_a_loss else (Fate.FINISHED,)
    return [each for each in games if each.fate in kept], warnings


def tally(games: Sequence[Played], group: Callable[[Played], str]) -> str:
    """Such as "3 games (1 in A, 2 in B)"."""
    parts = [f"{count:,} in {name}" for name, count in sorted(Counter(map(group, games)).items())]
    return f"{counted(len(games), 'game')} ({listed(parts, most=4)})"


def mixed_seats(games: Iterable[Played], group: Callable[[Played], str]) -> list[str]:
    """A warning, if the players did not all sit in one seat."""
    by_seat: dict[int, list[Played]] = {}
    for played in games:
        by_seat.setdefault(played.saved.seat, []).append(played)
    told = [f"seat {seat + 1} has {tally(own, group)}" for seat, own in sorted(by_seat.items())]
    if len(told) < 2:
        return []
    return [f"Players chose different seats, which count alike: {'; '.join(told)}."]


def _listing(problems: list[str], noun: str, what: str) -> list[str]:
    if not problems:
        return []
    more = f" And {len(problems) - _NAMED:,} more." if problems[_NAMED:] else ""
    return [f"{counted(len(problems), noun)} {what}: left out. {' '.join(problems[:_NAMED])}{more}"]


def _players(games: list[Played], are_records_unrelated: bool) -> list[int]:
    """One name is one player, since a browser may keep each prototype's games apart."""
    names = {g.saved.player: g.saved.name.casefold() for g in games if g.saved.name}
    numbers: dict[object, int] = {}
    found = []
    for place, played in enumerate(games):
        browser = played.saved.player
        who = (names[browser],) if browser in names else browser
        key = place if are_records_unrelated and not browser else who
        found.append(numbers.setdefault(key, len(numbers)))
    return found


def _fates(games: list[Played], players: list[int]) -> list[Fate]:
    latest = _latest_copies(games)
    series = [
        (player, played.tuning, played.saved.level, played.saved.opponents)
        for played, player in zip(games, players, strict=True)
    ]
    last = {series[at]: at for at in sorted(latest)}
    seen: set[object] = set()
    fates = []
    for at, played in enumerate(games):
        saved = played.saved
        deal, is_known = (series[at], saved.seed), bool(saved.player)
        if at not in latest:
            fates.append(Fate.TWICE)
            continue
        if is_known and deal in seen:
            fates.append(Fate.REPEATED)
        elif saved.undos:
            fates.append(Fate.UNDONE)
        elif played.is_won is not None:
            fates.append(Fate.FINISHED)
        else:
            is_followed = saved.left or last[series[at]] != at
            is_left = is_known and played.numbers[MOVES] and is_followed
            fates.append(Fate.GIVEN_UP if is_left else Fate.OPEN)
        seen.add(deal)
    return fates


def _latest_copies(games: list[Played]) -> set[int]:
    """Of a game in several files, the copy that went furthest. A record may be such a copy."""

    def progress(at: int) -> tuple[int, int, bool]:
        return games[at].saved.undos, len(games[at].actions), games[at].saved.left

    def content(played: Played) -> object:
        return played.tuning, played.saved.seed, played.actions

    named = {content(played) for played in games if played.saved.player}
    best: dict[object, int] = {}
    for at, played in enumerate(games):
        saved = played.saved
        if saved.player or content(played) not in named:
            key = (saved.player, saved.id) if saved.player else content(played)
            best[key] = max(best.get(key, at), at, key=progress)
    return set(best.values())
