"""A seat's parameter holds the number of a row of the table `players`. Designers use its name."""

from ashdeck.core.errors import unknown_name
from ashdeck.core.spec import Spec

PLAYERS = "players"


def seat_name(spec: Spec, row: int) -> int | str:
    """The row's name; its number if it has none that `seat_row` would take for it."""
    names = spec.names(PLAYERS)
    return names[row] if 0 <= row < len(names) and not _is_number(names[row]) else row


def seat_row(spec: Spec, given: object) -> object:
    """The number of the row that `given` names. A number is left as it is."""
    if not isinstance(given, str) or _is_number(given):
        return given
    names = spec.names(PLAYERS)
    for name in given, given.strip():
        if name in names:
            return names.index(name)
    raise unknown_name(f"row of {PLAYERS} named", given, names)


def _is_number(text: str) -> bool:
    return text.strip().removeprefix("-").isdecimal()
