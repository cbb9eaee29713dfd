"""A tiny genre in plain Python, and copies of it that are each broken in one way."""

from dataclasses import replace
from functools import partial

import numba
import numpy as np

from ashdeck.core.digest import NAMED_KEYS
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.info import SKILL_LEVELS, GameInfo, Mechanic, Metric
from ashdeck.core.params import Param, TableSchema
from ashdeck.core.simulator import Span
from ashdeck.core.spec import Spec
from ashdeck.genres.genre import Genre
from ashdeck.machine.driver import LOSS, WIN
from ashdeck.machine.kernel import Kernel
from ashdeck.machine.rng import BaseMemory


class State:
    result: int
    seed: int
    turn: int
    total: int


class Values:
    """It derives nothing."""


class PlainKernel(Kernel):
    def bind(self, loop):
        return partial(loop.py_func, self)


class Dice(Genre):
    """Each roll adds the seed's last two digits, and 10 more for each level of skill."""

    layouts = State, Values, BaseMemory
    conservation = "positive"
    checks = {"positive": lambda state, values: state.total >= 0}
    default_games = 200

    def __init__(self):
        self.info = GameInfo(
            name="dice",
            title="Dice",
            summary="",
            version=type(self).__name__,
            params=(
                Param("goal", "Goal", 0, 400),
                Param("turns", "Turns", 1, 9, slider=(1, 4)),
                Param("paint", "Paint", 0, 1, cosmetic=True),
            ),
            bots=dict.fromkeys(SKILL_LEVELS, ""),
            metrics=(Metric("total", "Total"),),
            mechanics=(Mechanic("Roll", "", fields=("goal", "turns"), invariant="positive"),),
            invariants={"positive": ""},
        )
        parts = "reset", "step", "legal", "measure", "choose", "resample"
        self.kernel = PlainKernel(**{name: getattr(self, name) for name in parts})

    def __reduce__(self):
        return type(self), ()

    def reset(self, state, values, seed):
        state.result, state.seed, state.turn, state.total = 0, seed, 0, 0

    def step(self, state, values, action):
        if action < 4:
            state.total += state.seed % 100 + 10 * action
            state.turn += 1
        if state.turn == values.turns:
            state.result = WIN if state.total >= values.goal else LOSS

    def legal(self, state, values, moves):
        moves[:4] = range(4)
        return 4

    def measure(self, state, values, table, column):
        table[0, column] = state.total

    def choose(self, state, values, bot, memory):
        return bot.style

    def resample(self, state, values, seat, seed):
        state.seed = seed

    def actions(self, spec):
        return "roll 0", "roll 1", "roll 2", "roll 3", "cheat"

    def step_limit(self, spec):
        return spec.params["turns"]

    def state_spans(self, spec):
        return {"turn": Span(0, spec.params["turns"]), "dealt": Span(0, 9 * 130)}

    def view(self, state, values, spec):
        return {"turn": int(state.turn), "dealt": int(state.total)}

    def scene(self, state, values, spec):
        return None


def dice(kind=Dice, **params):
    simulator = kind()
    spec = Spec(
        id="dice",
        params={"goal": 140, "turns": 2, "paint": 0, **params},
        tables={table.name: ({"name": "first"},) for table in simulator.info.tables},
        naming=dict.fromkeys(NAMED_KEYS, "turn"),
        invariants=("positive",),
    )
    return Game.create(simulator, spec, source="dice")


class Remembering(Dice):
    resets = 0

    def reset(self, state, values, seed):
        self.resets += 1
        super().reset(state, values, seed + self.resets)


class Leaking(Dice):
    """Starts from what the game before it in the batch left behind."""

    def reset(self, state, values, seed):
        super().reset(state, values, seed + state.total)


class TwoKernels(Dice):
    def __init__(self):
        super().__init__()
        other = replace(self.kernel, step=lambda state, values, _: self.step(state, values, 0))
        vars(self.kernel)["play"] = other.play


class Dipping(Dice):
    """Its invariant is broken in the middle of a game only."""

    def step(self, state, values, action):
        state.total += 500 if state.turn else -500
        super().step(state, values, action)


class Endless(Dice):
    def step(self, state, values, action):
        state.total += 1


class ExtraKey(Dice):
    def digest_of(self, state, values, spec):
        return super().digest_of(state, values, spec) | {"mana": 1}


class Seedless(Dice):
    def reset(self, state, values, seed):
        super().reset(state, values, 50)


class Coarse(Dice):
    def reset(self, state, values, seed):
        super().reset(state, values, seed // 8 % 2)


class NarrowSpan(Dice):
    def state_spans(self, spec):
        return super().state_spans(spec) | {"dealt": Span(0, 5)}


class Cheatable(Dice):
    def step(self, state, values, action):
        state.total -= 999 * (action == 4)
        super().step(state, values, action)


class Stalling(Dice):
    def legal(self, state, values, moves):
        moves[:2] = 3, 4
        return 2


class Wasting(Dice):
    """An illegal action wastes the turn, and so does the legal `roll 3`."""

    def step(self, state, values, action):
        state.turn += action >= 3
        super().step(state, values, 4 if action == 3 else action)


class Meddling(Dice):
    def resample(self, state, values, seat, seed):
        state.total += seed % 2


@numba.njit
def _read(index):
    return np.zeros(8)[index]


class Overrunning(Dice):
    """Reads past an array of eight at the limit of `turns`."""

    def reset(self, state, values, seed):
        _read(values.turns)
        super().reset(state, values, seed)


class Crowded(Dice):
    """Its table may have more rows than its array."""

    def __init__(self):
        super().__init__()
        self.info = replace(self.info, tables=(TableSchema("bonuses", "", (), max_rows=9),))

    def reset(self, state, values, seed):
        _read(values.bonuses_rows - 1)
        super().reset(state, values, seed)


class Guarded(Overrunning):
    def check(self, spec):
        if spec.params["turns"] > 3:
            raise InputError("turns is too high.")


class Crashing(Dice):
    def reset(self, state, values, seed):
        if values.goal == 400:
            raise SystemExit("gone")
        super().reset(state, values, seed)


class Painted(Dice):
    def reset(self, state, values, seed):
        super().reset(state, values, seed + values.paint)


class Goalless(Dice):
    def derive(self, values, spec):
        values.goal, values.turns = 140, 1


class Clumsy(Dice):
    def choose(self, state, values, bot, memory):
        return min(bot.style, 2)
