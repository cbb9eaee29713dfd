"""Checks a record against the simulation, and names the first step and field that differ."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ashdeck.core.errors import InputError, nearest_name, shown
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.simulator import Match
from ashdeck.core.validation import SEED
from ashdeck.core.wording import abridged, counted
from ashdeck.replays.moments import value_text
from ashdeck.replays.record_values import UNKNOWN, agrees, plain, read_value
from ashdeck.replays.records import Record, RecordStep
from ashdeck.tables.cell_words import name_key

_LISTED = 5
_LISTED_CHOICES = 8


@dataclass(frozen=True)
class Mismatch:
    step: int
    field: str
    """A state field; `action` for one that cannot be taken; or `digest.KEY`."""
    recorded: Any
    simulated: Any
    """For `action`, why the simulation refuses it."""
    action: str | None
    row: int | None
    """The row of a table."""

    def __str__(self) -> str:
        where = [part for part in (self.action, f"row {self.row}" if self.row else None) if part]
        start = f"Step {self.step} ({', '.join(where)})" if where else f"Step {self.step}"
        if self.field == "action":
            return f"{start} cannot be played. {self.simulated}"
        recorded, simulated, name = self.recorded, self.simulated, self.field
        if isinstance(recorded, list) and isinstance(simulated, list) and len(recorded) > _LISTED:
            pairs = enumerate(zip(recorded, simulated, strict=False))
            if first := next(((at, pair) for at, pair in pairs if not agrees(*pair)), None):
                name, (recorded, simulated) = f"{name}[{first[0]}]", first[1]
            else:
                name, recorded, simulated = f"the length of {name}", len(recorded), len(simulated)
        return (
            f"{start} differs: {name} is {value_text(recorded)[:200]} in the record, "
            f"and {value_text(simulated)[:200]} in the simulation."
        )


@dataclass(frozen=True, kw_only=True)
class RecordCheck:
    seed: int
    actions: tuple[str, ...]
    """Those that were played: all of them, or up to the first difference."""
    values: int
    """How many values were compared."""
    fields: tuple[str, ...]
    differences: tuple[Mismatch, ...]
    """All that differs at the first step that does. Later steps would only echo it."""
    finished: bool
    notes: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return not self.differences

    @property
    def first(self) -> Mismatch | None:
        return self.differences[0] if self.differences else None

    def to_frame(self) -> DataFrame:
        rows = [
            (found.step, found.field, value_text(found.recorded), value_text(found.simulated))
            for found in self.differences
        ]
        return DataFrame(rows, columns=["step", "field", "record", "simulation"])

    def to_document(self) -> dict[str, Any]:
        keys = "passed", "seed", "values", "fields", "finished", "first", "differences", "notes"
        return {key: getattr(self, key) for key in keys} | {"steps": len(self.actions)}

    def __str__(self) -> str:
        return str(
            self.first
            or f"The record matches the simulation: {counted(self.values, 'value')} in "
            f"{counted(len(self.fields), 'field')}, over {counted(len(self.actions), 'step')}."
        )


def check_record(game: Game, record: Record, *, seed: int | None = None) -> RecordCheck:
    r"""Play a record's actions, and compare every value that it has.

    Args:
        game: The game to check it against.
        record: From `read_record`.
        seed: By default the record's, or else the spec's.

    >>> import ashdeck
    >>> record = ashdeck.read_record(b"action,turn\nend,3\n")
    >>> print(ashdeck.check_record(ashdeck.load("deckbuilder"), record))
    Step 1 (end, row 2) differs: turn is 3 in the record, and 2 in the simulation.
    """
    if record.game not in (None, game.info.name):
        raise InputError(
            f"The record is of the game {shown(record.game)}, not {game.info.name}. "
            "Check it against that game."
        )
    notes = list(record.notes)
    if changed := record.tuning_changes(game):
        listed = ", ".join(name[:60] for name in changed[:_LISTED])
        notes.append(f"The record was played with another tuning, which differs in {listed}.")
    if seed is None and record.seed is None:
        notes.append(f"The record names no seed, so the spec's was used: {game.spec.seed}.")
    seed = SEED.to_stored((record.seed or game.spec.seed) if seed is None else seed)
    match = game.start(seed)
    fields = _fields_by_name(record, match.state(), notes)

    taken: list[str] = []
    differences: list[Mismatch] = []
    values = 0
    for entry in record.entries:
        if entry.action is not None:
            try:
                taken.append(_take(match, entry.action))
            except InputError as error:
                differences.append(_mismatch(entry, "action", entry.action, str(error)))
                break
        state = match.state() if entry.state else {}
        for name, field in fields.items():
            recorded = read_value(entry.state.get(name), state.get(field))
            values += recorded is not UNKNOWN
            if recorded is not UNKNOWN and not agrees(recorded, state[field]):
                differences.append(_mismatch(entry, field, recorded, state[field]))
        if differences:
            break
    else:
        digest = match.digest()
        values += len(record.digest)
        differences += [
            _mismatch(record.entries[-1], f"digest.{key}", recorded, digest.get(key))
            for key, recorded in record.digest.items()
            if not agrees(recorded, digest.get(key))
        ]
        if not match.result:
            notes.append("The record stops before the game ends.")
    if not values and not differences:
        raise InputError(
            "The record has no value to compare. Add a column for any of these fields: "
            f"{', '.join(match.state())}."
        )
    return RecordCheck(
        seed=seed,
        actions=tuple(taken),
        values=values,
        fields=tuple(dict.fromkeys(fields.values())),
        differences=tuple(differences),
        finished=match.result is not None,
        notes=tuple(notes),
    )


def _mismatch(entry: RecordStep, field: str, recorded: Any, simulated: Any) -> Mismatch:
    action = entry.action and (
        entry.action[:60] if entry.action.isprintable() else shown(entry.action)
    )
    return Mismatch(entry.step, field, recorded, simulated, action, entry.row)


def _take(match: Match, written: str) -> str:
    """Take an action given by name, or in the game's own words, such as "Play strike"."""
    wanted = plain(written)
    legal = match.legal_actions() if written != wanted or not _is_known(match, written) else ()
    action = written
    if legal and written not in legal:
        choices = {name: match.describe(name) for name in legal}
        named = (name for name in legal if wanted in (plain(name), plain(choices[name])))
        action = next(named, wanted if _is_known(match, wanted) else written)
        if not _is_known(match, action):
            action = _loosely_named(written, choices)
    match.step(action)
    return action


