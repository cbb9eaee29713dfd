"""A tuned game as the fields of a link, and back.

Every parameter, and each of the bot's values that is set, is spelled out as `p.PATH`, in the
designer's units. Whatever else differs from the preset, such as edited tables, is compressed into
`edits`, or saved in the workspace if too long.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ashdeck.core.bot_values import bot_assignments
from ashdeck.core.documents import MAX_BYTES, Document, parse_json, parse_versioned
from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.round_numbers import written
from ashdeck.core.seats import seat_row
from ashdeck.genres.spec_file import checked_naming, checked_strategy
from ashdeck.workspace.catalog import id_of, open_game
from ashdeck.workspace.store import open_document, save_document

LINK_VERSION = 1
MAX_INLINE_EDITS = 1500
_PARAM = "p."
_GAME_KEYS = ("v", "game", "preset", "bot", "edits", "saved")
_EDITS_VERSION = 1
_SAVED_EDITS = "edits"


class _Edits(Document):
    edits_version: int
    tables: dict[str, list[dict[str, Any]]] = {}
    id: str | None = None
    seed: int | None = None
    strategy: Any = None
    naming: dict[str, str] | None = None
    invariants: tuple[str, ...] | None = None


@dataclass(frozen=True)
class OpenedLink:
    game: Game
    view: dict[str, str]
    """The fields that are not about the game: the page's own settings."""
    ignored: tuple[str, ...]
    """Why each part that could not be used was left out."""


def link_fields(game: Game) -> dict[str, str]:
    fields = {"v": str(LINK_VERSION), "game": id_of(game), "preset": game.preset, "bot": game.bot}
    fields |= {_PARAM + param.name: written(game.value(param.name)) for param in game.info.params}
    fields |= {_PARAM + path: written(value) for path, value in bot_assignments(game).items()}
    if edits := _edits(game):
        document = {"edits_version": _EDITS_VERSION, **edits}
        text = json.dumps(document, separators=(",", ":"))
        packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
        if len(packed) <= MAX_INLINE_EDITS:
            fields["edits"] = packed
        else:
            fields["saved"] = save_document(_SAVED_EDITS, document)
    return fields


def short_fields(game: Game) -> dict[str, str]:
    """Only the values that were changed, so that the rest follow later edits of a file."""
    values = {change.path: change.after for change in game.changes()}
    try:
        plain = game.with_spec(replace(game.spec, tables=game.origin.tables))
        is_by_cell = plain.with_values(values).spec == game.spec
    except InputError:  # rows or text were changed
        is_by_cell = False
    fields = link_fields(plain if is_by_cell else game)
    changed = {_PARAM + path: written(value) for path, value in values.items()}
    kept = {key: v for key, v in fields.items() if key in changed or not key.startswith(_PARAM)}
    return kept | changed if is_by_cell else kept


def view_fields(fields: Mapping[str, str]) -> dict[str, str]:
    return {k: v for k, v in fields.items() if k not in _GAME_KEYS and not k.startswith(_PARAM)}


def open_link(fields: Mapping[str, str]) -> OpenedLink:
    """Use all that can be used. Only an unknown version or game is an error."""
    if (version := fields.get("v", str(LINK_VERSION))) != str(LINK_VERSION):
        raise InputError(
            f"Its version is {shown(version)}, and this ashdeck reads version {LINK_VERSION}. "
            "Copy the link again, or upgrade ashdeck."
        )
    game, ignored = open_game(fields.get("game", "deckbuilder")), []
    values = {key.removeprefix(_PARAM): v for key, v in fields.items() if key.startswith(_PARAM)}

    def attempt(change: Any) -> bool:
        nonlocal game
        try:
            game = change()
        except InputError as error:
            ignored.append(str(error))
            return False
        return True

    if "preset" in fields and fields["preset"] != game.preset:
        attempt(lambda: open_game(id_of(game), fields["preset"]))
    # Values and tables may be valid only together, so they are first tried as one change.
    if not attempt(lambda: _with_edits(game, fields, values)):
        ignored.pop()
        attempt(lambda: _with_edits(game, fields, {}))
        for path, value in values.items():
            attempt(lambda path=path, value=value: game.with_values({path: value}))
    attempt(lambda: game.with_bot(fields.get("bot", game.bot)))
    return OpenedLink(game, view_fields(fields), tuple(ignored))


def _edits(game: Game) -> dict[str, Any]:
    spec, origin = game.spec, game.origin
    edits = {
        key: getattr(spec, key)
        for key in ("id", "seed", "strategy", "naming", "invariants")
        if getattr(spec, key) != getattr(origin, key)
    }
    names = [schema.name for schema in game.info.tables]
    tables = {name: spec.rows(name) for name in names if spec.rows(name) != origin.rows(name)}
    return edits | {"tables": tables} if tables else edits


def _with_edits(game: Game, fields: Mapping[str, str], values: Mapping[str, str]) -> Game:
    if "saved" in fields:
        document = open_document(_SAVED_EDITS, fields["saved"])
    elif "edits" in fields:
        document = _unpacked(fields["edits"])
    else:
        return game.with_values(values)
    edits = parse_versioned(_Edits, document, "edits_version", _EDITS_VERSION).model_dump(
        exclude_none=True, exclude={"edits_version"}
    )
    edits["tables"] = {**game.spec.tables, **edits["tables"]}
    if "strategy" in edits:
        edits["strategy"] = checked_strategy(edits["strategy"])
    if "naming" in edits:
        checked_naming(edits["naming"], game.to_document().get("state", {}))
    declared = {param.name: param for param in game.info.params}
    spec = replace(game.spec, **edits)
    seats = {name: seat_row(spec, values[name]) for name in game.info.seat_params if name in values}
    given = {**values, **seats}
    stored = {name: declared[name].to_stored(given[name]) for name in declared if name in given}
    spec = replace(spec, params={**game.spec.params, **stored})
    return game.with_spec(spec).with_values(values)


def _unpacked(packed: str) -> dict[str, Any]:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        content = b""
    if not inflater.eof and len(content) <= MAX_BYTES:
        raise InputError(f"edits is {shown(packed, 20)}, which is cut or garbled. Copy it again.")
    return parse_json(content, "edits")
