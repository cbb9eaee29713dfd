"""The `bot` key of a spec file, which holds the values under `bot.` in the designer's units."""

import math
from collections.abc import Mapping
from typing import Any

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.lineup import bot_options
from ashdeck.core.params import Number, Param
from ashdeck.core.spec import Spec

BOT_VERSION = 3
"""The `spec_version` of a file with that key, so that an older release asks to be upgraded."""
PREFIX = "bot."


def typed_bot_values(spec: Spec, seats: int) -> dict[str, Number | str]:
    """By path, those that are set."""
    options, found = bot_options(seats), dict[str, Any]()
    for path, value in spec.bot_values.items():
        option = options[path]
        found[path] = option.to_shown(int(value)) if isinstance(option, Param) else value
    return found


def with_bot_section(document: dict[str, Any], spec: Spec, seats: int) -> dict[str, Any]:
    """A spec that sets none of these values keeps its bytes and its version."""
    values = {p.removeprefix(PREFIX): v for p, v in typed_bot_values(spec, seats).items()}
    return document | {"spec_version": BOT_VERSION, "bot": values} if values else document


def section_paths(section: object, seats: int) -> dict[str, Any]:
    """The key's values by path, still unchecked."""
    if not isinstance(section, Mapping):
        raise InputError(
            f'bot is {shown(section)}. Write values such as {{"playouts": 1000}} there, '
            "and a bot's name under strategy."
        )
    known = [path.removeprefix(PREFIX) for path in bot_options(seats)]
    for key, value in section.items():
        if isinstance(value, list) and key not in known:
            raise InputError(f"bot has a list under {shown(key)}. Did you mean bots?")
        if key not in known:
            raise InputError(f"bot: {unknown_name('key', key, known)}")
        if not isinstance(value, str | int | float) or (type(value) is float and math.isnan(value)):
            raise InputError(f"{PREFIX}{key} is {shown(value)}. Give it one number or name.")
    return {PREFIX + key: value for key, value in section.items()}
