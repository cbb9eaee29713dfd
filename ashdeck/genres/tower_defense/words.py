"""Waves, enemies and towers in a designer's words."""

from collections import Counter

from ashdeck.core.wording import and_list, number
from ashdeck.genres.tower_defense.rosters import FullRow, Roster

_KINDS_LISTED = 4


def amounts(counts: dict[str, int]) -> list[str]:
    return [f"{count:,} {name}" for name, count in counts.items() if count]


def listed_enemies(wave: Roster) -> str:
    """Such as "25 red and 5 blue", or for a drawn wave, "8 enemies"."""
    parts = amounts({name: int(count) for name, count in wave.counts().items()})
    if wave.drawn or not 0 < len(parts) <= _KINDS_LISTED:
        return f"{wave.size:,} {'enemy' if wave.size == 1 else 'enemies'}"
    return and_list(parts)


def enemy_traits(enemy: FullRow, leaves: Counter[str]) -> list[str]:
    traits = [trait for trait in ("flying", "hidden") if enemy[trait] == "yes"]
    return [*traits, f"leaves {' and '.join(amounts(leaves))}"] if leaves else traits


def tower_traits(level: FullRow) -> list[str]:
    """What sets it apart from a tower that only hits one enemy on the ground."""
    traits = {
        f"pierces {level['pierce']}": level["pierce"],
        f"slows {level['slow']}% for {number(level['slowTime'] / 100)} s": level["slow"],
        f"burns {level['burn']:,} HP/s for {level['burnTime']} s": level["burn"],
        "hits only air": level["hits"] == "air",
        "hits air too": level["hits"] == "both",
        "sees hidden": level["seesHidden"] == "yes",
    }
    return [trait for trait, holds in traits.items() if holds]


def gained_traits(levels: list[FullRow], level: int) -> str:
    """What a tower gains on reaching `level`, in brackets; nothing if that is only numbers."""
    before = tower_traits(levels[level - 2]) if level > 1 else []
    gained = [trait for trait in tower_traits(levels[level - 1]) if trait not in before]
    return f" ({', '.join(gained)})" if gained else ""
