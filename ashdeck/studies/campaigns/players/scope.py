"""What the live levels had in common and where they differed: a fit vouches for no more."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from pydantic import FiniteFloat

from ashdeck.core.documents import Document
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import TableSchema
from ashdeck.core.wording import number
from ashdeck.studies.campaigns.levels import Level


class Scope(Document):
    rules: str
    """The version of the game's rules."""
    values: dict[str, tuple[FiniteFloat, FiniteFloat]]
    """By path, the lowest and highest of each parameter, and of each cell that levels set."""
    tables: dict[str, str] = {}
    """A hash of the other cells of each table that was the same on every level."""
    opponents: tuple[str, ...] = ()

    @classmethod
    def of(cls, levels: Sequence[Level], games: Sequence[Game]) -> "Scope":
        info, given = games[0].info, {path for level in levels for path in level.values}
        cells = sorted(path for path in given if "." in path and not path.startswith("bot."))
        found = {
            path: [value for game in games if (value := _value(game, path)) is not None]
            for path in (*(param.name for param in info.params), *cells)
        }
        values = {path: (min(each), max(each)) for path, each in found.items() if each}
        varied = {name for level in levels for name in level.tables}
        tables = {s.name: _hash(games[0], s, values) for s in info.tables if s.name not in varied}
        opponents = tuple(sorted(set(filter(None, map(_opponents, games)))))
        return cls(rules=info.version, values=values, tables=tables, opponents=opponents)

    def range_text(self, path: str) -> str:
        low, high = map(number, self.values[path])
        return f"always {low}" if low == high else f"{low} to {high}"

    def strays(self, game: Game) -> dict[str, str]:
        """By path or table, how this tuning differs from every live level."""
        found = {}
        for path, (low, high) in self.values.items():
            if (value := _value(game, path)) is not None and not low <= value <= high:
                found[path] = f"{path} is {number(value)} (live levels: {self.range_text(path)})"
        for schema in game.info.tables:
            known = self.tables.get(schema.name)
            if known and known not in _hashes(game, schema, self.values):
                found[schema.name] = f"the table {schema.name} is not the one that was live"
        if self.opponents and _opponents(game) not in self.opponents:
            found["bot."] = "the other seats are not played as on any live level"
        return found


def _value(game: Game, path: str) -> float | None:
    try:
        return game.value(path)
    except InputError:  # a row that this level lacks
        return None


def _hashes(game: Game, schema: TableSchema, apart: Collection[str]) -> Iterator[str]:
    """Also without the last columns while no row uses them, since they may have come later."""
    rows, columns = game.spec.rows(schema.name), schema.columns
    while columns:
        yield _hash(game, replace(schema, columns=columns), apart)
        columns = () if any(columns[-1].name in row for row in rows) else columns[:-1]


def _hash(game: Game, schema: TableSchema, apart: Collection[str]) -> str:
    cells = [
        (row["name"], column.name, row.get(column.name, column.default))
        for row in game.spec.rows(schema.name)
        for column in schema.columns
        if f"{schema.name}.{row['name']}.{column.name}" not in apart
    ]
    return hashlib.blake2b(ascii(cells).encode(), digest_size=8).hexdigest()


def _opponents(game: Game) -> str:
    return ", ".join(":".join(map(str, player)) for player in game.lineup.players[1:])
