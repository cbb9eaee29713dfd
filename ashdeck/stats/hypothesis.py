"""The claim that a comparison puts to the test."""

from dataclasses import dataclass
from typing import Literal, get_args

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.wording import Unit, in_points, number, round_percent
from ashdeck.stats import checks
from ashdeck.stats.one_row import OneRow

Direction = Literal["up", "down", "either"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)


@dataclass(frozen=True, kw_only=True)
class Hypothesis(OneRow):
    """B's `metric` differs from A's by at least `delta`, in `direction`.

    `delta` is a share: 0.15 is 15 points. `games` is the sample size of arm A, which `compare`
    fills in from the data if it is None. `unit` is what sentences call one of them.
    """

    metric: str = "win rate"
    direction: Direction = "either"
    delta: float = 0.15
    games: int | None = None
    unit: Unit = "game"

    def __post_init__(self) -> None:
        if not isinstance(self.metric, str) or not self.metric.strip():
            raise InputError(
                f"metric is {shown(self.metric)}, so no result could refute the hypothesis. "
                "Name what is measured."
            )
        if self.direction not in DIRECTIONS:
            raise unknown_name("direction", self.direction, DIRECTIONS)
        self._check_delta()
        if self.games is not None:
            checks.whole("games", self.games, low=1)

    def _check_delta(self) -> None:
        if checks.finite("delta", self.delta) <= 0:
            raise InputError(
                f"delta is {shown(self.delta)}, but no result could show a change to be smaller "
                "than that. Give the smallest change that matters, above 0; for a fall, set the "
                "direction to down."
            )
        if self.delta >= 1:
            raise InputError(
                f"delta is {shown(self.delta)}, or {in_points(self.delta)}, which no sample "
                "could show for a rate. Give a share below 1, such as 0.15 for 15 points."
            )

    @property
    def delta_text(self) -> str:
        return in_points(self.delta)

    def value_text(self, value: float) -> str:
        """A value that was typed, such as a target."""
        return round_percent(value)

    @property
    def claim(self) -> str:
        """The statement under test."""
        side = {"up": "above", "down": "below", "either": "above or below"}[self.direction]
        return f"B's {self.metric} is at least {self.delta_text} {side} A's."

    @property
    def counter_claim(self) -> str:
        """The statement that is true exactly when `claim` is not."""
        rest = {
            "up": "above A's, equal to it, or below it",
            "down": "below A's, equal to it, or above it",
            "either": "away from A's",
        }[self.direction]
        return f"B's {self.metric} is less than {self.delta_text} {rest}."


@dataclass(frozen=True, kw_only=True)
class NumberHypothesis(Hypothesis):
    """`delta` is in the metric's own units. At 0, any change counts."""

    def _check_delta(self) -> None:
        checks.finite("delta", self.delta)

    @property
    def delta_text(self) -> str:
        return number(self.delta)

    def value_text(self, value: float) -> str:
        return number(value).replace("-", "−")
