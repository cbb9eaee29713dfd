"""Which column of a file fills which column of a game's table, and how its cells are read."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Param, TableSchema
from ashdeck.genres.typed_layouts import is_layout
from ashdeck.genres.typed_tables import other_headings
from ashdeck.tables.cell_words import name_key
from ashdeck.tables.table import Table, find_name
from ashdeck.workspace.content.packed_cells import first_cells, packed_parts, part_names
from ashdeck.workspace.content.rows import NAME

_MAX_KINDS = 12
_SYNONYMS = {
    "name": "名称 名字 名 title label",
    "cost": "expend price mana manacost energycost goldcost basecost 费用 消耗 价格 花费",
    "damage": "dmg attack atk 伤害 攻击 攻击力",
    "attack": "atk damage dmg 攻击 攻击力 伤害",
    "block": "shield defense defence def armor 格挡 护盾 防御",
    "armor": "armour defense defence def 护甲 防御",
    "hp": "maxhp health maxhealth hitpoints life 生命 生命值 血量",
    "speed": "movespeed spd velocity 速度 移速 移动速度",
    "count": "copies quantity qty amount num 数量 张数",
    "bounty": "reward gold coins money 赏金 奖励",
    "range": "attackrange radius 射程 范围",
    "reload": "cooldown cd interval 冷却 攻击间隔",
    "output": "income production 产出 产量",
    "weight": "权重",
    "hits": "hitcount",
}
_LAST_RESORTS = {"cost": "energy"}
"""A heading that is another column's name, but means this one if the file has none for it."""


@dataclass(frozen=True)
class Source:
    """Where one column of a game's table comes from, for `import_table`.

    Args:
        column: The file's column. With None, every row gets `otherwise`.
        part: Which value of a packed cell: from 1 as in 4/3/3, or by name as in (Hits=2,Block=0).
        scale: What the file's numbers are multiplied by.
        where: (column, text): only the rows that hold this text there are read.
        otherwise: For an empty cell or a row that `where` leaves out, in place of the default.

    >>> import ashdeck
    >>> print(ashdeck.Source("Values", part=2, scale=10))
    Values, part 2 × 10
    """

    column: str | None
    _: KW_ONLY
    part: int | str | None = None
    scale: float = 1
    where: tuple[str, str] | None = None
    otherwise: float | str | None = None

    def __str__(self) -> str:
        if self.column is None:
            return str(self.otherwise)
        part = f", part {self.part}" if self.part else ""
        scale = f" × {self.scale:g}" if self.scale != 1 else ""
        where = f" where {self.where[0]} is {self.where[1]}" if self.where else ""
        return f"{self.column}{part}{scale}{where}"


def guess_mapping(game: Game, table: str, file: Table, *, merge: bool = False) -> dict[str, Source]:
    """Match columns by key, then by label, then by common synonyms. Each is used once."""
    columns: dict[str, Param | Choice] = {NAME: Choice(NAME, "Name")}
    columns |= {column.name: column for column in game.schema(table).columns}
    free = {name: name_key(re.sub(r"[(（\[].*", "", name)) for name in file.columns}
    found: dict[str, Source] = {}

    def take(target: str, candidates: list[str]) -> None:
        if candidates and target not in found:
            found[target] = Source(candidates[0])
            del free[candidates[0]]

    def called(*words: str) -> list[str]:
        return [name for word in words for name, key in free.items() if key == name_key(word)]

    for name in columns:
        take(name, [name] if name in free else [])
    for name in columns:
        take(name, called(name))
    for name in columns:  # effect, for a column of rules that is headed effect(target)
        take(name, called(name.partition("(")[0]))
    others = other_headings(game, table)
    for name, column in columns.items():
        take(name, called(column.label, f"{column.label} · {name}"))
    for name, column in columns.items():
        alike = called(*_SYNONYMS.get(name, "").split(), *others.get(name, ()))
        is_number = isinstance(column, Param)
        take(name, [other for other in alike if not is_number or _has_numbers(file, other)])
    inner = list(_inner_sources(file, free))
    for name in columns.keys() - found.keys() - {NAME}:
        if len(within := [source for key, source in inner if key == name_key(name)]) == 1:
            found[name] = within[0]
    for name, other in _LAST_RESORTS.items():
        # A merge needs no column but the names, so there a heading that is a key means that key.
        is_meant = merge and other in file.columns
        is_there = other in found and name_key(found[other].column or "") == other
        if name in columns and name not in found and is_there and not is_meant:
            found[name] = found.pop(other)
    texts = [name for name in free if file.column(name).kind == "text"]
    take(NAME, [name for name in texts if "name" in free[name] or "名" in name])
    take(NAME, called(table, table.removesuffix("s"), re.sub("ies$", "y", table)))
    for options in texts, called("id", "key", "编号"):
        take(NAME, [name for name in options if name in free and _tells_rows_apart(file, name)])
    return {name: found[name] for name in columns if name in found}


