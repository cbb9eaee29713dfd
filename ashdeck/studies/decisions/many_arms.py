"""What is checked and said of a playtest's arms, whether it compares a rate or a number."""

from collections.abc import Sequence

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import short_percent
from ashdeck.stats.arms import check_arm_sizes, shared_confidence
from ashdeck.stats.hypothesis import Direction
from ashdeck.stats.verdicts import CHANGES
from ashdeck.studies.decisions.totals import Totals
from ashdeck.tables.playtest_roles import Question

_LISTED_ARMS = 6


def check_control(totals: Totals, direction: Direction, split: Sequence[float] | None) -> None:
    if totals.played == [totals.control]:
        alarm = check_arm_sizes(totals.sizes, weights=split).sentence if split else ""
        target = "a target" if totals.column else "a target rate"
        remedy = f"Choose the column that names each row's arm, or give {target}."
        raise InputError(
            f"Only the arm {shown(totals.control)} has {totals.unit}s, so there is nothing to "
            f"compare it with. {' '.join([*totals.warnings[:1], alarm or remedy])}"
        )
    if totals.control_assumed and direction != "either":
        raise Question(
            f"Which arm is the control? A {CHANGES[direction]} is measured from it, and the "
            "arms' names do not say.",
            {name: {"control": name} for name in totals.played},
        )


def empty_arms(totals: Totals) -> list[str]:
    if not (empty := [shown(arm.name) for arm in totals.arms if not arm.counts]):
        return []
    return [f"These arms have no {totals.unit}s, so no verdict: {', '.join(empty[:_LISTED_ARMS])}."]


def shared_risk(differences: int, confidence: float) -> list[str]:
    if differences < 2:
        return []
    level = short_percent(shared_confidence(confidence, differences))
    return [
        f"Each of the {differences} differences has a {level} interval, so that together they "
        f"keep {short_percent(confidence)} confidence."
    ]


def judged_alone(arms: int, confidence: float, *, together: bool) -> list[str]:
    if arms < 2 or together:
        return []
    return [
        "Each arm is judged alone: one that is exactly on target is called clearly off it "
        f"{short_percent(1 - confidence)} of the time. Judge them together to keep that risk for "
        "the whole set."
    ]
