"""The values of one game, held immutably so that what was validated stays valid."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

Row = Mapping[str, Any]


class FrozenDict(dict[str, Any]):
    """A dict that refuses changes, yet pickles and prints as JSON."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("A spec cannot be changed in place. Use game.with_values(...).")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


@dataclass(frozen=True, kw_only=True)
class Spec:
    """What a designer can change in a game. Numbers are as stored; see `Param`."""

    id: str
    params: Mapping[str, int]
    tables: Mapping[str, tuple[Row, ...]] = field(default_factory=FrozenDict)
    """The `rules` section of a spec file."""
    seed: int = 1
    strategy: str | tuple[str, ...] | None = None
    """A bot's name or a script of actions, for single games. None means the default bot."""
    naming: Mapping[str, str] = field(default_factory=FrozenDict)
    invariants: tuple[str, ...] = ()
    bot_values: Mapping[str, int | str] = field(default_factory=FrozenDict)
    """By path, those of `lineup.bot_options` that were set."""

    @property
    def script(self) -> tuple[str, ...]:
        return self.strategy if isinstance(self.strategy, tuple) else ()

    def rows(self, table: str) -> tuple[Row, ...]:
        return self.tables.get(table, ())

    def names(self, table: str) -> list[str]:
        return [row["name"] for row in self.rows(table)]
