"""The checklist in config/checklist.json: claims, each with a check that really runs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from ashdeck.checks.check import NOT_CHECKED, REINSTALL, Check, checks_frame, failures_of
from ashdeck.checks.claims import CLAIM_CHECKS, Context
from ashdeck.checks.verification import Verification
from ashdeck.core.documents import Document, parse_versioned, read_json
from ashdeck.core.errors import AshdeckError, Cancelled, InputError, unknown_name
from ashdeck.core.frames import DataFrame
from ashdeck.core.locations import CONFIG
from ashdeck.engine.runner import Runner

CHECKLIST = CONFIG / "checklist.json"


class Item(Document):
    claim: str
    evidence: str
    """What would show the claim."""
    check: str | None
    """None where no program can show it."""
    arguments: dict[str, Any] = Field(default_factory=dict)


class _ChecklistFile(Document):
    checklist_version: int
    items: list[Item] = Field(min_length=1)


@dataclass(frozen=True)
class Checklist:
    items: tuple[Check, ...]
    """Named by their claims."""

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def failures(self) -> list[str]:
        return failures_of(self.items)

    def to_frame(self) -> DataFrame:
        return checks_frame(self.items)

    def to_document(self) -> dict[str, Any]:
        return {"passed": self.passed, "items": [item.to_document() for item in self.items]}

    def __str__(self) -> str:
        verdicts = [item.passed for item in self.items]
        return (
            f"{verdicts.count(True)} of {len(verdicts)} claims hold, {verdicts.count(False)} "
            f"failed and {verdicts.count(None)} could not be checked."
        )


def read_checklist(path: Path | None = None) -> list[Item]:
    path = path or CHECKLIST
    return parse_versioned(_ChecklistFile, read_json(path), "checklist_version", 1).items


def run_checklist(
    items: list[Item] | None = None,
    *,
    verification: Verification | None = None,
    starting: Callable[[int, int, str], object] | None = None,
    runner: Runner | None = None,
) -> Checklist:
    """Run every item's check, whatever the earlier ones gave.

    `verification` is a result for all the built-in games that need not be measured again.
    `starting` hears (done, total, claim).
    """
    items = items or read_checklist()
    for item in items:
        if item.check and item.check not in CLAIM_CHECKS:
            raise InputError(f"{item.claim}: {unknown_name('check', item.check, CLAIM_CHECKS)}")
    context = Context(runner or Runner(), verification)
    results: list[Check] = []
    for item in items:
        if starting:
            starting(len(results), len(items), item.claim)
        found = _run(item, context)
        results.append(Check(item.claim, found.passed, found.evidence, NOT_CHECKED, REINSTALL))
    return Checklist(tuple(results))


def _run(item: Item, context: Context) -> Check:
    if item.check is None:
        return Check(item.claim, None, item.evidence)
    try:
        return CLAIM_CHECKS[item.check](context, **item.arguments)
    except Cancelled:
        raise
    except AshdeckError as error:
        return Check(item.claim, False, str(error))
