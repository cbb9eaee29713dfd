"""The rule sheets that ship with ashdeck."""

from dataclasses import dataclass
from pathlib import Path

from ashdeck.core.documents import read_json
from ashdeck.core.errors import unknown_name
from ashdeck.core.game import Game
from ashdeck.core.locations import EXAMPLES
from ashdeck.sheets.loading import game_from_sheet, sheet_from_file
from ashdeck.sheets.workbook.sheet import RuleSheet


@dataclass(frozen=True)
class Example:
    title: str
    path: Path

    def sheet(self) -> RuleSheet:
        return sheet_from_file(self.path)

    def game(self) -> Game:
        return game_from_sheet(self.sheet(), source=str(self.path))


def examples() -> dict[str, Example]:
    found = {}
    for path in sorted((EXAMPLES / "rules").glob("*.json")):
        document = read_json(path)
        found[path.stem] = Example(document["title"], path)
    return found


def example(name: str) -> Example:
    known = examples()
    if name not in known:
        raise unknown_name("example", name, known)
    return known[name]
