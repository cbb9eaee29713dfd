"""Reads what a plug-in prints: cuts it into lines, tells replies from chatter, and checks them."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import shown
from ashdeck.core.outcomes import KEPT_FAILURES, Failure, Outcomes, Result
from ashdeck.core.params import Number
from ashdeck.core.validation import MAX_NAME_LENGTH

MAX_LINE_BYTES = 1_000_000
MAX_METRICS = 100
MAX_METRIC = 1e100
MAX_MESSAGE = 500
_EXACT_INTEGERS = 2**53
_REPLY_KEYS = frozenset(("seed", "won", "result", "error"))
_RESULTS = {result.name.lower(): result for result in Result if result is not Result.ERROR}
_OUT_OF_MEMORY = re.compile(r"[\w.]*(MemoryError|OutOfMemory)")  # Python, Java and C#
_decode = json.JSONDecoder().raw_decode


class WorkerFault(Exception):
    """A worker crashed, hung, ran out of memory or lost its place, so it cannot be used again."""

    def __init__(self, message: str, *, hung: bool = False) -> None:
        super().__init__(message)
        self.hung = hung


class Reply(NamedTuple):
    """How one game ended."""

    result: Result
    metrics: dict[str, Number]
    error: str = ""


def failed(message: str) -> Reply:
    return Reply(Result.ERROR, {}, printable(message))


def printable(text: str) -> str:
    """One short line that any terminal or file can hold."""
    letters = (letter if letter.isprintable() else " " for letter in text[:MAX_MESSAGE])
    return " ".join("".join(letters).split())


class LineCutter:
    """Cuts a stream into lines, and keeps of each no more than shows it to be too long."""

    def __init__(self, limit: int = MAX_LINE_BYTES) -> None:
        self._keep = limit + 1
        self._rest = b""

    def feed(self, chunk: bytes) -> list[bytes]:
        lines = chunk.split(b"\n")
        lines[0] = self._rest + lines[0]
        *whole, self._rest = (line[: self._keep] for line in lines)
        return whole


def message_in(line: bytes) -> dict[str, Any] | None:
    """The JSON object on a line, even after a print that lacked its newline. None for chatter."""
    if len(line) > MAX_LINE_BYTES:
        if line.startswith(b'{"'):
            raise WorkerFault(f"A reply is longer than the limit of {MAX_LINE_BYTES / 1e6:g} MB.")
        return None
    text = line.decode(errors="replace")
    start = text.find("{")
    if start < 0:
        return None
    try:
        message, end = _decode(text, start)
    except (ValueError, RecursionError):
        if text.startswith(('{"seed"', '{"protocol"', '{"won"', '{"result"')):
            raise WorkerFault(f"The reply {shown(text.strip())} is not valid JSON.") from None
        return None
    # After other text, only what is plainly a reply is one: a log line may quote a request.
    is_plain = "protocol" in message or ("seed" in message and {"won", "result"} & message.keys())
    is_whole_line = not text[:start].strip("\ufeff \t\r") and not text[end:].strip()
    is_echo = message.get("op") in ("describe", "play")
    return message if (is_whole_line or is_plain) and not is_echo else None


def reply_in(message: dict[str, Any], seed: int) -> Reply | None:
    """The game that a message reports; None if it is about something else."""
    if message.get("seed") != seed:
        if _REPLY_KEYS.isdisjoint(message):
            return None
        raise WorkerFault(
            f"The reply {shown(json.dumps(message), 200)} is not about seed {seed}. "
            "Answer each seed once, in order, and repeat it in the reply."
        )
    if (error := message.get("error")) and isinstance(error, str | dict):
        if _OUT_OF_MEMORY.match(str(error)):  # earlier games may be to blame, and later ones fail
            raise WorkerFault(printable(str(error)))
        return failed(str(error))
    won, named = message.get("won"), message.get("result")
    if named is not None:
        result = _RESULTS.get(named) if isinstance(named, str) else None
        if result is None:
            return failed(f"result is {shown(named)}. Use win, loss, draw or timeout.")
        if won is not None and won != (result is Result.WIN):
            return failed(f"won is {shown(won)}, but result is {shown(named)}. Give only one.")
    elif won in (True, False):
        result = Result.WIN if won else Result.LOSS
    elif won is None:
        return failed("The reply has neither won nor result. Add one of them.")
    else:
        return failed(f"won is {shown(won)}. Use true or false.")
    metrics: dict[str, Number] = {}
    for name, value in message.items():
        if name in _REPLY_KEYS or not isinstance(value, int | float) or value != value:
            continue
        if len(name) > MAX_NAME_LENGTH or not name.isprintable() or not name:
            return failed(f"A metric is named {shown(name)}. Use 1 to {MAX_NAME_LENGTH} letters.")
        if -_EXACT_INTEGERS <= value <= _EXACT_INTEGERS:
            metrics[name] = value + 0  # a bool becomes 0 or 1
        elif abs(value) <= MAX_METRIC:
            metrics[name] = float(value)
        else:
            return failed(f"{name} is {shown(value)}. Keep metrics within ±{MAX_METRIC:g}.")
    if len(metrics) > MAX_METRICS:
        return failed(f"The reply has {len(metrics):,} metrics, and the limit is {MAX_METRICS}.")
    return Reply(result, metrics)


def outcomes_of(seeds: NDArray[np.int64], replies: Sequence[Reply]) -> Outcomes:
    results = np.array([reply.result for reply in replies], np.int8)
    names = list(dict.fromkeys(name for reply in replies for name in reply.metrics))
    metrics = {
        name: np.array([reply.metrics.get(name, np.nan) for reply in replies])
        for name in names[: 2 * MAX_METRICS]
    }
    errors = np.flatnonzero(results == Result.ERROR.value)[:KEPT_FAILURES]
    failures = tuple(Failure(int(seeds[index]), replies[index].error) for index in errors)
    return Outcomes(seeds, results, metrics, failures)
