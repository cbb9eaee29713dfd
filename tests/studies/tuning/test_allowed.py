"""A value that the game forbids is left out of every study, with a note."""

import contextlib
import json
import shlex

import pytest

import ashdeck
from ashdeck import InputError, Runner
from ashdeck.cli.main import main
from ashdeck.exports.standard_report import standard_report
from ashdeck.studies.balance.targets import Target, Targets
from ashdeck.studies.tuning.curves import curves
from ashdeck.studies.tuning.refining import if_cached
from ashdeck.workspace import catalog
from ashdeck.workspace.loading import from_document
from tests.pages import open_page, texts
from tests.reading import about, numbers

MIN_MAX = {
    "spec_version": 1,
    "game": "rules",
    "id": "duel",
    "params": {"minDamage": 3, "maxDamage": 7, "enemyHp": 25},
    "state": {"hp": "enemyHp"},
    "rules": [
        {"trigger": "turn", "effect": "hp -= between(minDamage, maxDamage)"},
        {"trigger": "turn", "condition": "hp <= 0", "effect": "win"},
        {"trigger": "turn", "condition": "turn >= 5", "effect": "lose"},
    ],
}


def min_max(ranges=None, **params):
    document = MIN_MAX | {"params": MIN_MAX["params"] | params, "ranges": ranges or {}}
    return from_document(document, source="duel")


@pytest.mark.parametrize("method", ["grid", "bisect"])
def test_a_curve_goes_on_without_the_values_that_break_a_rule(method):
    curve = ashdeck.sweep(min_max(), "maxDamage", games=200, method=method)
    assert (curve.grid[0], curve.boundaries[0].value) == (3, 7)
    assert min(curve.forbidden) == 1
    assert "between(minDamage, maxDamage)" in curve.notes[0]


def test_what_is_left_out_is_cached_and_does_not_depend_on_the_workers():
    def play(runner):
        return ashdeck.sweep(min_max(), "minDamage", games=300, runner=runner)

    curve = play(Runner(workers=1))
    assert curve.forbidden == {8, 9, 10}
    assert curve == play(Runner(workers=3, cache=False)) == if_cached(play)


@pytest.mark.parametrize("method", ["grid", "bisect"])
def test_a_crossing_just_before_the_forbidden_values_is_found(method):
    game = min_max({"minDamage": [0, 6400]}, minDamage=0, maxDamage=1050, enemyHp=5200)
    found = ashdeck.sweep(game, "minDamage", games=200, method=method).boundaries
    every = ashdeck.sweep(game, "minDamage=1001:1050", games=200).boundaries
    assert [b.value for b in found] == [b.value for b in every] != []
    assert ashdeck.solve(game, "minDamage", target=0.5, tolerance=0.1, games=400).fits


@pytest.mark.slow
def test_a_map_draws_no_line_through_its_forbidden_cells():
    grid = ashdeck.phase_map(min_max(), "minDamage=4:6", "maxDamage=4:6", games=100)
    assert grid.forbidden == {(5, 4), (6, 4), (6, 5)}
    assert (grid.cells_played, numbers(grid.coverage)[:2]) == (6, [6, 9])
    assert grid.edges() == [(0.5, 0.5, 0.5, 1.5), (-0.5, 1.5, 0.5, 1.5)]
    assert numbers(grid.notes[0])[0] == 3
    rows = ashdeck.chart(grid).to_dict()
    assert json.dumps(rows).count('"kind": "forbidden"') == 3


def test_solve_and_sensitivity_note_what_they_left_out():
    found = ashdeck.solve(min_max(), "minDamage", target=0.88, games=2000)
    assert (found.value, found.fits) == (4, True)
    assert numbers(about("minDamage", found.findings().notes))[:4] == [3, 8, 9, 10]
    full_deck = ashdeck.load("deckbuilder", values={"cards.junk.count": 244})
    notes = ashdeck.sensitivity(full_deck, games=1).findings().notes
    assert about("cards.strike.count", notes)


def test_a_study_with_nothing_left_gives_the_reason():
    game, axis = min_max(), "minDamage=8:9"
    for study in (
        lambda: ashdeck.sweep(game, axis, games=10),
        lambda: ashdeck.phase_map(game, axis, "enemyHp=1:2", games=10),
        lambda: ashdeck.solve(game, axis, target=0.5, games=10),
    ):
        with pytest.raises(InputError, match="draws between 8 and a smaller number"):
            study()
    with pytest.raises(InputError, match=r"Target 1: .*draws between 8"):
        ashdeck.judge_targets(game, Targets((Target(0.4, 0.6, values={"minDamage": 8}),)))


@pytest.mark.slow
def test_a_preset_that_breaks_a_rule_stops_nothing_once_it_is_tuned_right():
    game = min_max(minDamage=9).with_values(minDamage=3)
    found = curves(game, "enemyHp", games=20)
    assert found.preset is None
    assert "curve of the preset" in found.notes[0]
    assert "change from the preset" in standard_report(game, games=20).notes[0]


@pytest.mark.slow
def test_a_report_notes_it_and_its_commands_give_its_findings(tmp_path, monkeypatch, capsys):
    made = standard_report(min_max().with_values(minDamage=2, enemyHp=23), games=50)
    assert [numbers(note)[0] for note in made.notes] == [3, 25]
    monkeypatch.chdir(tmp_path)
    for pin in made.pins[-3:-1]:
        for name, text in pin.files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        with contextlib.suppress(SystemExit):
            main(shlex.split(pin.commands[0])[1:])
        printed = capsys.readouterr()
        assert pin.sentence in printed.out
        assert pin.notes[0].partition(". ")[0] in printed.err


@pytest.mark.parametrize("page", ["tune", "phase_map", "balance"])
def test_each_page_answers_and_says_what_it_left_out(page):
    link = {"game": catalog.id_of(catalog.adopt(MIN_MAX)), "solve.axis": "minDamage"}
    app = open_page(page, link | {"games": "50", "map.games": "50", "solve.games": "50"})
    assert (len(app.error), len(app.subheader)) == (0, 1)
    assert any("that the game does not allow (" in note for note in texts(app.caption))
