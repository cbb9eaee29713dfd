"""A game at one step of its replay, and its state's values in words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ashdeck.core.frames import DataFrame
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Scene
from ashdeck.core.simulator import Match
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.matches import RuleMatch
from ashdeck.sheets.sights import watch
from ashdeck.sheets.story import Told

State = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Moment:
    """The game after `step` actions. Step 0 is the start."""

    step: int
    action: str | None
    description: str | None
    """The action in the game's own words."""
    state: State
    before: State | None
    """The state one step earlier."""
    invariants: Mapping[str, bool]
    scene: Scene | None
    result: Result | None
    choices: Mapping[str, str]
    """Each legal action from here, and what it would do."""
    seat: int = 0
    """Who acts next, from 0."""
    story: tuple[Told, ...] = ()
    """What the step did, in a rule sheet."""
    moves: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """A sheet's `choices`, each as its action and arguments."""
    has_secrets: bool = False
    """True if some seat cannot see everything."""

    @property
    def changed(self) -> tuple[str, ...]:
        """The fields that the action changed."""
        return differing_fields(self.state, self.before or self.state)

    @property
    def distinct_choices(self) -> dict[str, str]:
        """`choices`, with only the first of those that share a verb and the words after a colon.

        A board of sixteen equal items has 240 merges, which all make the same tier and gold.
        """
        firsts: dict[tuple[str, str], str] = {}
        for action, words in self.choices.items():
            effect = words.partition(": ")[2] if " " in action else ""
            firsts.setdefault((action.partition(" ")[0], effect or action), action)
        return {action: self.choices[action] for action in firsts.values()}

    def to_frame(self) -> DataFrame:
        """A row a field, those that changed first. `was` is empty for the others."""
        was = {name: value_text((self.before or {})[name]) for name in self.changed}
        rows = [
            (name, value_text(self.state[name]), was.get(name)) for name in was | {**self.state}
        ]
        return DataFrame(rows, columns=["field", "now", "was"])


def moment_after(match: Match, action: str | None, step: int, viewer: int | None) -> Moment:
    """Take the action, unless this is the start. Only a sheet hides anything from a viewer."""
    if isinstance(match, RuleMatch):
        return _sheet_moment(match, action, step, viewer)
    description = before = None
    if action is not None:
        before, description = match.state(), match.describe(action)
        match.step(action)
    return Moment(
        step=step,
        action=action,
        description=description,
        state=match.state(),
        before=before,
        invariants=match.invariants(),
        scene=match.scene(),
        result=match.result,
        choices={legal: match.describe(legal) for legal in match.legal_actions()},
    )


def _sheet_moment(match: RuleMatch, action: str | None, step: int, viewer: int | None) -> Moment:
    full = None if action is None else match.describe(action)
    sight, position = watch(match, action, viewer), match.position
    description = full if sight.move == action else sight.move
    if sight.mover is not None and position.program.seats > 1:
        description = f"Seat {sight.mover + 1}: {sight.move}"
    result = match.result
    try:
        legal = match.legal_moves() if viewer in (None, position.seat) else {}
    except RuleError:  # the replay tells of it
        legal = {}
    return Moment(
        step=step,
        action=sight.move,
        description=description,
        state=sight.state,
        before=sight.before,
        invariants=match.invariants(),
        scene=sight.scene,
        result=result,
        choices={name: match.describe(name) for name in legal},
        seat=position.seat,
        story=sight.story,
        moves=dict(zip(legal, position.move_words(list(legal.values())), strict=True)),
        has_secrets=any(map(position.hides_from, range(position.program.seats))),
    )


def differing_fields(one: State, other: State) -> tuple[str, ...]:
    return tuple(name for name in {**one, **other} if one.get(name) != other.get(name))


def value_text(value: Any) -> str:
    """A state's value for people to read."""
    if isinstance(value, list):
        return ", ".join(map(value_text, value)) or "(empty)"
    if isinstance(value, dict) and "name" in value:
        own = (f"{key} {value_text(part)}" for key, part in value.items() if key != "name")
        return f"{value_text(value['name'])} ({', '.join(own)})"
    return "" if value is None else str(value).encode(errors="backslashreplace").decode()
