"""What a designer calls each field of the state."""

from ashdeck.core.spec import Spec
from ashdeck.core.terms import Term, rows_of, yes_or_no
from ashdeck.genres.match3.codes import COLOURS, Cell
from ashdeck.genres.match3.layout import cell_name


def _cells(spec: Spec) -> list[str]:
    rows, columns = range(spec.params["height"]), range(spec.params["width"])
    return [cell_name((row, column)) for row in rows for column in columns]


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
    "board": Term("Gems", write=lambda colour: ("none", *COLOURS)[colour], places=_cells),
}
LEVEL_TERMS = TERMS | {
    "goalsLeft": Term("Goals still needed", places=rows_of("goals")),
    "pieces": Term("Pieces", write=lambda piece: Cell(piece).words, places=_cells),
    "jelly": Term("Layers of jelly", places=_cells),
    "crateHits": Term("Hits that crates need", places=_cells),
    "locks": Term("Locked", write=yes_or_no, places=_cells),
    "specialsMade": Term("Special gems made"),
    "itemsOut": Term("Items brought down"),
    "grown": Term("Gems taken by spreaders"),
}
