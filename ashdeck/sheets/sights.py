"""One step of a sheet's game as a seat sees it: the move, what it did, and the table after it."""

import contextlib
from dataclasses import dataclass
from typing import Any

from ashdeck.core.scene import Scene
from ashdeck.sheets.compiler.buffers import PLAYED
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.happenings import Happenings
from ashdeck.sheets.matches import RuleMatch
from ashdeck.sheets.positions import HIDDEN, move_name
from ashdeck.sheets.story import Told, tell
from ashdeck.sheets.tabletop import draw

HIDDEN_MOVE = "a hidden move"


@dataclass(frozen=True)
class Sight:
    turn: int
    mover: int | None
    """The seat that moved, from 0. None at the start."""
    move: str | None
    story: tuple[Told, ...]
    scene: Scene
    state: dict[str, Any]
    before: dict[str, Any] | None


def watch(match: RuleMatch, action: str | None, viewer: int | None = None) -> Sight:
    """Take the action, as far as it gets. Without one, this is the start.

    `viewer` is a seat from 0, or None for someone who sees everything.
    """
    position = match.position
    mover, move, before = None, None, None
    if action is not None:
        mover, before = position.seat, position.view(viewer)
        move = take_in_sight(match, action, viewer)
    happenings = Happenings(position, viewer)
    story, scene, turn = tell(happenings), draw(happenings), int(position.state[PLAYED])
    return Sight(turn, mover, move, story, scene, position.view(viewer), before)


def take_in_sight(match: RuleMatch, action: str, viewer: int | None) -> str:
    """Take the action, and name it as the viewer knows it.

    Another seat's hidden thing is named only if the move shows it. A move that makes or changes a
    hidden thing, such as a sealed bid, keeps its numbers and rows hidden, or else its very name.
    """
    position, move = match.position, match.move(action)
    index, is_own = position.action_of(move), viewer in (None, position.seat)
    name, *words = position.move_words([move])[0]
    parts = [] if index is None else position.layout.move_parts(index)
    given = zip(position.move_arguments(move), parts, strict=True)
    things = [n if not part.is_signed and position.pile_of(n) else 0 for n, part in given]
    unseen = {thing for thing in things if thing and not position.is_seen(thing, viewer)}
    with contextlib.suppress(RuleError):
        match.step(action)
    if is_own or index is None:
        return action
    happenings = Happenings(position, viewer)
    is_secret = happenings.writes_a_secret({r.number for r in position.program.triggered(index)})
    shown = {thing: position.name(thing) for thing in unseen & happenings.shown}
    told = [
        shown.get(thing, HIDDEN) if thing in unseen or (is_secret and not thing) else word
        for thing, word in zip(things, words, strict=True)
    ]
    return HIDDEN_MOVE if is_secret and not told else move_name((name, *told))
