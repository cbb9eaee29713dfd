"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

All samples share one tree, in which a position is what the seat to act sees. In a game of pure
skill, wins and losses are proven as they are found (Winands, Björnsson and Saito, 2008).
"""

import math
from typing import Any

from ashdeck.bots.imagining import (
    POINTS,
    SCORE,
    below,
    branch,
    copy_position,
    is_hopeless,
    play_out,
    redraw_world,
    step_in_time,
)
from ashdeck.bots.mind import DEEPEST, NO_ROW, Mind
from ashdeck.machine import native
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import PLAYING
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.native import Values
from ashdeck.machine.rng import at

_EXPLORATION = 0.7
_TIE_BREAK = 0.01
"""What the whole range of scores is worth, in wins, while the win is in doubt."""


@subroutine
def search_tree(state: Array, values: Values, mind: Mind, seat: int, luck: int) -> int:
    """The place of the chosen move in `rivals`, whose sums it fills."""
    plan, edges, line, world = mind.plan[0], mind.edges, mind.line, mind.world
    for edge in edges:
        edge.key = edge.visits = edge.proof = 0
        edge.points = edge.draws = edge.score = 0.0
    for each in mind.seats:
        each.fewest = each.lowest = math.inf
        each.most = each.highest = -math.inf
    room, failures = len(edges) * 3 // 4, 0
    for playout in range(mind.seats[seat].playouts):
        copy_position(state, values, mind)
        depth, proof, is_new, shared = 0, 0, False, luck
        while depth < DEEPEST and room and native.result(world, values) == PLAYING:
            mover = native.seat(world, values)
            move, key, visits, proof = _select(values, mind, mover, branch(luck, -2 - playout))
            if proof or not key or (is_new and not visits):
                break
            slot = _slot(edges, key)
            is_new = edges[slot].key == 0
            edges[slot].key, room = key, room - is_new
            line[depth, 0], line[depth, 1] = slot, mover
            if not depth:  # the nth playout of each move has the same luck
                shared = branch(luck, edges[slot].visits)
                redraw_world(values, mind, seat, shared)
            depth += 1
            if edges[slot].proof:
                proof = -edges[slot].proof
                break
            step_in_time(values, mind, move, shared)
            if is_new and not plan.is_pure_skill:
                break
        if not depth:
            break
        if not proof:
            is_over = native.result(world, values) != PLAYING
            failures += play_out(values, mind, shared, depth, playout)
            proof = playout + 1 if is_over and plan.is_pure_skill else 0
        if proof > 0:
            edges[line[depth - 1, 0]].proof = proof
        _back_up(mind, depth, abs(proof) - 1 if proof else playout)
        if is_hopeless(mind, failures, playout + 1):
            break
    return _safest(state, values, mind, seat)


@inlined
def _slot(edges: Array, key: int) -> Any:
    """Where that edge is, or the empty one in which it would be."""
    mask = len(edges) - 1
    slot = at(key >> 1 & mask)
    while edges[slot].key != 0 and edges[slot].key != key:
        slot = at((slot + at(1)) & at(mask))
    return slot


@inlined
def _key(sight: int, likeness: int) -> int:
    return branch(sight, likeness) | 1


@inlined
def _worth(mind: Mind, seat: int, edge: Any) -> float:
    """From 0 to about 1. The score leads where every playout has had the same result."""
    own = mind.seats[seat]
    if edge.proof:
        points = mind.outcomes[edge.proof - 1, seat, POINTS]
        score = mind.outcomes[edge.proof - 1, seat, SCORE]
    else:
        points, score = edge.points / edge.visits, edge.score / edge.visits
    share = (score - own.lowest) / (own.highest - own.lowest) if own.highest > own.lowest else 0.0
    is_by_score = mind.plan[0].is_for_score or own.fewest == own.most
    return share if is_by_score else points + _TIE_BREAK * share


@inlined
def _log(count: int) -> float:
    """Within 0.06 of the natural logarithm, which differs between libraries."""
    fraction, power = math.frexp(float(count))
    return (power + 2 * fraction - 2) * 0.6931471805599453


@subroutine
def _select(values: Values, mind: Mind, seat: int, luck: int) -> tuple[int, int, int, int]:
    """The move to try and its key, the position's visits, and its proof if it has one."""
    world, numbers, edges, moves = mind.world, values.numbers, mind.edges, mind.moves
    sight = mind.probes.sight(world.ctypes, numbers.ctypes, seat)
    count = native.legal(world, values, moves)
    plan, visits, untried, is_open = mind.plan[0], 0, 0, False
    choice, chosen_key, proof, proven = 0, 0, 0, -math.inf
    for place in range(count):
        key = _key(sight, mind.probes.likeness(world.ctypes, numbers.ctypes, moves[place]))
        slot = _slot(edges, key)
        edge, mind.slots[place] = edges[slot], slot
        visits += edge.visits
        is_open |= not edge.proof
        if not edge.visits:
            untried += 1
            if below(branch(luck, key), untried) == 0:
                choice, chosen_key = moves[place], key
        elif edge.proof and _worth(mind, seat, edge) > proven:
            proof, proven = edge.proof, _worth(mind, seat, edge)
    is_won = proof != 0 and mind.outcomes[proof - 1, seat, POINTS] == 1 and not plan.is_for_score
    is_unbeatable = is_won and (len(mind.seats) > 1 or mind.seats[seat].score_row == NO_ROW)
    if is_unbeatable or not is_open:
        return 0, 0, visits, proof
    best, curiosity = -math.inf, _EXPLORATION * math.sqrt(_log(max(visits, 1)))
    for place in range(0 if untried else count):
        edge = edges[mind.slots[place]]
        hope = _worth(mind, seat, edge) + (0 if edge.proof else curiosity / math.sqrt(edge.visits))
        if hope > best:
            choice, chosen_key, best = moves[place], edge.key, hope
    return choice, chosen_key, visits, 0


