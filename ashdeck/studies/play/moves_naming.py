"""Moves as a designer thinks of them, and the turns within which their order is free."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ashdeck.core.spec import Spec
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.probes import is_pure_skill
from ashdeck.sheets.language.program import ALWAYS
from ashdeck.sheets.limits import MAX_MOVES
from ashdeck.sheets.positions import NEXT_TURN
from ashdeck.sheets.simulator import RuleSimulator

WIDTHS = 1, 10, 100, 1000
"""Of the ranges into which an action's numbers may be gathered."""


class Name(NamedTuple):
    """An action, with the thing or the range of numbers that it takes. With neither, all of it."""

    action: str
    thing: str = ""
    lowest: int = 0
    width: int = 0

    def __str__(self) -> str:
        if self.width > 1:
            return f"{self.action} {self.lowest:,} to {self.lowest + self.width - 1:,}"
        return f"{self.action} {f'{self.lowest:,}' if self.width else self.thing}".rstrip()

    @property
    def is_whole_action(self) -> bool:
        return not (self.thing or self.width)

    def groups(self) -> set["Name"]:
        """Itself, and each wider name that it falls under."""
        widths = WIDTHS if self.width else ()
        ranges = (Name(self.action, "", self.lowest // width * width, width) for width in widths)
        return {self, Name(self.action), *ranges}


class Naming(ABC):
    """It reads one `state`, in which games are played one after another."""

    most_moves: int
    turn_told: str
    """What a turn is here, to follow "A turn is"."""

    def __init__(self, simulator: Any, spec: Spec, state: Any, values: Any) -> None:
        self.simulator, self.spec, self.state, self.values = simulator, spec, state, values

    @abstractmethod
    def names(self, moves: list[int]) -> list[Name]:
        """Of moves that are legal now."""

    @abstractmethod
    def turn(self, state: Any) -> Hashable:
        """It changes when a turn ends."""

    def always_ends_turn(self, move: int) -> bool:
        return False

    def is_the_pass(self, move: int) -> bool:
        """True for the one move that is there to end a turn, though others may end it too."""
        return False

    @abstractmethod
    def every_name(self) -> Iterator[Name]:
        """All that the game declares, legal or not. Numbers are left out."""


class SheetNaming(Naming):
    """A move is its action with its first thing, such as the card. Targets are not told apart."""

    most_moves = MAX_MOVES
    simulator: RuleSimulator

    def __init__(self, simulator: RuleSimulator, spec: Spec, state: Any, values: Any) -> None:
        super().__init__(simulator, spec, state, values)
        self._book, self._position = simulator.book, simulator.position(state, spec)
        program, layout = self._book.program, self._position.layout
        clock = next((r for r in self._book.readings if r.metric.name == self._book.clock[0]), None)
        self._passes = {
            index
            for index, action in enumerate(program.actions)
            if not (action.sources or action.is_choice) and action.legality.node == ALWAYS
        }
        self._watched = [layout.variables[clock.variable] + (clock.seat or 0)] if clock else []
        ends = ["another seat acts"] if program.seats > 1 else []
        ends += [f"{clock.metric.name} changes"] if clock else []
        ends += [f"{self._book.actions[index]} is taken" for index in sorted(self._passes)]
        if program.seats == 1 and not self._passes and not is_pure_skill(program):
            self._watched.append(slots.RNG)
            ends.append("luck is drawn")
        self._is_one_action = not ends or len(self._passes) == len(program.actions)
        self.turn_told = "one action" if self._is_one_action else f"over when {', or '.join(ends)}"

    @cached_property
    def _telling(self) -> list[int | None]:
        """By action, the argument that names it: the first thing that is no seat, or the first."""
        program, found = self._book.program, list[int | None]()
        for action in program.actions:
            kinds = [source.node.kind for source in action.sources]
            things = (
                n for n, k in enumerate(kinds) if k.is_thing and k.table != program.seat_table
            )
            found.append(next(things, 0) if kinds else None)
        return found

    def names(self, moves: list[int]) -> list[Name]:
        position, found = self._position, []
        things: dict[int, str] = {}
        for move in moves:
            if (index := position.action_of(move)) is None:
                found.append(Name(NEXT_TURN))
            elif (place := self._telling[index]) is None:
                found.append(Name(self._book.actions[index]))
            else:
                action, value = self._book.actions[index], position.move_arguments(move)[place]
                if not self._book.program.actions[index].sources[place].node.kind.is_thing:
                    found.append(Name(action, "", value, 1))
                    continue
                if value not in things:
                    is_seen = position.is_seen(value, position.seat)
                    things[value] = position.name(value) if is_seen else "a hidden one"
                found.append(Name(action, things[value]))
        return found

    def turn(self, state: Any) -> Hashable:
        """A seat that only answers a question does not take the turn."""
        watched = [int(state[slot]) for slot in self._watched]
        if self._book.program.seats > 1:
            watched.append(int(state[slots.RETURN_TO] or state[slots.PLAYER]))
        return tuple(watched)

    def always_ends_turn(self, move: int) -> bool:
        """An action that is open at all times, with nothing to choose, is taken for a pass."""
        return self._is_one_action or self._position.action_of(move) in self._passes

    def is_the_pass(self, move: int) -> bool:
        return self._passes == {self._position.action_of(move)}

    def every_name(self) -> Iterator[Name]:
        book = self._book
        for name, action, place in zip(
            book.actions, book.program.actions, self._telling, strict=True
        ):
            yield Name(name)
            kind = None if place is None else action.sources[place].node.kind
            if kind and kind.is_thing and 0 <= kind.table != book.program.seat_table:
                yield from (
                    Name(name, row) for row in self.spec.names(book.table_names[kind.table])
                )
