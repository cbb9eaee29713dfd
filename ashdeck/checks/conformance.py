"""One checker for every game: what the engine, the cache and replays take for granted."""

import contextlib
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from ashdeck.checks.check import Check, failures_of, none_failed
from ashdeck.checks.hidden_state import copied, imagining_leaks, legal_moves, search_leaks, sight
from ashdeck.checks.limits import check_limits
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.outcomes import MAX_SEED, Outcomes, Result
from ashdeck.core.simulator import Match
from ashdeck.engine.runner import Runner
from ashdeck.machine.buffers import copy_buffer
from ashdeck.machine.match import KernelMatch
from ashdeck.sheets.matches import RuleMatch
from ashdeck.sheets.simulator import rulebook_of

_SEEDS = np.array([1, MAX_SEED, *random.Random(1).sample(range(2, MAX_SEED), 38)], np.int64)
_STEPPED_SEEDS = 2
_RANDOM_GAMES = 4
_MAX_STEPS = 2000
_MAX_POSITIONS = 100
_ILLEGAL_TRIES = 12
_SHEET_TRIES = 3
"""Of legal and of illegal moves. Each try copies a state of a megabyte."""
_Finder = Callable[[Game], Iterator[str]]


@dataclass(frozen=True)
class Conformance:
    title: str
    checks: tuple[Check, ...]

    @property
    def passed(self) -> bool:
        return none_failed(self.checks)

    def __str__(self) -> str:
        failed = " ".join(failures_of(self.checks))
        return f"{self.title} does not conform. {failed}" if failed else f"{self.title} conforms."


def check_conformance(
    games: Sequence[Game],
    *,
    limits: bool = True,
    search: bool = False,
    runner: Runner | None = None,
) -> list[Conformance]:
    """`limits` starts a process that compiles each game again, with bounds checking on.

    `search` also runs real searches, which must first be compiled.
    """
    runner = runner or Runner()
    found: list[list[Check]] = []
    for game in games:
        runner.report(0, 0)
        found.append([_judged(game, *check) for check in (*_CHECKS, *[_SEARCH] * search)])
    if limits:
        for checks, check in zip(found, check_limits(games, runner=runner), strict=True):
            checks.append(check)
    return [Conformance(g.info.title, tuple(c)) for g, c in zip(games, found, strict=True)]


def _judged(game: Game, name: str, steps: bool, find: _Finder, evidence: str) -> Check:
    if steps and not game.simulator.can_step:
        return Check(name, None, "It plays whole games only.")
    try:
        fault = next(find(game), None)
    except Exception as error:  # whatever a broken game raises is the finding
        fault = f"{type(error).__name__}: {error}"
    return Check(name, fault is None, fault or evidence)


def _rows(outcomes: Outcomes) -> dict[int, str]:
    """By seed. As text, so that a NaN equals itself."""
    columns = sorted(outcomes.metrics.items())
    return {
        int(seed): f"{Result(outcomes.results[index]).name.lower()} "
        + str(
            {name: float(c[index]) if c.dtype.kind == "f" else int(c[index]) for name, c in columns}
        )
        for index, seed in enumerate(outcomes.seeds)
    }


def _replayed(*batches: Any) -> _Finder:
    def find(game: Game) -> Iterator[str]:
        for bot in game.bots:
            expected = _rows(game.simulator.play(game.spec, bot, _SEEDS))
            if list(expected) != _SEEDS.tolist():
                yield f"Bot {bot}: the rows are not those of the seeds given, in their order."
            for seeds in batches:
                for seed, row in _rows(game.simulator.play(game.spec, bot, seeds)).items():
                    if row != expected[seed]:
                        yield f"Bot {bot}, seed {seed}: {expected[seed]}, and then {row}."

    return find


def _stepping(game: Game) -> Iterator[str]:
    for bot in game.bots:
        outcomes = game.simulator.play(game.spec, bot, _SEEDS[:_STEPPED_SEEDS])
        for seed, result in zip(outcomes.seeds.tolist(), outcomes.results, strict=True):
            match = game.with_bot(bot).start(seed)
            for _ in range(game.simulator.step_limit(game.spec) or _MAX_STEPS):
                if match.result is not None:
                    break
                match.step(match.bot_action())
            stepped, batch = match.digest(), game.simulator.digest(game.spec, bot, seed)
            if (match.result, stepped) != (result, batch):
                yield f"Bot {bot}, seed {seed}: stepping gives {stepped}, a batch {batch}."


def _walked(pick: Callable[[Game, Match, random.Random], str], *, must_end: bool) -> _Finder:
    def find(game: Game) -> Iterator[str]:
        simulator, limit = game.simulator, game.simulator.step_limit(game.spec)
        spans = simulator.state_spans(game.spec)
        for seed in _SEEDS[:_RANDOM_GAMES].tolist():
            match, draw, steps = game.start(seed), random.Random(seed), 0
            while True:
                for fault in _state_faults(match, spans):
                    yield f"Seed {seed}, after step {steps}: {fault}"
                if match.result is not None or steps == min(limit or _MAX_STEPS, _MAX_STEPS):
                    break
                action = pick(game, match, draw)
                # A game may refuse an illegal action, or let it do nothing.
                is_legal = action in match.legal_actions()
                with contextlib.suppress(*([] if is_legal else [InputError])):
                    match.step(action)
                steps += 1
            if must_end and match.result is None and steps == limit:
                yield f"Seed {seed} had not ended at its limit of {limit:,} steps."

    return find


