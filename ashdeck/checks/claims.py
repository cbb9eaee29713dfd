"""The checks that checklist items name. What they expect comes from the item, never from here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ashdeck.checks import design
from ashdeck.checks.browsers import check_browsers
from ashdeck.checks.chain import check_chain
from ashdeck.checks.check import Check
from ashdeck.checks.conformance import check_conformance
from ashdeck.checks.limits import check_limits
from ashdeck.checks.verification import Verification, verify
from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.presets import builtin, opening_preset
from ashdeck.genres.registry import GENRES
from ashdeck.machine.rng import minstd
from ashdeck.replays.replay import replay
from ashdeck.sheets.examples import examples
from ashdeck.stats.comparison import compare
from ashdeck.stats.evidence import Independent, Wins
from ashdeck.stats.planning import plan_sample
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.studies.tuning.sweep import sweep


@dataclass
class Context:
    runner: Runner
    measured: Verification | None = None

    @property
    def verification(self) -> Verification:
        self.measured = self.measured or verify(runner=self.runner)
        return self.measured


def fullest_preset(name: str) -> Game:
    """The preset that fills the most tables, and so reaches the most of its kernel."""
    return max(design.all_presets(name), key=lambda game: len(game.spec.tables))


def _opening(name: str) -> Game:
    return builtin(name, opening_preset(name))


def _equal(what: str, found: object, expected: object) -> Check:
    faults = [] if found == expected else [f"{what}: {found}, not {expected}."]
    return Check.of(what, faults, f"{what}: {found}.")


def _for_each_genre(checks: Iterable[Check], summary: str = "") -> Check:
    told = {
        f"{entry.title}: {check.evidence}": check.passed
        for entry, check in zip(GENRES.values(), checks, strict=True)
    }
    faults = [text for text, passed in told.items() if not passed]
    return Check.of(
        "", faults, f"In all {len(told)} games, {summary}." if summary else " ".join(told)
    )


def _gate(context: Context) -> Check:
    result = context.verification
    faults = [f"{g.title}, {cell}" for g in result.gates for cell in g.cells if not cell.passed]
    return Check.of("", faults, f"{result.cells_passed} of {len(result.cells)} cells pass.")


def _regression(context: Context) -> Check:
    results = context.verification.regressions
    faults = [str(result) for result in results if not result.passed]
    return Check.of("", faults, f"{len(results)} games match their baseline in all three layers.")


def _contract(context: Context) -> Check:
    items = context.verification.contract
    faults = [str(item) for item in items if not item.passed]
    return Check.of("", faults, f"All {len(items)} items hold.")


def _conformance(context: Context) -> Check:
    games = [fullest_preset(name) for name in GENRES]
    results = check_conformance(games, limits=False, runner=context.runner)
    faults = [str(result) for result in results if not result.passed]
    return Check.of("", faults, f"All {len(games)} games pass {len(results[0].checks)} checks.")


def _limits(context: Context) -> Check:
    checks = check_limits([fullest_preset(name) for name in GENRES], runner=context.runner)
    return _for_each_genre(checks, "every bot played at the limits with no index out of bounds")


def _browsers(context: Context, *, tunings: int) -> Check:
    games = [game for name in GENRES for game in (builtin(name), fullest_preset(name))]
    return check_browsers([*games, *(each.game() for each in examples().values())], tunings)


def _fields(context: Context) -> Check:
    checks = (design.check_fields(design.all_presets(name)) for name in GENRES)
    return _for_each_genre(
        checks, "each mechanic and field changed an outcome, cosmetic ones apart"
    )


def _on_openings(check: Callable[..., Check], context: Context) -> Check:
    return _for_each_genre(check(_opening(name), runner=context.runner) for name in GENRES)


def _workers(context: Context, *, games: int, workers: list[int]) -> Check:
    def frames(name: str) -> set[str]:
        runners = (replace(context.runner, workers=count, cache=False) for count in workers)
        results = (simulate(_opening(name), games=games, runner=runner) for runner in runners)
        return {f"{result.counts} {result.to_frame().to_csv()}" for result in results}

    checks = (Check("", len(frames(name)) == 1, "the results differ.") for name in GENRES)
    counts = " and ".join(map(str, workers))
    return _for_each_genre(checks, f"{games:,} games gave one result on {counts} workers")


def _generator(context: Context, *, seed: int, draws: int, expected: int) -> Check:
    value: Any = seed
    for _ in range(draws):
        value = minstd(value)
    return _equal(f"Draw {draws:,} from seed {seed}", int(value), expected)


def _final_state(
    context: Context, *, game: str, values: dict[str, Any], expected: dict[str, Any]
) -> Check:
    tuned = builtin(game).with_values(values)
    *_, last = replay(tuned.with_bot(tuned.strategy_bot)).states()
    return _equal("The game ends with", {key: last[key] for key in expected}, expected)


def _wins(
    context: Context, *, game: str, bot: str, axis: str, seeds: list[int], expected: list[int]
) -> Check:
    played = builtin(game).with_bot(bot)
    result = sweep(played, axis, games=Seeds.between(*seeds), runner=context.runner)
    return _equal(f"Wins along {axis}", [point.wins for point in result.shares], expected)


def _boundary(context: Context, *, game: str, axis: str, games: int, expected: int) -> Check:
    result = sweep(builtin(game), axis, games=games, runner=context.runner)
    first = next((boundary.value for boundary in result.boundaries), None)
    return _equal(f"The first boundary along {axis}", first, expected)


def _width_rule(context: Context, *, a: list[int], b: list[int], expected: str) -> Check:
    verdict = compare(Independent(Wins(*a), Wins(*b)), advise=False).width_rule
    what = f"{a[0]} of {a[1]} against {b[0]} of {b[1]}"
    return _equal(what, verdict.outcome, expected)


def _sample_size(context: Context, *, baseline: float, delta: float, expected: int) -> Check:
    return _equal("Games an arm", plan_sample(baseline=baseline, delta=delta).n_a, expected)


CLAIM_CHECKS: dict[str, Callable[..., Check]] = {
    "gate": _gate,
    "regression": _regression,
    "negative control": lambda context: context.verification.control,
    "contract": _contract,
    "conformance": _conformance,
    "limits": _limits,
    "live fields": _fields,
    "skill order": partial(_on_openings, design.check_skill),
    "opening presets": partial(_on_openings, design.check_opening),
    "workers": _workers,
    "generator": _generator,
    "final state": _final_state,
    "wins": _wins,
    "boundary": _boundary,
    "width rule": _width_rule,
    "sample size": _sample_size,
    "browsers": _browsers,
    "chain": lambda context, **change: check_chain(**change),
}
