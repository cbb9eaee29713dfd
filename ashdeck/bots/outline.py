"""What search must know of a game, beyond its compiled functions."""

from dataclasses import dataclass

from ashdeck.bots.mind import NO_ROW
from ashdeck.machine.native import Probes, Values


@dataclass(frozen=True, kw_only=True)
class Outline:
    values: Values
    probes: Probes
    state_size: int
    memory_size: int
    kept_memory: int
    """How many of the memory's first words last from move to move. The first is its luck."""
    most_moves: int
    step_limit: int
    measures: int
    score_rows: tuple[int, ...]
    """By seat, the measure that is its score, or NO_ROW."""
    is_score_real: bool = False
    winners_row: int = NO_ROW
    """With several seats, the measure that has a bit for each winner."""
    kind_mask: int = 0
    """The bits of a move that say what kind of action it is, if moves have arguments."""
    is_pure_skill: bool = False
    """True if there is no luck, and nothing is hidden."""