def _state_faults(match: Match, spans: dict[str, Any]) -> Iterator[str]:
    yield from (f"{name} does not hold." for name, held in match.invariants().items() if not held)
    if not spans:
        return
    state = match.state()
    if odd := set(state) ^ set(spans):
        yield f"the state and its spans differ in {', '.join(sorted(odd))}."
    for name, (low, high, items) in spans.items():
        values = np.ravel(state[name]).tolist()
        if len(values) > items:
            yield f"{name} holds {len(values)} items, and its span allows {items}."
        if any(not isinstance(value, str) and not low <= value <= high for value in values):
            yield f"{name} is {state[name]}, outside its span of {low} to {high}."


def _by_bot(game: Game, match: Match, draw: random.Random) -> str:
    return match.bot_action()


def _legal(game: Game, match: Match, draw: random.Random) -> str:
    return draw.choice(match.legal_actions())


def _any(game: Game, match: Match, draw: random.Random) -> str:
    """Half are legal, so that the game goes on and the others meet many states."""
    if draw.random() < 0.5:
        return _legal(game, match, draw)
    return draw.choice(game.simulator.actions(game.spec))


def _positions(game: Game) -> Iterator[tuple[str, KernelMatch, random.Random]]:
    """The early positions of a few games of random legal actions."""
    for seed in _SEEDS[:_RANDOM_GAMES].tolist():
        match, draw = cast(KernelMatch, game.start(seed)), random.Random(seed)
        for steps in range(_MAX_POSITIONS):
            if match.result is not None:
                break
            yield f"Seed {seed}, after step {steps}", match, draw
            match.step(_legal(game, match, draw))


def _ignored(game: Game) -> Iterator[str]:
    """An illegal action may waste a move, so a legal one must do something else again.

    A sheet's moves have arguments, so those that were legal earlier are tried too.
    """
    known = set(range(len(game.simulator.actions(game.spec))))
    tries = _SHEET_TRIES if rulebook_of(game) else _ILLEGAL_TRIES
    for where, match, draw in _positions(game):
        legal = legal_moves(match)
        tried = draw.sample(sorted(known), min(len(known), tries))
        wasted = {_after(match, move) for move in tried if move not in legal}
        known |= set(legal)
        moves, before = list(legal), _position(match, match.buffer)
        if isinstance(match, RuleMatch):
            moves = draw.sample(moves, min(len(moves), _SHEET_TRIES))
        for move in moves:
            after = _after(match, move)
            if after == before:
                yield f"{where}: {legal[move]} is legal, but changes nothing."
            elif after in wasted and move not in match.machine.passes:
                yield f"{where}: {legal[move]} is legal, but does what an illegal action does."
        if isinstance(match, RuleMatch) and wasted - {before}:
            yield f"{where}: an illegal move changes the game."


def _after(match: KernelMatch, move: int) -> bytes:
    state = copy_buffer(match.buffer)
    match.machine.kernel.step(state, match.values, move)
    return _position(match, state)


def _position(match: KernelMatch, state: Any) -> bytes:
    """Without a sheet's scratch and log."""
    kept = state[: match.position.layout.scratch] if isinstance(match, RuleMatch) else state
    return bytes(kept.tobytes())


def _resampled(game: Game) -> Iterator[str]:
    for where, match, draw in _positions(game):
        kernel, other = match.machine.kernel, copied(match)
        seat = kernel.seat(match.buffer, match.values)
        kernel.resample(other.buffer, other.values, seat, draw.randrange(MAX_SEED))
        before, after = sight(match, seat), sight(other, seat)
        for name in before:
            if before[name] != after[name]:
                yield f"{where}: resampling turned {name} from {before[name]} to {after[name]}."


_SOUND = "kept every invariant, and every state field inside its span."
_UNSEEN = "What the acting seat cannot see changed"
_CHECKS: tuple[tuple[str, bool, _Finder, str], ...] = (
    ("Repeated seeds", False, _replayed(_SEEDS), "Every bot gave the same rows twice."),
    (
        "Shuffled seeds",
        False,
        _replayed(np.array(random.Random(2).sample(_SEEDS.tolist(), len(_SEEDS)), np.int64)),
        "No row depends on the order of the seeds.",
    ),
    (
        "Split seeds",
        False,
        _replayed(*np.split(_SEEDS, [1, 2, 9])),
        "No row depends on the size of its batch.",
    ),
    ("Stepping", True, _stepping, "Every bot's games end alike step by step and in a batch."),
    ("Bot's actions", True, _walked(_by_bot, must_end=True), f"The bot's actions {_SOUND}"),
    ("Legal actions", True, _walked(_legal, must_end=True), f"Random legal actions {_SOUND}"),
    ("Illegal actions", True, _walked(_any, must_end=False), f"Illegal actions {_SOUND}"),
    ("Ignored actions", True, _ignored, "No legal action was ignored."),
    ("Resampling", True, _resampled, "Resampling changed nothing that the acting seat can see."),
    ("Hidden state", True, imagining_leaks, f"{_UNSEEN} no bot's move and no imagined game."),
)
_SEARCH = "Search", True, search_leaks, f"{_UNSEEN} neither search's choice nor its playouts."
