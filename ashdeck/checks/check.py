"""The result of one check, with what it saw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ashdeck.core.frames import DataFrame

NOT_APPLICABLE, NOT_CHECKED = "not applicable", "not checked"
REINSTALL = (
    "This is about ashdeck itself, not your game: undo any edit to its files, or reinstall it."
)
_LISTED = 3


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool | None
    """None where nothing could be shown, which is neither a pass nor a failure."""
    evidence: str
    unshown: str = NOT_APPLICABLE
    """The verdict's word while `passed` is None."""
    remedy: str = ""
    """What to do if it fails."""

    @classmethod
    def of(cls, name: str, faults: Sequence[str], otherwise: str) -> "Check":
        """Fails with its first few `faults`, or passes with the evidence `otherwise`."""
        return cls(name, not faults, first_few(faults) if faults else otherwise)

    @property
    def verdict(self) -> str:
        return self.unshown if self.passed is None else "pass" if self.passed else "fail"

    @property
    def explanation(self) -> str:
        """The evidence, and after a failure what to do about it."""
        return f"{self.evidence} {self.remedy}".rstrip() if self.passed is False else self.evidence

    def to_document(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("name", "passed", "verdict", "evidence")}

    def __str__(self) -> str:
        return f"{self.name}: {self.verdict}. {self.explanation}"


def none_failed(checks: Iterable[Check]) -> bool:
    return all(check.passed is not False for check in checks)


def failures_of(checks: Iterable[Check]) -> list[str]:
    return [str(check) for check in checks if check.passed is False]


def first_few(sentences: Sequence[str]) -> str:
    more = f" And {len(sentences) - _LISTED:,} more." if len(sentences) > _LISTED else ""
    return " ".join(sentences[:_LISTED]) + more


def checks_frame(checks: Iterable[Check]) -> DataFrame:
    rows = [(check.name, check.verdict, check.explanation) for check in checks]
    return DataFrame(rows, columns=["check", "verdict", "evidence"])
