"""Reads the about tab's rows that begin with `bot.`."""

from collections.abc import Collection
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.lineup import AIM, FOR_SCORE, FOR_WINS, PERFECT, SAME, SEARCH, bot_options
from ashdeck.core.params import Choice, Param
from ashdeck.core.wording import counted
from ashdeck.sheets.findings import BadCell, no_such
from ashdeck.sheets.language.rulebook import RANDOM_BOT_NAME
from ashdeck.sheets.language.values import BOT_SETTINGS, SheetValues
from ashdeck.sheets.workbook.lookalikes import normalised


def every_bot(own: Collection[str]) -> list[str]:
    return [*dict.fromkeys([*own, RANDOM_BOT_NAME, SEARCH, PERFECT])]


def read_bot_values(
    values: SheetValues, *, seats: int, bots: Collection[str], has_score: bool
) -> dict[str, Any]:
    """By path, as stored. A bad cell becomes a finding."""
    options, found = bot_options(seats), {}
    for path in BOT_SETTINGS:
        if not (cell := values.settings.get(path)):
            continue
        typed = normalised(cell.text)
        if path not in options:
            message = f"{path} is ignored, since this game has {counted(seats, 'seat')}."
            values.findings.append(cell.warning(message, "Remove the row."))
        elif typed != SAME or typed in bots or path in bot_options(1):
            try:
                found[path] = _stored(options[path], typed, bots)
            except BadCell as fault:
                values.report(cell, fault)
    if found.get(AIM.name) == FOR_SCORE and not has_score:
        message = f"{AIM.name} is {FOR_SCORE}, but this game has no score."
        remedy = f"Name a state variable in a row called score, or use {FOR_WINS}."
        values.report(values.settings[AIM.name], BadCell(message, remedy))
    return found


def _stored(option: Param | Choice, typed: str, bots: Collection[str]) -> Any:
    if isinstance(option, Choice):
        kind, known = ("aim", option.options) if option.options else ("bot", every_bot(bots))
        if typed not in known:
            raise no_such(kind, typed, known, "Clear the cell.")
        return typed
    try:
        return option.to_stored(typed)
    except InputError:
        raise BadCell(f"{option.name} is {shown(typed)}.", option.advice) from None
