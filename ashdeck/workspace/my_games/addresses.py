"""A tab's game in its address: the link's own fields, and `my`, which names a version."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ashdeck.core.documents import parse_json
from ashdeck.core.errors import InputError
from ashdeck.studies.balance.targets import targets_from
from ashdeck.workspace.content.history import open_draft
from ashdeck.workspace.level_files import LINK_KEY, from_link_text
from ashdeck.workspace.links import link_fields, open_link, view_fields
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.history import History
from ashdeck.workspace.my_games.tuning import is_same_game, with_game
from ashdeck.workspace.my_games.work import Work

TARGETS = "targets"
_MY, _SHEET, _DRAFT = "my", "rules.sheet", "content.draft."


@dataclass(frozen=True)
class Followed:
    desk: Desk
    view: dict[str, str]
    """The page's own settings."""
    ignored: list[str]


def address_of(desk: Desk) -> dict[str, str]:
    """The tuning is spelled out too, for a machine whose workspace lacks the game."""
    fields = link_fields(desk.work.game) if desk.work.game else {}
    if desk.history and desk.version:
        seal = "" if desk.unsaved else f".{_seal(fields)}"
        fields[_MY] = f"{desk.history.id}.{desk.version.id}{seal}"
    return fields


def follow(address: Mapping[str, str], open_desks: Iterable[Desk] = ()) -> Followed:
    """What an address shows. Opening one saves nothing, unless its values were edited by hand."""
    view, ignored, desks = view_fields(address), list[str](), list(open_desks)
    game_id, version_id, seal = [*view.pop(_MY, "").split("."), "", ""][:3]
    desk = _named_desk(game_id, version_id, desks, ignored, needed="game" not in address)
    if desk and desk.unsaved:
        view.pop(TARGETS, None)
        view.pop(LINK_KEY, None)
        return Followed(desk, view, ignored)  # going back would drop what is nowhere else
    work = desk.work if desk else None
    spelled = {key: value for key, value in address.items() if key not in view and key != _MY}
    if work is None or (spelled and seal != _seal(spelled)):
        opened = open_link(spelled)
        ignored += opened.ignored
        if work and work.game and is_same_game(opened.game, work.game):
            work = with_game(work, opened.game)
        else:
            desk, work = None, Work(opened.game)
    if desk:  # it has the levels itself
        view.pop(LINK_KEY, None)
    work = _with_what_the_view_holds(work, view, ignored)
    if desk:
        desk.change(work, "From a link")
    return Followed(desk or _first_version_like(work, desks) or Desk(work), view, ignored)


def _seal(fields: Mapping[str, str]) -> str:
    """Tells values that were typed into an address from those that a game's file has outdated."""
    return f"{zlib.crc32(ascii(sorted(fields.items())).encode()):08x}"


def _named_desk(
    game_id: str, version_id: str, desks: list[Desk], ignored: list[str], *, needed: bool
) -> Desk | None:
    if not game_id:
        return None
    try:
        history = History(game_id)
        if not needed and not history.ids():
            return None  # it was made on another machine
        desk = next((desk for desk in desks if desk.history == history), None)
        if desk is None:
            return Desk.open(history, version_id or None)
        if not desk.unsaved:
            desk.look_at(version_id or None)
    except InputError as error:
        ignored.append(str(error))
        return None
    return desk


def _first_version_like(work: Work, desks: list[Desk]) -> Desk | None:
    """Back can lead to an address from before the game had a name."""
    for desk in reversed(desks):
        if desk.began_as and not desk.unsaved and replace(desk.began_as[1], name="") == work:
            desk.look_at(desk.began_as[0])
            return desk
    return None


def _with_what_the_view_holds(work: Work, view: dict[str, str], ignored: list[str]) -> Work:
    """Links may carry targets or levels, and those of 0.1 a sheet or unfinished rows."""
    for key in sorted(view, key=lambda key: key != _SHEET):
        try:
            if key == _SHEET:
                from ashdeck.workspace.my_games.sheets import with_linked_sheet

                work = with_linked_sheet(work, view.pop(key))
            elif key == TARGETS:
                work = replace(work, targets=targets_from(parse_json(view.pop(key), key)))
            elif key == LINK_KEY:
                work = replace(work, levels=from_link_text(view.pop(key)))
            elif key.startswith(_DRAFT):
                rows = open_draft(view.pop(key))
                work = replace(work, drafts={**work.drafts, key.removeprefix(_DRAFT): rows})
        except InputError as error:
            ignored.append(str(error))
    return work
