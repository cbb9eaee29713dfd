"""A game's tuning journal: one file a round, each under a name of its own."""

import functools
import hashlib
import math
import re
import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from ashdeck.core.documents import MAX_BYTES, parse_json, read_file
from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.locations import workspace_folder
from ashdeck.core.wording import abridged, counted, local_time
from ashdeck.engine.runner import Runner
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.measured import MeasuredChange
from ashdeck.workspace.rounds import Round, checked_note
from ashdeck.workspace.store import json_bytes, listed, write_atomically

QUIET_ROUNDS, DEFAULT_LIMIT, MAX_ROUNDS = 3, 10, 500
_MAX_FILE_BYTES = 4 * MAX_BYTES
_LISTED_CHANGES = 6

METHOD = """\
Every round plays the same seeds, so it is compared with the round before seed by seed, which \
cancels most of the luck. A change is measurable when its 95% interval leaves out zero.

Three rounds in a row with no measurable change suggest that these edits have stopped moving the \
result. They may still change how the game feels, which this does not measure.

A round keeps its whole spec and its results, so editing a preset later does not alter it."""


@dataclass(frozen=True)
class JournalEntry:
    """A round in its place. `changes` and `gain` are since the readable round before it."""

    number: int
    round: Round
    changes: tuple[str, ...]
    gain: MeasuredChange | None
    path: Path

    @property
    def is_quiet(self) -> bool:
        return self.gain is not None and not self.gain.is_clear

    def __str__(self) -> str:
        note = self.round.note[:60]
        return f"Round {self.number}: {note}" if note else f"Round {self.number}"


@dataclass(frozen=True)
class Journal:
    entries: tuple[JournalEntry, ...]
    problems: tuple[str, ...] = ()
    """Names each file that could not be read. It keeps its number."""
    limit: int = DEFAULT_LIMIT
    has_seats: bool = False

    @property
    def measure(self) -> Measure:
        """The latest round's. A sheet may have changed from winning to scoring since the first."""
        measure = self.entries[-1].round.measure
        is_a_seats = self.has_seats and measure.is_win_rate
        return replace(measure, name=f"first seat's {measure.name}") if is_a_seats else measure

    @property
    def quiet_rounds(self) -> int:
        """How many of the latest rounds in a row made no measurable change."""
        latest_first = enumerate(reversed(self.entries))
        return next((count for count, entry in latest_first if not entry.is_quiet), 0)

    @property
    def advice(self) -> str | None:
        """Why to stop tuning, if it is time."""
        if self.quiet_rounds >= QUIET_ROUNDS:
            return (
                f"Time to stop: the last {self.quiet_rounds} rounds made no measurable change to "
                f"the {self.measure.name}. Try another parameter, or a playtest."
            )
        if self.entries and self.entries[-1].number >= self.limit:
            return (
                f"Time to stop: you have reached your limit of {counted(self.limit, 'round')}. "
                "Restore the best one, or raise the limit."
            )
        return None

    def __str__(self) -> str:
        if not self.entries:
            return "No rounds yet. Save this tuning as the first, then change a value."
        last = self.entries[-1]
        verb = "wins" if self.measure.is_share else f"has a {self.measure.name} of"
        start = f"Round {last.number} {verb} {last.round.measured.text}"
        if last.gain is None:
            return self.advice or f"{start}. Change a value, and save the next round."
        side = "up" if last.gain.estimate > 0 else "down"
        moved = f"{last.gain.text.lstrip('+−')} {side}"
        change = "no measurable change" if last.is_quiet else moved
        return self.advice or f"{start}: {change} from round {self.entries[-2].number}."

    def to_frame(self) -> DataFrame:
        """One row a round."""
        return DataFrame(
            {"round": entry.number, "saved": entry.round.saved, "note": entry.round.note}
            | {"changes": ", ".join(entry.changes), "bot": entry.round.bot}
            | {"games": entry.round.measured.games}
            | entry.round.measured.to_document()
            | {"gain": entry.gain and entry.gain.estimate}
            | {"measurable": entry.gain and not entry.is_quiet}
            for entry in self.entries
        )

    def findings(self) -> Findings:
        if not self.entries:
            return Findings(sentence=str(self), warnings=self.problems, method=METHOD)
        last, measure = self.entries[-1], self.measure
        alike = [
            (e.number, e.round.measured)
            for e in self.entries
            if e.round.measure.text == measure.text
        ]
        rows = [(number, found.estimate, found.low, found.high) for number, found in alike]
        plot = Plot(
            "scatter",
            f"{measure.title} by round",
            DataFrame(rows, columns=["x", "y", "low", "high"]).replace([-math.inf, math.inf], None),
            x=Scale("Round", domain=(0.5, max(last.number, 5) + 0.5)),
            y=replace(last.round.measure.scale, domain=None),
        )
        gain = last.gain.figure() if last.gain else Figure("", "None", "no earlier round")
        quiet = f"{self.quiet_rounds} in a row with no measurable change"
        return Findings(
            sentence=str(self),
            figures=(
                last.round.measured.figure(measure.title),
                Figure("Change from the round before", gain.value, gain.detail),
                Figure("Rounds", f"{last.number} of {self.limit}", quiet),
            ),
            plots=(plot,),
            table=DataFrame(map(_table_row, reversed(self.entries))).fillna(""),
            warnings=self.problems,
            notes=tuple(
                f"Round {entry.number} leaves out {counted(failed, 'game')} that failed to run."
                for entry in self.entries
                if (failed := entry.round.failed)
            ),
            method=METHOD,
            games=last.round.games,
        )


