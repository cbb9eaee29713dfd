"""Shows that a prototype plays as the simulation does, on generated tunings and moves."""

import contextlib
import json
import random
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import Any

from ashdeck.checks.check import Check
from ashdeck.core.digest import digest_text
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.core.wording import counted
from ashdeck.exports.prototype import runtimes
from ashdeck.exports.prototype.runtimes import ScriptedGame
from ashdeck.replays.moments import differing_fields
from ashdeck.studies.tuning.axis import Axis, live_paths

_MOVED_SLIDERS = 4
_MOST_TRIES = 100
_MOST_MOVES = 120
_RANDOM_MOVES = 0.3
"""The share of moves that are not the bot's. With more, few games would get far."""
_PROGRAMS = {"Node": "Node", "Chromium": "Chromium or Chrome"}
Ending = dict[str, Any]


def check_browsers(games: Sequence[Game], tunings: int) -> Check:
    """It neither passes nor fails if nothing disagreed, but Node or Chromium is not installed."""
    node, chromium = runtimes.node_path(), runtimes.chromium_path()
    if not (node or chromium):
        return Check("", None, f"To check this, install {missing_programs(())}.")
    draw = random.Random(1)
    played = [each for game in games for each in islice(_generated(game, draw), tunings)]
    cases, found = [case for case, _ in played], {}
    if node:
        found["Node"] = runtimes.play_under_node(cases, node=node)
    if chromium:
        found["Chromium"] = runtimes.play_in_chromium(cases, chromium=chromium)
    faults = [
        _fault(runtime, case, got, wanted)
        for runtime, endings in found.items()
        for (case, wanted), got in zip(played, endings, strict=True)
        if got != wanted
    ]
    moves, titles = sum(len(case.actions) for case in cases), {game.info.title for game in games}
    evidence = (
        f"{counted(len(cases), 'tuning')} of {counted(len(titles), 'game')}, with "
        f"{counted(moves, 'move')}, end as in Python in {' and '.join(found)}."
    )
    if not faults and (missing := missing_programs(found)):
        return Check("", None, f"{evidence} To check the rest, install {missing}.")
    return Check.of("", faults, evidence)


def missing_programs(ran: Container[str]) -> str:
    return " and ".join(program for name, program in _PROGRAMS.items() if name not in ran)


def _generated(game: Game, draw: random.Random) -> Iterator[tuple[ScriptedGame, Ending]]:
    """The game as it is, then with some sliders moved."""
    yield _played(game, draw)
    paths = [path for path in live_paths(game) if path not in game.bot_paths()]
    for _ in range(_MOST_TRIES):
        moved = draw.sample(paths, min(_MOVED_SLIDERS, len(paths)))
        # A tuning may be refused, or break a sheet's rule.
        with contextlib.suppress(InputError):
            values = {
                path: draw.choice(Axis.over_slider(game, path).values(game)) for path in moved
            }
            yield _played(game.with_values(values), draw)


def _played(game: Game, draw: random.Random) -> tuple[ScriptedGame, Ending]:
    seed = draw.randint(1, MAX_SEED)
    match, actions = game.start(seed), list[str]()
    while not match.result and len(actions) < _MOST_MOVES:
        is_random = draw.random() < _RANDOM_MOVES
        actions.append(draw.choice(match.legal_actions()) if is_random else match.bot_action())
        match.step(actions[-1])
    return ScriptedGame(game, seed, actions), {
        "digest": digest_text(match.digest()),
        "steps": len(actions),
        "result": match.result and match.result.name.lower(),
        "state": json.loads(json.dumps(match.state())),
    }


def _fault(runtime: str, case: ScriptedGame, got: Ending, wanted: Ending) -> str:
    game = ", ".join([case.game.info.title, *map(str, case.game.changes())])
    fields = differing_fields(wanted["state"], got["state"]) or differing_fields(wanted, got)
    return f"{game}, seed {case.seed}: {runtime} and Python differ in {', '.join(fields)}."
