"""Records: a game as its actions, with the state after each, and their JSON form."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field

from ashdeck.core.documents import Document, check_brackets, check_version, parse_model, to_json
from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.validation import SEED
from ashdeck.replays.moments import differing_fields
from ashdeck.replays.replay import Replay

RECORD_VERSION = 1
MAX_RECORD_STEPS = 50_000
MAX_RECORD_BYTES = 50_000_000


@dataclass(frozen=True)
class RecordStep:
    """One step. Step 0 is the start, and has no action."""

    step: int
    action: str | None
    state: Mapping[str, Any]
    """Any of the state's fields, after the action."""
    row: int | None = None
    """Its row in a table."""


@dataclass(frozen=True, kw_only=True)
class Record:
    entries: tuple[RecordStep, ...]
    seed: int | None = None
    game: str | None = None
    spec: Mapping[str, Any] | None = None
    """The spec that it was played with, as its file holds it."""
    digest: Mapping[str, Any] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    """What was skipped or assumed in reading it."""

    def tuning_changes(self, game: Game) -> list[str]:
        """What differs between the spec in the record, if it has one, and `game`'s."""
        if self.spec is None:
            return []
        own = json.loads(json.dumps(game.to_document()))
        theirs, ours = self.spec.get("params"), own.get("params")
        changed = []
        if isinstance(theirs, Mapping) and isinstance(ours, Mapping):
            changed = list(differing_fields(ours, theirs))
        if any(self.spec.get(key) != own.get(key) for key in ("rules", "tables", "piles")):
            changed.append("the tables")
        return changed

    def to_json(self) -> str:
        """The text of a record file, with one step a line."""
        about = {"record_version": RECORD_VERSION, "game": self.game, "seed": self.seed}
        head = to_json(about | {"spec": self.spec, "digest": self.digest}).removesuffix("\n}\n")
        steps = [{"step": e.step, "action": e.action, "state": e.state} for e in self.entries]
        lines = ",\n".join(f"    {json.dumps(step, ensure_ascii=False)}" for step in steps)
        text = f'{head},\n  "steps": [\n{lines}\n  ]\n}}\n'
        if len(text.encode(errors="replace")) > MAX_RECORD_BYTES:
            raise InputError(
                f"This record would be larger than the limit of {MAX_RECORD_BYTES / 1e6:g} MB. "
                "Record a shorter game."
            )
        check_brackets(text, "This record")
        return text


class _Step(Document):
    step: int | None = None
    action: str | None = None
    state: dict[str, Any] = {}


class _RecordFile(Document):
    record_version: int
    game: str | None = None
    seed: Any = None
    spec: dict[str, Any] | None = None
    digest: dict[str, Any] = {}
    steps: list[_Step] = Field(fail_fast=True)


def record_of(played: Replay) -> Record:
    check_length(played.steps)
    steps = enumerate(zip((None, *played.actions), played.states(), strict=True))
    return Record(
        entries=tuple(RecordStep(step, action, state) for step, (action, state) in steps),
        seed=played.seed,
        game=played.game.info.name,
        spec=played.game.to_document(),
        digest=json.loads(played.digest),
    )


def record_from_document(document: dict[str, Any]) -> Record:
    check_version(document, "record_version", RECORD_VERSION)
    if isinstance(document.get("steps"), list):
        check_length(len(document["steps"]) - 1)
    file = parse_model(_RecordFile, document)
    numbers = step_numbers(
        [step.action for step in file.steps],
        [step.step for step in file.steps],
        [f"steps.row {row + 1}" for row in range(len(file.steps))],
    )
    entries = zip(numbers, file.steps, strict=True)
    return Record(
        entries=tuple(
            RecordStep(number, step.action or None, step.state) for number, step in entries
        ),
        seed=None if file.seed is None else SEED.to_stored(file.seed),
        game=file.game,
        spec=file.spec,
        digest=file.digest,
    )


def step_numbers(
    actions: list[str | None], written: Sequence[int | None], places: list[str]
) -> range:
    """Each row's step. A first row without an action is the start; no other may lack one."""
    if not actions:
        raise InputError("The record has no steps. Write one row for each action.")
    first = 1 if actions[0] else 0
    numbers = range(first, first + len(actions))
    check_length(numbers[-1])
    for number, action, given, place in zip(numbers, actions, written, places, strict=True):
        if number and not action:
            raise InputError(f"{place} has no action. Fill it in: only the start has none.")
        if given not in (None, number):
            raise InputError(
                f"{place} says step {shown(given)}, but it is step {number}. Write every action "
                "once, in order, counting from 1; the start is step 0, with no action."
            )
    return numbers


def check_length(steps: int) -> None:
    if steps > MAX_RECORD_STEPS:
        raise InputError(
            f"The game has {steps:,} steps, and a record holds at most {MAX_RECORD_STEPS:,}. "
            "Record only its beginning."
        )
