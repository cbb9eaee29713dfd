"""Checks on what a built-in genre declares, which only its author can get wrong."""

from collections.abc import Sequence

from ashdeck.checks.check import Check
from ashdeck.checks.spec_fields import declared_fields
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.studies.tuning.axis import slider_range


def check_declaration(game: Game) -> Check:
    """Mechanics name real fields and invariants, and the spec lists those invariants."""
    info, fields = game.info, declared_fields(game.info)
    faults = [] if info.mechanics else ["It declares no mechanic."]
    for mechanic in info.mechanics:
        unknown = [field for field in mechanic.fields if field not in fields]
        faults += [f"{mechanic.name} names {field}, which is no field." for field in unknown]
        if mechanic.invariant not in game.spec.invariants:
            faults.append(f"{mechanic.name} names {mechanic.invariant}, which the spec lacks.")
    evidence = f"Its {len(info.mechanics)} mechanics name real fields and listed invariants."
    return Check.of("Declaration", faults, evidence)


def check_sliders(tunings: Sequence[Game]) -> Check:
    """No end of a slider is refused, on any tuning."""
    faults, ends = [], 0
    for game in tunings:
        for path in game.paths():
            for end in map(game.param(path).to_shown, slider_range(game, path)):
                ends += 1
                try:
                    game.with_values({path: end})
                except InputError as error:
                    faults.append(f"{game.preset}, {path} {end}: {error}")
    return Check.of("Slider ends", faults, f"All {ends:,} slider ends are accepted.")
