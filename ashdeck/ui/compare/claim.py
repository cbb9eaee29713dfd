"""The widgets that state the hypothesis."""

from typing import Any

from ashdeck.stats.hypothesis import Hypothesis
from ashdeck.studies import flags
from ashdeck.ui import fields, session

DELTA = "compare.delta"
_PLANNED_SHARE = "compare.planned"
"""The share of players, in percent, that the Plan page gave to B."""
_DIRECTION, _CONFIDENCE = "compare.direction", "compare.confidence"
_DIRECTIONS = {"either": "Either way", "up": "B is higher", "down": "B is lower"}
_SIDES = {"up": "Above the target", "down": "Below the target"}
_DELTA_HELP = (
    "The smallest change in the rate that would matter to you. 15 points suits a balance change; "
    "for retention or conversion, 1 or 2 points is often a lot."
)
_TARGET_HELP = "The rate that you aim for. Until you type one, it is near the playtest's own."
_CONFIDENCE_HELP = "At 95%, luck alone passes for a real change at most about one time in twenty."


def claim_fields(area: Any, *, with_delta: bool = True) -> dict[str, Any]:
    """The `delta`, `direction` and `confidence` of a study."""
    with area:
        delta = smallest_change(DELTA) if with_delta else flags.DELTA.default
        usual = flags.DIRECTION.default
        direction = fields.choice(
            "Direction", _DIRECTION, _DIRECTIONS, default=usual, width="stretch"
        )
        return {"delta": delta, "direction": direction, "confidence": confidence(_CONFIDENCE)}


def target_fields(area: Any, *, default: float) -> dict[str, Any]:
    """The `target`, `direction` and `confidence` of a study."""
    with area:
        target = fields.percentage(
            "Target (%)",
            "compare.target",
            default=default,
            low=0.0001,
            high=0.9999,
            help=_TARGET_HELP,
            width=135,
        )
        direction = fields.choice("An arm passes", "compare.side", _SIDES, width="stretch")
        return {"target": target, "direction": direction, "confidence": confidence(_CONFIDENCE)}


def smallest_change(key: str) -> float:
    label = "Change that matters, Δ (points)"
    return fields.percentage(
        label, key, default=flags.DELTA.default, low=0.0001, high=0.999, help=_DELTA_HELP, width=215
    )


def confidence(key: str) -> float:
    return fields.percentage(
        "Confidence (%)",
        key,
        default=flags.CONFIDENCE.default,
        low=0.5,
        high=0.9999,
        help=_CONFIDENCE_HELP,
        width=125,
    )


def reset_claim(delta_points: float | None = None) -> None:
    """A callback for examples, whose verdicts depend on these settings."""
    session.put(DELTA, delta_points)
    session.put(_DIRECTION, None)
    session.put(_CONFIDENCE, None)
    session.put(_PLANNED_SHARE, None)


def claim_as_planned(claim: Hypothesis, *, level: float, share_of_b: float) -> None:
    """Take over what the Plan page was asked."""
    session.put(_DIRECTION, claim.direction)
    for key, share in (DELTA, claim.delta), (_CONFIDENCE, level), (_PLANNED_SHARE, share_of_b):
        session.put(key, f"{100 * share:g}")


def planned_share() -> float | None:
    """B's share of the players in percent, if there is a plan. Asking keeps it in the link."""
    if session.setting(_PLANNED_SHARE) is None:
        return None
    with fields.unseen():
        return fields.decimal("B's planned share", _PLANNED_SHARE, default=50, low=1, high=99)
