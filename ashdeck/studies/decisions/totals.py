"""A playtest added up by arm, and the split that was planned for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.wording import Unit
from ashdeck.stats.clusters import ClusteredWins
from ashdeck.stats.evidence import Wins
from ashdeck.stats.group_means import GroupMean
from ashdeck.stats.skew import SampleMean

Split = str | Sequence[float] | None
"""Each arm's planned share, as numbers or as text such as 90:10."""


@dataclass(frozen=True)
class ArmTotals:
    """An arm's counts, None without games, and how its players overlap with the control's."""

    name: str
    counts: Wins | ClusteredWins | GroupMean | None
    covariance: float = 0.0
    shared_players: int = 0
    gap: SampleMean | None = None
    """For a number: its difference from the control's, if they share players."""


@dataclass(frozen=True, kw_only=True)
class Totals:
    """All that a verdict needs of a playtest. It names no player, and is small enough to share."""

    title: str
    metric: str
    arms: tuple[ArmTotals, ...]
    control: str
    notes: tuple[str, ...] = ()
    unit: Unit = "game"
    warnings: tuple[str, ...] = ()
    reading: tuple[str, ...] = ()
    """What was read: the rows and their arm, then the rest."""
    control_assumed: bool = False
    """Whether the control is only the first arm, since nothing in the names points to one."""
    column: str = ""
    """The column whose mean is compared. Empty for a rate."""
    has_players: bool = False
    """For a number: whether a column says who played. For a rate: whether both rules and the
    advice count players, as they do for saved games."""

    def told(self, *, with_control: bool) -> str:
        """Such as "3,130 rows; arm Version, control A; a win is Won = 1"."""
        if not self.reading:
            return ""
        control = f", control {self.control}" + (" (first by name)" if self.control_assumed else "")
        return "; ".join([self.reading[0] + (control if with_control else ""), *self.reading[1:]])

    @property
    def played(self) -> list[str]:
        """The names of the arms that have games."""
        return [arm.name for arm in self.arms if arm.counts]

    @property
    def by_player(self) -> bool:
        return self.has_players or any(isinstance(a.counts, ClusteredWins) for a in self.arms)

    @property
    def sizes(self) -> list[int]:
        """Each arm's games or, where they are known, its players: it is they who are assigned."""
        unit = "players" if self.by_player else "games"
        return [getattr(arm.counts, unit, 0) for arm in self.arms]

    @property
    def games(self) -> int:
        return sum(arm.counts.games for arm in self.arms if arm.counts)

    @property
    def round_target(self) -> float:
        """The rate or the mean of all arms together, roughly: a target to start from."""
        counts = [arm.counts for arm in self.arms if arm.counts]
        if means := [c.mean * c.games / self.games for c in counts if isinstance(c, GroupMean)]:
            return float(f"{sum(means):.2g}")
        wins = sum(c.wins for c in counts if not isinstance(c, GroupMean))
        return min(0.99, max(0.01, round(wins / self.games, 2)))

    def planned_split(self, percent_for_b: float) -> str:
        """A plan's split as `parse_split` reads it; "" if there are more than its two arms."""
        shares = [100 - percent_for_b, percent_for_b]
        if self.arms[0].name != self.control:
            shares.reverse()
        return "" if len(self.arms) > 2 else ":".join(f"{share:g}" for share in shares)

    def with_control(self, name: str) -> "Totals":
        if name not in self.played:
            raise unknown_name("arm with games called", name, self.played)
        if self.by_player and name != self.control:
            raise InputError(
                f"The players were matched against {shown(self.control)}. To use {shown(name)} as "
                "the control, count the playtest again from its file."
            )
        return replace(self, control=name, control_assumed=False)


def parse_split(split: Split) -> list[float] | None:
    """The shares in a list, or in text such as 90:10 or 50/25/25; None if there are none."""
    parts: Any = split
    if isinstance(split, str):
        text = re.sub("(?<=[0-9%])-", ":", split).replace("%", "")
        # A comma is a decimal mark if something else divides the shares.
        text = text.replace(",", "." if re.search("[:/;]", text) else ":")
        parts = re.findall(r"[^\s:/;]+", text)
    try:
        return None if parts is None else [float(part) for part in parts] or None
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"The planned split is {shown(split)}. Write one share an arm, such as 90:10."
        ) from None
