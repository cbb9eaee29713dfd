"""Joins the changes that two tabs made to one version of a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.spec import Spec
from ashdeck.workspace.my_games.work import Work

Part = TypeVar("Part")


class Clash(Exception):
    """Both changed the same thing, or the two changes are not valid together."""


def merged(base: Work, mine: Work, theirs: Work) -> Work:
    """`base` with the changes of both."""
    works = base, mine, theirs
    try:
        played = _merged_game(*works)
    except InputError:
        raise Clash from None
    return replace(
        played,
        drafts=merged_keys(work.drafts for work in works),
        targets=one_of(*(work.targets for work in works)),
        calibration=one_of(*(work.calibration for work in works)),
        levels=one_of(*(work.levels for work in works)),
        baseline=one_of(*(work.baseline for work in works)),
        import_notes=one_of(*(work.import_notes for work in works)),
        name=one_of(*(work.name for work in works)),
        is_removed=mine.is_removed,
    )


def one_of(base: Part, mine: Part, theirs: Part) -> Part:
    """Whichever was changed."""
    if mine == base:
        return theirs
    if theirs in (base, mine):
        return mine
    raise Clash


def merged_keys(
    sides: Iterable[Mapping[Any, Any]], join: Callable[..., Any] = one_of
) -> dict[Any, Any]:
    """Of base, mine and theirs. `join` merges the values of a key that all three have."""
    base, mine, theirs = sides
    found = {}
    for key in {**theirs, **mine}:
        values = base.get(key), mine.get(key), theirs.get(key)
        if (value := (one_of if None in values else join)(*values)) is not None:
            found[key] = value
    return found


def _merged_game(base: Work, mine: Work, theirs: Work) -> Work:
    played = [Work(work.game, work.sheet, work.sheet_runs) for work in (base, mine, theirs)]
    if played[0] in played[1:]:
        return one_of(*played)
    games = [work.game for work in played if work.game]
    starts = {(game.source, game.preset) for game in games}
    if len(games) == 3 and len(starts) == 1 and base.sheet == mine.sheet == theirs.sheet:
        return replace(played[1], game=_merged_tuning(*games))
    return _merged_sheets(*played)


def _merged_tuning(base: Game, mine: Game, theirs: Game) -> Game:
    specs = [game.spec for game in (base, mine, theirs)]
    parts: dict[str, Any] = {
        "params": merged_keys(spec.params for spec in specs),
        "bot_values": merged_keys(spec.bot_values for spec in specs),
        "tables": merged_keys((spec.tables for spec in specs), _merged_rows),
    }
    for name in {field.name for field in fields(Spec)} - parts.keys():
        parts[name] = one_of(*(getattr(spec, name) for spec in specs))
    return mine.with_spec(Spec(**parts)).with_bot(one_of(base.bot, mine.bot, theirs.bot))


def _merged_rows(*tables: tuple[dict[str, Any], ...]) -> tuple[dict[str, Any], ...]:
    base, mine, theirs = ({row["name"]: row for row in rows} for rows in tables)
    rows = merged_keys((base, mine, theirs), lambda *cells: merged_keys(cells))
    order = one_of(list(base), list(mine), list(theirs))
    return tuple(rows[name] for name in order)


def _merged_sheets(base: Work, mine: Work, theirs: Work) -> Work:
    """Row by row, since two tabs that changed one row may have moved it."""
    from ashdeck.workspace.my_games.sheets import sheet_of, with_sheet  # it loads the compiler

    def merged_rows(*sides: tuple[Part, ...]) -> tuple[Part, ...]:
        lengths = [len(side) for side in sides]
        if lengths[0] not in lengths[1:]:  # both moved the rows that follow
            return one_of(*sides)
        rows = merged_keys(dict(enumerate(side)) for side in sides)
        return tuple(rows[number] for number in sorted(rows))

    sheets = [sheet for work in (base, mine, theirs) if (sheet := sheet_of(work))]
    if len(sheets) < 3:
        return one_of(base, mine, theirs)
    worksheets = merged_keys((sheet.worksheets for sheet in sheets), merged_rows)
    comments = one_of(*(sheet.comments for sheet in sheets))
    return with_sheet(mine, replace(sheets[1], worksheets=worksheets, comments=comments))
