"""One wave, from event to event.

On a tick, enemies enter and walk, then burns hurt, then the loaded towers fire in slot order.
"""

from ashdeck.genres.tower_defense.battle import luck_of_hits
from ashdeck.genres.tower_defense.full.enemies import send_group, walk
from ashdeck.genres.tower_defense.full.layout import (
    BURN_NODE,
    BY_TICK,
    GROUP_NODES,
    HEADS,
    TOWER_NODES,
    WHEEL,
    Field,
    State,
    Values,
)
from ashdeck.genres.tower_defense.full.lists import next_waking, sleep, unlink
from ashdeck.genres.tower_defense.full.shots import burn_all, fire
from ashdeck.genres.tower_defense.full.track import cut_zones
from ashdeck.genres.tower_defense.limits import BINS, MAX_ENEMY_KINDS, MAX_WORK
from ashdeck.machine.bits import bit, int64, lowest_bit
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.rng import at, minstd, remainder


@inlined
def forget_wave(state: State) -> None:
    for kind in range(MAX_ENEMY_KINDS):
        state.kind_kills[kind] = state.kind_leaks[kind] = 0
    for place in range(BINS):
        state.fell[place] = 0


@subroutine
def begin_wave(state: State, values: Values, field: Field) -> None:
    forget_wave(state)
    field.now, field.loaded = -1, -1
    field.alive = field.nodes_used = field.free_node = field.serials = 0
    field.alert = field.is_crowded = field.is_burning = 0
    for spoke in range(WHEEL):
        field.after[BY_TICK, HEADS + spoke] = 0
    for word in range(WHEEL // 64):
        field.ticks_used[word] = 0
    for slot in range(values.slot_count):
        field.shot_tick[slot] = -1
    cut_zones(state, values, field)
    row = remainder(state.wave, values.wave_cycle)
    group, size = values.first_group[row], values.wave_size[row]
    field.spawn_luck = state.rng
    # The seed's stream moves on now, by all that the wave will draw.
    for _ in range(2 * size if group < 0 else 1):
        state.rng = minstd(state.rng)
    field.luck = luck_of_hits(state)
    if group < 0:
        _await_group(field, 0, 0, size)
    while group >= 0:
        _await_group(field, group, values.groups_start[group], values.groups_count[group])
        group = values.next_group[group]
    field.to_enter = size


@inlined
def _await_group(field: Field, group: int, start: int, count: int) -> None:
    field.group_sent[group], field.group_due[group] = 0, start
    field.group_serial[group] = field.serials
    field.serials += count
    sleep(field, GROUP_NODES + group, start)


@inlined
def has_failed(state: State, field: Field) -> bool:
    return field.is_crowded > 0 or state.work > MAX_WORK


@subroutine
def fight(state: State, values: Values, field: Field, until: int) -> bool:
    """Play up to the end of that tick. True if the wave goes on."""
    while field.alive + field.to_enter > 0 and not has_failed(state, field):
        # A tower that had its turn before an enemy was left in its range fires on the next tick.
        tick = field.now + 1 if field.alert & field.loaded else next_waking(field)
        if tick > until:
            field.now = until
            return True
        field.now = tick
        if _wake(state, values, field):
            burn_all(state, values, field)
        later = -1
        while field.alert & field.loaded & later:
            slot = lowest_bit(field.alert & field.loaded & later)
            later = -2 << slot
            fire(state, values, field, slot)
    return False


@inlined
def _wake(state: State, values: Values, field: Field) -> bool:
    """All that sleep until now, whose order makes no difference. True if burns are due."""
    spoke, burns = field.now & (WHEEL - 1), False
    field.ticks_used[at(spoke >> 6)] &= ~bit(spoke & 63)
    while field.after[BY_TICK, at(HEADS + spoke)]:
        node = int64(field.after[BY_TICK, at(HEADS + spoke)])
        unlink(field, BY_TICK, node)
        state.work += 1
        if node < TOWER_NODES:
            walk(state, values, field, node)
        elif node == BURN_NODE:
            burns = True
        elif node >= GROUP_NODES:
            send_group(state, values, field, node - GROUP_NODES)
        elif field.ready_at[at(node - TOWER_NODES)] > field.now:
            sleep(field, node, field.ready_at[at(node - TOWER_NODES)])
        else:
            field.loaded |= 1 << (node - TOWER_NODES)
    return burns
