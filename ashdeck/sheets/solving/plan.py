"""What one build of the solver's kernel is for, and so what it must tell apart."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ashdeck.bots.solver.graph import DRAWS, LONGEST_TAPE
from ashdeck.sheets.compiler.frame import Frame, Module
from ashdeck.sheets.compiler.llvm_text import INT, Place
from ashdeck.sheets.language.program import Program
from ashdeck.sheets.solving.liveness import Liveness, summed_variables
from ashdeck.sheets.solving.pile_uses import PileUses

CONTEXT, IS_UNHELD, CULPRIT = range(DRAWS + 2 * LONGEST_TAPE, DRAWS + 2 * LONGEST_TAPE + 3)
"""More of the tape. CONTEXT is a hash of what the running events will do when they return, or 0 if
that is not known. CULPRIT is the site or the pile that makes a game unsolvable."""
TURNS = -1


class Number(NamedTuple):
    variable: int
    """Or TURNS."""
    seat: int | None = None


class Purpose(NamedTuple):
    is_choosing: bool
    """True to find best play, whose one gain is the first seat's points or its lead in `score`."""
    score: tuple[Number, ...] = ()
    """The first seat's, then the second's if it has one. Empty if the aim is to win."""
    counts_turns: bool = False
    bots: tuple[int, ...] = ()
    """Those of the sheet's own that play."""
    endings: int = 0
    metrics: tuple[Number, ...] = ()
    """Without `is_choosing`, the gains are each result, each named ending, and these."""


class Plan(Module):
    def __init__(self, program: Program, purpose: Purpose, frame: type[Frame]) -> None:
        super().__init__(program, traced=True, stepped=True, frame=frame)
        self.purpose, self.piles = purpose, PileUses(program, purpose.bots)
        asked = {number.variable for number in purpose.metrics}
        self.summed = {TURNS, *(n.variable for n in purpose.score)} | asked & summed_variables(
            program
        )
        """What is added up step by step, and so needs no place in a key."""
        self.liveness = Liveness(
            program,
            purpose.bots,
            summed=_bits(self.summed),
            final=_bits(asked - self.summed),
            counts_turns=purpose.counts_turns,
        )
        self.live_sets: list[int] = []
        self._points = 0

    def live_set(self, variables: int) -> int:
        """Its number, which names the functions that depend on it."""
        if variables not in self.live_sets:
            self.live_sets.append(variables)
        return self.live_sets.index(variables)

    def new_point(self) -> int:
        self._points += 1
        return self._points


def _bits(variables: Iterable[int]) -> int:
    return sum(1 << variable for variable in variables if variable != TURNS)


def plan_of(out: Frame) -> Plan:
    assert isinstance(out.module, Plan)
    return out.module


def tape(out: Frame, word: Any, type: str = INT) -> Place:
    """It takes the place of the log, which this build does not keep."""
    return out.at(out.layout.log + word, type, "tape")


def records_of(out: Frame, piles: Iterable[int]) -> list[int]:
    program = out.program
    return [
        out.layout.piles[index] + seat
        for index in sorted(piles)
        for seat in range(program.seats if program.piles[index].is_for_each_seat else 1)
    ]
