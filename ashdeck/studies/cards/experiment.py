"""The experiment that the ranking, pairs and fixes all repeat: the game with and without copies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ashdeck.core.errors import InputError
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds, fresh_seeds
from ashdeck.studies.cards.copies import Copies
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.variants import Played, against_base

Gift = tuple[str, ...]
"""The rows of which one variant has a copy more."""


@dataclass(frozen=True)
class Experiment:
    copies: Copies
    measure: Measure
    seeds: Seeds
    confidence: float
    runner: Runner

    def played(self, gifts: Sequence[Gift], *more: Measure) -> tuple[list[Played], dict[Gift, str]]:
        """For each measure, a sample for each gift; then why any gift has none."""
        variants, refused = {}, {}
        for gift in gifts:
            try:
                variants[gift] = self.copies.given(*gift)
            except InputError as error:
                refused[gift] = str(error)
        base, measures, given = self.copies.game, (self.measure, *more), list(variants)
        tallies, errors = against_base(
            base, [*variants.values()], measures, self.seeds, self.runner
        )
        by_gift = [dict(zip(given, played, strict=True)) for played in tallies]
        refused |= {given[place]: error for place, error in errors.items()}
        return [[found.get(gift) for gift in gifts] for found in by_gift], refused

    def worths(self, gifts: Sequence[Gift]) -> dict[Gift, float]:
        """Estimates alone, of those that could be played."""
        samples = zip(gifts, self.played(gifts)[0][0], strict=True)
        return {gift: one.change().estimate for gift, one in samples if one and one.games}

    def fresh(self, times: int = 1) -> "Experiment":
        """On seeds that had no part in choosing what is now checked."""
        return replace(self, seeds=fresh_seeds(self.seeds, times))
