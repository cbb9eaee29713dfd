"""All that `machine.js` is told of a game: its module, its values, and how its bots play."""

from dataclasses import replace
from typing import Any

import numpy as np

from ashdeck.bots import pilot
from ashdeck.bots.mind import KINDS, PLAN, SEARCHING, SEAT
from ashdeck.bots.thinker import Method, Seat, Thinker
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import PERFECT
from ashdeck.exports.embedding import asset_of, deflated
from ashdeck.exports.wasm.building import module_for
from ashdeck.genres.genre import Genre
from ashdeck.machine.buffers import dtype_of, words_of
from ashdeck.machine.driver import LENIENT
from ashdeck.sheets.compiler.packing import packed
from ashdeck.sheets.limits import MAX_MOVES
from ashdeck.sheets.simulator import RuleSimulator

_NO_LIMIT = 2**53
"""Every game ends by itself, and its own limit moves with the sliders."""


def can_be_sent(game: Game) -> bool:
    return isinstance(game.simulator, Genre | RuleSimulator)


def stepped_machine(game: Game, *, thinks: bool = False) -> dict[str, Any]:
    """To play move by move. With `thinks`, a lineup with search or mistakes can choose moves."""
    return _machine(game, is_batch=False, thinks=thinks, most_playouts=0)


def batch_machine(game: Game, *, most_playouts: int = 0, thinks: bool = False) -> dict[str, Any]:
    """To play whole games with the game's lineup. With `thinks`, a plain one can be changed."""
    if PERFECT in game.lineup.ready_made:
        raise InputError(
            f"The bot {PERFECT} cannot be sent, since it must solve each tuning first. "
            "Choose search, or one of the game's own bots."
        )
    thinks |= not game.lineup.is_plain or game.bot not in game.info.bots
    return _machine(game, is_batch=True, thinks=thinks, most_playouts=most_playouts)


def machine_script() -> str:
    """It needs no page, so a worker and Node can run it too."""
    return "\n".join(asset_of(__package__, name) for name in ("machine.js", "mind.js"))


def _machine(game: Game, *, is_batch: bool, thinks: bool, most_playouts: int) -> dict[str, Any]:
    simulator, spec = game.simulator, game.spec
    if not isinstance(simulator, Genre | RuleSimulator):
        raise InputError(
            f"{game.info.title} is a plug-in, whose code a browser cannot run, so it cannot be "
            "sent. Write the game as a rule sheet, or choose a built-in genre."
        )
    if isinstance(simulator, Genre):
        simulator = simulator if is_batch else simulator.fullest()  # so one view serves a genre
        of_state, of_values, of_memory = simulator.dtypes
        values, rows = words_of(simulator.pack(spec)), len(game.info.metrics)
        sizes = of_state.itemsize // 8, of_memory.itemsize // 8
        fields = {"state": _described(of_state), "values": _described(of_values)}
        extras = {} if is_batch else simulator.extras
    else:
        values, rows, fields = packed(simulator.book, spec), simulator.rows, None
        sizes = simulator.layout.size, simulator.layout.memory_size
        extras = {}
    scratch = {kind.__name__: dtype_of(kind) for extra in extras.values() for kind in extra.scratch}
    module = module_for(simulator, is_batch=is_batch, thinks=thinks)
    seats = [simulator.seat_of(player) for player in game.lineup.players]
    return {
        "code": deflated(module.code),
        "pages": module.pages,
        "tableSize": module.table_size,
        "values": deflated(values.tobytes()),
        "stateSize": sizes[0],
        "memorySize": sizes[1],
        "mostMoves": MAX_MOVES,
        "rows": rows,
        "fields": fields,
        "extras": {name: [kind.__name__ for kind in each.scratch] for name, each in extras.items()},
        "scratch": {name: [-(-k.itemsize // 8), _described(k)] for name, k in scratch.items()},
        "lineup": [seat._asdict() for seat in seats],
        "mind": _mind(game, simulator, seats, most_playouts) if thinks else None,
    }


def _mind(
    game: Game, simulator: Genre | RuleSimulator, seats: list[Seat], most_playouts: int
) -> dict[str, Any]:
    """Room for the most that any seat may be asked, and what `pilot.py` needs to set search up."""
    outline = simulator.outline(game.spec)
    outline = replace(outline, most_moves=MAX_MOVES, step_limit=_NO_LIMIT)
    budget = max(most_playouts, game.stored("bot.playouts"), *(seat.playouts for seat in seats))
    largest = [Seat(SEARCHING, budget)] * len(seats)
    mind = Thinker(
        outline, largest, Method(uses_tree=True), script=simulator.script(game.spec)
    ).mind
    arrays = {name: part for name, part in mind._asdict().items() if isinstance(part, np.ndarray)}
    bots = list(game.info.bots)
    return {
        "parts": {name: [len(part), part.nbytes // 8] for name, part in arrays.items()},
        "plan": dict(zip(PLAN.names or (), mind.plan[0].tolist(), strict=True)),
        "seatFields": SEAT.names,
        "scoreRows": outline.score_rows,
        "script": mind.script.tolist(),
        "mostPlayouts": budget,
        "pilot": {
            "bots": len(bots),
            "random": bots.index(pilot.RANDOM),
            "usual": bots.index(game.info.default_bot),
            "games": simulator.trial_games,
            "isForScore": simulator.is_for_score(game.spec),
            "firstSeed": pilot.FIRST_SEED,
            "nearlyAsGood": pilot.NEARLY_AS_GOOD,
            "beatGames": pilot.BEAT_GAMES,
            "kinds": KINDS,
            "lenient": LENIENT,
        },
    }


def _described(kind: np.dtype[Any]) -> Any:
    """A number is its type code, an array [length, step, item], and a record {name: [at, item]}."""
    if kind.subdtype:
        item, shape = kind.subdtype
        inner = np.dtype((item, shape[1:])) if shape[1:] else item
        return [shape[0], inner.itemsize, _described(inner)]
    if kind.fields:
        return {name: [field[1], _described(field[0])] for name, field in kind.fields.items()}
    return kind.str[1:]
