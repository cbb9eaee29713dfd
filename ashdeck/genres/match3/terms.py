"""What a designer calls each field of the state."""

from ashdeck.core.spec import Spec
from ashdeck.core.terms import Term
from ashdeck.genres.match3.bitboard import SIDE
from ashdeck.genres.match3.grid import cell_name
from ashdeck.genres.match3.scene import COLOURS


def _cells(spec: Spec) -> list[str]:
    rows, columns = range(spec.params["height"]), range(spec.params["width"])
    return [cell_name(row * SIDE + column) for row in rows for column in columns]


TERMS = {
    "move": Term("Moves played"),
    "movesLeft": Term("Moves left"),
    "score": Term("Score", "points"),
    "scoreToGo": Term("Score still needed", "points"),
    "dealt": Term("Gems cleared"),
    "refilled": Term("Gems that fell in"),
    "matched": Term("Moves that matched"),
    "lastChain": Term("Last cascade", "clears"),
    "stuck": Term("Waiting for pity", "moves"),
    "reshuffles": Term("Reshuffles"),
    "openSwaps": Term("Swaps that would match"),
    "board": Term("Gems", write=lambda colour: COLOURS[colour - 1], places=_cells),
}
