"""What must be true of every registered genre. A new one is covered by its line in the registry."""

from dataclasses import replace

import pytest

from ashdeck.checks import design
from ashdeck.checks.claims import fullest_preset
from ashdeck.checks.conformance import check_conformance
from ashdeck.checks.limits import check_limits
from ashdeck.genres.presets import builtin, opening_preset
from ashdeck.genres.registry import GENRES
from tests.checks.declarations import check_declaration, check_sliders

every_genre = pytest.mark.parametrize("name", GENRES)


def holds(check):
    return check.passed or pytest.fail(str(check))


@pytest.mark.slow
@every_genre
def test_it_conforms(name):
    assert holds(check_conformance([fullest_preset(name)], limits=False)[0])


@pytest.mark.slow
def test_an_overrun_array_is_found_and_an_allowed_value_overruns_none():
    """CI holds every genre to this with `ashdeck verify --checklist`."""
    merge = builtin("merge")
    too_wide = {**merge.spec.params, "slots": merge.param("slots").high + 9, "steps": 2000}
    unvalidated = replace(merge, spec=replace(merge.spec, params=too_wide))
    check, control = check_limits([merge, unvalidated])
    assert "IndexError: index is out of bounds" in control.evidence
    assert check.passed, check.evidence


@every_genre
def test_mechanics_name_real_fields_and_invariants(name):
    game = builtin(name)
    assert holds(check_declaration(game))
    assert set(game.simulator.checks) == set(game.info.invariants)


@every_genre
def test_every_mechanic_and_field_changes_an_outcome_unless_it_is_cosmetic(name):
    assert holds(design.check_fields(design.all_presets(name)))


@pytest.mark.slow
@every_genre
def test_skill_orders_the_bots(name):
    assert holds(design.check_skill(builtin(name, opening_preset(name))))


@every_genre
def test_it_opens_in_balance_with_a_boundary_on_its_main_slider(name):
    assert holds(design.check_opening(builtin(name, opening_preset(name))))


@every_genre
def test_every_slider_end_is_accepted_on_every_preset(name):
    assert holds(check_sliders(design.all_presets(name)))
