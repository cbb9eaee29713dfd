"""Places on the track: where they are on the map, and which towers reach them."""

from ashdeck.genres.tower_defense.full.layout import (
    BY_ZONE,
    HEADS,
    RANGE,
    SORTS,
    SORTS_HIT,
    Field,
    State,
    Values,
)
from ashdeck.genres.tower_defense.full.lists import sort_listed
from ashdeck.genres.tower_defense.geometry import stretch_of
from ashdeck.genres.tower_defense.limits import TENTH_OF_CELL
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.rng import at


@inlined
def within(values: Values, leg: int, x: int, y: int, radius: int) -> tuple[int, int]:
    """The first and last place of a leg in a circle. The first is the greater if there is none."""
    dx, dy = values.leg_dx[at(leg)], values.leg_dy[at(leg)]
    x, y = x - values.leg_x[at(leg)], y - values.leg_y[at(leg)]
    # Most legs are far away, which shows without dividing.
    if max(abs(2 * x - dx) - abs(dx), abs(2 * y - dy) - abs(dy)) > 2 * (radius + TENTH_OF_CELL):
        return 1, 0
    start, end = stretch_of(dx, dy, values.leg_length[at(leg)], x, y, radius)
    return values.leg_from[at(leg)] + start, values.leg_from[at(leg)] + end


@inlined
def point_at(values: Values, place: int) -> tuple[int, int]:
    leg, size = 0, values.leg_count
    while size > 1:
        half = size >> 1
        leg += half * (values.leg_from[at(leg + half)] <= place)
        size -= half
    along, length = place - values.leg_from[at(leg)], values.leg_length[at(leg)]
    return (
        values.leg_x[at(leg)] + values.leg_dx[at(leg)] * along // length,
        values.leg_y[at(leg)] + values.leg_dy[at(leg)] * along // length,
    )


@inlined
def zone_at(field: Field, place: int) -> int:
    zone, size = 0, field.zone_count
    while size > 1:
        half = size >> 1
        zone += half * (field.zone_from[at(zone + half)] <= place)
        size -= half
    return zone


@subroutine
def cut_zones(state: State, values: Values, field: Field) -> None:
    """Cut the track so that the same towers reach all of a zone."""
    cuts = 0
    for path in range(values.path_count):
        field.listed[cuts], field.listed[cuts + 1] = (
            values.path_from[path],
            values.path_to[path] + 1,
        )
        cuts += 2
    for sort in range(SORTS):
        field.hitters[sort] = 0
    for slot in range(values.slot_count):
        field.stretch_count[slot] = 0
        if state.tower_level[slot]:
            _find_stretches(state, values, field, slot)
        for n in range(field.stretch_count[slot]):
            field.listed[cuts] = field.stretches[slot, n, 0]
            field.listed[cuts + 1] = field.stretches[slot, n, 1] + 1
            cuts += 2
    field.zone_count = sort_listed(field, cuts)
    for zone in range(field.zone_count):
        field.zone_from[zone] = field.listed[zone]
        field.zone_towers[zone] = field.after[BY_ZONE, HEADS + zone] = 0
    for slot in range(values.slot_count):
        for n in range(field.stretch_count[slot]):
            for end in range(2):
                field.stretches[slot, n, end] = zone_at(field, field.stretches[slot, n, end])
            for zone in range(field.stretches[slot, n, 0], field.stretches[slot, n, 1] + 1):
                field.zone_towers[at(zone)] |= 1 << slot


@inlined
def _find_stretches(state: State, values: Values, field: Field, slot: int) -> None:
    """As places, joined round corners."""
    kind, level, count = state.tower_kind[slot], state.tower_level[slot], 0
    for sort in range(SORTS):
        field.hitters[sort] |= (values.stats[kind, level, SORTS_HIT] >> sort & 1) << slot
    radius = values.stats[kind, level, RANGE] * TENTH_OF_CELL
    for leg in range(values.leg_count):
        start, end = within(values, leg, values.slot_x[slot], values.slot_y[slot], radius)
        if start > end:
            continue
        if count == 0 or start > field.stretches[slot, count - 1, 1]:
            field.stretches[slot, count, 0] = start
            count += 1
        field.stretches[slot, count - 1, 1] = end
    field.stretch_count[slot] = count
