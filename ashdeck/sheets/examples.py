"""The rule sheets that ship with ashdeck."""

from dataclasses import dataclass
from pathlib import Path

from ashdeck.core.documents import read_json
from ashdeck.core.errors import unknown_name
from ashdeck.core.game import Game
from ashdeck.core.locations import EXAMPLES
from ashdeck.sheets.loading import game_from_sheet, sheet_from_file
from ashdeck.sheets.workbook.sheet import RuleSheet

_OTHER_KIND = "Other"


@dataclass(frozen=True)
class Example:
    title: str
    path: Path
    kind: str = _OTHER_KIND
    """The kind of game, such as Dice."""

    def sheet(self) -> RuleSheet:
        return sheet_from_file(self.path)

    def game(self) -> Game:
        return game_from_sheet(self.sheet(), source=str(self.path))


def examples() -> dict[str, Example]:
    found = {}
    for path in sorted((EXAMPLES / "rules").glob("*.json")):
        document = read_json(path)
        found[path.stem] = Example(document["title"], path, document.get("kind", _OTHER_KIND))
    return found


def titles_by_kind() -> dict[str, str]:
    """By name, each example's kind and title, with those of one kind together."""
    titles = {
        name: f"{found.kind[:1].upper()}{found.kind[1:]} · {found.title}"
        for name, found in examples().items()
    }
    return dict(sorted(titles.items(), key=lambda item: item[1].casefold()))


def example(name: str) -> Example:
    known = examples()
    if name not in known:
        raise unknown_name("example", name, known)
    return known[name]
