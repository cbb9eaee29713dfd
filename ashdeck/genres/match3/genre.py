"""Joins the match-3 declaration to its two kernels: a quick one for plain boards, and a level's."""

import functools
from typing import Any, ClassVar

from ashdeck.core.simulator import Span
from ashdeck.core.spec import Spec
from ashdeck.genres.genre import Extra, Genre
from ashdeck.genres.match3 import bots, info, invariants, kernel, scene
from ashdeck.genres.match3.bitboard import MAX_COLOURS, SIDE
from ashdeck.genres.match3.codes import EMPTY, MAX_HITS, MAX_JELLY
from ashdeck.genres.match3.faults import faults_of, refuse_repeated_weights
from ashdeck.genres.match3.grid import grid_of, swaps
from ashdeck.genres.match3.kernel import MAX_CHAIN, WAIT, points
from ashdeck.genres.match3.levels import bots as level_bots
from ashdeck.genres.match3.levels import deriving, reading, watching
from ashdeck.genres.match3.levels import invariants as level_invariants
from ashdeck.genres.match3.levels import kernel as level_kernel
from ashdeck.genres.match3.levels import scene as level_scene
from ashdeck.genres.match3.levels.buffers import ITEM_GOAL, OPEN_DOWN, OPEN_RIGHT
from ashdeck.genres.match3.levels.wide import read_set
from ashdeck.genres.match3.telling import swap_told
from ashdeck.genres.match3.terms import LEVEL_TERMS, TERMS


@functools.cache
def _action_names(width: int, height: int) -> tuple[str, ...]:
    return ("wait", *map(str, swaps(width, height)))


class Match3(Genre, parts=(bots, info, invariants, kernel, scene)):
    terms = TERMS
    passes = (WAIT,)
    conservation = "cellsConserved"
    action_effort = 250
    derivation: ClassVar[Any] = staticmethod(kernel.derive)
    cells_of: Any = staticmethod(grid_of)
    plays = "plain boards"

    def suited_to(self, spec: Spec) -> "Match3":
        params = spec.params
        is_large = max(params["width"], params["height"]) > SIDE
        is_level = is_large or params.get("specials") or any(spec.tables.values())
        suited = GOALS if spec.rows("goals") else LEVELS if is_level else GENRE
        return self if self.plays == suited.plays else suited

    def fullest(self) -> "Match3":
        return self if isinstance(self, Levels) else LEVELS

    def warnings(self, spec: Spec) -> list[str]:
        found = [fault.message for fault in faults_of(spec)]
        after, moves = spec.params["pityAfter"], spec.params["moveCount"]
        if spec.params["pity"] and after and after >= moves - 1:
            found.append(
                f"pityAfter is {after} and moveCount is {moves}, so no move is left once a dead "
                "board is reshuffled. Lower pityAfter."
            )
        return found

    def actions(self, spec: Spec) -> tuple[str, ...]:
        return _action_names(spec.params["width"], spec.params["height"])

    def step_limit(self, spec: Spec) -> int:
        return spec.params["moveCount"]

    def open_swaps(self, state: Any) -> int:
        return int(state.open_right).bit_count() + int(state.open_down).bit_count()

    def describe(self, state: Any, values: Any, spec: Spec, action: int) -> str:
        if action == WAIT:
            return "Waste a move" + ("" if self.open_swaps(state) else ": the board has no swap")
        swap = swaps(spec.params["width"], spec.params["height"])[action - 1]
        return swap_told(self.cells_of(state, values), swap, makes_specials=values.specials)

    def state_spans(self, spec: Spec) -> dict[str, Span]:
        params, values = spec.params, self.underived(spec)
        moves, gems = params["moveCount"], params["width"] * params["height"]
        best_move = sum(int(points(values, gems, clears)) for clears in range(MAX_CHAIN))
        cells = Span(0, moves * MAX_CHAIN * gems)
        return {
            "move": Span(0, moves),
            "movesLeft": Span(0, moves),
            "score": Span(0, moves * best_move),
            "scoreToGo": Span(0, params["targetScore"]),
            "dealt": cells,
            "refilled": cells,
            "matched": Span(0, moves),
            "lastChain": Span(0, MAX_CHAIN),
            "stuck": Span(0, params["pityAfter"]),
            "reshuffles": Span(0, moves),
            "openSwaps": Span(0, len(self.actions(spec)) - 1),
            "board": Span(1, params["colours"], gems),
        }

    def shown(self, state: Any, values: Any, spec: Spec) -> dict[str, Any]:
        cells = [cell for row in self.cells_of(state, values) for cell in row]
        return {
            "movesLeft": int(values.move_count - state.move),
            "scoreToGo": int(max(0, values.target_score - state.score)),
            "dealt": int(state.cleared),
            "matched": int(state.move - state.wasted),
            "openSwaps": self.open_swaps(state),
            **{
                name: list(map(int, column))
                for name, column in zip(_OF_CELLS, zip(*cells, strict=True), strict=True)
            },
        }


_OF_CELLS = "pieces", "jelly", "crateHits", "locks", "board"
"""The state's name for each field of a `Cell`."""


class Levels(Match3, parts=(level_bots, info, level_invariants, level_kernel, level_scene)):
    terms = LEVEL_TERMS
    action_effort = 700
    derivation = staticmethod(deriving.derive)
    extras = {"watch": Extra(watching.watch)}
    cells_of = staticmethod(reading.cells_of)
    plays = "levels"

    def check(self, spec: Spec) -> None:
        super().check(spec)
        refuse_repeated_weights(spec)

    def idle_paths(self, spec: Spec) -> set[str]:
        """A count of 0 means all, so it is no place on a slider."""
        return {f"goals.{row['name']}.count" for row in spec.rows("goals") if "count" not in row}

    def open_swaps(self, state: Any) -> int:
        return read_set(state, OPEN_RIGHT).bit_count() + read_set(state, OPEN_DOWN).bit_count()

    def state_spans(self, spec: Spec) -> dict[str, Span]:
        spans, goals = super().state_spans(spec), spec.rows("goals")
        moves, cells, many = spans["move"].high, spans["board"].items, spans["dealt"]
        counts = [goal.get("count", 0) for goal in goals]
        most = max([*counts, spec.params["targetScore"], MAX_JELLY * cells + moves])
        return spans | {
            "stuck": Span(0, spec.params["pityAfter"] + 1),
            "board": Span(0, MAX_COLOURS, cells),
            "goalsLeft": Span(0, most, max(len(goals), 1)),
            "pieces": Span(0, EMPTY, cells),
            "jelly": Span(0, MAX_JELLY, cells),
            "crateHits": Span(0, MAX_HITS, cells),
            "locks": Span(0, 1, cells),
            "specialsMade": many,
            "itemsOut": many,
            "grown": Span(0, moves),
        }

    def shown(self, state: Any, values: Any, spec: Spec) -> dict[str, Any]:
        return super().shown(state, values, spec) | {
            "goalsLeft": state.goal_left[: values.goals_rows].tolist(),
            "itemsOut": int(state.got[ITEM_GOAL]),
        }


class LevelsWithGoals(Levels):
    info = info.WITH_GOALS
    plays = "levels with goals"


GENRE, LEVELS, GOALS = Match3(), Levels(), LevelsWithGoals()