def read_journal(game: Game, *, limit: int = DEFAULT_LIMIT) -> Journal:
    """The rounds of this game, under any preset, and under any version of its rules or code."""
    entries: list[JournalEntry] = []
    problems = []
    for number, path in enumerate(_files(game), start=1):
        try:
            found = _read_round(path)
        except InputError as error:
            name = path.relative_to(workspace_folder()).as_posix()
            problems.append(
                f"Round {number} is left out: the workspace file {name} is damaged. {error} "
                "Restore it from a backup, or delete it."
            )
            continue
        before = entries[-1].round if entries else None
        changes = tuple(found.changes_since(before)) if before else ()
        gain = found.gain_over(before) if before else None
        entries.append(JournalEntry(number, found, changes, gain, path))
    return Journal(tuple(entries), tuple(problems), limit, game.info.seats > 1)


def save_round(
    game: Game, note: str = "", *, games: int | None = None, runner: Runner | None = None
) -> JournalEntry:
    """Play the tuning and keep it. Saving the latest round again, with nothing new, adds none."""
    if len(_files(game)) >= MAX_ROUNDS:
        raise InputError(
            f"This journal has {MAX_ROUNDS} rounds, which is the limit. To start another, move "
            f"the folder journal/{journal_folder(game).name} out of the workspace."
        )
    new = Round.play(game, note=note, games=games, runner=runner)
    for last in read_journal(game).entries[-1:]:
        same = (last.round.fingerprint, last.round.games) == (new.fingerprint, new.games)
        if same and new.note in ("", last.round.note):
            return last
    content = json_bytes(new.to_document())
    if len(content) > _MAX_FILE_BYTES:
        raise InputError(f"The round is larger than {_MAX_FILE_BYTES / 1e6:g} MB. Trim its tables.")
    # The count keeps the order if the clock goes back; the rest keeps two writers apart.
    counts = [int(path.name[:4]) for path in _files(game)]
    name = f"{max(counts, default=0) + 1:04}-{new.saved:%Y%m%dT%H%M%S%f}-{secrets.token_hex(4)}"
    write_atomically(journal_folder(game) / f"{name}.json", content)
    return next(entry for entry in read_journal(game).entries if entry.round.saved == new.saved)


def rewrite_note(entry: JournalEntry, note: str) -> None:
    """The one part of a round that can change."""
    noted = _read_round(entry.path).model_copy(update={"note": checked_note(note)})
    write_atomically(entry.path, json_bytes(noted.to_document()))


def journal_folder(game: Game) -> Path:
    name = game.info.name
    name = f"rules-{game.spec.id}" if name == "rules" else name
    plain = re.sub(r"\W+", "-", name.lower()).strip("-")[:40]
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:6]
    return workspace_folder() / "journal" / f"{plain}-{digest}"


def _files(game: Game) -> list[Path]:
    return listed(journal_folder(game), "[0-9][0-9][0-9][0-9]-*.json")


def _read_round(path: Path) -> Round:
    return _parsed(read_file(path, max_bytes=_MAX_FILE_BYTES))


@functools.lru_cache(maxsize=128)
def _parsed(content: bytes) -> Round:
    return Round.from_document(parse_json(content, "It", max_bytes=_MAX_FILE_BYTES))


def _table_row(entry: JournalEntry) -> dict[str, object]:
    changes, found, gain = (
        abridged(entry.changes, _LISTED_CHANGES),
        entry.round.measured,
        entry.gain,
    )
    moved = (
        f"{gain.written(gain.estimate)}{', may be chance' if entry.is_quiet else ''}"
        if gain
        else ""
    )
    return {
        "Round": entry.number,
        "Note": entry.round.note,
        "What changed": ", ".join(changes) or ("nothing" if gain else "first round"),
        found.measure.title: str(found),
        "Change (points)" if found.measure.is_share else "Change": moved,
        "Games": f"{found.games:,}",
        "Saved": local_time(entry.round.saved),
    }
