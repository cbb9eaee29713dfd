"""The longest waits: which events end them, and how they go in a typical game."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ashdeck.core.game import Game
from ashdeck.core.wording import short_number
from ashdeck.machine.buffers import Array
from ashdeck.sheets.chronicle import NO_RULE
from ashdeck.sheets.compiler.buffers import MOVE, Entry
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.studies.timeline.measured import CountedEvent, TypicalGame, Wait
from ashdeck.studies.timeline.playing import Courses, Watch
from ashdeck.studies.timeline.subjects import Event


def _event_of(rule: int, events: Sequence[Event]) -> Event | None:
    """A row that is counted by itself is told apart from its trigger's other rows."""
    return next((event for event in reversed(events) if rule in event.rules), None)


def counted_event(event: Event, events: Sequence[Event], played: Courses) -> CountedEvent:
    longest = played.waits[:, 0]
    own = [rule for rule in event.rules if _event_of(rule, events) is event]
    ended = np.isin(longest["rule"], own) & (longest["length"] > 0) & (longest["is_cut_short"] == 0)
    per_game = int(played.firings[list(event.rules)].max()) / len(longest)
    return CountedEvent(event.name, event.label, per_game, int(ended.sum()))


def typical_game(game: Game, played: Courses, events: Sequence[Event]) -> TypicalGame:
    def from_the_median(values: Array) -> Array:
        """In games."""
        ordered, middle = np.sort(values), (len(values) - 1) // 2
        below, up_to = (np.searchsorted(ordered, values, side=side) for side in ("left", "right"))
        return np.maximum(0, np.maximum(below - middle, middle - up_to + 1))

    longest = played.waits[:, 0]
    distance = 2 * from_the_median(longest["length"]) + from_the_median(longest["begins"])
    place = int(np.argmin(distance))
    seed, course = int(played.seeds[place]), played.courses[place]
    waits = [_wait(game, seed, wait, events) for wait in played.waits[place] if wait["length"]]
    lasts = float(course["end"] - course["start"])
    return TypicalGame(seed, lasts, int(course["waits"]), tuple(waits))


def _wait(game: Game, seed: int, wait: Any, events: Sequence[Event]) -> Wait:
    event, told = None, "the game's end"
    if wait["rule"] != NO_RULE and (event := _event_of(wait["rule"], events)):
        named = _occasion(game, seed, wait)
        if event.kind == "rule":
            named = f"“{event.label}”" + (f" in {named}" if named else "")
        told = f"the game's end, during {named}" if wait["is_cut_short"] else str(named)
    length, begins, ends = (float(wait[key]) for key in ("length", "begins", "ends"))
    name = event.name if event else None
    return Wait(length, begins, ends, name, told, bool(wait["is_cut_short"]), int(wait["step"]))


def _occasion(game: Game, seed: int, wait: Any) -> str | None:
    """The move or `on:` event in which a wait ended, with its arguments: buy(Temple)."""
    book, step, seeds = rule_simulator(game).book, int(wait["step"]), np.array([seed])
    kind, _, name = book.rules[wait["rule"]].trigger.partition(":")
    if not name:
        return None
    after = Watch(None).play(game, seeds, step)[1]
    if kind != "on":  # a move is named by the things as they lay before it
        return Watch(None).play(game, seeds, step - 1)[1].move_names([int(after.state[MOVE])])[0]
    name, log = name.partition("(")[0], list(after.log())[: wait["entry"] + 1]
    for place in reversed(range(len(log))):
        if log[place].entry == Entry.CALLED and log[place].depth == log[-1].depth - 1:
            kinds = book.program.routines[log[place].numbers[0]].arguments
            given = zip(kinds, log[place + 1 :], strict=False)
            told = [after.told(kind, each.numbers[0]) for kind, each in given]
            words = [short_number(x) if isinstance(x, int | float) else x or "none" for x in told]
            return f"{name}({', '.join(words)})" if words else name
    return name
