"""Where things lie in a sheet's state, values and memory, which are arrays of int64.

Things, seats and piles are records in one arena, and each is known by its record's number. A pile
is a ring of links through its own record, so a move takes the same time whatever the sizes, and
no size is part of the compiled code.
"""

from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from ashdeck.sheets import limits
from ashdeck.sheets.language.kinds import NO_TABLE
from ashdeck.sheets.language.program import THING_BITS, Program

RNG, STEPS_LEFT = range(2)
"""The first slots of both the state and a bot's memory. A list of moves follows in the latter."""
MOVES = 2
RESULT, FAULT, FAULT_SITE, FAULT_VALUE, FAULT_THING, TURN_COUNT, PLAYED, MOVE = range(2, 10)
"""TURN_COUNT includes a turn that has only begun. Only a traced kernel keeps a fault's cause, the
turns PLAYED, and the last MOVE."""
ENDING, WINNERS, PLAYER, UNUSED, FREED, LIVING, SCRATCH_USED = range(10, 17)
"""UNUSED is the first record never used, and FREED heads a chain of those to use again."""
OFFERED, HAS_ACTED, RETURN_TO, ANSWERED, ASKED, LOGGED, VARIABLES = range(17, 24)
"""OFFERED is the open `ask`, from 1. RETURN_TO is the `player` that it has put aside."""

NEXT, PREVIOUS, PILE, ROW, TABLE, SECRET, COUNT, SIZE = range(8)
"""A record's first two words, as 16-bit numbers."""
REFILL = ROW
"""A pile keeps this where a thing has its row."""
FOLLOWER = SIZE
"""Of a seat that has left `players`: what came next there."""
MIXED = COUNT
"""Of a thing, in a stepped kernel: 1 if a shuffle has put it where it lies."""
POOL, BLIND, OWNER = SIZE, SECRET, TABLE
"""With SECRET, for `knowledge.py`. BLIND has a bit for each seat that cannot see a pile."""
HEADER_WORDS = 2
RECORDS = 2**THING_BITS
NO_THING, REMOVED, FIRST_PILE = range(3)
"""A row's PILE is NO_THING, and so is a removed seat's."""
NO_ROW = 2**16 - 1
SCRATCH_WORDS = 32_768
"""For what each running `for` has yet to visit. A shuffle or sort takes its room beyond this."""
LOG_ENTRIES, LOG_WORDS = 4_096, 6


class Fault(IntEnum):
    DIVISION = 1
    OVERFLOW = 2
    LOOKUP = 3
    NO_SIDES = 4
    BACKWARDS = 5
    INVARIANT = 6
    NO_ACTION = 7
    NO_CHOICE = 8
    INFINITE = 9
    NO_ROOT = 10
    NO_LOGARITHM = 11
    NOT_WHOLE = 12
    NONE = 13
    OUTSIDE_LIST = 14
    NO_SUCH_ROW = 15
    ROW_MOVED = 16
    FULL_PILE = 17
    TOO_MANY_THINGS = 18
    ENDLESS = 19
    TOO_DEEP = 20
    TOO_MANY_CHOICES = 21
    TOO_MANY_MOVES = 22
    LARGE_MOVE = 23
    NOTHING_TO_CHOOSE = 24
    LOOPS_TOO_DEEP = 25


class Entry(IntEnum):
    """What a traced kernel logs. An entry is this, the depth of events, and the numbers given."""

    FIRED = 1
    """rule"""
    CALLED = 2
    """routine; an ARGUMENT follows for each"""
    ARGUMENT = 3
    """value"""
    SET = 4
    """variable, thing << 32 | place, old value, new value"""
    MOVED = 5
    """thing, from pile, to pile"""
    SHUFFLED = 6
    """pile"""
    SORTED = 7
    """pile"""
    ASKED = 8
    """ask, seat"""
    PASSED = 9
    """seat"""


class MovePart(NamedTuple):
    shift: int
    width: int
    is_signed: bool


class Layout:
    """A position is the state up to the record UNUSED. What lies beyond the arena is no part."""

    def __init__(self, program: Program, *, traced: bool = True) -> None:
        """Any stepped kernel has the traced layout, so that search can copy a match's state."""
        self.program = program
        self.variables: dict[int, int] = {}
        """The first slot of each; for a thing's field, its word in the record."""
        fields = [HEADER_WORDS] * len(program.tables)
        at = self.single_end = VARIABLES
        for are_lists in False, True:
            self.single_end = at
            for index, variable in enumerate(program.variables):
                if bool(variable.length) != are_lists:
                    continue
                if variable.owner in (NO_TABLE, program.seat_table):
                    copies = 1 if variable.owner == NO_TABLE else program.seats
                    self.variables[index], at = at, at + copies * max(variable.length, 1)
                else:
                    self.variables[index] = fields[variable.owner]
                    fields[variable.owner] += 1
        self.record_words = max(fields, default=HEADER_WORDS)
        counts = [program.seats if pile.is_for_each_seat else 1 for pile in program.piles]
        *self.piles, self.first_seat = accumulate(counts, initial=FIRST_PILE)
        self.first_row = self.first_seat + (program.seats if program.seats > 1 else 0)
        self.has_things = bool(program.piles or "rows" in program.nodes or "row" in program.nodes)
        self.has_things |= self.record_words > HEADER_WORDS
        sizes = (
            len(program.actions),
            len(program.invariants),
            program.rule_count if traced else 0,
            self.single_end - VARIABLES if traced else 0,
            limits.MAX_WAITING if program.asks else 0,
            RECORDS * self.record_words if self.has_things else 0,
            0 if program.is_classic else SCRATCH_WORDS + RECORDS,
            LOG_ENTRIES * LOG_WORDS if traced else 0,
        )
        starts = list(accumulate(sizes, initial=at))
        self.legal, self.broken, self.fired, self.before, self.queue = starts[:5]
        """Flags of the plain actions and invariants; how often each rule has fired; the single
        variables as they were before the last step; the choices that wait."""
        self.arena, self.scratch, self.log, self.size = starts[5:]

        self.row_starts = len(program.params) + 2 * len(program.columns)
        """In the values: the parameters; each column's start and length; for each table, then
        for all, how many rows of things come before it; the named rows; the columns' cells."""
        self.named_rows = self.row_starts + len(program.tables) + 1
        self.memory_size = MOVES + (
            len(program.actions) if program.is_classic else limits.MAX_MOVES
        )
        self.action_bits = len(program.actions).bit_length()

    def move_parts(self, action: int) -> list[MovePart]:
        """A move is its action's index, with the arguments above it. Numbers share what is left."""
        kinds = [source.node.kind for source in self.program.actions[action].sources]
        things = sum(kind.is_thing for kind in kinds)
        spare = (63 - self.action_bits - THING_BITS * things) // max(len(kinds) - things, 1)
        widths = [THING_BITS if kind.is_thing else spare for kind in kinds]
        shifts = accumulate(widths, initial=self.action_bits)
        return [
            MovePart(shift, width, not kind.is_thing)
            for shift, width, kind in zip(shifts, widths, kinds, strict=False)
        ]
