"""Where things lie in a sheet's state, which is an array of int64."""

from enum import IntEnum

from ashdeck.sheets.language.program import Program

RNG, RESULT, FAULT, FAULT_SITE, FAULT_VALUE, TURN_COUNT, PLAYED, ACTION, VARIABLES = range(9)
"""The state's first slots. TURN_COUNT includes a turn that has only begun. A traced kernel also
keeps the turns PLAYED, and the last ACTION."""


class Fault(IntEnum):
    DIVISION = 1
    OVERFLOW = 2
    LOOKUP = 3
    NO_SIDES = 4
    BACKWARDS = 5
    INVARIANT = 6
    NO_ACTION = 7
    NO_CHOICE = 8


class Layout:
    """Where the state's later parts begin."""

    def __init__(self, program: Program) -> None:
        self.fired = VARIABLES + len(program.initial)
        """How often each rule has fired, in a traced kernel."""
        self.legal = self.fired + len(program.rules)
        self.broken = self.legal + program.actions
        """1 for each invariant that does not hold."""
        self.before = self.broken + len(program.invariants)
        """In a traced kernel, the variables and the firings as they were before the last step."""
        self.size = self.before + self.legal - VARIABLES
