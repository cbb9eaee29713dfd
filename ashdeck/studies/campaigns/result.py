"""A campaign's result: its findings, its JSON and its solved file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.files import check_writable, write_file
from ashdeck.core.findings import Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.plugins.loading import plugin_files
from ashdeck.studies.campaigns.editing import with_values
from ashdeck.studies.campaigns.heights import height_of
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.measured import LevelResult, MeasuredLevels
from ashdeck.studies.campaigns.players.report import with_players
from ashdeck.studies.campaigns.telling import findings_of


@dataclass(frozen=True, repr=False)
class Campaign(MeasuredLevels):
    def solved_file(self) -> LevelFile:
        rows, path = {row.name: row.level.row for row in self.levels}, self.axis and self.axis.path
        values = {(rows[name], path or ""): each.value for name, each in self.changes.items()}
        return with_values(self.source, values)

    @property
    def outdated(self) -> list[str]:
        """The live levels that solving changes, whose players' results would no longer apply."""
        changes = self.changes
        return [row.name for row in self.levels if row.actual and row.name in changes]

    def save(self, path: str | Path) -> None:
        """Write the file of levels again, with only the solved cells changed."""
        check_destination(path, self.source.file, self.game)
        write_file(path, self.solved_file().data)

    def findings(self) -> Findings:
        return with_players(findings_of(self), self.audience)

    def to_frame(self) -> DataFrame:
        rows = [self._document(r) | {"actual": r.actual and r.actual.rate} for r in self.levels]
        return DataFrame([{k: v for k, v in row.items() if k != "skills"} for row in rows])

    def to_document(self) -> dict[str, Any]:
        findings = self.findings()
        return {
            "sentence": findings.sentence,
            "bot": self.game.bot,
            "games": self.seeds.count,
            "solve": self.axis and self.axis.path,
            "levels": [self._document(row) for row in self.levels],
            **self.audience.to_document(),
            "left_out": list(self.source.left_out),
            "warnings": list(findings.warnings),
            "notes": list(self.audience.notes),
        }

    def _document(self, row: LevelResult) -> dict[str, Any]:
        """A solved level's figures are those of its new value."""
        info, solved = self.game.info, row.solved
        key = "mean" if info.has_only_score else "rate"
        own = height_of(info, solved.played) if solved else row.height
        players = solved.height if solved and row.players else (row.predicted, row.low, row.high)
        found: dict[str, Any] = {"name": row.name, "rate": None}
        found |= zip((key, f"{key}_low", f"{key}_high"), own or [None] * 3, strict=True)
        found |= zip(("predicted", "low", "high"), players, strict=True)
        found["actual"] = row.actual and row.actual.to_document()
        rate = found["rate"]
        found |= {"attempts_per_pass": 1 / rate if rate else None, "target": row.level.target}
        found |= {"value": solved and solved.value, "stands_out": self.standouts.get(row.name, [])}
        if self.axis:
            found["reached"] = None if row.level.target is None else bool(solved and solved.reached)
            found["value_before"] = solved and solved.before
            found[f"{key}_before"] = row.height and row.height.estimate
        if row.skills:
            heights = {bot: height_of(info, played) for bot, played in row.skills.items()}
            found["skills"] = {
                bot: dict(zip((key, "low", "high"), height, strict=True))
                for bot, height in heights.items()
                if height
            }
        return found

    def __str__(self) -> str:
        return self.findings().sentence

    def __repr__(self) -> str:
        return f"<Campaign: {self}>"


def check_destination(path: str | Path, file: LevelFile, game: Game) -> None:
    """It is the same kind of file, and none of the game's own."""
    path, suffix = Path(path), Path(file.name).suffix
    if path.suffix.lower() != suffix.lower():
        raise InputError(
            f"--output is {shown(str(path), 200)}, but it is a copy of {shown(file.name)}. "
            f"Give it a name that ends the same way, such as solved{suffix}."
        )
    own = [Path(game.source), *map(Path, plugin_files(game))]
    if path.is_file() and any(each.is_file() and path.samefile(each) for each in own):
        raise InputError(
            f"--output is {shown(str(path), 200)}, which is one of the game's own files. "
            "Name another file."
        )
    check_writable(path)
