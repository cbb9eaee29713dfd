"""Many variants of one game, each set against it seed by seed."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.outcomes import KEPT_FAILURES, Outcomes
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, PairedCounts, Summed
from ashdeck.engine.tasks import Task
from ashdeck.studies.tuning.skill_axes import is_searching

# The base game is played once for each group, not once for each variant.
_GROUP_SIZE = 16
_SEARCH_SAMPLES, _SEARCH_GAMES_STEP = 50, 10
_NO_GAMES = PairedCounts(0, 0, 0, 0, (), (), 0, ())


@dataclass(frozen=True)
class _AgainstBase(Summed):
    pairs: tuple[PairedCounts, ...]

    @classmethod
    def of(cls, base: Outcomes, *variants: Outcomes) -> "_AgainstBase":
        return cls(tuple(PairedCounts.of(base, variant) for variant in variants))


def affordable_games(game: Game, usual: int, variants: int) -> int:
    """Games a variant: `usual`, or with search, so few that all make up about 50 of its samples."""
    if not is_searching(game):
        return usual
    steps = _SEARCH_SAMPLES * game.default_games // max(variants, 1) // _SEARCH_GAMES_STEP
    return min(usual, max(steps, 2) * _SEARCH_GAMES_STEP)


def against_base(
    base: Game, variants: Sequence[Game], seeds: Seeds, runner: Runner | None
) -> tuple[list[PairedCounts], tuple[str, ...]]:
    """For each variant, who won each seed, with `base` as A and the variant as B.

    The designer did not ask for these values, so one that breaks a rule sheet stops nothing: it
    gets no games, and a note in the second result.
    """

    def play(chosen: Sequence[Game]) -> list[PairedCounts]:
        groups = [chosen[at : at + _GROUP_SIZE] for at in range(0, len(chosen), _GROUP_SIZE)]
        tasks = [Task((base, *group), seeds, _AgainstBase) for group in groups]
        return [pairs for tally in (runner or Runner()).run(tasks) for pairs in tally.pairs]

    with contextlib.suppress(InputError):
        return play(variants), ()
    played, notes = [], []
    for variant in variants:
        try:
            played += play([variant])
        except InputError as error:
            played.append(_NO_GAMES)
            notes.append(f"Left out {', '.join(map(str, variant.changes(base)))}. {error}")
    return played, tuple(notes)


def variant_counts(played: Sequence[PairedCounts]) -> Counts:
    """The variants' games together, to count them and report those that failed."""
    wins = sum(pairs.both + pairs.b_only for pairs in played)
    failures = dict.fromkeys(failure for pairs in played for failure in pairs.failures)
    return Counts(
        wins=wins,
        losses=sum(pairs.games for pairs in played) - wins,
        errors=sum(pairs.errors for pairs in played),
        failures=tuple(failures)[:KEPT_FAILURES],
    )
