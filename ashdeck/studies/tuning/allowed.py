"""Plays a game at many settings, leaving out those that it forbids, so that they stop nothing.

A genre refuses a value when it is set. A rule sheet refuses it in play, with a run-time error.
"""

import copy
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.wording import counted, number
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tasks import T, Task
from ashdeck.sheets.faults import FaultWords, RuleError
from ashdeck.sheets.solving.refusals import NoExactAnswer

Setting = tuple[Number, ...]
"""A value for each of the paths that a study varies."""

_KEPT_VARIANTS = 5000
_NAMED_SETTINGS = 3


def play_at(
    game: Game,
    paths: tuple[str, ...],
    settings: Iterable[Setting],
    seeds: Seeds,
    tally: type[T],
    runner: Runner | None,
    *,
    bots: tuple[str, ...] = (),
) -> tuple[dict[Setting, T], dict[Setting, str]]:
    """The tally at each setting that the game allows, and the reason against each other one.

    With `bots`, each of them plays every setting, and the tally gets the outcomes of all.
    """
    variants, refusals = _variants(game, paths, tuple(settings))
    tasks = [
        Attempt(tuple(map(variant.with_bot, bots)) or (variant,), seeds, tally)
        for variant in variants.values()
    ]
    tallies, refusals = {}, dict(refusals)
    for setting, attempt in zip(variants, (runner or Runner()).run(tasks), strict=True):
        if attempt.refusal is None:
            tallies[setting] = attempt.tally
        else:
            refusals[setting] = attempt.refusal
    return tallies, refusals


def left_out(paths: tuple[str, ...], refusals: Mapping[Setting, str]) -> list[str]:
    """A note that counts the forbidden settings, names some, and gives the first one's reason."""
    if not refusals:
        return []
    settings = sorted(refusals)
    if len(paths) > 1:
        pairs = zip(paths, settings[0], strict=True)
        first = " with ".join(f"{path} {number(value)}" for path, value in pairs)
        kind, which = "cell", f"such as {first}" if len(settings) > 1 else first
    else:
        values = [number(value) for (value,) in settings]
        are_few = len(values) <= _NAMED_SETTINGS
        listed = ", ".join(values) if are_few else f"from {values[0]} to {values[-1]}"
        kind, which = "value", f"{paths[0]} {listed}"
    why = refusals[settings[0]]
    note = f"Left out {counted(len(settings), kind)} that the game does not allow ({which}). {why}"
    return [FaultWords.about(why.error, note) if isinstance(why, FaultWords) else note]


def nothing_allowed(refusals: Mapping[Setting, str]) -> InputError:
    why = refusals[min(refusals)]
    return copy.copy(why.error) if isinstance(why, FaultWords) else InputError(why)


@dataclass(frozen=True)
class _Attempted:
    """A tally, or the first run-time error in seed order."""

    tally: Any = None
    refusal: str | None = None

    def __add__(self, other: "_Attempted") -> "_Attempted":
        if self.refusal or other.refusal:
            return self if self.refusal else other
        return _Attempted(self.tally + other.tally)


class Attempt(Task[Any]):
    """A task whose run-time error is a result, which the cache keeps like any other."""

    @property
    def key(self) -> Hashable:
        return super().key, _Attempted

    def play(self, seeds: NDArray[np.int64]) -> _Attempted:
        try:
            return _Attempted(super().play(seeds))
        except RuleError as error:
            return _Attempted(refusal=FaultWords.about(error, str(error)))
        except NoExactAnswer as error:  # the perfect bot cannot play these values
            return _Attempted(refusal=str(error))


# A curve is refined several times, and checking its variants takes longer than a rough pass.
@cached(LRUCache(_KEPT_VARIANTS, getsizeof=lambda kept: 1 + sum(map(len, kept))), lock=Lock())
def _variants(
    game: Game, paths: tuple[str, ...], settings: tuple[Setting, ...]
) -> tuple[dict[Setting, Game], dict[Setting, str]]:
    variants, refusals = {}, {}
    for setting in settings:
        try:
            variants[setting] = game.with_values(dict(zip(paths, setting, strict=True)))
        except InputError as refusal:
            refusals[setting] = str(refusal)
    return variants, refusals
