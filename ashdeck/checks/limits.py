"""Plays games at the limits of their specs, in a process where numba checks every array index.

Compiled code checks neither bounds nor overflow, so validation must rule both out. Only a game's
batch loop is called here, so that nothing else has to be compiled a second time.
"""

import contextlib
import json
import os
import pickle
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ashdeck.checks.check import Check
from ashdeck.checks.spec_fields import columns_of, with_field
from ashdeck.core.children import running_module
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.garbage import collect_seldom
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.core.params import Param
from ashdeck.engine.runner import Runner
from ashdeck.sheets.faults import RuleError

NAME = "Limits"
_SEEDS = np.array([1, MAX_SEED], np.int64)
_CORNERS = 4
_SCRIPT_ACTIONS = 200
_POLL_SECONDS = 0.2
_OVERRUN = "did not end within"


def check_limits(games: Sequence[Game], *, runner: Runner | None = None) -> list[Check]:
    """A check for each game. A game that crashes the process fails, and the rest go on."""
    checks: list[Check] = []
    while len(checks) < len(games):
        lines, errors = _run_checked(games[len(checks) :], runner or Runner())
        checks += [Check(**line) for line in lines if isinstance(line, dict)]
        if len(checks) < len(games):
            where = lines[-1] if lines and isinstance(lines[-1], str) else "the start"
            checks.append(Check(NAME, False, f"The process died at {where}. {errors}".strip()))
    return checks


def extremes(game: Game) -> Iterator[tuple[str, Game]]:
    """Each field at each limit, each table at its fewest and most rows, then all at once."""
    for schema in game.info.tables:
        for rows in schema.min_rows, schema.max_rows:
            sized = _with_rows(game, schema.name, rows)
            yield f"{len(sized.spec.rows(schema.name))} rows of {schema.name}", sized
    numbers = {f: c for f, c in columns_of(game).items() if isinstance(c, Param)}
    for field, param in numbers.items():
        for limit in param.low, param.high:
            yield f"{field} toward {limit}", _toward(game, field, param, limit)
    draw = random.Random(1)
    for number in range(1, _CORNERS + 1):
        corner = game
        for field, param in draw.sample(list(numbers.items()), len(numbers)):
            with contextlib.suppress(InputError):
                limit = param.high if number == 1 else draw.choice((param.low, param.high))
                corner = with_field(corner, field, limit)
        yield f"corner {number} of all the limits", corner


def _toward(game: Game, field: str, param: Param, limit: int) -> Game:
    table, _, column = field.rpartition(".")
    values = game.spec.rows(table)[0] if table else game.spec.params
    start = values.get(column, param.default or 0)
    return _furthest(game, lambda value: with_field(game, field, value), start, limit)


def _with_rows(game: Game, table: str, count: int) -> Game:
    rows = game.spec.rows(table)

    def sized(size: int) -> Game:
        copies = [{**rows[n % len(rows)], "name": f"copy {n}"} for n in range(len(rows), size)]
        return game.with_tables({table: [*rows[:size], *copies]})

    return _furthest(game, sized, len(rows), count) if rows else game


def _furthest(game: Game, tuned: Callable[[int], Game], accepted: int, limit: int) -> Game:
    """The tuning at `limit`; if that is a forbidden combination, the nearest that is allowed."""
    refused = value = limit
    while value != accepted:
        try:
            game, accepted = tuned(value), value
        except InputError:
            refused = value
        value = accepted + int((refused - accepted) / 2)
    return game


def _faults(game: Game) -> Iterator[str]:
    simulator, spec = game.simulator, game.spec
    for bot in game.info.bots:
        try:
            failures = simulator.play(spec, bot, _SEEDS).failures
        except RuleError:  # which is how a sheet refuses a value
            continue
        # A genre may give up with a reason, as on a sum that would overflow, but may not run on.
        for failure in failures:
            if _OVERRUN in failure.message or not simulator.can_step:
                yield f"bot {bot}, seed {failure.seed}: {failure.message}"
        has_law = simulator.conservation and not failures and bot == game.info.default_bot
        if has_law and not simulator.digest(spec, bot, 1)["damageConserved"]:
            yield f"bot {bot}, seed 1: its conservation law does not hold."
    if simulator.can_script:
        script = random.Random(1).choices(simulator.actions(spec), k=_SCRIPT_ACTIONS)
        simulator.play(replace(spec, strategy=tuple(script)), SCRIPT_BOT, _SEEDS)


def _check(game: Game) -> Check:
    faults, tunings = [], 0
    for label, tuned in extremes(game):
        tunings += 1
        _send(label)
        try:
            faults += [f"{label}: {fault}" for fault in _faults(tuned)]
        except Exception as error:  # whatever a broken game raises is the finding
            faults.append(f"{label}: {type(error).__name__}: {error}.")
    evidence = f"Every bot played {tunings:,} tunings at the limits, with bounds checking on."
    return Check.of(NAME, faults, evidence)


def _send(message: object) -> None:
    print(json.dumps(message), flush=True)


def _run_checked(games: Sequence[Game], runner: Runner) -> tuple[list[Any], str]:
    # So few games are played that optimising the code would take longer than it saves.
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "0"}
    with tempfile.TemporaryFile() as sent:
        pickle.dump(list(games), sent)
        sent.seek(0)
        with running_module(__name__, environment=checked, stdin=sent) as process:
            while True:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    output, errors = process.communicate(timeout=_POLL_SECONDS)
                    break
                runner.report(0, 0)
    last_error = errors.decode(errors="replace").strip().rpartition("\n")[2]
    return [json.loads(line) for line in output.splitlines()], last_error


if __name__ == "__main__":
    collect_seldom()
    for received in pickle.load(sys.stdin.buffer):
        _send(vars(_check(received)))
