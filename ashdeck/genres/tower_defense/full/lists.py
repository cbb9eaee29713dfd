"""The lists in which a wave keeps its nodes, and the wheel of ticks on which they sleep."""

from ashdeck.genres.tower_defense.full.layout import BY_TICK, HEADS, WHEEL, Field
from ashdeck.machine.bits import bit, lowest_bit
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.rng import at


@inlined
def link(field: Field, lists: int, head: int, node: int) -> None:
    following = field.after[lists, at(HEADS + head)]
    field.after[lists, at(node)], field.before[lists, at(node)] = following, HEADS + head
    field.after[lists, at(HEADS + head)] = field.before[lists, following] = node


@inlined
def unlink(field: Field, lists: int, node: int) -> None:
    previous, following = field.before[lists, at(node)], field.after[lists, at(node)]
    field.after[lists, previous], field.before[lists, following] = following, previous


@inlined
def sleep(field: Field, node: int, until: int) -> None:
    """Until a later tick, or for one turn of the wheel. So whatever wakes may be early."""
    spoke = min(until, field.now + WHEEL - 1) & (WHEEL - 1)
    link(field, BY_TICK, spoke, node)
    field.ticks_used[at(spoke >> 6)] |= bit(spoke & 63)


@inlined
def next_waking(field: Field) -> int:
    """The next tick on which a node may wake. Some node has to be asleep."""
    tick = field.now + 1
    while True:
        later = field.ticks_used[at((tick & (WHEEL - 1)) >> 6)] >> (tick & 63)
        if later:
            return tick + lowest_bit(later)
        tick = (tick | 63) + 1


@subroutine
def sort_listed(field: Field, count: int) -> int:
    """Shell's sort of the first `count` of `listed`, less repeats. Returns how many remain."""
    gap = count
    while gap > 1:
        gap = gap // 3 | 1 if gap > 8 else 1
        for index in range(gap, count):
            item, hole = field.listed[at(index)], index
            while hole >= gap and field.listed[at(hole - gap)] > item:
                field.listed[at(hole)] = field.listed[at(hole - gap)]
                hole -= gap
            field.listed[at(hole)] = item
    kept = min(count, 1)
    for index in range(1, count):
        field.listed[at(kept)] = item = field.listed[at(index)]
        kept += item != field.listed[at(kept - 1)]
    return kept
