"""A short simulation that gives a plan its baseline, and the luck that pairing cancels."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ashdeck.core.errors import InputError
from ashdeck.core.wording import counted, percent, short_number, short_percent
from ashdeck.stats.evidence import Paired
from ashdeck.stats.power import changed_rate
from ashdeck.stats.rates import Rate, wilson, z_value
from ashdeck.studies.flags import CONFIDENCE

if TYPE_CHECKING:
    from ashdeck.core.game import Game
    from ashdeck.engine.runner import Runner
    from ashdeck.engine.seeds import Seeds
    from ashdeck.engine.tallies import Counts
    from ashdeck.studies.measures.measured import Measured

_SAME_GAP = "The pilot differs from its preset alike on every seed, which says nothing of pairing."
_PERCENTILE = "For a percentile the sizes are rough: they follow from the width of its interval."


@dataclass(frozen=True)
class Pilot:
    """A tuning's rate and, if it differs from its preset, who won each seed."""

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


@dataclass(frozen=True)
class NumberPilot:
    """A tuning's mean or percentile, its spread, and that of its change from the preset."""

    measured: "Measured"
    sd: float
    paired_sd: float | None
    notes: tuple[str, ...]
    counts: "Counts"

    def spread(self) -> float:
        if not 0 < self.sd < math.inf:
            found = self.measured
            raise InputError(
                f"The pilot's {found.measure.name} is {found}, which shows no spread to plan from. "
                "Play more games, choose another measure, or give the standard deviation."
            )
        return self.sd


def pilot(
    game: "Game",
    *,
    metric: str | None = None,
    games: "int | Seeds | None" = None,
    confidence: float = CONFIDENCE.default,
    runner: "Runner | None" = None,
) -> Pilot | NumberPilot:
    """Measure a baseline for `plan_test`, and how much of the luck cancels against the preset."""
    from ashdeck.engine.runner import Runner
    from ashdeck.engine.seeds import Seeds
    from ashdeck.engine.tasks import Task
    from ashdeck.studies.measures.fallback import is_stuck, score_measure
    from ashdeck.studies.measures.measure import Measure
    from ashdeck.studies.measures.sampling import PairSampling, Sampling
    from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice, paired_evidence
    from ashdeck.studies.tuning.skill_axes import starting_point

    measure, seeds = Measure.of(game, metric), Seeds.of(games, game.default_games)
    tallies: list[tuple[tuple[Game, ...], Any]] = [((game,), Sampling(measure))]
    if (preset := starting_point(game)).fingerprint != game.fingerprint:
        tallies.append(((preset, game), PairSampling(measure)))
    own, *paired = (runner or Runner()).run([Task(g, seeds, tally) for g, tally in tallies])
    if not own.counts.games:
        raise NoGameFinished(own.counts)
    found = own.measured(confidence)
    interval = f"{short_percent(confidence)} interval {found.range_text}"
    told = f"{measure.name} is {found.text} ({interval}), in {counted(found.games, 'game')}"
    notes = [f"The baseline is the pilot's: {told}.", failure_notice(own.counts)]
    if not measure.is_share:
        gaps = paired[0].gaps.deviation if paired and measure.kind == "mean" else None
        notes += [found.warning, _SAME_GAP if gaps == 0 else None]
        if measure.kind == "mean":
            sd = own.spread.deviation or 0
            notes.insert(1, f"Its standard deviation is {short_number(sd)}.")
        else:  # that of a mean whose interval would be as wide
            sd = (found.high - found.low) / 2 / z_value(confidence) * math.sqrt(found.games)
            notes.append(_PERCENTILE)
        return NumberPilot(found, sd, gaps or None, tuple(filter(None, notes)), own.counts)
    pairs = paired_evidence(paired[0].pairs) if paired else None
    if pairs:
        notes.append(f"Against the preset, {percent(pairs.flip_share)} of its seeds flipped.")
    if not metric and is_stuck(own.counts) and (score := score_measure(game)):
        notes.append(f"The win rate is stuck. To plan by the score, measure {score.text}.")
    rate = wilson(own.hits, own.games, confidence=confidence)
    return Pilot(rate, pairs, tuple(filter(None, notes)), own.counts)
