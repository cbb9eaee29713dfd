"""Checks that what a seat cannot see changes nothing that search goes by.

A position's twin has looked the same to that seat all along, but had other luck, other secret
moves and another order of its hidden piles. It is made without `resample`, which is on trial.
"""

import copy
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, cast

import numpy as np

from ashdeck.bots.thinking_machine import ThinkingMachine
from ashdeck.core.game import Game
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.machine.buffers import copy_buffer
from ashdeck.machine.driver import LENIENT, Bot
from ashdeck.machine.match import KernelMatch
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Entry
from ashdeck.sheets.matches import RuleMatch
from ashdeck.sheets.positions import Position

_STEPS, _STEPS_WITH_PILES = 8, 40
"""The most in one game. There are twice as many in all."""
_MOST_GAMES = 8
_STARTS_TRIED, _STEPS_TRIED = 8, 2
_IMAGINED_STEPS = 6
_PLAYOUTS = 48
_Twins = tuple[str, int, KernelMatch, KernelMatch]


def copied(match: KernelMatch) -> KernelMatch:
    """One to be stepped through its kernel."""
    other = copy.copy(match)
    other.buffer, other.memory = copy_buffer(match.buffer), copy_buffer(match.memory)
    if isinstance(other, RuleMatch):
        other.position = Position(other.book, other.spec, other.buffer, other.position.layout)
    return other


def legal_moves(match: KernelMatch) -> dict[int, str]:
    if isinstance(match, RuleMatch):
        return {move: name for name, move in match.legal_moves().items()}
    names = match.machine.actions(match.spec)
    return {names.index(name): name for name in match.legal_actions()}


def sight(match: KernelMatch, seat: int) -> dict[str, Any]:
    acting = match.machine.kernel.seat(match.buffer, match.values)
    return match.machine.seen(match.buffer, match.values, match.spec, seat) | {
        "the seat to act": acting,
        "the legal actions": match.legal_actions() if seat == acting else None,
        "the result": match.result,
    }


def imagining_leaks(game: Game) -> Iterator[str]:
    """Search knows a position only by these, so this needs no search to be compiled."""
    return _differences(game, _imagined)


def search_leaks(game: Game) -> Iterator[str]:
    return _differences(game, _searched)


def _differences(game: Game, probe: Callable[[KernelMatch, int], dict[str, Any]]) -> Iterator[str]:
    for where, seat, match, twin in twins(game):
        real, other = probe(match, seat), probe(twin, seat)
        for name in (name for name in real if real[name] != other.get(name)):
            change = f"{name} from {real[name]} to {other.get(name)}"
            yield f"{where}: what seat {seat + 1} cannot see turned {change}."


def _imagined(match: KernelMatch, seat: int) -> dict[str, Any]:
    machine, names, found = match.machine, legal_moves(match), dict[str, Any]()
    for style, bot in enumerate(machine.info.bots):
        found[f"the move of {bot}"] = names.get(_choice(copied(match), style))
    world = copied(match)
    machine.kernel.resample(world.buffer, world.values, seat, match.seed + match.steps_taken)
    found |= {f"the resampled {name}": value for name, value in world.state().items()}
    for _ in range(_IMAGINED_STEPS):
        if world.result is None:
            machine.kernel.step(world.buffer, world.values, _choice(world, 0))
    return found | {f"the imagined {name}": value for name, value in world.state().items()}


def _choice(match: KernelMatch, style: int) -> int:
    bot = Bot(style | LENIENT if isinstance(match, RuleMatch) else style)
    return match.machine.kernel.choose(match.buffer, match.values, bot, match.memory)


def _searched(match: KernelMatch, seat: int) -> dict[str, Any]:
    advice, names = (
        cast(ThinkingMachine, match.machine).advice(match, _PLAYOUTS),
        legal_moves(match),
    )
    sums = {f"the playouts of {names.get(p.move)}": replace(p, move=0) for p in advice.prospects}
    return {"search's choice": names.get(advice.choice), **sums}


def twins(game: Game) -> Iterator[_Twins]:
    """Early positions of random games: where, the seat to act, the position and its twin."""
    draw = random.Random(1)
    most = _STEPS_WITH_PILES if _has_hidden_piles(cast(KernelMatch, game.start())) else _STEPS
    return islice(_twins(game, most, draw), 2 * most)


