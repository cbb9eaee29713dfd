"""A designer's game at one moment: all that the pages show and edit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic import Field

from ashdeck.core.documents import Document
from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.genres.registry import GENRES
from ashdeck.studies.balance.targets import Targets, targets_from
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.players.calibration import Calibration, calibration_from
from ashdeck.workspace import catalog
from ashdeck.workspace.content.history import open_draft, save_draft
from ashdeck.workspace.level_files import open_levels, save_levels
from ashdeck.workspace.links import link_fields, open_link, short_fields

if TYPE_CHECKING:
    from ashdeck.sheets.workbook.sheet import RuleSheet

MAX_NAME = 80


@dataclass(frozen=True)
class BaselineTuning:
    """The tuning that Tune and Compare measure against."""

    game: Game
    name: str
    """As in "measured against version 5"."""


@dataclass(frozen=True)
class Work:
    game: Game | None
    """The latest version that ran, as tuned. None for a sheet that has never run."""
    sheet: "RuleSheet | None" = None
    """As typed or uploaded, errors and all. The values tuned since are in `game`."""
    sheet_runs: bool = True
    drafts: Mapping[str, list[dict[str, Any]]] = field(default_factory=dict)
    """By table, rows that were typed but are not valid yet."""
    targets: Targets | None = None
    baseline: BaselineTuning | None = None
    """None stands for the preset, or for the values as they were written."""
    import_notes: tuple[str, ...] = ()
    """What the latest import guessed, skipped or warned of."""
    name: str = ""
    is_removed: bool = False
    levels: LevelFile | None = None
    """Its campaign."""
    calibration: Calibration | None = None
    """How the bots predict this game's real players."""

    @property
    def title(self) -> str:
        """What the sheet or the game calls itself."""
        if self.sheet is None:
            return self.game.info.title if self.game else ""
        return self.sheet.title

    @property
    def usual_name(self) -> str:
        is_genre = self.game is not None and self.game.source in GENRES
        name = f"My {self.title.lower()}" if is_genre else " ".join(self.title.split())
        return name[: MAX_NAME - 10] or "My game"

    @property
    def is_stock(self) -> bool:
        """True if it holds nothing of the designer's own, so there is nothing to keep."""
        own = self.sheet, self.drafts, self.calibration, self.targets, self.baseline, self.name
        is_untuned = self.game is not None and self.game.spec == self.game.origin
        return is_untuned and not any(own) and not self.levels


class StoredWork(Document):
    """A `Work` in a file. A tuning is the fields of a link, and large parts are named by hash."""

    name: str = Field(min_length=1, max_length=MAX_NAME)
    title: str = ""
    removed: bool = False
    tuning: dict[str, str] | None = None
    sheet: str | None = None
    sheet_runs: bool = True
    drafts: dict[str, str] = {}
    targets: dict[str, Any] | None = None
    baseline: dict[str, str] | None = None
    baseline_name: str = ""
    import_notes: tuple[str, ...] = ()
    levels: str | None = None
    calibration: dict[str, Any] | None = None

    @classmethod
    def of(cls, work: Work) -> "StoredWork":
        """Saves the large parts."""
        sheet = None
        if work.sheet is not None:
            from ashdeck.workspace.rule_drafts import save_sheet

            sheet = save_sheet(work.sheet)
        return cls(
            name=work.name,
            title=work.title,
            removed=work.is_removed,
            tuning=tuning_of(work.game) if work.game else None,
            sheet=sheet,
            sheet_runs=work.sheet_runs,
            drafts={table: save_draft(table, rows) for table, rows in work.drafts.items()},
            targets=work.targets.to_document() if work.targets else None,
            baseline=tuning_of(work.baseline.game) if work.baseline else None,
            baseline_name=work.baseline.name if work.baseline else "",
            import_notes=work.import_notes,
            levels=save_levels(work.levels) if work.levels else None,
            calibration=work.calibration.to_document() if work.calibration else None,
        )

    def open(self) -> tuple[Work, list[str]]:
        """The work, and why each part that could not be opened was left out."""
        left_out: list[str] = []

        def tuned(fields: Mapping[str, str]) -> Game:
            opened = open_link(fields)
            left_out.extend(opened.ignored)
            return opened.game

        def optional(part: Any, *stored: Any) -> Any:
            try:
                return part(*stored) if stored[0] else None
            except InputError as error:
                left_out.append(str(error))
                return None

        file = (self.tuning or {}).get("game", "")
        if file.startswith(catalog.FILE) and file not in catalog.offered_games():
            name = shown(file.removeprefix(catalog.FILE))
            raise InputError(
                f"It is a tuning of the file {name}, which is not on offer here. Give the file "
                f"that name, and start with ashdeck dashboard {name}."
            )
        game = tuned(self.tuning) if self.tuning else None
        sheet = optional(_open_sheet, self.sheet)
        if game is None and sheet is None:
            raise InputError(" ".join(left_out) or "It holds no rules. Open another version.")
        drafts = {table: optional(open_draft, name) for table, name in self.drafts.items()}
        baseline = optional(tuned, self.baseline)
        work = Work(
            game,
            sheet,
            sheet_runs=self.sheet_runs or sheet is None,
            drafts={table: rows for table, rows in drafts.items() if rows is not None},
            targets=optional(targets_from, self.targets),
            baseline=baseline and BaselineTuning(baseline, self.baseline_name),
            import_notes=self.import_notes,
            name=self.name,
            is_removed=self.removed,
            levels=optional(open_levels, self.levels),
            calibration=optional(calibration_from, self.calibration),
        )
        return work, left_out


def tuning_of(game: Game) -> dict[str, str]:
    """A preset's values are spelled out, so that a later release cannot move them."""
    catalog.keep(game)
    return link_fields(game) if game.source in GENRES else short_fields(game)


def _open_sheet(name: str) -> "RuleSheet":
    from ashdeck.workspace.rule_drafts import open_sheet

    return open_sheet(name)
