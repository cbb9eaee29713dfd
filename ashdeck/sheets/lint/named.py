"""Lints a rule sheet that the user names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ashdeck.sheets.examples import example
from ashdeck.sheets.findings import Lint
from ashdeck.sheets.lint.lint import lint as lint_sheet
from ashdeck.sheets.loading import sheet_from_file
from ashdeck.sheets.workbook.documents import sheet_from_document
from ashdeck.sheets.workbook.sheet import RuleSheet


def lint(sheet: str | Path | Mapping[str, Any]) -> Lint:
    """Every mistake in a rule sheet, given as a path, an example's name or a spec in a dict."""
    if isinstance(sheet, str | Path):
        return lint_sheet(named_sheet(Path(sheet)))
    return lint_sheet(sheet_from_document(dict(sheet)))


def named_sheet(path: Path) -> RuleSheet:
    """The sheet in a file, or the example that a bare name stands for."""
    is_bare_name = not path.suffix and len(path.parts) == 1 and not path.is_file()
    return example(path.name).sheet() if is_bare_name else sheet_from_file(path)
