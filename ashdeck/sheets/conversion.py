"""Converts a sheet to the six-section spec, and says what the designer has yet to decide."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.sheets.loading import game_from_sheet
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.sheets.workbook.sheet import RuleSheet

_SECTIONS = {
    "naming": ("label", "The label columns; a variable without one keeps its name."),
    "state": ("variable", "The state sheet."),
    "piles": ("pile", "The piles sheet."),
    "formulas": ("formula", "The formulas sheet."),
    "rules": ("rule", "The rules sheet, row for row."),
    "params": ("parameter", "The params sheet."),
    "invariant": ("invariant", "The invariant sheet."),
    "tables": ("table", "The other sheets."),
    "bots": ("bot", "The bots sheet."),
    "bot": ("value", "The about sheet's rows that begin with bot."),
}


@dataclass(frozen=True)
class ConvertedField:
    field: str
    status: Literal["mechanical", "to decide"]
    value: str
    """What came over, or the default used."""
    note: str


@dataclass(frozen=True)
class Conversion:
    game: Game
    fields: tuple[ConvertedField, ...]

    @property
    def mechanical(self) -> tuple[ConvertedField, ...]:
        return tuple(field for field in self.fields if field.status == "mechanical")

    @property
    def to_decide(self) -> tuple[ConvertedField, ...]:
        return tuple(field for field in self.fields if field.status == "to decide")

    @property
    def document(self) -> dict[str, Any]:
        return self.game.to_document()

    def to_document(self) -> dict[str, Any]:
        return {"spec": self.document, "mechanical": self.mechanical, "to_decide": self.to_decide}

    def to_json(self) -> str:
        """The text of the spec file."""
        return self.game.to_json()

    def __str__(self) -> str:
        came = f"{counted(len(self.mechanical), 'field')} came over mechanically"
        if not self.to_decide:
            return f"{came}, and nothing is left to decide."
        names = dict.fromkeys(field.field.partition(".")[0] for field in self.to_decide)
        return f"{came}. Still yours to decide: {', '.join(names)}."

    def to_frame(self) -> DataFrame:
        return DataFrame([asdict(field) for field in self.fields])


def convert(sheet: RuleSheet) -> Conversion:
    """Raises the sheet's first error, if it has one."""
    game = game_from_sheet(sheet, source=sheet.name)
    book, document = rule_simulator(game).book, game.to_document()
    fields = [
        ConvertedField("id", "mechanical", game.spec.id, "The about sheet, or the file name.")
    ]
    fields += [
        ConvertedField(section, "mechanical", counted(len(document[section]), noun), origin)
        for section, (noun, origin) in _SECTIONS.items()
        if section in document
    ]
    settings: dict[str, tuple[object, str]] = {
        "seed": (game.spec.seed, "The seed of a single game. Add seed to the about sheet."),
        TURN_LIMIT: (
            game.value(TURN_LIMIT),
            "A longer game is a timeout. Add turnLimit to the params sheet.",
        ),
    }
    if book.actions:
        advice = "The bot of a single game. Add strategy to the about sheet."
        settings["strategy"] = game.strategy_bot, advice
    for name, (low, high, *_) in document.get("ranges", {}).items():
        advice = "The slider's range. Fill in low and high on the params sheet."
        settings[f"ranges.{name}"] = f"{low:,} to {high:,}", advice
    fields += [
        ConvertedField(name, "to decide", str(value), advice)
        if name in book.defaulted
        else ConvertedField(name, "mechanical", str(value), "Given in the sheet.")
        for name, (value, advice) in settings.items()
    ]
    return Conversion(game, tuple(fields))
