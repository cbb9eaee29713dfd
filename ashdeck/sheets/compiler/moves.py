"""Writes the lists of legal moves, and the bots that choose from them.

An action without arguments has a flag, set when the turn begins, since its condition may draw. The
moves of any other are listed only when they are wanted.
"""

import contextlib
from collections.abc import Callable
from typing import Any

from ashdeck.machine.driver import LENIENT, STYLE_MASK
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Fault
from ashdeck.sheets.compiler.costs import steps
from ashdeck.sheets.compiler.effects import Effects
from ashdeck.sheets.compiler.emitter import type_of
from ashdeck.sheets.compiler.llvm_text import INT, Place, Value
from ashdeck.sheets.language.program import ALWAYS, Action, Priority, Program
from ashdeck.sheets.limits import MAX_MOVES

_AT_RANDOM = -1
_ACTIONS_A_FUNCTION = 40


def is_flagged(action: Action) -> bool:
    return not (action.sources or action.is_choice)


def idle_move(program: Program) -> int | None:
    """The one move of a turn in a sheet without actions."""
    return len(program.actions) if all(action.is_choice for action in program.actions) else None


def action_groups(program: Program) -> range:
    """The first of each. One function for thousands of actions would be slow to compile."""
    return range(0, len(program.actions), _ACTIONS_A_FUNCTION)


def group_from(program: Program, first: int) -> range:
    return range(first, min(first + _ACTIONS_A_FUNCTION, len(program.actions)))


def by_group(out: Effects, fill: Callable[..., Any], move: Value) -> Value:
    """Performs `fill` for the group of the move's action, and gives its answer, or 0."""
    groups, answer = action_groups(out.program), out.slot(0)
    if len(groups) == 1:
        return out.perform(fill, move, at=[0])
    for group in out.cases(action_of(out, move) / _ACTIONS_A_FUNCTION, range(len(groups))):
        answer.set(out.perform(fill, move, at=[groups[group]]))
    return answer.get()


def action_of(out: Effects, move: Value) -> Value:
    return move if out.program.is_classic else move & 2**out.layout.action_bits - 1


def move_at(out: Effects, moves: Value, index: Any) -> Place:
    return Place(out.offset(moves, index), INT, "scratch")


def is_open(out: Effects, action: int | None) -> Value:
    """True if its turn has come, be it legal or not. None stands for any that is no choice."""
    program = out.program
    if not program.asks:
        return out.constant(action is None or not program.actions[action].is_choice)
    offered = out.at(slots.OFFERED).get()
    if action is None or not program.actions[action].is_choice:
        return offered.equals(0)
    found = out.constant(False)
    for number, offer in enumerate(program.asks, 1):
        found = found | offered.equals(number) if action in offer else found
    return found


def is_legal(out: Effects, action: int) -> Value:
    """For one that is flagged."""
    return out.at(out.layout.legal + action).get().differs(0) & is_open(out, None)


def arguments_of(out: Effects, action: int, move: Value) -> list[Value]:
    return [
        (move << 64 - shift - width).signed_shift(64 - width)
        if is_signed
        else move >> shift & 2**width - 1
        for shift, width, is_signed in out.layout.move_parts(action)
    ]


def _each_move(out: Effects, stack: contextlib.ExitStack, index: int) -> list[Value]:
    """What is written until the stack closes runs for each legal move, with these arguments."""
    action, costs, items = out.program.actions[index], out.module.costs, []
    out.site = action.legality.site
    if not action.sources:
        out.charge(steps(costs.terms(action.legality.node)))
    for position, (node, site) in enumerate(action.sources, 1):
        out.site = site
        if node.op != "source":
            items.append(out.value(node))
            continue
        inner = action.sources[position].node if position < len(action.sources) else None
        terms = costs.terms(node.args[1]) + costs.terms(inner or action.legality.node)
        items.append(stack.enter_context(out.each(out.domain(node, terms)))[0])
    stack.enter_context(out.when(out.holds(action.legality)))
    return items


def has_move(out: Effects, action: int) -> None:
    with contextlib.ExitStack() as stack:
        _each_move(out, stack, action)
        out.give(1)


def list_moves(out: Effects, action: int, moves: Value, first: Value) -> Value:
    """Writes them from `first` on, and gives where they end."""
    end = out.slot(first)
    with contextlib.ExitStack() as stack:
        items, move = _each_move(out, stack, action), out.constant(action)
        out.site = next((source.site for source in out.program.actions[action].sources), out.site)
        for item, (shift, width, is_signed) in zip(
            items, out.layout.move_parts(action), strict=True
        ):
            if is_signed:
                out.fail_if((item + 2 ** (width - 1)).is_outside(2**width), Fault.LARGE_MOVE, item)
            move = move | (item & 2**width - 1 if is_signed else item) << shift
        out.fail_if(end.get() >= MAX_MOVES, Fault.TOO_MANY_MOVES)
        move_at(out, moves, end.get()).set(move)
        end.add(1)
    return end.get()


