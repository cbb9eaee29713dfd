"""A list of actions as one line of text, for links and options: `spawn*2,merge 0 1`."""

import base64
import re
import zlib
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from urllib.parse import unquote

from ashdeck.core.errors import InputError, shown

MAX_STEPS = 100_000
"""The longest game that is replayed."""
_MAX_PLAIN_LENGTH = 1500
_MAX_TEXT_BYTES = 2_000_000
_PACKED = "~"


def sequence_text(actions: Iterable[str]) -> str:
    runs = [(_quoted(action), len(list(run))) for action, run in groupby(actions)]
    return ",".join(action if times == 1 else f"{action}*{times}" for action, times in runs)


def link_text(actions: Iterable[str]) -> str:
    """`sequence_text`, compressed if it is too long for an address."""
    text = sequence_text(actions)
    if len(text) <= _MAX_PLAIN_LENGTH:
        return text
    return _PACKED + base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def parse_sequence(text: str) -> tuple[str, ...]:
    """The actions in a `sequence_text` or a `link_text`. A plus sign stands for a space."""
    actions: list[str] = []
    parts = _parts(_unpacked(text) if text.startswith(_PACKED) else text)
    for action, times in map(cache(_run), filter(None, parts)):
        if len(actions) + times > MAX_STEPS:
            raise InputError(f"There are more than {MAX_STEPS:,} actions. Give fewer.")
        actions += [action] * times
    return tuple(actions)


def _run(part: str) -> tuple[str, int]:
    action, star, count = part.replace("+", " ").strip().partition("*")
    if star and not (action and re.fullmatch(" *[0-9]{1,9}", count)):
        raise InputError(f"The actions hold {shown(part)}. Write a repeat like end*3.")
    return unquote(action.strip()), int(count) if star else int(bool(action))


def _parts(text: str) -> list[str]:
    """A comma between a move's arguments, as in `play(Cut, Rat)`, divides nothing."""
    return re.split(r",(?![^()]{0,200}+\))", text) if ")" in text else text.split(",")


def _quoted(action: str) -> str:
    return re.sub("[%,*+~]", lambda found: f"%{ord(found[0]):02X}", action)


def _unpacked(text: str) -> str:
    inflater = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(text.removeprefix(_PACKED) + "==")
        plain = inflater.decompress(packed, _MAX_TEXT_BYTES).decode()
    except (ValueError, zlib.error):
        plain = ""
    if not (plain and inflater.eof):
        raise InputError(
            f"The actions are {shown(text, 20)}, which is cut or garbled. Copy the link again."
        )
    return plain
