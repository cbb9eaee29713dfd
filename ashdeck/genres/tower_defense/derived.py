"""Works out from a spec what the kernel looks up: spawn pools, prices and stretches in range."""

from itertools import accumulate
from math import isqrt
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.params import TableSchema
from ashdeck.core.spec import Spec
from ashdeck.genres.tower_defense.info import ENEMIES, SLOTS, TOWERS, WAVES
from ashdeck.genres.tower_defense.layout import CELL, TENTH_OF_CELL, Values

FullRow = dict[str, Any]


def full_rows(spec: Spec, schema: TableSchema) -> list[FullRow]:
    """A table's rows with their defaults filled in."""
    defaults = {column.name: column.default for column in schema.columns}
    return [{**defaults, **row} for row in spec.rows(schema.name)]


def spawn_pool(spec: Spec) -> list[FullRow]:
    """The enemies that can be drawn at random, each with the number of its `row`."""
    enemies = enumerate(full_rows(spec, ENEMIES))
    return [enemy | {"row": row} for row, enemy in enemies if enemy["weight"]]


def drawn_in(wave: FullRow, pool: list[FullRow]) -> list[FullRow]:
    return [enemy for enemy in pool if enemy["row"] < wave["kinds"]] or pool[:1]


def stretch(slot: FullRow, tower: FullRow, path_end: int) -> tuple[int, int]:
    """The first and last place on the path within range. The first is greater if there is none."""
    spare = (tower["range"] ** 2 - slot["offset"] ** 2) * TENTH_OF_CELL**2
    if spare < 0:
        return 1, 0
    place, half = slot["position"] * path_end // 100, isqrt(spare)
    return max(0, place - half), min(path_end, place + half)


def derive_values(values: Values, spec: Spec) -> None:
    values.path_end = spec.params["pathLength"] * CELL
    _derive_waves(values, spec)
    _derive_towers(values, spec)


def place_gifts(values: Values, kinds: tuple[int, ...]) -> None:
    """Each takes the empty slot from which it reaches most of the path."""
    empty = list(range(values.slots_rows))
    for kind in kinds:
        if not empty:
            raise InputError(f"There is no slot for {len(kinds)} free towers. Add one to slots.")
        empty.remove(slot := empty[values.coverage[empty, kind].argmax()])
        values.gift_kind[slot], values.gift_level[slot] = kind, 1


def _derive_waves(values: Values, spec: Spec) -> None:
    pool = spawn_pool(spec)
    values.pool_size = len(pool)
    values.pool_kind[: len(pool)] = [enemy["row"] for enemy in pool]
    tickets = list(accumulate(enemy["weight"] for enemy in pool))
    values.pool_ticket[: len(pool)] = tickets
    enemies = {enemy["name"]: enemy for enemy in full_rows(spec, ENEMIES)}
    for row, wave in enumerate(full_rows(spec, WAVES)):
        drawn = drawn_in(wave, pool)
        values.wave_tickets[row] = total = tickets[len(drawn) - 1]
        mix = [(enemy, enemy["weight"] * (wave["count"] - bool(wave["leader"]))) for enemy in drawn]
        mix += [(enemies[wave["leader"]], total)] if wave["leader"] else []
        shares, hp, armor, speed = total * wave["count"], 0, 0, 0
        for enemy, share in mix:
            hp += share * enemy["hp"]
            armor += share * enemy["hp"] * enemy["armor"]  # tougher enemies take more of the hits
            speed += share * enemy["speed"]
        values.wave_mean_hp[row] = hp // shares
        values.wave_mean_armor[row] = armor // hp
        values.wave_mean_spacing[row] = max(1, wave["gap"] * speed // shares)


def _derive_towers(values: Values, spec: Spec) -> None:
    towers, slots = full_rows(spec, TOWERS), full_rows(spec, SLOTS)
    path_end, top = int(values.path_end), spec.params["maxLevel"]
    values.price[: len(towers), :top] = [
        [tower["cost"], *(tower["cost"] * tower["upgradeCost"] * n // 100 for n in range(1, top))]
        for tower in towers
    ]
    values.power[: len(towers), 1 : top + 1] = [
        [tower["damage"] * (100 + tower["upgradeDamage"] * n) // 100 for n in range(top)]
        for tower in towers
    ]
    values.slot_place[: len(slots)] = [slot["position"] * path_end // 100 for slot in slots]
    used = slice(len(slots)), slice(len(towers))
    stretches = [[stretch(slot, tower, path_end) for tower in towers] for slot in slots]
    values.reach_from[used] = [[start for start, _ in row] for row in stretches]
    values.reach_to[used] = [[end for _, end in row] for row in stretches]
    lengths = values.reach_to[used] - values.reach_from[used] + 1
    values.coverage[used] = -(-lengths // values.towers_reload[: len(towers)])
