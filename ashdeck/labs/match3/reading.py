"""What the match-3 studies read off games, whichever kernel plays them."""

import numpy as np

from ashdeck.core.game import Game
from ashdeck.core.such_games import Vary
from ashdeck.genres.match3.codes import GOAL_KINDS, goal_label
from ashdeck.genres.match3.genre import GOALS, Levels
from ashdeck.genres.match3.info import MAX_MOVES
from ashdeck.genres.match3.kernel import State, Values
from ashdeck.genres.match3.levels.kernel import MOVE_READINGS, READINGS, measure
from ashdeck.labs.tracing import Tracer
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import fill_column
from ashdeck.machine.jit import inlined

_BUDGET = 2_400_000
_FIELDS = (
    *("result", "move", "score", "last_chain", "last_cells", "last_points", "dead_boards"),
    *("stuck", "deadlocked"),
)


@inlined
def _observe(state: State, values: Values, table: Array, column: int) -> None:
    row = (
        state.result, state.move, state.score, state.last_chain, state.last_cells,
        state.last_points, state.dead_boards, state.stuck, int(state.move < values.move_count),
    )  # fmt: skip
    fill_column(table, column, row)


_PLAIN_MOVES = Tracer(observe=_observe, fields=_FIELDS, max_actions=_BUDGET)
_LEVEL_MOVES = Tracer(observe=measure, fields=MOVE_READINGS, max_actions=_BUDGET)
GOAL_TRACER = Tracer(observe=measure, fields=READINGS, max_actions=4 * _BUDGET)
"""For a game from `with_goals`."""


def move_tracer(game: Game) -> Tracer:
    return _LEVEL_MOVES if isinstance(game.simulator, Levels) else _PLAIN_MOVES


def with_goals(game: Game) -> Game:
    """A game without goals gets its target score as one, so that it ends when it is won."""
    if game.spec.rows("goals"):
        return game
    return game.with_tables({"goals": [{"name": "score", "kind": "score"}]})


def with_moves(moves: int) -> Vary:
    return lambda game: with_goals(game).with_values(moveCount=min(moves, MAX_MOVES))


def goals_of(level: Game) -> list[tuple[str, int]]:
    """Each goal's label and what it needs at the start, with targetScore as a last one."""
    values = GOALS.pack(level.spec)
    kinds, needs = values.goal_kind[: values.goals], values.goal_need.tolist()
    return [(goal_label(GOAL_KINDS[kind]), needs[goal]) for goal, kind in enumerate(kinds)]


def percent_left(level: Game, read: dict[str, Array]) -> Array:
    """Of the goal that is furthest from met, rounded up: from 1 to 100 in a game not yet won."""
    needs = [max(need, 1) for _, need in goals_of(level)]
    shares = [-(-100 * read[f"left {goal}"] // need) for goal, need in enumerate(needs)]
    return np.clip(np.max(shares, axis=0), 1, 100)


def lengthened_notes(game: Game) -> tuple[str, ...]:
    if not game.lineup.ready_made:
        return ()
    return (
        "Search knows how many moves it has, so its rate at the level's own moves may differ a "
        "little from the one on Tune.",
    )
