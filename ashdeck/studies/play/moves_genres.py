"""The genres' moves by what they do, where the kernels number them by slot."""

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar

from ashdeck.genres.autobattler import layout as battler
from ashdeck.genres.deckbuilder.layout import END_TURN, FIRST_TAKE
from ashdeck.genres.idle import kernel as idle
from ashdeck.genres.match3 import kernel as match3
from ashdeck.genres.match3.grid import Grid, Swap, is_combination, lines, swapped, swaps
from ashdeck.genres.merge import kernel as merge
from ashdeck.genres.platformer.kernel import JUMP
from ashdeck.genres.tower_defense.rules import NEXT_WAVE
from ashdeck.machine.buffers import Readable
from ashdeck.studies.play.moves_naming import Name, Naming


class GenreNaming(Naming):
    """As it is, it serves any genre by the names of its actions."""

    turn_told = "one action"
    turn_fields: tuple[str, ...] = ()
    table = ""
    """Whose rows are the things of its moves."""
    plain: tuple[str, ...] = ()
    with_things: tuple[str, ...] = ()

    @cached_property
    def most_moves(self) -> int:  # type: ignore[override]
        return len(self._actions) + 1

    @cached_property
    def things(self) -> tuple[str, ...]:
        return tuple(self.spec.names(self.table)) if self.table else ()

    @cached_property
    def _actions(self) -> tuple[str, ...]:
        return tuple(self.simulator.actions(self.spec))

    def names(self, moves: list[int]) -> list[Name]:
        state = Readable(self.state)
        return [self.name(state, move) for move in moves]

    def name(self, state: Any, move: int) -> Name:
        return Name(self._actions[move])

    def turn(self, state: Any) -> Hashable:
        return tuple(int(state[name]) for name in self.turn_fields)

    def always_ends_turn(self, move: int) -> bool:
        return not self.turn_fields

    def every_name(self) -> Iterator[Name]:
        yield from map(Name, (*self.plain, *self.with_things))
        yield from (Name(action, thing) for action in self.with_things for thing in self.things)


class _Deckbuilder(GenreNaming):
    turn_told, turn_fields = "one hand, or one reward", ("turn", "fight", "in_offer")
    table, plain = "cards", ("end the turn",)

    @property
    def with_things(self) -> tuple[str, ...]:  # type: ignore[override]
        return ("play", "take") if self.values.fights > 1 else ("play",)

    def name(self, state: Any, move: int) -> Name:
        if move == END_TURN:
            return Name("skip the reward" if state.in_offer else "end the turn")
        if move >= FIRST_TAKE:
            return Name("take", self.things[state.offer[move - FIRST_TAKE]])
        return Name("play", self.things[state.hand[move]])


class _TowerDefense(GenreNaming):
    turn_told, turn_fields = "the time before a wave", ("wave",)
    table, plain, with_things = "towers", ("start the wave",), ("build", "upgrade")

    def name(self, state: Any, move: int) -> Name:
        if move == NEXT_WAVE:
            return Name("start the wave")
        slot, option = divmod(move - 1, len(self.things) + 1)
        if option < len(self.things):
            return Name("build", self.things[option])
        return Name("upgrade", self.things[state.tower_kind[slot]])


class _AutoBattler(GenreNaming):
    turn_told, turn_fields, table = "one round", ("round_number",), "units"
    plain, with_things = ("fight", "reroll", "level up"), ("buy", "field", "bench", "sell")

    def name(self, state: Any, move: int) -> Name:
        if move < battler.BUY:
            return Name(self.plain[move])
        if move < battler.FIELD:
            return Name("buy", self.things[state.shop[move - battler.BUY]])
        if move < battler.BENCH:
            action, piece = "field", state.bench[move - battler.FIELD]
        elif move < battler.SELL:
            action, piece = "bench", state.field[move - battler.BENCH]
        else:
            action, piece = "sell", state.bench[move - battler.SELL]
        return Name(action, self.things[piece // battler.STARS])


class _Idle(GenreNaming):
    turn_told, turn_fields = "one tick", ("tick",)
    table, plain, with_things = "generators", ("wait", "prestige"), ("buy",)

    def name(self, state: Any, move: int) -> Name:
        if move < idle.BUY:
            return Name(self.plain[move])
        return Name("buy", self.things[move - idle.BUY])

    def is_the_pass(self, move: int) -> bool:
        return move == idle.WAIT


class _Merge(GenreNaming):
    plain, with_things = ("spawn",), ("merge",)

    @cached_property
    def things(self) -> tuple[str, ...]:
        return tuple(f"tier {tier}" for tier in range(1, self.spec.params["maxTier"]))

    def name(self, state: Any, move: int) -> Name:
        if move == merge.SPAWN:
            return Name("spawn")
        slot = (move - 1) % self.spec.params["slots"]
        return Name("merge", self.things[state.board[slot] - 1])


class _Match3(GenreNaming):
    """A swap is known by how many gems it lines up, since no cell means the same twice."""

    things, with_things = ("3 gems", "4 gems", "5 or more gems"), ("line up",)

    def names(self, moves: list[int]) -> list[Name]:
        if moves == [match3.WAIT]:
            return [Name("waste a move")]
        grid = self.simulator.cells_of(self.state, self.values)
        every = swaps(self.spec.params["width"], self.spec.params["height"])
        return [self._swap_name(grid, every[move - 1]) for move in moves]

    def _swap_name(self, grid: Grid, swap: Swap) -> Name:
        if is_combination(*(grid[row][column] for row, column in swap)):
            return Name("swap a special gem")
        size = len({place for line in lines(swapped(grid, swap), swap) for place in line})
        return Name("line up", self.things[min(size, 5) - 3])


class _Platformer(GenreNaming):
    turn_told = "one frame"
    _PRESSES: ClassVar = "jump", "jump in coyote time", "press jump in the air"
    plain = ("run on", *_PRESSES)

    def name(self, state: Any, move: int) -> Name:
        if move != JUMP:
            return Name("run on")
        return Name(self._PRESSES[0 if state.grounded else 1 if state.coyote else 2])


NAMINGS: Mapping[str, type[GenreNaming]] = {
    "deckbuilder": _Deckbuilder,
    "tower-defense": _TowerDefense,
    "autobattler": _AutoBattler,
    "idle": _Idle,
    "merge": _Merge,
    "match3": _Match3,
    "platformer": _Platformer,
}
