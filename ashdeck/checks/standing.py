"""How the designer's own game stands against its baseline, in the designer's words."""

import contextlib
from dataclasses import dataclass, replace

from ashdeck.checks.baseline import Baseline, FrozenGate
from ashdeck.checks.gate import Gate
from ashdeck.checks.regression import Regression, regress
from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure
from ashdeck.core.game import Game
from ashdeck.core.wording import listed
from ashdeck.genres.registry import GENRES
from ashdeck.workspace.loading import from_document


@dataclass(frozen=True)
class BaselineStanding:
    title: str
    regression: Regression | None
    """None if the game has no baseline."""
    changes: tuple[str, ...]
    """What moved. With no baseline, what was tuned since the game was loaded."""

    @classmethod
    def of(cls, game: Game, gate: Gate, baseline: Baseline | None) -> "BaselineStanding":
        title = game.info.title
        if baseline is None:
            return cls(title, None, tuple(map(str, game.changes())))
        frozen = baseline.games[gate.name]
        regression = regress(replace(gate, title=title), frozen)
        moves = regression.layer("spec") or regression.moves
        named = tuple(str(move).removeprefix("params.") for move in moves)
        return cls(title, regression, named and (_tuned_since(game, frozen) or named))

    @property
    def has_moved(self) -> bool:
        return self.regression is not None and not self.regression.passed

    @property
    def remedy(self) -> str:
        """What to do about a game that has moved."""
        is_tuned = self.regression and self.regression.layer("spec")
        undo = "put the values back" if is_tuned else "undo the change to the game's code"
        return (
            "If you meant the change, save a new baseline under Your baseline, and open it there. "
            f"If not, {undo}."
        )

    def figure(self) -> Figure:
        label = "Your game: regression"
        if self.regression is None:
            return Figure(label, "Unknown", "it has no baseline")
        if self.has_moved:
            return Figure(label, "✗ Moved", listed(self.changes, most=1))
        return Figure(label, "✓ Matches", "its baseline")

    def __str__(self) -> str:
        changes = listed(self.changes)
        if self.regression is None:
            tuned = f"You have changed {changes}, but it has" if changes else "It has"
            return f"{tuned} no baseline to compare with."
        if not self.has_moved:
            return f"{self.title} matches its baseline."
        cause = "" if self.regression.layer("spec") else ", though its spec is the same"
        return f"{self.title} has moved{cause}: {changes}."


def _tuned_since(game: Game, frozen: FrozenGate) -> tuple[str, ...]:
    """A genre's spec stores integers, and ranges that only follow from what the designer set."""
    if game.info.name in GENRES and frozen.spec.get("game") == game.info.name:
        with contextlib.suppress(InputError):  # a baseline that was edited by hand
            before = from_document(frozen.spec, source=game.source)
            return tuple(map(str, game.changes(since=before)))
    return ()
