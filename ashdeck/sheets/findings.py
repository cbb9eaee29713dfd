"""What lint reports, and where in the sheet."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, NamedTuple

from ashdeck.core.errors import InputError, nearest_name, shown
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import counted

Severity = Literal["error", "warning"]
_LISTED_NAMES = 12


@dataclass(frozen=True)
class Finding:
    """An error keeps the sheet from running; a warning does not."""

    severity: Severity
    sheet: str
    cell: str
    message: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.sheet}!{self.cell}: {self.message} {self.remedy}"

    def as_warning(self) -> "Finding":
        return replace(self, severity="warning")


class Cell(NamedTuple):
    """One cell's text and address."""

    text: str
    sheet: str
    address: str

    def error(self, message: str, remedy: str) -> Finding:
        return Finding("error", self.sheet, self.address, message, remedy)

    def warning(self, message: str, remedy: str) -> Finding:
        return Finding("warning", self.sheet, self.address, message, remedy)


class BadCell(InputError):
    """A fault in one cell's text. Whoever knows the cell turns it into a `Finding`."""

    def __init__(self, message: str, remedy: str) -> None:
        super().__init__(message, remedy)
        self.message, self.remedy = message, remedy

    def __str__(self) -> str:
        return f"{self.message} {self.remedy}"


def no_such(kind: str, name: str, known: Iterable[str], otherwise: str) -> BadCell:
    names = list(known)
    if nearest := nearest_name(name, names):
        return BadCell(f"There is no {kind} {shown(name)}.", f"Did you mean {nearest}?")
    listed = ", ".join(names[:_LISTED_NAMES]) + (", …" if len(names) > _LISTED_NAMES else "")
    choices = f" There are: {listed}." if names else ""
    return BadCell(f"There is no {kind} {shown(name)}.", otherwise + choices)


@dataclass(frozen=True)
class Lint:
    """Everything found in a sheet, the errors first."""

    findings: tuple[Finding, ...]

    @classmethod
    def of(cls, findings: Iterable[Finding]) -> "Lint":
        return cls(tuple(sorted(dict.fromkeys(findings), key=lambda found: found.severity)))

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(found for found in self.findings if found.severity == "error")

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return tuple(found for found in self.findings if found.severity == "warning")

    @property
    def passed(self) -> bool:
        return not self.errors

    def __str__(self) -> str:
        if not self.findings:
            return "Lint found nothing wrong."
        errors, warnings = counted(len(self.errors), "error"), len(self.warnings)
        return f"Lint found {errors} and {counted(warnings, 'warning')}."

    def to_document(self) -> dict[str, Any]:
        counts = {"errors": len(self.errors), "warnings": len(self.warnings)}
        return {"passed": self.passed, **counts, "findings": self.findings}

    def raise_first_error(self) -> None:
        if self.errors:
            others = len(self.errors) - 1
            more = f" (`ashdeck lint` lists {counted(others, 'more error')}.)" if others else ""
            raise InputError(f"{self.errors[0]}{more}")

    def to_frame(self) -> DataFrame:
        columns = ["severity", "sheet", "cell", "message", "remedy"]
        return DataFrame([asdict(found) for found in self.findings], columns=columns)
