"""A short simulation that gives a plan its baseline, and the share of seeds that flip."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ashdeck.core.wording import percent
from ashdeck.stats.evidence import Paired
from ashdeck.stats.power import changed_rate
from ashdeck.stats.rates import Rate
from ashdeck.studies.flags import CONFIDENCE

if TYPE_CHECKING:
    from ashdeck.core.game import Game
    from ashdeck.engine.runner import Runner
    from ashdeck.engine.seeds import Seeds
    from ashdeck.engine.tallies import Counts


@dataclass(frozen=True)
class Pilot:
    """A tuning's win rate and, if it differs from its preset, who won each seed."""

    rate: Rate
    pairs: Paired | None
    notes: tuple[str, ...]
    counts: "Counts | None" = None

    def flip_share(self, delta: float) -> float | None:
        """The flips to expect: Δ plus the pilot's flips that cancel, and no fewer than it saw."""
        if self.pairs is None:
            return None
        cancelling = 2 * min(self.pairs.a_only, self.pairs.b_only) / self.pairs.games
        both_rates = self.rate.rate + changed_rate(self.rate.rate, delta)
        wanted = max(self.pairs.flip_share, abs(delta) + cancelling)
        return min(wanted, both_rates, 2 - both_rates)


def pilot(
    game: "Game",
    *,
    games: "int | Seeds | None" = None,
    confidence: float = CONFIDENCE.default,
    runner: "Runner | None" = None,
) -> Pilot:
    """Measure a baseline for `plan_test`, and how many seeds flip between preset and tuning."""
    from ashdeck.studies.decisions.compare import compare
    from ashdeck.studies.only_score import require_wins
    from ashdeck.studies.tuning.simulation import failure_notice, simulate
    from ashdeck.studies.tuning.skill_axes import starting_point

    require_wins(game, "A pilot")
    sample = simulate(game, games=games, confidence=confidence, runner=runner)
    rate, pairs = sample.win_rate, None
    notes = [f"The baseline is the pilot's: {sample}", failure_notice(sample.counts)]
    if (preset := starting_point(game)).fingerprint != game.fingerprint:
        decision = compare(preset, game, games=games, runner=runner)
        evidence = decision.contrast().result.evidence
        pairs = evidence if isinstance(evidence, Paired) else None
    if pairs:
        notes.append(f"Against the preset, {percent(pairs.flip_share)} of its seeds flipped.")
    return Pilot(rate, pairs, tuple(filter(None, notes)), sample.counts)
