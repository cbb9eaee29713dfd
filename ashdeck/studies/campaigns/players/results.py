"""What players did on each level of a campaign. What does not match is named, and left out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import counted, listed
from ashdeck.replays.returns.parcel import Parcel, Paths, names_games
from ashdeck.replays.returns.sifting import read_returns
from ashdeck.stats.rates import Rate, wilson
from ashdeck.studies.campaigns.cells import level_key
from ashdeck.studies.campaigns.levels import Levels
from ashdeck.studies.campaigns.players.log import Log, Total, read_log
from ashdeck.studies.campaigns.players.returned import log_of
from ashdeck.tables.reader import read_table
from ashdeck.tables.table import Table

Players = Paths | Parcel | Table | None
"""A table of results, or games that were saved from prototypes."""
_NAMED = 8


@dataclass(frozen=True)
class Actual:
    """Real players on one level. The interval allows for one player's attempts being alike."""

    attempts: int
    passes: int
    rate: float
    low: float
    high: float
    players: int | None
    independent: float
    """How many unrelated attempts would say as much."""

    @classmethod
    def of(cls, total: Total) -> "Actual":
        by_player, independent = total.by_player, float(total.attempts)
        found: Rate = by_player.interval() if by_player else wilson(total.passes, total.attempts)
        if by_player:
            spread = by_player.variance and found.rate * (1 - found.rate) / by_player.variance
            independent = min(independent, by_player.players if by_player.sparse else spread)
        players = by_player.players if by_player else None
        rates = found.rate, found.low, found.high
        return cls(total.attempts, total.passes, *rates, players, round(independent, 3))

    def to_document(self) -> dict[str, float | None]:
        keys = "rate", "low", "high", "attempts", "passes", "players"
        return {key: getattr(self, key) for key in keys}


@dataclass(frozen=True, eq=False)
class Results:
    actual: Mapping[int, Actual]
    """By the level's position in the campaign."""
    places: tuple[int, ...] = field(repr=False)
    """For each of the log's totals, the same position, or -1."""
    log: Log = field(repr=False)
    warnings: tuple[str, ...]
    notes: tuple[str, ...]


def results_of(source: Levels, players: Players) -> Results | None:
    """From `players`, or else from the levels' own columns. None if there are neither."""
    typed = _typed(source)
    if players is None:
        return _matched(source, typed, is_file=False) if typed.totals or typed.warnings else None
    if isinstance(players, Table):
        log = read_log(players)
    elif isinstance(players, str | Path) and not names_games(players):
        log = read_log(_table(players))
    else:
        log = log_of(read_returns(players), source)
    return _matched(source, log, is_file=True, overrules=bool(typed.totals))


def _table(path: str | Path) -> Table:
    try:
        return read_table(path)
    except InputError as error:  # a campaign reads several files, so say which
        name = Path(path).name
        which = "" if name in str(error) else f"The players' file {shown(name)}: "
        raise InputError(f"{which}{error}") from None


def _typed(source: Levels) -> Log:
    totals, halves = [], []
    for level in source.levels:
        if level.attempts is not None and level.passes is not None:
            totals.append(Total(level.name, level.attempts, level.passes))
        elif level.attempts == 0:
            totals.append(Total(level.name, 0, 0))
        elif level.attempts is not None or level.passes is not None:
            halves.append(level.name)
    told = _told(halves, "with only one of attempts and passes", "Fill in both, to count them.")
    return Log(tuple(totals), warnings=tuple(told))


def _matched(source: Levels, log: Log, *, is_file: bool, overrules: bool = False) -> Results:
    names = [level.name for level in source.levels]
    known = {level_key(name): place for place, name in enumerate(names)}
    unplayable = set(map(level_key, source.left_out))
    places = [known.get(level_key(total.name), -1) for total in log.totals]
    pairs = [(at, total) for at, total in zip(places, log.totals, strict=True) if at >= 0]
    pairs.sort(key=lambda pair: pair[0])
    actual = {at: Actual.of(t) for at, t in pairs if t.attempts and t.passes <= t.attempts}
    strays = [t.name for t in log.totals if level_key(t.name) not in known]
    excess = [
        f"{shown(names[at])} ({t.passes:,} of {t.attempts:,})"
        for at, t in pairs
        if t.passes > t.attempts
    ]
    warnings = [*log.warnings]
    warnings += _told(
        [name for name in strays if level_key(name) not in unplayable],
        "in the players' file and not in the table of levels",
        "Those results are not used. Add the levels, or correct the names.",
    )
    if excess:
        warnings.append(
            f"{counted(len(excess), 'level')} with more passes than attempts: "
            f"{listed(excess, most=_NAMED)}. Those results are not used. Check that the two "
            "columns are not swapped."
        )
    warnings += _told(
        [names[at] for at, total in pairs if not total.attempts and not total.passes],
        "with no attempts",
        "Each is taken as a new level.",
    )
    warnings += _told(
        [names[at] for at, each in actual.items() if not each.passes],
        "that nobody passed",
        "Each counts as very hard. If its passes were not recorded, take its results out.",
    )
    notes = [*filter(None, [log.reading]), *log.notes]
    if overrules:
        notes.append("The players' file is used in place of the table's attempts and passes.")
    if respelt := [
        f"{shown(t.name)} as {shown(names[at])}" for at, t in pairs if t.name != names[at]
    ]:
        notes.append(f"Matched names that differ in case or padding: {listed(respelt)}.")
    if is_file:
        listed_there = set(places)
        new = [name for at, name in enumerate(names) if at not in listed_there]
        notes += _told(new, "not in the players' file", "Each is taken as a new level.")
    return Results(actual, tuple(places), log, tuple(warnings), tuple(notes))


def _told(names: list[str], what: str, fate: str) -> list[str]:
    quoted = listed([shown(name) for name in names], most=_NAMED)
    return [f"{counted(len(names), 'level')} {what}: {quoted}. {fate}"] if names else []
