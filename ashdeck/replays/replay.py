"""One game, step by step: played by the bot or from given actions.

A replay keeps only its actions. Stepping is so much cheaper than reading a state or drawing a
scene that any step is reached by playing up to it again.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any

from ashdeck.core.digest import digest_text
from ashdeck.core.errors import InputError, shown
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.simulator import Match
from ashdeck.core.validation import SEED
from ashdeck.core.wording import counted
from ashdeck.replays.moments import Moment, State, differing_fields, moment_after
from ashdeck.replays.past_thoughts import Bots
from ashdeck.replays.sequences import MAX_STEPS
from ashdeck.replays.words import Words
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.matches import RuleMatch
from ashdeck.sheets.sights import take_in_sight
from ashdeck.sheets.story import ending_words

_LISTED_REPLIES = 12
_VERDICTS = {Result.WIN: "is won", Result.DRAW: "is drawn", Result.ERROR: "fails"}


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
    is_faulty: bool = False
    """True if the problem is a sheet's run-time error."""
    failed: str | None = None
    """The action in which that error came, if it came in one."""
    seat: int | None = None
    """The one that was played by hand, from 0."""
    movers: tuple[int, ...] = ()
    """The seat that took each action."""
    winners: str | None = None
    """In a game of several seats: who won, and how."""

    @cached_property
    def words(self) -> Words:
        return Words.of(self.game)

    @property
    def steps(self) -> int:
        return len(self.actions)

    @property
    def last_step(self) -> int:
        """An action that failed can be seen as far as it got."""
        return self.steps + (self.failed is not None)

    @property
    def outcome(self) -> str:
        """How it ended, in the game's own words."""
        if self.result is None:
            return "Not finished"
        return self.winners or self.game.info.ending(self.result, self._ending_name)

    @property
    def _ending_name(self) -> str | None:
        names = self.game.info.ending_names
        name = json.loads(self.digest).get("ending") if names else None
        return name if name in names else None

    def at(self, step: int, viewer: int | None = None) -> Moment:
        """As the seat `viewer` sees it, from 0. By default nothing is hidden."""
        if not 0 <= step <= self.last_step:
            raise InputError(f"The step is {shown(step)}. Use one from 0 to {self.last_step:,}.")
        action = (None, *self.actions, self.failed)[step]
        return moment_after(self._match_at(max(step - 1, 0)), action, step, viewer)

    def moves_of(self, seat: int | None, step: int) -> tuple[str, ...]:
        """That seat's actions up to the step, or else everyone's."""
        pairs = zip((*self.actions, self.failed), self.movers[:step], strict=False)
        return tuple(move for move, mover in pairs if move and seat in (None, mover))

    def replies(self, step: int, viewer: int | None) -> str:
        """What the bots did between the last move by hand and the step."""
        own = [at for at, mover in enumerate(self.movers[:step], 1) if self.seat in (None, mover)]
        first = own[-1] if own else 0
        start = max(first, step - _LISTED_REPLIES)
        if start == step or not isinstance(match := self._match_at(start), RuleMatch):
            return ""
        told = [f"{counted(start - first, 'earlier move')}"] if start > first else []
        for mover, run in groupby(range(start, min(step, self.steps)), self.movers.__getitem__):
            moves = ", ".join(take_in_sight(match, self.actions[at], viewer) for at in run)
            told.append(f"seat {mover + 1} chose {moves}")
        return "; ".join(told)

    def _match_at(self, step: int) -> Match:
        match = self.game.start(self.seed)
        for action in self.actions[:step]:
            match.step(action)
        return match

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
        if self.is_faulty:
            return f"Seed {self.seed} stops with an error after {steps}."
        if self.result is None:
            return f"Seed {self.seed} is not finished after {steps}."
        when = f"after {steps}" if self.steps else "before the first step"
        if self.winners and not self.game.info.has_only_score:
            return f"Seed {self.seed} is {self.winners[0].lower()}{self.winners[1:]} {when}."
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

    @property
    def verdict(self) -> str:
        if self.result is Result.TIMEOUT:
            return "runs out of time"
        return _VERDICTS.get(self.result, "is lost")

    def __str__(self) -> str:
        return f"Seed {self.seed} {self.verdict}."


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


def replay_until_stuck(
    game: Game, seed: int | None, actions: Iterable[str] | None, seat: int | None = None
) -> Replay:
    """Stops before an action that cannot be taken, and says why in `problem`.

    With a sheet's `seat`, from 0, the actions are that seat's, and the bot plays the others.
    """
    seed = game.spec.seed if seed is None else SEED.to_stored(seed)
    match = game.start(seed)
    taken: list[str] = []
    movers: list[int] = []
    problem = error = failed = None
    bots = Bots(game, match, taken)
    if actions is None:
        moves = _bot_actions(game, match, bots)
    elif isinstance(match, RuleMatch):
        moves = _against_bots(match, bots, actions, seat)
    else:
        moves = iter(actions)
    try:
        for failed in moves:
            if len(taken) == MAX_STEPS:
                raise InputError(f"A replay holds at most {MAX_STEPS:,} steps. Shorten the game.")
            movers.append(match.position.seat if isinstance(match, RuleMatch) else 0)
            match.step(failed)
            taken.append(failed)
            failed = None
    except InputError as stop:
        problem, error = f"Step {len(taken) + 1}: {stop}", stop
        match = game.start(seed)  # the failed step may have been half taken
        for action in taken:
            match.step(action)
    winners = None
    if isinstance(match, RuleMatch) and game.info.seats > 1:
        winners = ending_words(match.position)
    return Replay(
        game=game,
        seed=seed,
        actions=tuple(taken),
        by_bot=actions is None,
        result=match.result,
        digest=digest_text(match.digest()),
        problem=problem,
        seat=seat,
        movers=tuple(movers),
        winners=winners,
        is_faulty=isinstance(error, RuleError),
        failed=failed if isinstance(error, RuleError) else None,
    )


def _against_bots(
    match: RuleMatch, bots: Bots, actions: Iterable[str], seat: int | None
) -> Iterator[str]:
    for action in (*actions, None):
        while not match.result and seat not in (None, match.position.seat):
            yield bots.action()
        if action is None:
            match.legal_actions()  # listing them may be what fails
            return
        if seat is not None and not match.result:
            bots.overrule()
        yield action


def column_name(field: str) -> str:
    """The column of a record's table that holds a state field."""
    return f"state.{field}" if field.lower() in ("seed", "step", "action") else field


def _cell(value: Any) -> Any:
    """A list is written as JSON, so that no name in it can be mistaken for two."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value


def _bot_actions(game: Game, match: Match, bots: Bots) -> Iterator[str]:
    limit, steps = game.simulator.step_limit(game.spec), 0
    while not match.result:
        if steps == limit:
            raise InputError(f"The game did not end within {limit:,} actions.")
        yield bots.action()
        steps += 1
