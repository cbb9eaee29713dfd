"""Finds the settings of the sliders that the game would refuse, for a page that cannot ask it.

Along any one number, a game allows one unbroken stretch of values. So if it allows every corner of
a box of settings, it allows the whole box. Sliders for which that fails are *tied*: the stretch of
each is listed at every stop of the other tied ones, and the corners of the rest are tried again.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.wording import and_list
from ashdeck.exports.live.sliders import Slider

Setting = tuple[Any, ...]
"""A stored value for each slider."""

_MOST_TRIES = 40_000


class _Line(NamedTuple):
    """The settings that differ only in the slider at `place`."""

    place: int
    allowed: tuple[Setting, ...]
    """The two ends of the stretch, if there is one."""
    refused: tuple[Setting | None, ...]
    """Just below it and just above, or None at the slider's end. With no stretch, the first."""


class Refusals:
    def __init__(self, game: Game, sliders: Sequence[Slider]) -> None:
        self._game, self._sliders = game, sliders
        self._own = tuple(slider.value for slider in sliders)
        self._verdicts: dict[Setting, str | None] = {}
        self._tied: list[int] = []
        self._lines = [_Line(0, (self._own,), ())]
        while (culprit := next(self._culprits(), None)) is not None:
            self._tied = sorted([*self._tied, culprit])
            self._lines = [line for place in self._tied for line in self._lines_along(place)]

    def extremes(self) -> Iterator[Game]:
        """Allowed games, among which each slider is as low and as high as it can be."""
        starts = [setting for line in self._lines for setting in line.allowed]
        for place, slider in enumerate(self._sliders):
            if place in self._tied:
                starts.sort(key=lambda setting: setting[place])
                yield from map(self._tuned, (starts[0], starts[-1]))
            else:
                yield from (self._tuned(_moved(self._own, place, end)) for end in slider.ends)

    def to_document(self) -> dict[str, Any]:
        """By the other tied sliders' values: a line's ends, then each refused value and why."""
        lines = {}
        for place, allowed, refused in self._lines if self._tied else ():
            on_it = next(filter(None, (*allowed, *refused)))
            key = ",".join("" if at == place else str(on_it[at]) for at in self._tied)
            ends = [setting[place] for setting in allowed] or [None, None]
            lines[key] = [*ends, *(each and (each[place], self._why(each)) for each in refused)]
        return {"tied": self._tied, "lines": lines}

    def _culprits(self) -> Iterator[int]:
        """Untied sliders that would make a line untrue."""
        rest = [place for place in range(len(self._sliders)) if place not in self._tied]
        for line in self._lines:
            for start in line.allowed:
                for corner in product(*(self._sliders[place].ends for place in rest)):
                    setting = start
                    for place, end in zip(rest, corner, strict=True):
                        if self._why(setting := _moved(setting, place, end)):
                            yield place
            for start, place in product(filter(None, line.refused), rest):
                ends = self._sliders[place].ends
                if any(self._why(_moved(start, place, end)) != self._why(start) for end in ends):
                    yield place

    def _lines_along(self, place: int) -> Iterator[_Line]:
        slider = self._sliders[place]
        varied = [at for at in self._tied if at != place]
        for stops in product(*(self._sliders[at].stops for at in varied)):
            given = dict(zip(varied, stops, strict=True))
            start = tuple(given.get(at, own) for at, own in enumerate(self._own))
            tries = (_moved(start, place, stop) for stop in (*slider.ends, *slider.stops))
            if found := next((setting for setting in tries if not self._why(setting)), None):
                edges = [self._edge(found, place, end) for end in slider.ends]
                yield _Line(place, *zip(*edges, strict=True))
            else:
                yield _Line(place, (), (_moved(start, place, slider.stops[0]),))

    def _edge(self, allowed: Setting, place: int, end: int) -> tuple[Setting, Setting | None]:
        """The last allowed setting toward `end`, and the first refused one."""
        if not self._why(refused := _moved(allowed, place, end)):
            return refused, None
        while abs(refused[place] - allowed[place]) > 1:
            middle = _moved(allowed, place, (allowed[place] + refused[place]) // 2)
            allowed, refused = (allowed, middle) if self._why(middle) else (middle, refused)
        return allowed, refused

    def _why(self, setting: Setting) -> str | None:
        if setting not in self._verdicts:
            if len(self._verdicts) == _MOST_TRIES:
                names = and_list(self._sliders[place].path for place in self._tied)
                raise InputError(
                    f"The game allows only some combinations of {names}, and there are too many "
                    "to list in a live report. Leave one of these sliders out."
                )
            try:
                self._tuned(setting)
                self._verdicts[setting] = None
            except InputError as refusal:
                self._verdicts[setting] = str(refusal)
        return self._verdicts[setting]

    def _tuned(self, setting: Setting) -> Game:
        pairs = zip(self._sliders, setting, strict=True)
        return self._game.with_values({slider.path: slider.shown(at) for slider, at in pairs})


def _moved(setting: Setting, place: int, value: Any) -> Setting:
    return *setting[:place], value, *setting[place + 1 :]
