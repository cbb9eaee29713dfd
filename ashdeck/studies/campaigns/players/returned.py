"""Games that came back from prototypes, as a log of attempts at the levels that they match."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from ashdeck.core.changes import Change
from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game, typed_value
from ashdeck.core.params import Number
from ashdeck.core.wording import abridged, counted
from ashdeck.replays.returns.confirming import Played, tuning_key
from ashdeck.replays.returns.sifting import Returns, counted_games, mixed_seats
from ashdeck.studies.campaigns.cells import level_key
from ashdeck.studies.campaigns.editing import with_values
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.levels import Levels, read_levels
from ashdeck.studies.campaigns.players.log import Log, Total, Visits, clustered

_LISTED = 3


@dataclass(frozen=True)
class _Sorting:
    places: dict[tuple[str, str], int]
    """By a game's tuning and level: the position of the level that has just that tuning."""
    outdated: dict[int, Game]
    """For a level that was played only on other values: the latest of them."""

    def place(self, played: Played) -> int | None:
        return self.places.get((played.tuning, played.saved.level))


def check_has_passes(game: Game) -> None:
    if game.info.has_only_score:
        raise InputError(
            f"{game.info.title} has only a score, so its saved games hold no passes. "
            "Judge them on Compare, or with ashdeck ab."
        )


def log_of(returns: Returns, source: Levels) -> Log:
    check_has_passes(source.games[0])
    sorting, names = _sorting(returns, source), [level.name for level in source.levels]

    def level_of(played: Played) -> str:
        return f"level {names[sorting.place(played) or 0]}"

    matched = [each for each in returns.games if sorting.place(each.played) is not None]
    used, fates = counted_games(matched, level_of, is_giving_up_a_loss=True)
    warnings = [*returns.warnings, *_unmatched(returns, source, sorting), *fates]
    warnings += mixed_seats((each.played for each in used), level_of)
    rivals = {(level_of(each.played), each.played.saved.opponents) for each in used}
    if mixed := sorted(n for n, count in Counter(n for n, _ in rivals).items() if count > 1):
        told = ", ".join(abridged(mixed, _LISTED))
        warnings.append(f"Players chose different opponents, which count alike: {told}.")
    reading = f"Read {returns.reading(used)}."
    if not used:
        return Log((), reading, tuple(warnings))
    places, levels = np.unique([sorting.place(e.played) or 0 for e in used], return_inverse=True)
    passes = np.array([bool(each.played.is_won) for each in used], float)
    visits = Visits(levels, np.array([e.player for e in used]), np.ones(len(used)), passes, None)
    sums = (np.bincount(levels, each).astype(int).tolist() for each in (visits.attempts, passes))
    totals = list(map(Total, (names[place] for place in places), *sums))
    return Log(tuple(clustered(totals, visits)), reading, tuple(warnings), (), visits)


def as_played(returns: Returns, game: Game, source: Levels) -> tuple[Game, LevelFile] | None:
    """The game and its levels with the values that the players had. None if numbers alone cannot
    give them, or if they have those already."""
    outdated = _sorting(returns, source).outdated
    changed = [
        (source.levels[at], change.path, typed_value(played, change.path))
        for at, played in outdated.items()
        for change in _changes(played, source.games[at])
        if change.path in played.paths()
    ]
    wanted: dict[str, set[Number | str]] = {}
    for level, path, value in changed:
        if path not in level.values and path.partition(".")[0] not in level.tables:
            wanted.setdefault(path, set()).add(value)
    shared = {path: values.pop() for path, values in wanted.items() if len(values) == 1}
    cells = {(lv.row, p): v for lv, p, v in changed if p in lv.values or shared.get(p) != v}
    try:
        tuned, file = game.with_values(shared), with_values(source, cells) if cells else source.file
        after = _sorting(returns, read_levels(tuned, file))
    except InputError:
        return None
    return (tuned, file) if len(after.outdated) < len(outdated) else None


def _changes(played: Game, now: Game) -> list[Change]:
    if (played.info.name, played.info.version) != (now.info.name, now.info.version):
        return []
    turned = (replace(c, before=c.after, after=c.before) for c in played.changes(since=now))
    return [change for change in turned if not change.path.startswith("bot.")]


def _sorting(returns: Returns, source: Levels) -> _Sorting:
    keys = [tuning_key(game) for game in source.games]
    by_key = {key: at for at, key in reversed(list(enumerate(keys)))}
    by_name = {level_key(level.name): at for at, level in enumerate(source.levels)}
    places, outdated = {}, {}
    for played in (each.played for each in returns.games):
        level = played.saved.level
        named = by_name.get(level_key(level)) if level else None
        at = named if named is not None and keys[named] == played.tuning else None
        if (at := by_key.get(played.tuning) if at is None else at) is not None:
            places[played.tuning, level] = at
        elif named is not None:
            outdated[named] = played.game
    return _Sorting(places, {at: g for at, g in outdated.items() if at not in places.values()})


def _unmatched(returns: Returns, source: Levels, sorting: _Sorting) -> list[str]:
    games = [each.played for each in returns.games if sorting.place(each.played) is None]
    if not games:
        return []
    by_name = dict(zip((level_key(one.name) for one in source.levels), source.games, strict=True))
    told = []
    for played in {(each.saved.level, each.tuning): each for each in games}.values():
        level, title = played.saved.level, played.game.info.title
        if (now := by_name.get(level_key(level))) is None:
            told.append(f"There is no level {shown(level)}." if level else f"{title} was no level.")
        else:
            changes = abridged(map(str, _changes(played.game, now)), _LISTED)
            told.append(f"Level {shown(level)} has changed: {', '.join(changes) or 'its rules'}.")
    told = list(dict.fromkeys(told))
    more = f" And {len(told) - _LISTED:,} more." if told[_LISTED:] else ""
    return [
        f"{counted(len(games), 'game')} played on a tuning that no level now has: left out. "
        + " ".join(told[:_LISTED])
        + more
    ]
