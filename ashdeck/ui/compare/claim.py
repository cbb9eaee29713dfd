"""The widgets that state the hypothesis."""

from typing import Any

from ashdeck.stats.hypothesis import Hypothesis, NumberHypothesis
from ashdeck.studies import flags
from ashdeck.ui import fields, session

DELTA, AMOUNT = "compare.delta", "compare.amount"
"""Δ in points of a rate, and in the units of a playtest's number."""
OPENING_DELTA = 0.05
"""A link that leaves Δ out means the commands' default."""
_PLANNED_SHARE = "compare.planned"
"""The share of players, in percent, that the Plan page gave to B."""
_DIRECTION, _CONFIDENCE = "compare.direction", "compare.confidence"
_DIRECTIONS = {"either": "Either way", "up": "B is higher", "down": "B is lower"}
_SIDES = {"up": "Above the target", "down": "Below the target"}
_DELTA_HELP = (
    "The smallest change in the rate that would matter to you. 5 points suits a balance change; "
    "for retention or conversion, 1 or 2 points is often a lot."
)
_AMOUNT_HELP = (
    "The smallest change that would matter to you: in the measure's own units, such as 0.5, or as "
    "a percentage of A's value, such as 10%. If it is empty, a note says what was taken."
)
_TARGET_HELP = "The value that you aim for. Until you type one, it is near the playtest's own."
_CONFIDENCE_HELP = "At 95%, luck alone passes for a real change at most about one time in twenty."


def amount_key(metric: str) -> str:
    """Each metric has a Δ of its own, so that one in turns is never taken for gold."""
    return f"{DELTA}.{metric}"


def claim_fields(area: Any, *, amount: str | None = None) -> dict[str, Any]:
    """The `delta`, `direction` and `confidence` of a study. A number's Δ has the key `amount`."""
    with area:
        delta = smallest_amount(amount) if amount else smallest_change(DELTA)
        usual = flags.DIRECTION.default
        direction = fields.choice(
            "Direction", _DIRECTION, _DIRECTIONS, default=usual, width="stretch"
        )
        return {"delta": delta, "direction": direction, "confidence": confidence(_CONFIDENCE)}


def target_fields(area: Any, *, default: float, is_number: bool) -> dict[str, Any]:
    """The `target`, `direction` and `confidence` of a study."""
    widget: dict[str, Any] = {"default": default, "help": _TARGET_HELP, "width": 135}
    with area:
        if is_number:
            target = fields.any_number("Target", "compare.target_mean", **widget)
        else:
            label = "Target (%)"
            target = fields.percentage(label, "compare.target", low=0.0001, high=0.9999, **widget)
        direction = fields.choice("An arm passes", "compare.side", _SIDES, width="stretch")
        return {"target": target, "direction": direction, "confidence": confidence(_CONFIDENCE)}


def smallest_change(key: str) -> float:
    label = "Change that matters, Δ (points)"
    usual = session.opening(key, OPENING_DELTA, in_links=flags.DELTA.default)
    return fields.percentage(
        label, key, default=usual, low=0.0001, high=0.999, help=_DELTA_HELP, width=215
    )


def smallest_amount(key: str, width: int = 215) -> float | str:
    label = "Change that matters, Δ"
    typed = fields.line(
        label, key, max_chars=30, placeholder="Automatic", help=_AMOUNT_HELP, width=width
    )
    return typed.strip() or flags.DELTA.default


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


def reset_claim(delta_points: float = 100 * flags.DELTA.default) -> None:
    """A callback for examples, whose verdicts depend on these settings."""
    session.put(DELTA, delta_points)
    session.put(AMOUNT, None)
    session.put(_DIRECTION, None)
    session.put(_CONFIDENCE, None)
    session.put(_PLANNED_SHARE, None)


def claim_as_planned(claim: Hypothesis, *, level: float, share_of_b: float) -> None:
    """Take over what the Plan page was asked."""
    session.put(_DIRECTION, claim.direction)
    shares = {_CONFIDENCE: level, _PLANNED_SHARE: share_of_b}
    if isinstance(claim, NumberHypothesis):
        session.put(AMOUNT, f"{claim.delta:.10g}")
    else:
        session.put(AMOUNT, None)
        shares[DELTA] = claim.delta
    for key, share in shares.items():
        session.put(key, f"{100 * share:g}")


def planned_share() -> float | None:
    """B's share of the players in percent, if there is a plan. Asking keeps it in the link."""
    if session.setting(_PLANNED_SHARE) is None:
        return None
    with fields.unseen():
        return fields.decimal("B's planned share", _PLANNED_SHARE, default=50, low=1, high=99)
