"""The largest of some amounts, for a headline that claims no more precision than it prints."""

from collections.abc import Mapping
from typing import TypeVar

from ashdeck.core.wording import percent

Name = TypeVar("Name")


def leaders(amounts: Mapping[Name, float], total: float | None = None) -> tuple[list[Name], str]:
    """Every name whose share of the total reads as the largest does, and that share in percent."""
    if not any(amounts.values()):
        return [], ""
    total = total or sum(amounts.values())
    top = percent(max(amounts.values()) / total, 0)
    return [name for name, amount in amounts.items() if percent(amount / total, 0) == top], top
