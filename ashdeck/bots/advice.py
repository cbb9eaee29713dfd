"""What search makes of one position: its move, and each move's chances."""

import math
from dataclasses import dataclass
from typing import Any

from ashdeck.bots.imagining import SCORE_SCALE
from ashdeck.bots.mind import NO_ROW
from ashdeck.bots.thinker import Thinker
from ashdeck.machine.buffers import Array


@dataclass(frozen=True)
class Prospect:
    """How the playouts that began with one move ended, for the seat that acts."""

    move: int
    playouts: int
    wins: int
    draws: int
    """With several seats, running out of time is one too."""
    score: float | None
    """The mean, if the game has a score for this seat."""
    is_proven: bool
    """True if best play by all leads to this result. Its playouts then all count as such."""
    points_error: float
    score_error: float | None
    """The standard errors of its lead over the first prospect. None in a tree, which has none."""

    @property
    def points(self) -> float:
        """Its share of wins, with a draw as a half."""
        return (self.wins + self.draws / 2) / self.playouts


@dataclass(frozen=True)
class Advice:
    choice: int
    """The move that search makes here."""
    prospects: tuple[Prospect, ...]
    """One for each set of equal moves that was tried. Without a tree, the first is the playout
    bot's move, and all have the same playouts, on other luck than that of the choice."""
    playout_bot: str
    is_from_tree: bool
    """True if later moves were searched too, and False if the playout bot made them all."""
    is_for_score: bool


def advise(
    thinker: Thinker, bots: list[str], seat: int, state: Array, memory: Array, *at: int
) -> Advice:
    """`at` is the seed and the number of decisions so far. It changes neither buffer."""
    plan, method = thinker.mind.plan, thinker.method
    plan["is_advising"] = method.uses_tree
    choice = thinker.choose(state.copy(), memory.copy(), *at)
    if not method.uses_tree:
        plan["is_advising"] = True
        thinker.choose(state.copy(), memory.copy(), *at)
    has_score = thinker.outline.score_rows[seat] != NO_ROW
    rivals = [rival for rival in thinker.mind.rivals[: plan["rivals"][0]] if rival["playouts"]]
    prospects = tuple(_prospect(rival, has_score, method.uses_tree) for rival in rivals)
    playout_bot = bots[method.playout_style]
    return Advice(choice, prospects, playout_bot, method.uses_tree, method.is_for_score)


def _prospect(rival: Any, has_score: bool, is_from_tree: bool) -> Prospect:
    count, draws = int(rival["playouts"]), int(rival["draws"])

    def error(name: str) -> float:
        spread = max(rival[f"{name}_squared"] - rival[name] ** 2 / count, 0)
        return math.sqrt(spread / (count - 1) / count) if count > 1 else math.inf

    in_tree = 0.0 if rival["is_proven"] else 0.5 / math.sqrt(count)
    return Prospect(
        move=int(rival["move"]),
        playouts=count,
        wins=round(rival["points"] - draws / 2),
        draws=draws,
        score=float(rival["score"] / count / SCORE_SCALE) if has_score else None,
        is_proven=bool(rival["is_proven"]),
        points_error=in_tree if is_from_tree else error("gain"),
        score_error=error("rise") if has_score and not is_from_tree else None,
    )
