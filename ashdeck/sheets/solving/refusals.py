"""Why a sheet has no exact answer."""

import threading

from cachetools import LRUCache, cached

from ashdeck.bots.solver.chains import Unsolvable
from ashdeck.bots.solver.graph import LONGEST_TAPE, Budget, Status
from ashdeck.core.errors import InputError, shown
from ashdeck.core.spec import Spec
from ashdeck.sheets.compiler.buffers import Layout
from ashdeck.sheets.faults import fault_finding
from ashdeck.sheets.language.program import Program
from ashdeck.sheets.language.rulebook import TURN_LIMIT, Rulebook
from ashdeck.sheets.positions import Position
from ashdeck.sheets.solving.pile_uses import PileUses
from ashdeck.sheets.solving.plan import CULPRIT

MOST_SEATS = 2
_INSTEAD = "Simulate it instead: the bot search finds good play in any game."


class NoExactAnswer(InputError):
    @classmethod
    def because(cls, title: str, reason: str, remedy: str = "") -> "NoExactAnswer":
        remedy = f"{remedy}, or s{_INSTEAD[1:]}" if remedy else _INSTEAD
        return cls(f"{title} cannot be solved exactly: {reason}. {remedy}")


class TooLarge(NoExactAnswer):
    pass


def title_of(book: Rulebook) -> str:
    return book.about.get("title", book.spec.id)


@cached(LRUCache(256), key=lambda program: program.key, lock=threading.Lock())
def _hidden_hands(program: Program) -> set[int]:
    uses = PileUses(program, ())
    return uses.hidden - uses.bags if uses.hidden else set()


def check_solvable(book: Rulebook) -> None:
    """Refuse what can be told without playing."""
    program = book.program
    if program.seats > MOST_SEATS:
        reason = f"it has {program.seats} seats, and the most is {MOST_SEATS}"
        raise NoExactAnswer.because(title_of(book), reason)
    if hands := _hidden_hands(program):
        raise _hidden(book, list(book.piles)[min(hands)])


def _hidden(book: Rulebook, pile: str) -> NoExactAnswer:
    reason = (
        f"the pile {pile} is a hidden hand, and only the order of a shuffled deck may be hidden"
    )
    return NoExactAnswer.because(title_of(book), reason)


def endless_turn(book: Rulebook) -> NoExactAnswer:
    return NoExactAnswer(
        f"In one of the ways that a game of {title_of(book)} can go, a turn never ends, since a "
        "loop or an ask repeats for ever. Add a condition that ends it."
    )


def refusal(
    book: Rulebook, spec: Spec, stop: Unsolvable, budget: Budget, *, counts_turns: bool
) -> NoExactAnswer:
    title, layout = title_of(book), Layout(book.program)
    if stop.status in (Status.FAULT, Status.HIDDEN, Status.CONTINUOUS):
        assert stop.state is not None
        position, culprit = (
            Position(book, spec, stop.state, layout),
            stop.state[layout.log + CULPRIT],
        )
        if stop.status == Status.FAULT:
            return NoExactAnswer(
                str(fault_finding(position, "In one of the ways that a game can go"))
            )
        if stop.status == Status.HIDDEN:
            return _hidden(book, position.piles[int(culprit)].name)
        site = book.sites[culprit]
        reason = f"{site.owner} ({shown(site.cell.text, 120)}) has continuous luck"
        return NoExactAnswer.because(title, reason, "Use between, roll or chance there")
    if stop.status == Status.ENDLESS_LUCK:
        reason = f"one move may draw luck more than {LONGEST_TAPE:,} times"
        return NoExactAnswer.because(title, reason, "Give its loop a limit")
    reason = {
        Status.TOO_MANY_STATES: f"it is too large for the limit of {budget.states:,} states",
        Status.TOO_MUCH_WORK: "it is too large, as its moves and luck fall in too many ways",
        Status.UNSETTLED: "its chances do not settle",
    }[stop.status]
    if counts_turns:
        reason += f", since games may last to its {TURN_LIMIT} of {spec.params[TURN_LIMIT]:,}"
    return TooLarge.because(title, reason, "Make its numbers smaller")
