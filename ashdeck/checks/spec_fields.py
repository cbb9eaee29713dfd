"""The fields of a spec, as mechanics name them: a parameter, or table.column for all its rows."""

from dataclasses import replace
from typing import Any

from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo
from ashdeck.core.params import Choice, Param


def declared_fields(info: GameInfo) -> dict[str, Param | Choice]:
    columns = {f"{table.name}.{c.name}": c for table in info.tables for c in table.columns}
    return {**{param.name: param for param in info.params}, **columns}


def columns_of(game: Game) -> dict[str, Param | Choice]:
    """The declared fields, without those of tables that this spec leaves empty."""
    return {
        field: column
        for field, column in declared_fields(game.info).items()
        if "." not in field or game.spec.rows(field.rpartition(".")[0])
    }


def with_field(game: Game, field: str, stored: Any) -> Game:
    table, _, column = field.rpartition(".")
    if table:
        return game.with_tables({table: [{**row, column: stored} for row in game.spec.rows(table)]})
    return game.with_spec(replace(game.spec, params={**game.spec.params, field: stored}))
