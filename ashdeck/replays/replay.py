"""One game, step by step: played by the bot or from given actions.

A replay keeps only its actions. Stepping is so much cheaper than reading a state or drawing a
scene that any step is reached by playing up to it again.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ashdeck.core.digest import digest_text
from ashdeck.core.errors import InputError, shown
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Scene
from ashdeck.core.simulator import Match
from ashdeck.core.validation import SEED
from ashdeck.core.wording import counted
from ashdeck.replays.sequences import MAX_STEPS

State = Mapping[str, Any]
_LISTED_ITEMS = 8
_VERDICTS = {Result.WIN: "is won", Result.DRAW: "is drawn", Result.ERROR: "fails"}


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


@dataclass(frozen=True, kw_only=True)
class Replay:
    game: Game
    seed: int
    actions: tuple[str, ...]
    """Empty for a game that is over as it starts."""
    by_bot: bool
    result: Result | None
    """None if the actions stop before the game ends."""
    digest: str
    problem: str | None = None
    """Why the replay stops where it does, if it was cut short."""

    @property
    def steps(self) -> int:
        return len(self.actions)

    @property
    def outcome(self) -> str:
        """How it ended, in the game's own words."""
        if self.result is None:
            return "Not finished"
        return self.game.info.ending(self.result, self._ending_name)

    @property
    def _ending_name(self) -> str | None:
        names = self.game.info.ending_names
        name = json.loads(self.digest).get("ending") if names else None
        return name if name in names else None

    def at(self, step: int) -> Moment:
        if not 0 <= step <= self.steps:
            raise InputError(f"The step is {shown(step)}. Use one from 0 to {self.steps:,}.")
        match = self.game.start(self.seed)
        action = description = before = None
        if step:
            for earlier in self.actions[: step - 1]:
                match.step(earlier)
            action = self.actions[step - 1]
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

    def states(self) -> Iterator[State]:
        """The state at the start, then after each action."""
        match = self.game.start(self.seed)
        yield match.state()
        for action in self.actions:
            match.step(action)
            yield match.state()

    def to_frame(self) -> DataFrame:
        """A row a step, with the seed, the action and the full state: a record as a table."""
        rows = [
            {"seed": self.seed, "step": step, "action": action}
            | {column_name(name): _cell(value) for name, value in state.items()}
            for step, (action, state) in enumerate(
                zip((None, *self.actions), self.states(), strict=True)
            )
        ]
        return DataFrame(rows)

    def to_document(self) -> dict[str, Any]:
        return {"seed": self.seed, "steps": self.steps, "result": self.result}

    def changes_frame(self) -> DataFrame:
        """A row an action, with the numbers that it changed."""
        rows = []
        for step, (before, after) in enumerate(pairwise(self.states()), 1):
            moved = [n for n in differing_fields(after, before) if not isinstance(after[n], list)]
            changes = ", ".join(f"{name} {before[name]} → {after[name]}" for name in moved)
            rows.append((step, self.actions[step - 1], changes))
        return DataFrame(rows, columns=["step", "action", "changes"])

    def __str__(self) -> str:
        steps = counted(self.steps, "step")
        if self.result is None:
            return f"Seed {self.seed} is not finished after {steps}."
        when = f"after {steps}" if self.steps else "before the first step"
        info, name = self.game.info, self._ending_name
        own_words = " " in info.ending(self.result)
        detail = self.outcome[0].lower() + self.outcome[1:] if own_words else name
        verdict = "ends" if info.has_only_score else _VERDICTS.get(self.result, "is lost")
        return f"Seed {self.seed} {verdict} {when}{f': {detail}' if detail else ''}."


@dataclass(frozen=True, kw_only=True)
class Ending:
    """How one game ended, for a plug-in, which shows no steps."""

    seed: int
    result: Result
    metrics: Mapping[str, float]
    """Those that the game reported, by label."""

    def __str__(self) -> str:
        if self.result is Result.TIMEOUT:
            return f"Seed {self.seed} runs out of time."
        return f"Seed {self.seed} {_VERDICTS.get(self.result, 'is lost')}."


def ending_of(game: Game, seed: int) -> Ending:
    digest = json.loads(game.digest(seed))
    return Ending(
        seed=seed,
        result=Result[digest["result"].upper()],
        metrics={m.label: digest[m.name] for m in game.info.metrics if m.name in digest},
    )


def replay(game: Game, *, seed: int | None = None, actions: Iterable[str] | None = None) -> Replay:
    """Play one game, and keep it to step through.

    Args:
        game: The game, as tuned.
        seed: By default, the spec's.
        actions: By default, the bot's. One that cannot be taken is an error.

    >>> import ashdeck
    >>> ashdeck.replay(ashdeck.load("deckbuilder"), actions=["play 2", "end"]).steps
    2
    """
    played = replay_until_stuck(game, seed, actions)
    if played.problem and actions is not None:
        raise InputError(played.problem)
    return played


def replay_until_stuck(game: Game, seed: int | None, actions: Iterable[str] | None) -> Replay:
    """Stops before an action that cannot be taken, and says why in `problem`."""
    seed = game.spec.seed if seed is None else SEED.to_stored(seed)
    match = game.start(seed)
    taken: list[str] = []
    problem = None
    try:
        for action in _bot_actions(game, match) if actions is None else actions:
            if len(taken) == MAX_STEPS:
                raise InputError(f"A replay holds at most {MAX_STEPS:,} steps. Shorten the game.")
            match.step(action)
            taken.append(action)
    except InputError as error:
        problem = f"Step {len(taken) + 1}: {error}"
        match = game.start(seed)  # the failed step may have been half taken
        for action in taken:
            match.step(action)
    return Replay(
        game=game,
        seed=seed,
        actions=tuple(taken),
        by_bot=actions is None,
        result=match.result,
        digest=digest_text(match.digest()),
        problem=problem,
    )


def differing_fields(one: State, other: State) -> tuple[str, ...]:
    return tuple(name for name in {**one, **other} if one.get(name) != other.get(name))


def value_text(value: Any) -> str:
    """A state's value for people to read."""
    if isinstance(value, list):
        return ", ".join(map(value_text, value)) or "(empty)"
    return "" if value is None else str(value).encode(errors="backslashreplace").decode()


def list_change(before: list[Any], now: list[Any]) -> str:
    """What a list has become, in a line. The start of a long board would hide what moved."""
    if len(now) <= _LISTED_ITEMS:
        return value_text(now)
    if len(now) == len(before):
        return f"{sum(a != b for a, b in zip(before, now, strict=True))} of {len(now)} changed"
    return f"{value_text(now[:_LISTED_ITEMS])} and {len(now) - _LISTED_ITEMS} more"


def column_name(field: str) -> str:
    """The column of a record's table that holds a state field."""
    return f"state.{field}" if field.lower() in ("seed", "step", "action") else field


def _cell(value: Any) -> Any:
    """A list is written as JSON, so that no name in it can be mistaken for two."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value


def _bot_actions(game: Game, match: Match) -> Iterator[str]:
    limit, steps = game.simulator.step_limit(game.spec), 0
    while not match.result:
        if steps == limit:
            raise InputError(f"The game did not end within {limit:,} actions.")
        yield match.bot_action()
        steps += 1
