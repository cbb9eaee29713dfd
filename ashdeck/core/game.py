"""A game as tuned: its simulator, its values and the bot that plays it."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ashdeck.core.bot_section import with_bot_section
from ashdeck.core.changes import Change, changes_between
from ashdeck.core.digest import digest_text
from ashdeck.core.documents import to_json
from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.info import SCRIPT_BOT, GameInfo
from ashdeck.core.lineup import (
    MISTAKES,
    PERFECT,
    PLAYOUTS,
    SAME,
    SEARCH,
    Lineup,
    bot_options,
    bot_value,
    check_seat_exists,
    checked_bot_values,
    lineup_of,
    seat_path,
    seated,
)
from ashdeck.core.params import Choice, Number, Param, RealParam, TableSchema
from ashdeck.core.round_numbers import exact, for_json, nearest_float, power_of_ten
from ashdeck.core.seats import seat_name, seat_row
from ashdeck.core.simulator import Match, Simulator
from ashdeck.core.spec import FrozenDict, Row, Spec
from ashdeck.core.table import ContentTable, Overlay
from ashdeck.core.validation import SEED, checked_spec
from ashdeck.core.wording import listed

BASE_PRESET = "base"


@dataclass(frozen=True, repr=False, eq=False)
class Game:
    """A game as tuned, made by `load`. It is always valid: each `with_` method checks a copy.

    A path names a parameter (`energyMax`), a table cell (`cards.strike.damage`) or a value of the
    bot's (`bot.playouts`). Values are in the units that the designer sees.

    >>> import ashdeck
    >>> ashdeck.load("deckbuilder").with_values(enemyHp=60).with_bot("casual")
    <Game deckbuilder, preset base, bot casual, enemyHp 50 → 60>
    """

    simulator: Simulator
    spec: Spec
    bot: str
    origin: Spec
    """The preset's spec, which `changes` and `reset` refer to."""
    preset: str
    source: str
    """The name or path that loads this game."""
    is_bot_chosen: bool = False
    """True once a bot was asked for by name. The gate then plays it, not the spec's strategy."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "simulator", self.simulator.suited_to(self.spec))

    @classmethod
    def create(
        cls, simulator: Simulator, spec: Spec, *, source: str, preset: str = BASE_PRESET
    ) -> "Game":
        spec = checked_spec(simulator.info, spec, simulator.ready_made_bots)
        simulator.suited_to(spec).check(spec)
        return cls(simulator, spec, simulator.info.default_bot, spec, preset, source)

    @property
    def info(self) -> GameInfo:
        return self.simulator.info

    @property
    def bots(self) -> dict[str, str]:
        """The name and description of each of the game's own bots."""
        scripted = {SCRIPT_BOT: "Repeats the spec's script of actions."} if self.spec.script else {}
        return {**self.info.bots, **scripted}

    @property
    def all_bots(self) -> dict[str, str]:
        """`bots`, then those that ashdeck brings: search and, for a sheet, perfect."""
        own, ready_made = self.bots, self.simulator.ready_made_bots
        return own | {name: told for name, told in ready_made.items() if name not in own}

    @cached_property
    def lineup(self) -> Lineup:
        return lineup_of(self.info, self.spec, self.bot)

    @property
    def default_games(self) -> int:
        """The size of a sample when the caller names none. Only the bot's sliders move it."""
        if not self.lineup.ready_made:
            return self.simulator.default_games
        preset = replace(self.origin, bot_values=self.spec.bot_values)
        return self.simulator.suited_to(preset).sample_size(preset, self.bot)

    @property
    def is_slow(self) -> bool:
        """True if curves should scan and bisect by default."""
        return self.simulator.slow or self.default_games < self.simulator.default_games

    @property
    def _players(self) -> object:
        """A plain bot stands by its name alone, as in the fingerprints that users have stored."""
        if (self.bot in self.info.bots and not self.spec.bot_values) or self.lineup.is_plain:
            return self.bot
        return [tuple(player) for player in self.lineup.players], self.lineup.is_for_score

    @property
    def strategy_bot(self) -> str:
        """The bot that follows the spec's `strategy`."""
        strategy = self.spec.strategy or self.info.default_bot
        return strategy if isinstance(strategy, str) else SCRIPT_BOT

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two games exactly when everything that decides their outcomes is equal."""
        spec, info = self.spec, self.info
        parts = (info.name, info.version, self._players, spec.params, spec.tables, spec.script)
        return hashlib.blake2b(ascii(parts).encode(), digest_size=16).hexdigest()

    @cached_property
    def cache_key(self) -> bytes:
        """As `fingerprint`, but quick for a copy with a cell set, and never stored."""
        spec, info = self.spec, self.info
        tables = [self._table(schema).checksum for schema in info.tables]
        parts = (info.name, info.version, self._players, spec.params, tables, spec.script)
        return hashlib.blake2b(ascii(parts).encode(), digest_size=16).digest()

    def paths(self) -> list[str]:
        """The path of each of the game's own numbers: the parameters, then the table cells.

        >>> import ashdeck
        >>> "cards.strike.damage" in ashdeck.load("deckbuilder").paths()
        True
        """
        return [param.name for param in self.info.params] + [
            f"{schema.name}.{name}.{column}"
            for schema in self.info.tables
            for name in self.spec.names(schema.name)
            for column in schema.numbers
        ]

    def bot_paths(self) -> list[str]:
        """The paths of the numbers that say how well these bots play.

        >>> import ashdeck
        >>> ashdeck.load("deckbuilder", bot="search").bot_paths()
        ['bot.playouts', 'bot.mistakes']
        """
        has_choices = self.info.playable or self.simulator.can_script
        if not (self.simulator.ready_made_bots and has_choices):
            return []
        players, given = self.lineup.players, self.spec.bot_values
        paths = [PLAYOUTS.name] if any(player.playouts for player in players) else []
        paths.append(MISTAKES.name)
        for seat, player in enumerate(players[1:], 1):
            options = (PLAYOUTS, MISTAKES) if player.playouts else (MISTAKES,)
            own = [seat_path(seat, option) for option in options]
            paths += [path for path in own if path in given or seat_path(seat) in given]
        return paths

    def param(self, path: str) -> Param:
        """The declaration of the number at `path`. A cell's slider suits its own size."""
        param, table, index = self._locate(path)
        if table is not None:
            param = param.for_cell(self._first_cell(table, index, param))
        if isinstance(param, RealParam):
            param = param.holding(self.stored(path))
        if table is None:
            return param
        return replace(param, name=path, label=f"{table[index]['name']}: {param.label}")

    def stored(self, path: str) -> int:
        """The value at `path` as the spec stores it."""
        param, table, index = self._locate(path)
        if self._bot_option(path):
            return bot_value(self.spec, param)
        values = self.spec.params if table is None else table[index]
        return values.get(param.name, param.default or 0)

    def value(self, path: str) -> Number:
        """One number of the game.

        Args:
            path: A parameter or a table cell.

        >>> import ashdeck
        >>> ashdeck.load("deckbuilder").value("cards.strike.damage")
        6
        """
        return self._locate(path)[0].to_shown(self.stored(path))

    def schema(self, table: str) -> TableSchema:
        schemas = {schema.name: schema for schema in self.info.tables}
        if table not in schemas:
            raise unknown_name("table", table, schemas)
        return schemas[table]

    def with_values(self, values: Mapping[str, object] | None = None, /, **named: object) -> "Game":
        """A copy with some numbers set.

        Args:
            values: By path.
            named: Parameters as keywords.

        >>> import ashdeck
        >>> ashdeck.load("deckbuilder").with_values({"cards.jab.cost": 0}, enemyHp=60)
        <Game deckbuilder, preset base, bot skilled, enemyHp 50 → 60, cards.jab.cost 1 → 0>
        """
        return self._with({**(values or {}), **named}, ContentTable.with_cell)

    def trial(self, path: str, value: Number) -> "Game":
        """`with_values` for a variant that is only played, and so needs no copy of a table."""
        return self._with({path: value}, Overlay)

    def _with(self, values: Mapping[str, object], set_cell: Callable[..., Any]) -> "Game":
        params, tables = dict(self.spec.params), dict(self.spec.tables)
        of_bots = {path: value for path, value in values.items() if self._bot_option(path)}
        for path, value in values.items():
            if path in of_bots:
                continue
            param, table, index = self._locate(path)
            if table is None:
                is_seat = path in self.info.seat_params
                params[path] = param.to_stored(seat_row(self.spec, value) if is_seat else value)
                if params[path] == param.default and path not in self.origin.params:
                    del params[path]
                continue
            stored, name = replace(param, name=path).to_stored(value), table.schema.name
            tables[name] = set_cell(
                ContentTable.of(table.schema, tables[name]), index, param.name, stored
            )
        ordered = FrozenDict((p.name, params[p.name]) for p in self.info.params if p.name in params)
        spec = replace(self.spec, params=ordered, tables=FrozenDict(tables))
        if of_bots:
            spec = replace(spec, bot_values=self._bot_values_with(of_bots))
        self.simulator.suited_to(spec).check(spec)
        return replace(self, spec=spec)

    def _bot_values_with(self, given: Mapping[str, object]) -> FrozenDict:
        """SAME unsets a seat's value, unless the game has a bot of that name."""
        values = dict(self.spec.bot_values)
        for path, value in given.items():
            option = bot_options(self.info.seats)[path]
            if value in ("", SAME) and value not in self.bots and path not in bot_options(1):
                values.pop(path, None)
                continue
            values[path] = option.to_stored(value) if isinstance(option, Param) else str(value)
            is_shared = path in bot_options(1) and path not in self.origin.bot_values
            if is_shared and values[path] == option.default:
                del values[path]
        return checked_bot_values(self.info, values, self.simulator.ready_made_bots)

    def _bot_option(self, path: str) -> Param | Choice | None:
        """A plug-in's own parameter of the same name keeps the name."""
        option = bot_options(self.info.seats).get(path) if isinstance(path, str) else None
        return None if option and any(p.name == path for p in self.info.params) else option

    def with_tables(self, tables: Mapping[str, Iterable[Row]]) -> "Game":
        """A copy with whole tables replaced.

        Args:
            tables: By name, the rows as a spec file holds them, in stored integers.

        >>> import ashdeck
        >>> zap = {"name": "zap", "cost": 1, "damage": 9, "count": 12}
        >>> ashdeck.load("deckbuilder").with_tables({"cards": [zap]}).value("cards.zap.damage")
        9
        """
        replaced = {name: tuple(rows) for name, rows in tables.items()}
        return self.with_spec(replace(self.spec, tables={**self.spec.tables, **replaced}))

    def with_spec(self, spec: Spec) -> "Game":
        spec = checked_spec(self.info, spec, self.simulator.ready_made_bots)
        self.simulator.suited_to(spec).check(spec)
        return self._playing(spec)

    def with_bot(self, bot: str) -> "Game":
        """A copy that another bot plays.

        Args:
            bot: A key of `all_bots`.

        >>> import ashdeck
        >>> ashdeck.load("deckbuilder").with_bot("casual").bot
        'casual'
        """
        if bot not in self.all_bots and bot in (SEARCH, PERFECT):
            needs = "a rule sheet" if bot == PERFECT else "a rule sheet or a built-in genre"
            raise InputError(
                f"The bot {bot} needs {needs}, which {self.info.title} is not. "
                f"Choose from: {listed(self.all_bots)}."
            )
        if bot not in self.all_bots:
            raise unknown_name("bot", bot, self.all_bots)
        return replace(self, bot=bot, is_bot_chosen=True)

    def with_seats(self, *seats: str) -> "Game":
        """A copy in which each seat has a bot of its own.

        Args:
            seats: In order, a bot's name, or `ROW:BOT` with a row of the `players` table. The
                last one's bot also plays any seats that are left.

        >>> import ashdeck
        >>> ashdeck.load("tic-tac-toe").with_seats("search", "random")
        <Game rules, preset base, bot search, bot.seat2 same → random>
        """
        bot, values = seated(self.info, seats, self.all_bots)
        return self.with_bot(bot).with_values(values)

    def reset(self) -> "Game":
        """The preset that this game was tuned from, played by the same bot.

        >>> import ashdeck
        >>> ashdeck.load("deckbuilder").with_values(enemyHp=60).reset().value("enemyHp")
        50
        """
        return self if self.spec is self.origin else self._playing(self.origin)

    def changes(self, since: "Game | None" = None) -> tuple[Change, ...]:
        """Each value and row that differs.

        Args:
            since: Another tuning of the same game; by default, the preset.

        >>> import ashdeck
        >>> print(*ashdeck.load("deckbuilder").with_values(enemyHp=60).changes())
        enemyHp 50 → 60
        """
        info, spec = (since.info, since.spec) if since else (self.info, self.origin)
        return changes_between(info, spec, self.info, self.spec)

    def warnings(self) -> list[str]:
        """What is allowed in this tuning, but probably not meant.

        >>> import ashdeck
        >>> ashdeck.load("deckbuilder").warnings()
        []
        """
        return self.simulator.warnings(self.spec) + self.simulator.bot_warnings(self.spec, self.bot)

    def start(self, seed: int | None = None) -> Match:
        """Begin one game, to step through action by action.

        Args:
            seed: By default, the spec's.

        >>> import ashdeck
        >>> match = ashdeck.load("deckbuilder").start(7)
        >>> match.step("end")
        >>> match.state()["turn"]
        2
        """
        return self.simulator.start(self.spec, self.bot, self._seed(seed))

    def digest(self, seed: int | None = None) -> str:
        """Play one game with this game's bot, and return how it ended as one line of JSON.

        Args:
            seed: By default, the spec's.

        >>> import ashdeck
        >>> ashdeck.load("deckbuilder").digest(7)
        '{"block":0,...,"won":true}'
        """
        return digest_text(self.simulator.digest(self.spec, self.bot, self._seed(seed)))

    def to_document(self) -> dict[str, Any]:
        return with_bot_section(self.simulator.document(self.spec), self.spec, self.info.seats)

    def to_json(self) -> str:
        """The text of a spec file that loads as this game.

        >>> import ashdeck
        >>> '"enemyHp": 60' in ashdeck.load("deckbuilder").with_values(enemyHp=60).to_json()
        True
        """
        return to_json(self.to_document())

    def __repr__(self) -> str:
        changes = "".join(f", {change}" for change in self.changes())
        return f"<Game {self.info.name}, preset {self.preset}, bot {self.bot}{changes}>"

    def _playing(self, spec: Spec) -> "Game":
        game = replace(self, spec=spec)
        return game if game.bot in game.all_bots else replace(game, bot=self.info.default_bot)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self.cache_key)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.cache_key, self.spec, self.origin, self.preset, self.source

    def _seed(self, seed: int | None) -> int:
        return self.spec.seed if seed is None else SEED.to_stored(seed)

    def _table(self, schema: TableSchema) -> ContentTable:
        return ContentTable.of(schema, self.spec.rows(schema.name))

    def _first_cell(self, table: ContentTable, index: int, column: Param) -> float:
        """The preset's value, which a slider is fitted to so that dragging it moves no end.

        For a decimal in an added row, a round number of its size.
        """
        first, row = (
            ContentTable.of(table.schema, self.origin.rows(table.schema.name)),
            table[index],
        )
        if row["name"] in first.positions:
            return first[first.positions[row["name"]]].get(column.name, column.default)
        size = abs(exact(row[column.name] if column.is_real else 0))
        return nearest_float(5 * power_of_ten(size)) if size else 0

    def _locate(self, path: str) -> tuple[Param, ContentTable | None, int]:
        """The declaration at `path`, with its table and row index if it is a cell."""
        for param in self.info.params:
            if param.name == path:
                return param, None, 0
        if isinstance(option := self._bot_option(path), Param):
            checked_bot_values(self.info, {path: option.low}, self.simulator.ready_made_bots)
            return option, None, 0
        if option:
            raise InputError(f"{path} is a name, and a number is needed here. Choose another.")
        if not isinstance(path, str):
            raise InputError(f"A path is text, such as {self.paths()[0]}, not {shown(path)}.")
        name, _, cell = path.partition(".")
        row, _, column = cell.rpartition(".")  # a row's name may itself hold dots
        for schema in self.info.tables:
            if schema.name == name and column in schema.numbers:
                table = self._table(schema)
                if row in table.positions:
                    return schema.numbers[column], table, table.positions[row]
        is_of_bot = name == "bot" and self.simulator.ready_made_bots
        if is_of_bot:
            check_seat_exists(self.info, path)
        known = [*bot_options(self.info.seats)] if is_of_bot else []
        raise unknown_name("parameter", path, known + self.paths())


def typed_value(game: Game, path: str) -> Number | str:
    """One value as its designer would type it: a seat's row by name, and 15% as that text."""
    if path in game.info.seat_params:
        return seat_name(game.spec, game.stored(path))
    if isinstance(option := game._bot_option(path), Choice):
        return bot_value(game.spec, option)
    return for_json(game.value(path))