def _loosely_named(written: str, choices: dict[str, str]) -> str:
    """As people write on paper: "end turn" for "End the turn", or "jab" for "Play jab"."""

    def words(text: str) -> list[str]:
        return [word for word in plain(text).split() if word != "the"]

    wanted = words(written)
    firsts = {told: name for name, told in reversed(choices.items())}
    fitting = [
        name
        for told, name in firsts.items()
        if wanted and wanted in (words(told), words(told)[1:], words(told.partition(": ")[0]))
    ]
    if len(fitting) == 1:
        return fitting[0]
    offered = (told[:60] for told in dict.fromkeys(choices.values()))
    listed = "; ".join(abridged(offered, _LISTED_CHOICES))
    raise InputError(f"In the simulation, the choices at this step are: {listed}.")


def _is_known(match: Match, action: str) -> bool:
    try:
        match.describe(action)
    except InputError:
        return False
    return True


def _fields_by_name(record: Record, known: Collection[str], notes: list[str]) -> dict[str, str]:
    """The state field that each of the record's names means. Other names are noted."""
    by_key = {name_key(field): field for field in known}
    fields, others = {}, []
    for name in dict.fromkeys(name for entry in record.entries for name in entry.state):
        key = name_key(name).removeprefix("state.")
        if field := name if name in known else by_key.get(key):
            fields[name] = field
        else:
            others.append(name)
    for name in others[:_LISTED]:
        hint = f" Did you mean {nearest}?" if (nearest := nearest_name(name, known)) else ""
        notes.append(f"{shown(name)} is not a field of this game, so it was not checked.{hint}")
    if len(others) > _LISTED:
        notes.append(f"{counted(len(others) - _LISTED, 'more name')} went unchecked likewise.")
    return fields
