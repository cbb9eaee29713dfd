"""Writes a turn: the action, its choices, the turn rows, their choices, and the checks."""

from ashdeck.core.outcomes import Result
from ashdeck.machine.driver import PLAYING
from ashdeck.sheets import limits
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import moves, piles
from ashdeck.sheets.compiler.buffers import Fault
from ashdeck.sheets.compiler.costs import steps
from ashdeck.sheets.compiler.effects import Effects, rules
from ashdeck.sheets.compiler.llvm_text import INT, Value
from ashdeck.sheets.language.program import TURN


def act(out: Effects, move: Value) -> None:
    program = out.program
    if program.asks:
        with out.when(out.at(slots.OFFERED).get().equals(0)):
            out.at(slots.HAS_ACTED).set(1)
        out.at(slots.OFFERED).set(0)
    if program.actions:
        moves.by_group(out, _run_action, move)
    if not program.asks:
        out.invoke(rules, at=[TURN, 0, 0])


def _run_action(out: Effects, first: int, move: Value) -> None:
    for index in out.cases(moves.action_of(out, move), moves.group_from(out.program, first)):
        out.perform(rules, *moves.arguments_of(out, index, move), at=[index, 0, 0])


def _give_seat_back(out: Effects) -> None:
    if out.program.seats > 1:
        with out.when((seat := out.at(slots.RETURN_TO).get()).differs(slots.NO_THING)):
            out.at(slots.PLAYER).set(seat)
            out.at(slots.RETURN_TO).set(slots.NO_THING)


def _offer_next(out: Effects) -> None:
    """Open the first waiting choice that has a move. Run the turn rows once none is left."""
    program, answered = out.program, out.at(slots.ANSWERED)
    with out.loop():
        with out.loop() as waiting:
            _give_seat_back(out)
            waiting.leave_if(answered.get() >= out.at(slots.ASKED).get())
            place = answered.get() % limits.MAX_WAITING + out.layout.queue
            entry = out.at(place, INT, "queue").get()
            offer, seat = entry & 2**16 - 1, entry >> 16
            answered.add(1)
            with out.when(seat.differs(slots.NO_THING)):
                out.at(slots.RETURN_TO).set(out.at(slots.PLAYER).get())
                out.at(slots.PLAYER).set(seat)
            for number in out.cases(offer, range(1, len(program.asks) + 1)):
                for action in program.asks[number - 1]:
                    with out.when(out.perform(moves.has_move, at=[action]).differs(0)):
                        out.at(slots.OFFERED).set(offer)
                        out.give(0)
        out.give_if(out.at(slots.HAS_ACTED).get().equals(0))
        out.at(slots.HAS_ACTED).set(0)
        out.perform(rules, at=[TURN, 0, 0])


def settle(out: Effects) -> None:
    """Stop at a choice. Or check the invariants; then time out, or begin the next turn."""
    program, layout, result = out.program, out.layout, out.at(slots.RESULT)
    if program.asks:
        with out.when(result.get().equals(PLAYING)):
            out.invoke(_offer_next)
            out.give_if(out.at(slots.OFFERED).get().differs(0))
        for slot in slots.ASKED, slots.ANSWERED:
            out.at(slot).set(0)
    out.give_if(result.get().equals(Result.ERROR.value))
    if "remove" in program.nodes and layout.has_things:
        out.site = (program.triggered(TURN) or program.rules)[-1].effect.site
        with out.when(out.link(slots.REMOVED, slots.COUNT).get() > 0):
            out.helper(piles.sweep)
    for index, formula in enumerate(program.invariants):
        out.site = formula.site
        out.charge(steps(out.module.costs.terms(formula.node)))
        is_broken = ~out.holds(formula)
        out.at(layout.broken + index).set(is_broken.bits())
        out.fail_if(is_broken, Fault.INVARIANT)
    out.give_if(result.get().differs(PLAYING))
    turn = out.at(slots.TURN_COUNT).get()
    with out.when(turn >= out.given(len(program.params) - 1), is_likely=False):
        result.set(Result.TIMEOUT.value)
        out.give(0)
    out.at(slots.TURN_COUNT).set(turn + 1)
    any_legal = out.constant(0)
    for first in moves.action_groups(program):
        any_legal = any_legal | out.perform(_flag_actions, at=[first])
    if program.actions and all(map(moves.is_flagged, program.actions)):
        out.site = program.actions[0].legality.site
        out.fail_if(any_legal.equals(0), Fault.NO_ACTION)


def _flag_actions(out: Effects, first: int) -> Value:
    any_legal = out.constant(False)
    for index in moves.group_from(out.program, first):
        if moves.is_flagged(action := out.program.actions[index]):
            out.site = action.legality.site
            out.charge(steps(out.module.costs.terms(action.legality.node)))
            is_legal = out.holds(action.legality)
            out.at(out.layout.legal + index).set(is_legal.bits())
            any_legal = any_legal | is_legal
    return any_legal


def is_allowed(out: Effects, move: Value) -> Value:
    """It lists the moves of that action alone, as a bot that chose it has done."""
    program = out.program
    if (idle := moves.idle_move(program)) is not None:
        out.give_if(moves.is_open(out, None) & (move.equals(idle) | (not program.actions)), 1)
    return moves.by_group(out, _is_allowed_in_group, move)


def _is_allowed_in_group(out: Effects, first: int, move: Value) -> Value:
    program, count = out.program, out.slot(0)
    listed = None if program.is_classic else out.scratch(0).address
    for index in out.cases(moves.action_of(out, move), moves.group_from(program, first)):
        if moves.is_flagged(program.actions[index]):
            out.give(moves.is_legal(out, index) & move.equals(index))
            continue
        assert listed is not None
        out.give_if(~moves.is_open(out, index))
        count.set(out.perform(moves.list_moves, listed, 0, at=[index]))
    if listed is not None:  # one loop for all, since many in a function are slow to compile
        with out.counting(count.get()) as (place, _):
            out.give_if(moves.move_at(out, listed, place).get().equals(move), 1)
    return out.constant(0)
