"""A compiled loop that follows a sheet's games along their clock, from the traced kernel's log.

A variable is read after each step. A counted row is timed when it has run, so a purchase is timed
rightly whether the clock moves before it, inside it, or later in the same turn.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from ashdeck.core.round_numbers import LARGEST
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import DRAW, ERROR, LOSS, PLAYING, Bot, next_action
from ashdeck.machine.jit import inlined, pasted, subroutine
from ashdeck.machine.native import KERNEL
from ashdeck.sheets.compiler.buffers import ENDING, LOG_ENTRIES, LOG_WORDS, LOGGED, RESULT, Entry

KEPT_WAITS = 5
NO_RULE = -1
_FIRED, _SET = Entry.FIRED.value, Entry.SET.value

WAIT = np.dtype(
    [
        ("length", "f8"),
        ("begins", "f8"),
        ("ends", "f8"),
        ("rule", "i8"),  # the row that ended it, or NO_RULE
        ("step", "i8"),
        ("entry", "i8"),  # that row's place in the step's log, or -1
        ("is_cut_short", "i8"),  # by the game's end
    ]
)
COURSE = np.dtype(
    [
        ("start", "f8"),
        ("end", "f8"),
        ("last_event", "f8"),
        ("offset", "f8"),  # what is added to the clock, so that time never runs backwards
        ("steps", "i8"),
        ("waits", "i8"),  # that took any time
        ("setbacks", "i8"),
        ("unlogged", "i8"),  # steps in which the clock moved and the log ran out
        ("result", "i8"),
        ("ending", "i8"),
    ]
)


class Dial(NamedTuple):
    """Where a state holds the clock, and how its log names it."""

    slot: int
    is_real: bool
    variable: int
    owner: int
    direction: int
    """-1 for a countdown."""


class Job(NamedTuple):
    bot: Bot
    seeds: Array
    most_steps: int
    dial: Dial
    log: int
    fired: int
    """The state's first slots of those."""
    counted: Array
    """True for each rule that ends a wait."""
    slots: Array
    are_real: Array
    """Of the variables to read."""
    times: Array
    courses: Array
    """Written, as is all below, into zeros: a COURSE a game."""
    waits: Array
    """By game, its longest WAITs, the longest first."""
    values: Array
    """By game, variable and time. A game that has ended keeps its last."""
    waiting: Array
    """By game and time, the whole length of the wait that is under way."""
    firings: Array
    """By rule, over all games."""


@inlined
def _number(bits: int, is_real: bool) -> float:
    return np.int64(bits).view(np.float64) if is_real else np.float64(bits)


@inlined
def _time(dial: Dial, bits: int, offset: float) -> float:
    return min(dial.direction * _number(bits, dial.is_real) + offset, LARGEST)


@subroutine
def _end_wait(job: Job, game: int, at: float, rule: int, entry: int, is_cut_short: bool) -> None:
    course, kept = job.courses[game], job.waits[game]
    begins = course["last_event"]
    if at <= begins:
        return
    length = min(at - begins, LARGEST)
    course["last_event"] = at
    course["waits"] += 1
    for point in range(np.searchsorted(job.times, begins), len(job.times)):
        if job.times[point] > at:
            break
        job.waiting[game, point] = length
    place = KEPT_WAITS - 1
    if length > kept[place]["length"]:
        while place and length > kept[place - 1]["length"]:
            kept[place] = kept[place - 1]
            place -= 1
        wait = kept[place]
        wait["length"], wait["begins"], wait["ends"] = length, begins, at
        wait["rule"], wait["step"], wait["entry"] = rule, course["steps"], entry
        wait["is_cut_short"] = is_cut_short


@inlined
def _time_events(
    job: Job, game: int, state: Array, before: float, running: Array, seen: Array
) -> None:
    """`running` is room for the counted rows under way, and `seen` has each rule's firings."""
    course, dial = job.courses[game], job.dial
    now, depth, moved = course["end"], 0, -1
    at = before if dial.variable >= 0 else now
    for entry in range(min(state[LOGGED], LOG_ENTRIES)):
        place = job.log + entry * LOG_WORDS
        kind, level, subject = state[place], state[place + 1], state[place + 2]
        while depth and running[depth - 1, 0] + (kind == _FIRED) > level:
            depth -= 1
            _end_wait(job, game, at, running[depth, 1], running[depth, 2], False)
        if kind == _SET and subject == dial.variable and state[place + 3] >> 32 == dial.owner:
            at = min(_time(dial, state[place + 5], course["offset"]), now)
            moved = entry
        elif kind == _FIRED and job.counted[subject]:
            seen[subject] += 1
            running[depth, 0], running[depth, 1], running[depth, 2] = level, subject, entry
            depth += 1
    is_whole = state[LOGGED] <= LOG_ENTRIES
    if depth:
        rule, entry = running[depth - 1, 1], running[depth - 1, 2]
        # Time passed inside this row, and ran out there: the purchase was never made.
        is_cut_short = is_whole and moved > entry and state[RESULT] in (LOSS, DRAW)
        _end_wait(job, game, now, rule, entry, is_cut_short)
    if not is_whole:
        course["unlogged"] += now > before and dial.variable >= 0
        for rule in range(len(seen)):
            if job.counted[rule] and state[job.fired + rule] > seen[rule]:
                seen[rule] = state[job.fired + rule]
                _end_wait(job, game, now, rule, -1, False)


@pasted
def _follow(kernel: Any, state: Any, values: Any, memory: Any, job: Job) -> None:
    """It stops at the first game that fails, and leaves the last game's state."""
    dial, times = job.dial, job.times
    running, seen = np.empty((LOG_ENTRIES, 3), np.int64), np.empty(len(job.counted), np.int64)
    held = np.empty(len(job.slots), np.int64)
    for game in range(len(job.seeds)):
        course, point = job.courses[game], 0
        kernel.reset(state, values, job.seeds[game])
        kernel.reset_memory(memory, values, job.seeds[game])
        clock = _time(dial, state[dial.slot], 0.0)
        course["offset"] = -clock if dial.direction < 0 else 0.0
        start = clock + course["offset"]
        course["start"] = course["end"] = course["last_event"] = start
        for rule in range(len(seen)):
            seen[rule] = state[job.fired + rule]
        while True:
            for line in range(len(held)):
                held[line] = state[job.slots[line]]
            is_going = kernel.result(state, values) == PLAYING and course["steps"] < job.most_steps
            if is_going:
                move = next_action(kernel.choose, state, values, job.bot, memory, course["steps"])
                kernel.step(state, values, move)
                course["steps"] += 1
                before, earlier, clock = course["end"], clock, _time(dial, state[dial.slot], 0.0)
                if clock < earlier:
                    course["offset"] = min(before - clock, LARGEST)
                    course["setbacks"] += 1
                elif clock > earlier:
                    course["end"] = max(before, _time(dial, state[dial.slot], course["offset"]))
                _time_events(job, game, state, before, running, seen)
            while point < len(times) and (times[point] < course["end"] or not is_going):
                for line in range(len(held)):
                    job.values[game, line, point] = _number(held[line], job.are_real[line])
                point += 1
            if not is_going:
                break
        _end_wait(job, game, course["end"], NO_RULE, -1, True)
        course["result"], course["ending"] = kernel.result(state, values), state[ENDING]
        if course["result"] == ERROR:
            return
        for rule in range(len(seen)):
            job.firings[rule] += state[job.fired + rule]


@functools.cache
def compiled_loop() -> Any:
    """loop(state, values, memory, job), which serves every sheet."""
    return KERNEL.bind(_follow)
