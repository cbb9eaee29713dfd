"""The milestones of an idle spec, in the order in which they are reached."""

from typing import NamedTuple

from ashdeck.core.spec import Spec


class Milestone(NamedTuple):
    name: str
    gold: int
    bonus_permille: int


def milestones_of(spec: Spec) -> list[Milestone]:
    """From the lowest to the goal."""
    listed = [
        Milestone(row["name"], row["amount"] * 10 ** row["zeros"], row["bonusPermille"])
        for row in spec.rows("milestones")
    ]
    return sorted(listed, key=lambda milestone: milestone.gold)
