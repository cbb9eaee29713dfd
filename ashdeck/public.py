"""The public forms of three studies, without the arguments that only the dashboard needs."""

from collections.abc import Iterable
from pathlib import Path

from ashdeck.checks import verification
from ashdeck.checks.baseline import Baseline
from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.replays import replay as replays
from ashdeck.studies.tuning import phase_map as maps
from ashdeck.studies.tuning.axis import Axis


def phase_map(
    game: Game,
    x: Axis | str,
    y: Axis | str,
    *,
    games: int | Seeds | None = None,
    threshold: float = 0.5,
    confidence: float = 0.95,
    budget: int | None = None,
    runner: Runner | None = None,
) -> maps.PhaseMap:
    """Play `games` games (1,000 for a compiled game) in each cell of the grid `x` by `y`.

    A grid that would take more than `budget` games in all is played on a seeded sample of cells.
    """
    return maps.phase_map(
        game, x, y, games=games, threshold=threshold, confidence=confidence, budget=budget,
        runner=runner,
    )  # fmt: skip


def replay(
    game: Game, *, seed: int | None = None, actions: Iterable[str] | None = None
) -> replays.Replay:
    """Play one game by `actions`, or by the game's bot. The default seed is the spec's."""
    return replays.replay(game, seed=seed, actions=actions)


def verify(
    game: Game | None = None,
    *,
    baseline: Baseline | str | Path | None = None,
    runner: Runner | None = None,
) -> verification.Verification:
    """Run the gate, the regression and the contract on one game, or on every built-in one."""
    return verification.verify(game, baseline=baseline, runner=runner)
