"""Plays a wave a little at a time, for a prototype to show."""

from ashdeck.genres.tower_defense.full.enemies import place_now
from ashdeck.genres.tower_defense.full.layout import Field, State, Values
from ashdeck.genres.tower_defense.full.track import point_at
from ashdeck.genres.tower_defense.full.wave import begin_wave, fight
from ashdeck.genres.tower_defense.limits import MAX_ALIVE, MAX_SLOTS
from ashdeck.machine.buffers import Array, array
from ashdeck.machine.jit import compiled
from ashdeck.machine.rng import remainder


class Frame:
    """One moment. The first `count` of each enemy's array are those on the map."""

    count: int
    serial: Array = array(MAX_ALIVE)
    kind: Array = array(MAX_ALIVE)
    x: Array = array(MAX_ALIVE)
    y: Array = array(MAX_ALIVE)
    hp: Array = array(MAX_ALIVE)
    full_hp: Array = array(MAX_ALIVE)
    is_slowed: Array = array(MAX_ALIVE)
    is_burning: Array = array(MAX_ALIVE)
    shot_tick: Array = array(MAX_SLOTS)
    """By slot: when its tower last fired, or -1."""
    shot_x: Array = array(MAX_SLOTS)
    shot_y: Array = array(MAX_SLOTS)


@compiled
def watch(state: State, values: Values, field: Field, frame: Frame, until: int) -> int:
    """Play the next wave up to tick `until`, which is first 0 and then rises. 1 while it goes on.

    `state` has to be a copy, which `step` cannot go on from.
    """
    if until == 0:
        begin_wave(state, values, field)
    goes_on = fight(state, values, field, until)
    entering = values.wave_size[remainder(state.wave, values.wave_cycle)]
    frame.count = 0
    for enemy in range(1, field.nodes_used + 1):
        path = field.path[enemy]
        if field.hp[enemy] and values.path_from[path] < values.path_to[path]:
            n, kind, serial = frame.count, field.kind[enemy], field.serial[enemy]
            frame.serial[n], frame.kind[n], frame.hp[n] = serial, kind, field.hp[enemy]
            frame.x[n], frame.y[n] = point_at(values, place_now(values, field, enemy))
            added = state.wave * values.wave_hp_step * (serial < entering)
            frame.full_hp[n] = values.enemies_hp[kind] + added
            frame.is_slowed[n] = field.slow_until[enemy] > field.now
            frame.is_burning[n] = field.burn_until[enemy] > field.now
            frame.count += 1
    for slot in range(values.slot_count):
        frame.shot_tick[slot] = field.shot_tick[slot]
        if field.shot_tick[slot] >= 0:
            frame.shot_x[slot], frame.shot_y[slot] = point_at(values, field.shot_place[slot])
    return int(goes_on)