def _twins(game: Game, most: int, draw: random.Random) -> Iterator[_Twins]:
    for _ in range(_MOST_GAMES):
        match = cast(KernelMatch, game.start(draw.randrange(1, MAX_SEED)))
        kernel = match.machine.kernel
        others = [_first_twin(match, seat, draw) for seat in range(game.info.seats)]
        for steps in range(most):
            if match.result is not None:
                break
            seat = kernel.seat(match.buffer, match.values)
            yield f"Seed {match.seed}, after step {steps}", seat, match, others[seat]
            moves = list(legal_moves(match))
            place, match = draw.randrange(len(moves)), copied(match)
            kernel.step(match.buffer, match.values, moves[place])
            match.steps_taken += 1
            others = [
                _look_alike(match, at, _stepped(twin, place, at != seat, draw), draw)
                for at, twin in enumerate(others)
            ]


def _first_twin(match: KernelMatch, seat: int, draw: random.Random) -> KernelMatch:
    def starts() -> Iterator[KernelMatch]:
        for _ in range(_STARTS_TRIED if _has_hidden_piles(match) else 1):
            twin = copied(match)
            match.machine.kernel.reset(twin.buffer, twin.values, draw.randrange(1, MAX_SEED))
            yield twin

    return _look_alike(match, seat, starts(), draw)


def _stepped(
    twin: KernelMatch, place: int, may_differ: bool, draw: random.Random
) -> Iterator[KernelMatch]:
    """After the move at that place in the list, or one that Replay could call the same."""
    moves = list(legal_moves(twin))
    if place >= len(moves):
        return
    tried = [moves[place]] * _STEPS_TRIED
    if may_differ and isinstance(twin, RuleMatch):
        position = twin.position
        kinds = [position.action_of(m) if position.move_arguments(m) else None for m in moves]
        alike = zip(moves, kinds, strict=True)
        tried[0] = draw.choice([move for move, kind in alike if kind == kinds[place]])
    for move in tried:
        after = copied(twin)
        _change_luck(after, draw)
        after.machine.kernel.step(after.buffer, after.values, move)
        after.steps_taken += 1
        yield after


def _look_alike(
    match: KernelMatch, seat: int, candidates: Iterator[KernelMatch], draw: random.Random
) -> KernelMatch:
    """The first that the seat cannot tell from the match, or else a copy, shuffled anew."""

    def shown(each: KernelMatch) -> object:
        return sight(each, seat), _removed(each)

    real = shown(match)
    twin = next((each for each in candidates if shown(each) == real), None) or copied(match)
    _change_luck(twin, draw)
    if isinstance(twin, RuleMatch):
        _reshuffle(twin.position, seat, draw)
    for name in getattr(match.machine, "hidden_piles", ()):
        draw.shuffle(twin.buffer[name][: twin.buffer[f"in_{name}"]])
    return twin


def _has_hidden_piles(match: KernelMatch) -> bool:
    if isinstance(match, RuleMatch):
        return match.position.hides_from(0)
    return bool(getattr(match.machine, "hidden_piles", ()))


def _change_luck(match: KernelMatch, draw: random.Random) -> None:
    if isinstance(match, RuleMatch):
        match.buffer[slots.RNG] = draw.randrange(1, MAX_SEED)
    elif "rng" in match.buffer.dtype.names:
        match.buffer["rng"] = draw.randrange(1, MAX_SEED)


def _removed(match: KernelMatch) -> list[str]:
    """In the last step. A thing that is removed from a hand counts as shown."""
    if not isinstance(match, RuleMatch):
        return []
    position = match.position
    moves = (each.numbers for each in position.log() if each.entry == Entry.MOVED)
    gone = (
        (thing, position.piles.get(pile)) for thing, pile, to, _ in moves if to == slots.REMOVED
    )
    return [position.name(thing) for thing, pile in gone if pile and pile.seen == "owner"]


def _reshuffle(position: Position, seat: int, draw: random.Random) -> None:
    """Each hidden pile that the last step shuffled, and then put nothing into."""
    shuffled: set[int] = set()
    for entry, _, numbers in position.log():
        if entry == Entry.SHUFFLED:
            shuffled.add(numbers[0])
        elif entry in (Entry.MOVED, Entry.SORTED):
            shuffled.discard(numbers[2 if entry == Entry.MOVED else 0])
    layout = position.layout
    links = position.state[layout.arena : layout.scratch].view(np.uint16)
    links = links.reshape(slots.RECORDS, -1) if shuffled else links
    for pile in (position.piles[record] for record in sorted(shuffled)):
        if not pile.is_seen_by(seat):
            things = position.things(pile)
            ring = [pile.record, *draw.sample(things, len(things))]
            links[ring, slots.NEXT], links[ring, slots.PREVIOUS] = (
                np.roll(ring, -1),
                np.roll(ring, 1),
            )
