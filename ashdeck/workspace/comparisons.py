"""What a comparison puts in a link: variant A, and a playtest's totals."""

import json
import os
from dataclasses import asdict, replace
from typing import Annotated, Any
from urllib.parse import parse_qsl, urlencode

from pydantic import Field

from ashdeck.core.documents import Document, parse_json, parse_versioned
from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.wording import Unit
from ashdeck.stats.checks import MAX_COUNT
from ashdeck.stats.clusters import ClusteredWins
from ashdeck.stats.evidence import Wins
from ashdeck.stats.group_means import GroupMean
from ashdeck.stats.skew import SampleMean
from ashdeck.studies.decisions.totals import ArmTotals, Totals
from ashdeck.tables.playtest_arms import MAX_ARMS
from ashdeck.workspace.links import MAX_INLINE_EDITS, link_fields, open_link
from ashdeck.workspace.store import document_path, open_document, save_document

_VERSION, _VERSION_OF_RATES = 3, 2
"""Only numbers and saved games need the newest, so other links open in an earlier release."""
_SAVED_TOTALS = "playtests"

_Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
_Spread = Annotated[float, Field(ge=-MAX_COUNT, le=MAX_COUNT)]
_Amount = Annotated[float, Field(ge=-1e150, le=1e150)]
_Lean = Annotated[float, Field(ge=-1, le=1)]


class _Players(Document):
    players: Annotated[_Count, Field(ge=1)]
    rarer: _Count
    variance: Annotated[_Spread, Field(ge=0)]
    covariance: _Spread
    shared: _Count


class _Gap(Document):
    estimate: _Amount
    error: Annotated[_Amount, Field(ge=0)]
    freedom: _Count
    lean: _Lean


class _Mean(Document):
    players: Annotated[_Count, Field(ge=1)]
    mean: _Amount
    error: Annotated[_Amount, Field(ge=0)]
    lean: _Lean
    median: _Amount
    is_swayed: bool
    gap: _Gap | None = None


class _Arm(Document):
    name: str
    wins: _Count = 0
    games: _Count = 0
    by_player: _Players | None = None
    number: _Mean | None = None


class _Totals(Document):
    playtest_version: int
    title: str
    metric: str
    control: str
    arms: Annotated[list[_Arm], Field(max_length=MAX_ARMS)]
    notes: list[str]
    unit: Unit = "game"
    warnings: list[str] = []
    reading: list[str] = []
    control_assumed: bool = False
    column: str = ""
    has_players: bool = False


def variant_text(game: Game) -> str:
    """A whole tuning as one setting's value."""
    return urlencode(link_fields(game))


def open_variant(text: str, *, like: Game) -> Game:
    """The tuning that `variant_text` wrote. It must be whole, and of the same game as `like`."""
    fields = dict(parse_qsl(text))
    if "game" not in fields:
        raise InputError(f"Variant A is {shown(text)}, which names no game. Copy the link again.")
    opened = open_link(fields)
    if opened.ignored:
        raise InputError(f"Variant A cannot be opened. {opened.ignored[0]}")
    if opened.game.info.name != like.info.name:
        raise InputError(
            f"Variant A is a tuning of {opened.game.info.title}, not of {like.info.title}. "
            "Choose A again."
        )
    return opened.game


def totals_text(totals: Totals) -> str:
    """The totals as JSON or, if that is too long for a link, the hash of a saved copy."""
    arms = [_arm_document(arm) for arm in totals.arms]
    values = vars(totals) | {"playtest_version": _VERSION, "arms": arms}
    document = {key: values[key] for key in _Totals.model_fields}
    if not (totals.column or totals.has_players):
        del document["column"], document["has_players"]
        document["playtest_version"] = _VERSION_OF_RATES
    text = json.dumps(document, separators=(",", ":"))
    return text if len(text) <= MAX_INLINE_EDITS else save_document(_SAVED_TOTALS, document)


def open_totals(text: str) -> Totals:
    if text.startswith("{"):
        document = parse_json(text.encode(errors="replace"), "The playtest")
    elif os.path.isfile(document_path(_SAVED_TOTALS, text)):
        document = open_document(_SAVED_TOTALS, text)
    else:
        raise InputError("Its playtest was saved on another machine. Upload the playtest's file.")
    read = parse_versioned(_Totals, document, "playtest_version", _VERSION)
    notes, warnings = read.notes, read.warnings
    if read.playtest_version == 1:  # it kept the rows left out among its notes
        warnings = [note for note in notes if "): left out" in note]
        notes = [note for note in notes if note not in warnings]
    if len({arm.name for arm in read.arms}) < len(read.arms):
        raise InputError("Two of the playtest's arms share a name. Upload the playtest's file.")
    if any(arm.games and (arm.number is None) == bool(read.column) for arm in read.arms):
        raise InputError("The playtest mixes rates and numbers. Upload the playtest's file.")
    totals = Totals(
        title=read.title,
        metric=read.metric,
        arms=tuple(map(_arm_totals, read.arms)),
        control=read.control,
        notes=tuple(notes),
        unit=read.unit,
        warnings=tuple(warnings),
        reading=tuple(read.reading),
        column=read.column,
        has_players=read.has_players,
    )
    return replace(totals.with_control(read.control), control_assumed=read.control_assumed)


def _arm_document(arm: ArmTotals) -> dict[str, Any]:
    found = asdict(arm.counts) if arm.counts else {}
    if isinstance(arm.counts, GroupMean):
        found |= {"gap": asdict(arm.gap)} if arm.gap else {}
        return {"name": arm.name, "games": found.pop("games"), "number": found}
    document = {"name": arm.name} | {key: found.pop(key, 0) for key in ("wins", "games")}
    overlap = {"covariance": arm.covariance, "shared": arm.shared_players}
    return document | {"by_player": found | overlap} if found else document


def _arm_totals(arm: _Arm) -> ArmTotals:
    if not arm.games:
        return ArmTotals(arm.name, None)
    if found := arm.number:
        mean = GroupMean(arm.games, **found.model_dump(exclude={"gap"}))
        gap = SampleMean(**found.gap.model_dump()) if found.gap else None
        return ArmTotals(arm.name, mean, gap=gap)
    counts, by = Wins(arm.wins, arm.games), arm.by_player
    if by is None:
        return ArmTotals(arm.name, counts)
    clustered = ClusteredWins(counts.wins, counts.games, by.players, by.rarer, by.variance)
    return ArmTotals(arm.name, clustered, by.covariance, by.shared)