@inlined
def _back_up(mind: Mind, depth: int, outcome: int) -> None:
    for seat in range(len(mind.seats)):
        own = mind.seats[seat]
        points, score = mind.outcomes[outcome, seat, POINTS], mind.outcomes[outcome, seat, SCORE]
        own.fewest, own.most = min(own.fewest, points), max(own.most, points)
        own.lowest, own.highest = min(own.lowest, score), max(own.highest, score)
    for level in range(depth):
        edge, seat = mind.edges[mind.line[level, 0]], mind.line[level, 1]
        edge.visits += 1
        edge.points += mind.outcomes[outcome, seat, POINTS]
        edge.draws += mind.outcomes[outcome, seat, POINTS] == 0.5
        edge.score += mind.outcomes[outcome, seat, SCORE]


@inlined
def _safest(state: Array, values: Values, mind: Mind, seat: int) -> int:
    """The move whose worth, less its doubt, is highest. Of equal proofs, the most trying."""
    sight = mind.probes.sight(state.ctypes, values.numbers.ctypes, seat)
    choice, best = 0, -math.inf
    for place in range(mind.plan[0].rivals):
        rival = mind.rivals[place]
        edge = mind.edges[_slot(mind.edges, _key(sight, rival.likeness))]
        if not edge.visits:
            continue
        rival.playouts, rival.is_proven = edge.visits, edge.proof != 0
        rival.points, rival.draws, rival.score = edge.points, edge.draws, edge.score
        rival.merit = _worth(mind, seat, edge)
        if edge.proof:
            rival.merit += 1e-6 * edge.points / edge.visits
            points = mind.outcomes[edge.proof - 1, seat, POINTS]
            rival.points, rival.draws = points * edge.visits, (points == 0.5) * edge.visits
            rival.score = mind.outcomes[edge.proof - 1, seat, SCORE] * edge.visits
        else:  # never so doubtful that a certain loss is better
            rival.merit -= _EXPLORATION / math.sqrt(edge.visits)
            rival.merit = max(rival.merit, 2 * _TIE_BREAK + 1e-3 * rival.merit)
        if rival.merit > best:
            choice, best = place, rival.merit
    return choice
