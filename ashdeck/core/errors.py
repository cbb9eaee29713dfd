"""The errors that users see, and the helpers that word them."""

import contextlib
import difflib
from collections.abc import Iterable, Iterator

_LISTED_NAMES = 20


class AshdeckError(Exception):
    """An error whose message is written for a designer, and is shown without a traceback.

    >>> import ashdeck
    >>> issubclass(ashdeck.InputError, ashdeck.AshdeckError)
    True
    """


class InputError(AshdeckError, ValueError):
    """Bad input. The message names the field, the value and the remedy.

    >>> import ashdeck
    >>> ashdeck.wilson(9, 8)
    Traceback (most recent call last):
    ashdeck.core.errors.InputError: wins is 9, more than the 8 games. Give the wins first, ...
    """


class Cancelled(AshdeckError):
    """A run was stopped by its runner's `cancel` event.

    >>> import ashdeck
    >>> import threading
    >>> runner = ashdeck.Runner(cancel=threading.Event(), cache=False)
    >>> runner.cancel.set()
    >>> ashdeck.simulate(ashdeck.load("deckbuilder"), runner=runner)
    Traceback (most recent call last):
    ashdeck.core.errors.Cancelled: The run was cancelled.
    """


@contextlib.contextmanager
def prefixed(where: str) -> Iterator[None]:
    """Put `where` before the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where} {error}") from None


def shown(value: object, limit: int = 60) -> str:
    """A user's value as a message quotes it, cut short if it is long."""
    try:
        text = repr(value) if isinstance(value, str) else str(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a huge number"
    return text if len(text) <= limit else text[: limit - 1] + "…"


def nearest_name(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a misspelling of."""
    by_lowercase = {candidate.lower(): candidate for candidate in known}
    matches = difflib.get_close_matches(name[:200].lower(), by_lowercase, n=1)
    return by_lowercase[matches[0]] if matches else None


def unknown_name(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that does not exist: it suggests the nearest and lists the rest."""
    names = list(known)
    message = f"There is no {kind} {shown(name)}."
    if nearest := nearest_name(str(name), names):
        message += f" Did you mean {nearest}?"
    if names:
        more = f" and {len(names) - _LISTED_NAMES} more" if len(names) > _LISTED_NAMES else ""
        message += f" Choose from: {', '.join(names[:_LISTED_NAMES])}{more}."
    return InputError(message)
