"""Sets saving, rerolling and levelling against each other on the same seeds."""

from dataclasses import dataclass

import numpy as np

from ashdeck.core.outcomes import Outcomes
from ashdeck.engine.tallies import Summed
from ashdeck.stats.differences import paired_difference
from ashdeck.stats.rates import Rate, wilson

STYLES = {"Saving": "saver", "Rerolling": "reroller", "Levelling": "leveller"}
"""Each way to spend gold, and the bot that plays it."""
_LEAD_P_VALUE = 0.01
METHOD = (
    "The bots saver, reroller and leveller play the same seeds. They choose units alike, and "
    "differ only in how they spend gold. One leads only if it beats each of the others in a paired "
    f"test (McNemar's) at the {_LEAD_P_VALUE:.0%} level. Win rates carry 95% Wilson intervals."
)


@dataclass(frozen=True)
class Contest(Summed):
    """A tally of which styles won each seed."""

    patterns: tuple[int, ...]
    """The seeds won by exactly the styles whose bits are set in the index."""

    @classmethod
    def of(cls, *outcomes: Outcomes, **unused: object) -> "Contest":
        winners = np.sum([played.won * (1 << bit) for bit, played in enumerate(outcomes)], axis=0)
        return cls(tuple(np.bincount(winners, minlength=1 << len(STYLES)).tolist()))

    def rates(self) -> dict[str, Rate]:
        games = sum(self.patterns)
        return {style: wilson(self._seeds(1 << bit, 0), games) for bit, style in enumerate(STYLES)}

    def leader(self) -> str | None:
        """The style that wins more than each other, beyond what chance could explain."""
        bits = [1 << bit for bit in range(len(STYLES))]
        for style, own in zip(STYLES, bits, strict=True):
            if all(self._beats(own, other) for other in bits if other != own):
                return style
        return None

    def _beats(self, own: int, other: int) -> bool:
        if self._seeds(own, other) <= self._seeds(other, own):
            return False
        lead = paired_difference(
            both=self._seeds(own | other, 0),
            a_only=self._seeds(other, own),
            b_only=self._seeds(own, other),
            neither=self._seeds(0, own | other),
        )
        return lead.p_value < _LEAD_P_VALUE

    def _seeds(self, won: int, lost: int) -> int:
        return sum(n for bits, n in enumerate(self.patterns) if bits & (won | lost) == won)
