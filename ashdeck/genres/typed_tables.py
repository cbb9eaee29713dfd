"""The tables of a match-3 or tower defense level as designers type them.

Their rows need no names, their sheets and columns go by other names too, and some parameters only
make sense if they follow them.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any

from ashdeck.core.game import Game
from ashdeck.core.spec import Row
from ashdeck.tables.cell_words import OUTCOMES, folded, name_key

Tables = Mapping[str, Sequence[Row]]
_LEVEL_GAMES = ("match3", "tower-defense")
_NAMES: dict[str, Callable[[Any], str]] = {
    "goals": lambda row: f"{row('kind')}",
    "weights": lambda row: f"{row('colour')}",
    "groups": lambda row: f"{row('wave')}-{row('enemy')}",
    "splits": lambda row: f"{row('enemy')}-{row('leaves')}",
    "upgrades": lambda row: f"{row('tower')}-#",
    "paths": lambda row: f"{row('path') or 'A'}#",
    "spots": lambda row: "s#",
}
"""From a row's cells. A # at the end is the first number that is free."""
_HEADINGS = {
    "goals": {"kind": "goal type objective collect what", "count": "target need needed number"},
    "weights": {"colour": "color gem", "weight": "chance percent"},
    "groups": {
        "wave": "round wavenumber roundnumber waveid 波次 回合",
        "enemy": "type enemytype enemyid kind monster creep unit bloon 敌人 怪物",
        "start": "starttime starts from begin delay 开始",
        "end": "endtime ends to until finish 结束",
        "path": "lane route track",
    },
    "splits": {"enemy": "parent bloon monster", "leaves": "child children spawns becomes into"},
    "paths": {"path": "lane route track", "x": "col column", "y": "row"},
    "spots": {"x": "col column", "y": "row"},
}
_SHEETS = {
    "groups": "rounds spawns",
    "enemies": "monsters creeps bloons",
    "splits": "children leaves",
    "paths": "path corners waypoints",
    "goals": "goal objectives",
    "weights": "colours colors colorweights",
}
_SHARED_SHEETS = {"waves": ("groups", {"wave", "enemy"}), "slots": ("spots", {"x", "y"})}
"""A sheet of that name is the other table if it has these columns."""
_FOLLOWERS = {
    "layout": ("width", "height"),
    "goals": ("targetScore",),
    "groups": ("waveCount", "waveHpStep"),
}
_LONGEST_STEM = 70


def has_levels(game: Game) -> bool:
    return game.info.name in _LEVEL_GAMES


def names_itself(game: Game, table: str) -> bool:
    return has_levels(game) and table in _NAMES


def free_name(table: str, row: Row, taken: Collection[str]) -> str:
    def cell(column: str) -> str:
        return "-".join(str(row.get(column, "")).split())

    stem = _NAMES[table](cell)[-_LONGEST_STEM:] or "row#"
    if stem.endswith("#"):
        names = (f"{stem[:-1]}{n}" for n in count(2 if table == "upgrades" else 1))
    else:
        names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in names if name not in taken)


def name_meant(typed: str, names: Iterable[str]) -> str | None:
    """In any letter case, punctuation or number: `MOABs` means `m.o.a.b`, and TRUE means yes."""
    names = list(names)
    if typed in names:
        return typed
    if names == ["no", "yes"] and folded(typed) in OUTCOMES:
        return names[OUTCOMES[folded(typed)]]
    for key in _letters, lambda text: _letters(text).removesuffix("s"):
        if key(typed) and len(alike := [n for n in names if key(n) == key(typed)]) == 1:
            return alike[0]
    return None


@lru_cache(maxsize=1024)
def _letters(text: str) -> str:
    return re.sub(r"[\s_-]|\.(?![0-9])", "", folded(text))


def other_headings(game: Game, table: str) -> dict[str, list[str]]:
    found = _HEADINGS.get(table, {}) if has_levels(game) else {}
    return {column: words.split() for column, words in found.items()}


def table_meant(game: Game, sheet: str, headings: Iterable[str]) -> str | None:
    """The table that a sheet of this name holds."""
    key, known = name_key(sheet), {schema.name: schema for schema in game.info.tables}
    meant = next((name for name in known if name_key(name) == key), None)
    if not has_levels(game):
        return meant
    for name, schema in known.items():
        if not meant and key in (name_key(schema.label), *_SHEETS.get(name, "").split()):
            meant = name
    if meant in _SHARED_SHEETS:
        other, needed = _SHARED_SHEETS[meant]
        keys, words = {*map(name_key, headings)}, other_headings(game, other)
        if all(keys & {column, *words[column]} for column in needed):
            return other
    return meant


def implied_values(game: Game, tables: Tables) -> dict[str, int]:
    """What the parameters must be for these tables to mean what they say."""
    spec, values = game.spec, {}
    if game.info.name == "match3" and (goals := tables.get("goals")) is not None:
        is_for_score = any(goal.get("kind") == "score" and not goal.get("count") for goal in goals)
        if goals and not spec.rows("goals") and not is_for_score:
            values["targetScore"] = 0
        elif spec.rows("goals") and not goals and not spec.params["targetScore"]:
            values["targetScore"] = game.origin.params["targetScore"]
    if game.info.name == "tower-defense" and (groups := tables.get("groups")):
        waves = {group.get("wave") or 0 for group in groups}
        if lists_every_wave(groups) or max(waves) > spec.params["waveCount"]:
            values["waveCount"] = max(waves)
    return {name: value for name, value in values.items() if value != spec.params[name]}


def followers_reset(game: Game) -> dict[str, int]:
    """The preset's values of the parameters that follow a table which is no longer the preset's."""
    spec, origin = game.spec, game.origin
    changed = [t for t in _FOLLOWERS if has_levels(game) and spec.rows(t) != origin.rows(t)]
    return {name: origin.params[name] for table in changed for name in _FOLLOWERS[table]}


def why_set(name: str, before: int, after: int) -> str:
    reasons = {
        "waveCount": ", so that the waves played are those of the groups",
        "waveHpStep": ", so that each enemy has just the HP in its row",
        "targetScore": "" if after else ", so that the goals alone decide",
    }
    return f"{name} was {before:,} and is now {after:,}{reasons.get(name, '')}."


def lists_every_wave(groups: Sequence[Row]) -> bool:
    waves = {group.get("wave") for group in groups}
    return bool(waves) and waves == {*range(1, len(waves) + 1)}


def with_level(game: Game, tables: Tables, params: Mapping[str, int]) -> Game:
    """Tables and parameters as one change, since they may be valid only together."""
    spec, rows = game.spec, {name: tuple(each) for name, each in tables.items()}
    changed = replace(spec, tables={**spec.tables, **rows}, params={**spec.params, **params})
    return game.with_spec(changed)
