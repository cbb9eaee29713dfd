"""What every built-in genre promises a designer: live fields, ordered bots and a fair opening."""

import contextlib
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ashdeck.checks.check import Check
from ashdeck.checks.spec_fields import columns_of, declared_fields, with_field
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.info import SKILL_LEVELS
from ashdeck.core.params import Choice, Param
from ashdeck.core.wording import percent
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import PairedCounts
from ashdeck.engine.tasks import Task
from ashdeck.genres.presets import builtin, presets
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.simulation import paired_evidence, simulate
from ashdeck.studies.tuning.sweep import sweep

SKILL_GAMES = 10_000
OPENING_BAND = (0.35, 0.75)
_PROBE_GAMES = 64
_CURVE_GAMES = 200


def all_presets(name: str) -> list[Game]:
    return [builtin(name, preset.name) for preset in presets(name)]


def check_fields(tunings: Sequence[Game]) -> Check:
    """Each field changes an outcome for some tuning and bot. A cosmetic one never does."""
    info, faults, live = tunings[0].info, [], set()
    fields = declared_fields(info)
    for field, column in fields.items():
        if any(_changes_outcomes(game, field) for game in tunings if field in columns_of(game)):
            live.add(field)
        is_cosmetic = isinstance(column, Param) and column.cosmetic
        if is_cosmetic and field in live:
            faults.append(f"{field} is declared cosmetic, but changes an outcome.")
        elif not is_cosmetic and field not in live:
            faults.append(f"{field} changes no outcome.")
    idle = [mechanic.name for mechanic in info.mechanics if not live & set(mechanic.fields)]
    faults += [f"No field of the mechanic {name} changes an outcome." for name in idle]
    evidence = (
        f"{len(live)} fields and all {len(info.mechanics)} mechanics change an outcome; "
        f"{len(fields) - len(live)} cosmetic fields change none."
    )
    return Check.of("Live fields", faults, evidence)


def check_skill(game: Game, *, runner: Runner | None = None) -> Check:
    """Each skill level wins more than the one below, by more than luck could explain."""
    seeds, steps = Seeds.sample(SKILL_GAMES), list(pairwise(SKILL_LEVELS))
    tasks = [Task((game.with_bot(a), game.with_bot(b)), seeds, PairedCounts) for a, b in steps]
    faults, rates = [], {}
    for (worse, better), n in zip(steps, (runner or Runner()).run(tasks), strict=True):
        rates[worse], rates[better] = (
            percent((n.both + only) / max(n.games, 1)) for only in (n.a_only, n.b_only)
        )
        if not n.games or paired_evidence(n).difference().low <= 0:
            faults.append(
                f"{better} wins {rates[better]}, not clearly more than {worse}'s {rates[worse]}."
            )
    return Check.of("Skill order", faults, f"{' < '.join(rates.values())}.")


def check_opening(game: Game, *, runner: Runner | None = None) -> Check:
    """Neither a walkover nor hopeless, with a boundary inside the main slider."""
    rate, axis = simulate(game, runner=runner).win_rate.rate, Axis.of(game, None, points=17)
    found = sweep(game, axis, games=_CURVE_GAMES, runner=runner).boundaries
    faults = [] if found else [f"The slider of {axis.path} has no boundary inside it."]
    if not OPENING_BAND[0] <= rate <= OPENING_BAND[1]:
        faults.append(f"Bot {game.bot} wins {percent(rate)}.")
    return Check.of("Opening preset", faults, f"{percent(rate)}, with a boundary in {axis.path}.")


def _changes_outcomes(game: Game, field: str) -> bool:
    variants, seeds = list(_variants(game, field)), Seeds.sample(_PROBE_GAMES).array()

    def rows(tuned: Game, bot: str) -> bytes:
        outcomes = tuned.simulator.play(tuned.spec, bot, seeds)
        return np.concatenate([outcomes.results, *outcomes.metrics.values()]).tobytes()

    for bot in dict.fromkeys([game.bot, *game.bots]):
        before = rows(game, bot)
        if any(rows(variant, bot) != before for variant in variants):
            return True
    return False


def _variants(game: Game, field: str) -> Iterator[Game]:
    column = columns_of(game)[field]
    values: Sequence[int | str]
    if isinstance(column, Choice):
        values = game.spec.names(column.table) if column.table else column.options
    else:
        values = column.slider or (column.low, column.high)
    for value in values:
        with contextlib.suppress(InputError):
            yield with_field(game, field, value)