def all_moves(out: Effects, moves: Value) -> Value:
    """Gives how many there are. To have none is a fault."""
    program, end = out.program, out.slot(0)
    if (idle := idle_move(program)) is not None:
        with out.when(is_open(out, None)):
            move_at(out, moves, 0).set(idle)
            out.give(1)
    for first in action_groups(program):
        end.set(out.perform(_moves_of_group, moves, end.get(), at=[first]))
    if program.actions:
        out.site = min(program.actions, key=lambda action: action.is_choice).legality.site
        out.fail_if(end.get().equals(0), Fault.NO_ACTION)
    return end.get()


def _moves_of_group(out: Effects, first: int, moves: Value, start: Value) -> Value:
    end = out.slot(start)
    for index in group_from(out.program, first):
        if is_flagged(action := out.program.actions[index]):
            with out.when(is_legal(out, index)):
                out.site = action.legality.site
                out.fail_if(end.get() >= MAX_MOVES, Fault.TOO_MANY_MOVES)
                move_at(out, moves, end.get()).set(index)
                end.add(1)
        else:
            with out.when(is_open(out, index)):
                end.set(out.perform(list_moves, moves, end.get(), at=[index]))
    return end.get()


def choose(out: Effects, style: Value) -> Value:
    """Any style but a sheet's own bot is `random`. `run` is the bot's memory."""
    program = out.program
    if not program.actions:
        return out.constant(0)
    moves = out.offset(out.run, slots.MOVES)
    for index in range(len(program.bots)):
        with out.when((style & STYLE_MASK if out.module.stepped else style).equals(index)):
            is_strict = style < LENIENT if out.module.stepped else True
            move = out.perform(_follow_list, moves, is_strict, at=[index])
            out.give_if(move.differs(_AT_RANDOM), move)
    if not (program.is_classic and len(action_groups(program)) == 1):
        return move_at(out, moves, out.below(out.perform(all_moves, moves))).get()
    counts = [out.constant(0)]
    for action in range(len(program.actions)):
        counts.append(counts[-1] + out.at(out.layout.legal + action).get())
    pick = out.below(counts[-1])
    return sum(((count <= pick).bits() for count in counts[1:]), out.constant(0))


def _follow_list(out: Effects, bot: int, moves: Value, is_strict: Value) -> int:
    program, lines = out.program, out.program.bots[bot]
    listed = {line.action: (out.slot(-1), out.slot(0)) for line in lines}
    end, is_named = (
        out.slot(0),
        out.slot(out.constant(idle_move(program) is None) & is_open(out, None)),
    )
    out.site = lines[0].condition.site
    plain = (line.condition.node for line in lines if is_flagged(program.actions[line.action]))
    out.charge(steps(sum(map(out.module.costs.terms, plain))))
    for line in lines:
        action, condition = line.action, line.condition
        if is_flagged(program.actions[action]):
            legal = is_legal(out, action)
            if out.is_flat(condition.node):
                out.give_if(legal & out.holds(condition, legal), action)
                continue
            with out.when(legal):
                out.give_if(out.holds(condition), action)
            continue
        with out.when(is_open(out, action)):
            is_named.set(True)
            start, count = listed[action]
            with out.when(start.get() < 0):
                start.set(end.get())
                end.set(out.perform(list_moves, moves, end.get(), at=[action]))
                count.set(end.get() - start.get())
            _take_if_any(out, line, out.offset(moves, start.get()), count.get())
    out.site = lines[-1].condition.site
    with out.when(is_named.get() & is_strict):
        if not all(map(is_flagged, program.actions)):
            out.perform(all_moves, moves)  # for its fault, if nothing is legal at all
        out.fail_if(True, Fault.NO_CHOICE)
    return _AT_RANDOM


def _take_if_any(out: Effects, line: Priority, moves: Value, count: Value) -> None:
    kinds, prefer = out.program.actions[line.action].arguments, line.prefer
    out.site = line.condition.site
    if prefer or line.condition.node != ALWAYS:
        terms = sum(out.module.costs.terms(part.node) for part in line[1:] if part)
        out.charge(count * steps(terms))
    if prefer and out.is_lottery(prefer.node):
        _take_at_random(out, line, moves, count)
        return
    chosen, is_found = out.slot(0), out.slot(False)
    record = out.slot(out.constant(0, type_of(prefer.node.kind) if prefer else INT))
    with out.counting(count) as (index, _):
        move = move_at(out, moves, index).get()
        out.take_arguments(kinds, arguments_of(out, line.action, move))
        with out.when(out.holds(line.condition)):
            if prefer:
                out.keep_best(move, out.evaluate(prefer, record.type), chosen, record, is_found)
            else:
                out.give(move)
    out.give_if(is_found.get(), chosen.get())


def _take_at_random(out: Effects, line: Priority, moves: Value, count: Value) -> None:
    kinds, start = out.program.actions[line.action].arguments, out.at(slots.SCRATCH_USED).get()
    found = out.slot(0)
    with out.counting(count) as (index, _):
        move = move_at(out, moves, index).get()
        out.take_arguments(kinds, arguments_of(out, line.action, move))
        with out.when(out.holds(line.condition)):
            out.scratch(start + found.get()).set(move)
            found.add(1)
    with out.when(found.get() > 0):
        out.give(out.scratch(start + out.below(found.get())).get())
