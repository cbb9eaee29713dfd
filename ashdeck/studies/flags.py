"""The arguments of a study's own command, and those that several studies share."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from ashdeck.core.errors import InputError, shown
from ashdeck.core.params import Param
from ashdeck.core.wording import fraction

Kind = Literal[
    "game", "variants", "table",
    "rate", "measure", "whole", "number", "switch", "text", "word", "texts", "pair",
]  # fmt: skip
"""The first three are what a study is about: a game, two tunings of one, or a table's file.

A "measure" is a rate, or a number if the study measures a metric. A "word" is text of any case,
"texts" can be repeated, and a "pair" is two texts.
"""
_SWITCHED = {"true": True, "1": True, "false": False, "0": False}


class NotGiven(float):
    """A rate's default, told apart from the same number typed, since a metric has another."""


@dataclass(frozen=True)
class Flag:
    """The keyword `name` of a study's function, typed as --name."""

    name: str
    kind: Kind
    help: str
    _: KW_ONLY
    default: Any = None
    """The one copy: the function's signature and the pages read it from here."""
    metavar: str | None = None
    required: bool = False
    positional: bool = False
    panel: str | None = None
    """Its heading in --help."""
    may_be_relative: bool = False
    """True if a metric's amount may be typed as a percentage, which the study then gets as text."""
    means_number: bool = False
    """True if giving it makes the study's measures numbers, though there is no game to ask."""

    @property
    def typed(self) -> str:
        return "--" + self.name.replace("_", "-")

    def read(self, given: Any, *, metric: str | None = None) -> Any:
        """What was typed, as the study's function takes it. `metric` is None for a share."""
        if self.kind == "texts":
            return [given] if isinstance(given, str) else list(given or ())
        if not isinstance(given, str):
            return self.default if given is None else given
        if metric and self.may_be_relative and given.endswith("%"):
            return given  # of a value that only the study will know
        if self.kind == "rate" or (self.kind == "measure" and not metric):
            return fraction(given, self.typed)
        if self.kind in ("measure", "number"):
            try:
                return float(given)
            except ValueError:
                wanted = "a number in the metric's units" if metric else "a number"
                raise InputError(f"{self.typed} is {shown(given)}. Give {wanted}.") from None
        if self.kind == "whole":
            return Param(self.name, "", -(10**15), 10**15).to_stored(given)
        if self.kind == "switch":
            if given.lower() not in _SWITCHED:
                raise InputError(f"{self.name} is {shown(given)}. Write true or false.")
            return _SWITCHED[given.lower()]
        return given.lower() if self.kind == "word" else given


_SOURCES = "A built-in name, or the path of a spec, rule sheet or plug-in."
GAME = Flag("game", "game", _SOURCES, required=True, positional=True)
CONFIDENCE = Flag("confidence", "rate", "Level of the intervals.", default=0.95)
METRIC = Flag(
    "metric", "text",
    "Measure this in place of the win rate: a metric's mean (turns), a percentile (turns:p90), or "
    "a share of endings (ending:timeout).",
    metavar="NAME",
)  # fmt: skip
THRESHOLD = Flag("threshold", "rate", "The rate to cross.", default=NotGiven(0.5))
MEASURED_THRESHOLD = Flag(
    "threshold", "measure", "The rate to cross, or a level in the units of --metric.",
    default=THRESHOLD.default,
)  # fmt: skip
DELTA = Flag(
    "delta", "measure",
    "The smallest change that matters. For a rate, 5% is 5 points. For a metric, give its own "
    "units, or a percentage of A's value; the default is then 5% of that.",
    default=NotGiven(0.15), may_be_relative=True,
)  # fmt: skip
DIRECTION = Flag(
    "direction", "word", "Which way B should differ from A.", default="either",
    metavar="up|down|either",
)  # fmt: skip
