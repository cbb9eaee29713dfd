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
from ashdeck.core.spec import Spec
from ashdeck.genres.genre import Genre, Kernel, Span
from ashdeck.machine.driver import LOSS, WIN, play_batch


class State:
    result: int
    seed: int
    turn: int
    total: int


class Rules:
    goal: int
    turns: int
    paint: int
    bonuses_rows: int


class Dice(Genre):
    """Each roll adds the seed's last two digits, and 10 more for each level of skill."""

    conservation = "positive"
    checks = {"positive": lambda state, rules: state.total >= 0}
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
        parts = {"reset": self.reset, "step": self.step, "choose": self.choose}
        self.kernel = Kernel(state=State, rules=Rules, play=self.batch, **parts)

    def __reduce__(self):
        return type(self), ()

    def reset(self, state, rules, seed):
        state.result, state.seed, state.turn, state.total = 0, seed, 0, 0

    def step(self, state, rules, action):
        if action < 4:
            state.total += state.seed % 100 + 10 * action
            state.turn += 1
        if state.turn == rules.turns:
            state.result = WIN if state.total >= rules.goal else LOSS

    def choose(self, state, rules, bot):
        return bot

    def batch(self, state, rules, batch, step=None):
        loop = partial(play_batch.py_func, self.reset, step or self.step, self.choose)
        loop(lambda state, rules: (state.total,), state, rules, batch)

    def actions(self, spec):
        return "roll 0", "roll 1", "roll 2", "roll 3", "cheat"

    def legal_actions(self, state, rules):
        return range(4)

    def step_limit(self, spec):
        return spec.params["turns"]

    def state_spans(self, spec):
        return {"turn": Span(0, spec.params["turns"]), "dealt": Span(0, 9 * 130)}

    def view(self, state, rules, spec):
        return {"turn": int(state.turn), "dealt": int(state.total)}

    def scene(self, state, rules, spec):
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
    played = 0

    def reset(self, state, rules, seed):
        self.played += 1
        super().reset(state, rules, seed + self.played)


class Leaking(Dice):
    """Starts from what the game before it in the batch left behind."""

    def reset(self, state, rules, seed):
        super().reset(state, rules, seed + state.total)


class TwoKernels(Dice):
    def batch(self, state, rules, batch):
        super().batch(state, rules, batch, lambda s, r, action: self.step(s, r, 0))


class Dipping(Dice):
    """Its invariant is broken in the middle of a game only."""

    def step(self, state, rules, action):
        state.total += 500 if state.turn else -500
        super().step(state, rules, action)


class Endless(Dice):
    def step(self, state, rules, action):
        state.total += 1


class ExtraKey(Dice):
    def digest_of(self, state, rules, spec):
        return super().digest_of(state, rules, spec) | {"mana": 1}


class Seedless(Dice):
    def reset(self, state, rules, seed):
        super().reset(state, rules, 50)


class Coarse(Dice):
    def reset(self, state, rules, seed):
        super().reset(state, rules, seed // 8 % 2)


class NarrowSpan(Dice):
    def state_spans(self, spec):
        return super().state_spans(spec) | {"dealt": Span(0, 5)}


class Cheatable(Dice):
    def step(self, state, rules, action):
        state.total -= 999 * (action == 4)
        super().step(state, rules, action)


class Stalling(Dice):
    def legal_actions(self, state, rules):
        return range(3, 5)


@numba.njit
def _read(index):
    return np.zeros(8)[index]


class Overrunning(Dice):
    """Reads past an array of eight at the limit of `turns`."""

    def reset(self, state, rules, seed):
        _read(rules.turns)
        super().reset(state, rules, seed)


class Crowded(Dice):
    """Its table may have more rows than its array."""

    def __init__(self):
        super().__init__()
        self.info = replace(self.info, tables=(TableSchema("bonuses", "", (), max_rows=9),))

    def reset(self, state, rules, seed):
        _read(rules.bonuses_rows - 1)
        super().reset(state, rules, seed)


class Guarded(Overrunning):
    def check(self, spec):
        if spec.params["turns"] > 3:
            raise InputError("turns is too high.")


class Crashing(Dice):
    def reset(self, state, rules, seed):
        if rules.goal == 400:
            raise SystemExit("gone")
        super().reset(state, rules, seed)


class Painted(Dice):
    def reset(self, state, rules, seed):
        super().reset(state, rules, seed + rules.paint)


class Goalless(Dice):
    def derive(self, rules, spec):
        rules.goal, rules.turns = 140, 1


class Clumsy(Dice):
    def choose(self, state, rules, bot):
        return min(bot, 2)
