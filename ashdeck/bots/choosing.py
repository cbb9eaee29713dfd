"""A `Kernel` whose bot is a whole lineup. Its memory is a `Mind`, and it serves every machine."""

from dataclasses import replace

from ashdeck.bots.imagining import below, branch
from ashdeck.bots.mind import SCRIPTED, SEARCHING, SOLVED, Mind
from ashdeck.bots.policy import best_place
from ashdeck.bots.racing import race
from ashdeck.bots.tree import search_tree
from ashdeck.machine import native
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import LENIENT, PLAYING, Bot
from ashdeck.machine.jit import compiled_bare, inlined, subroutine
from ashdeck.machine.native import KERNEL, Values

_STREAM = 0x5EA2C4
_SLIP, _SLIPPED_MOVE, _THOUGHT, _ADVICE = range(4)


@inlined
def reset_memory(mind: Mind, values: Values, seed: int) -> None:
    native.reset_memory(mind.memory, values, seed)
    mind.plan[0].seed, mind.plan[0].decisions = seed, 0


@compiled_bare
def choose(state: Array, values: Values, bot: Bot, mind: Mind) -> int:
    """Its luck follows from the seed and the number of the decision, whatever came before."""
    plan, seat = mind.plan[0], native.seat(state, values)
    own, luck = mind.seats[seat], branch(branch(_STREAM, plan.seed), plan.decisions)
    if own.style == SCRIPTED:
        move = mind.script[plan.decisions % len(mind.script)]
    elif own.style == SOLVED:
        count = native.legal(state, values, mind.moves)
        move = mind.moves[max(best_place(mind.policy, state, values.numbers, mind.moves, count), 0)]
    else:
        style = plan.playout_style | LENIENT if own.style == SEARCHING else own.style
        move = native.choose_as(
            state, values, style | (LENIENT if own.mistakes else 0), mind.memory
        )
    if native.result(state, values) != PLAYING:  # its formulas have failed
        return move
    if below(branch(luck, _SLIP), 1000) < own.mistakes:
        count = native.legal(state, values, mind.moves)
        move = mind.moves[below(branch(luck, _SLIPPED_MOVE), count)]
    elif own.style == SEARCHING and not mind.halt[0]:
        purpose = _ADVICE if plan.is_advising and not plan.uses_tree else _THOUGHT
        imagined = Values(values.numbers, mind.code)
        move = _search(state, imagined, mind, seat, move, branch(luck, purpose))
    if plan.logged < len(mind.log):
        mind.log[plan.logged] = move
    plan.logged += 1
    plan.decisions += 1
    return move


@subroutine
def _search(state: Array, values: Values, mind: Mind, seat: int, usual: int, luck: int) -> int:
    plan = mind.plan[0]
    plan.rivals = 0
    _enter(state, values, mind, usual)
    for place in range(native.legal(state, values, mind.moves)):
        _enter(state, values, mind, mind.moves[place])
    if plan.rivals < 2 and not plan.is_advising:
        return usual
    if plan.uses_tree:
        return mind.rivals[search_tree(state, values, mind, seat, luck)].move
    return mind.rivals[race(state, values, mind, seat, luck)].move


@subroutine
def _enter(state: Array, values: Values, mind: Mind, move: int) -> None:
    """Make it a rival, unless one is already like it."""
    plan = mind.plan[0]
    likeness = mind.probes.likeness(state.ctypes, values.numbers.ctypes, move)
    for place in range(plan.rivals):
        if mind.rivals[place].likeness == likeness:
            return
    rival = mind.rivals[plan.rivals]
    rival.move, rival.likeness, rival.playouts, rival.is_proven = move, likeness, 0, 0
    rival.points = rival.draws = rival.score = rival.gain = rival.gain_squared = 0.0
    rival.rise = rival.rise_squared = rival.gain_by_rise = rival.merit = 0.0
    plan.rivals += 1


THINKING = replace(KERNEL, choose=choose, reset_memory=reset_memory)