def displaced(
    schema: TableSchema, file: Table, guesses: dict[str, Source], chosen: Source
) -> list[str]:
    """The optional columns whose guess gives way, now that its values are meant for another."""
    if chosen.where or chosen.scale != 1:
        return []
    optional = [column.name for column in schema.columns if column.default is not None]
    return [n for n in optional if n in guesses and same_values(file, guesses[n], chosen)]


def guess_table(game: Game, file: Table, *, among_equals: str = "") -> str:
    """The table that the file fills best: first the columns it needs, then the most columns."""

    def fit(schema: TableSchema) -> tuple[bool, int, bool]:
        found = guess_mapping(game, schema.name, file)
        return fills(game, schema.name, file), len(found), schema.name == among_equals

    return max((s for s in game.info.tables if not is_layout(game, s.name)), key=fit).name


def fills(game: Game, table: str, file: Table) -> bool:
    """Whether the file seems to have every column that the table needs."""
    found = guess_mapping(game, table, file)
    needed = [column.name for column in game.schema(table).columns if column.default is None]
    return len(found) > 1 and all(name in found for name in needed)


def offered_sources(file: Table) -> list[Source]:
    """Each column of the file, and each part of those that pack several numbers in a cell."""
    return [
        Source(name, part=part)
        for name in file.columns
        for part in (None, *_offered_parts(file, name))
    ]


def offered_filters(file: Table) -> Iterator[tuple[str, str]]:
    """Each value of the columns that sort the rows into a few kinds, such as a card's type."""
    for column in file.data:
        kinds = [text for text in column.distinct[0][: _MAX_KINDS + 1].to_pylist() if text]
        if 1 < len(kinds) <= min(_MAX_KINDS, len(file) - 1):
            yield from ((column.name, kind) for kind in sorted(kinds))


def same_values(file: Table, first: Source, second: Source) -> bool:
    """Whether both read the same column, or the same part of it."""
    if first.column is None or second.column is None:
        return False
    if file.column(first.column) is not file.column(second.column):
        return False
    return part_place(file, first) == part_place(file, second)


def part_place(file: Table, source: Source) -> int | None:
    """The place of the source's part, from 1, also if it goes by a name."""
    if source.column is None or not isinstance(source.part, str):
        return source.part if isinstance(source.part, int) else None
    names = part_names(file.text(source.column))
    if not names:
        raise InputError(
            f"The part of {shown(source.column)} is {shown(source.part)}, but its cells do not "
            "name their parts. Give a number, counting from 1."
        )
    return names.index(find_name(source.part, names, kind=f"part of {source.column} named")) + 1


def _inner_sources(file: Table, columns: Iterable[str]) -> Iterator[tuple[str, Source]]:
    """Values within a group, by their own name: `stats.damage`, or Hits in (Hits=2,Block=0)."""
    for name in columns:
        if "." in name and _has_numbers(file, name):
            yield name_key(name.rpartition(".")[2]), Source(name)
        for part in packed_parts(file, name):
            if isinstance(part, str):
                yield name_key(part), Source(name, part=part)


def _offered_parts(file: Table, name: str) -> list[int] | list[str]:
    column = file.column(name)
    if column.kind == "number" and column.parsed.mark == ",":  # 5,2 may as well be a pair
        return [1, 2]
    return packed_parts(file, name)


def _has_numbers(file: Table, column: str) -> bool:
    texts = list(filter(None, first_cells(file, column)))
    return not texts or any(re.match(r"[-+.]?\d", text) for text in texts)


def _tells_rows_apart(file: Table, column: str) -> bool:
    texts = first_cells(file, column)
    return all(texts) and len(set(texts)) == len(texts) and not packed_parts(file, column)
