"""A game's clock, and its readings as a designer says them: 259,200 seconds are 3 days."""

from dataclasses import dataclass

from ashdeck.core.wording import short_number
from ashdeck.sheets.language.rulebook import VariableText

_SECONDS = {"millisecond": 0.001, "second": 1, "minute": 60, "hour": 3600, "day": 86_400}
_SECONDS |= {"week": 7 * 86_400, "year": 365 * 86_400}
_SPELLINGS = {"ms": "millisecond", "s": "second", "sec": "second", "min": "minute", "h": "hour"}
_SPELLINGS |= {
    "hr": "hour",
    "d": "day",
    "秒": "second",
    "分钟": "minute",
    "小时": "hour",
    "天": "day",
}
_COUNTED = ("turn", "round", "tick", "step", "floor", "level", "wave", "stage", "month", "season")
_READ_IN = ("year", 3), ("day", 2), ("hour", 2), ("minute", 2), ("second", 0)
"""Each unit, and how many of it a time must be to be told in it."""


@dataclass(frozen=True)
class Clock:
    name: str
    label: str
    unit: str
    """Perhaps empty. Every number of a result is in this unit."""
    is_countdown: bool = False
    """Then time is how far it has run down."""

    @classmethod
    def of(cls, name: str, variable: VariableText, unit: str, *, is_countdown: bool) -> "Clock":
        """A variable such as `round` needs no unit: it is its own."""
        words = (word.lower().removesuffix("s") for word in (variable.name, variable.label))
        own = next((f"{word}s" for word in words if word in _COUNTED), "")
        return cls(name, variable.label, unit or own, is_countdown)

    @property
    def _real_unit(self) -> str | None:
        word = (self.unit or self.name).lower()
        names = (_SPELLINGS.get(each, each) for each in (word, word.removesuffix("s")))
        return next((name for name in names if name in _SECONDS), None)

    def suited_to(self, amount: float) -> tuple[str, float]:
        """The unit in which to tell so much time, in the singular, and its size on this clock."""
        if (own := self._real_unit) is None:
            is_plural = self.unit.endswith("s") and not self.unit.endswith(("ss", "ies", "hes"))
            return self.unit[:-1] if is_plural else self.unit, 1
        seconds = abs(float(amount)) * _SECONDS[own]
        unit = next(unit for unit, least in _READ_IN if seconds >= least * _SECONDS[unit])
        if not seconds or (abs(amount) >= 1 and _SECONDS[unit] < _SECONDS[own]):
            unit = own
        return unit, _SECONDS[unit] / _SECONDS[own]

    def _plural(self, unit: str) -> str:
        return f"{unit}s" if self._real_unit else self.unit

    def length(self, amount: float) -> str:
        """Such as "2.5 hours"."""
        unit, size = self.suited_to(amount)
        count = short_number(float(amount) / size)
        if not unit:
            return f"{count} ({self.label})"
        return f"{count} {unit if count == '1' else self._plural(unit)}"

    def moment(self, time: float, reach: float) -> str:
        """Such as "day 17.3", in the unit that suits a game that lasts until `reach`."""
        unit, size = self.suited_to(reach)
        return f"{unit or self.label} {short_number(float(time) / size)}"

    def lengths(self, low: float, high: float) -> str:
        """Such as "2 to 5 days", or "20 hours to 5 days"."""
        first, last = self.length(low), self.length(high)
        if self.suited_to(low) == self.suited_to(high) and first != last:
            first = first.partition(" ")[0]
        return first if first == last else f"{first} to {last}"

    def moments(self, low: float, high: float, reach: float) -> str:
        """Such as "day 12 to 17.3"."""
        first, last = self.moment(low, reach), self.moment(high, reach)
        return first if first == last else f"{first} to {last.rpartition(' ')[2]}"

    def title(self, amount: float) -> str:
        """For an axis that goes up to `amount`."""
        return self._plural(self.suited_to(amount)[0]) or self.label
