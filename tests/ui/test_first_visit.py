"""Tune, while another process compiles its game."""

import pytest

from ashdeck.engine import compiling
from ashdeck.engine.cache import RESULTS
from ashdeck.genres import genre
from ashdeck.genres.presets import builtin
from ashdeck.machine import uncompiled
from ashdeck.machine.standing_alone import Builds
from ashdeck.studies.tuning import refining
from ashdeck.ui import tune
from tests.pages import open_page

LINK = {"game": "merge", "games": "200"}


@pytest.mark.slow
def test_a_rough_curve_comes_first_and_the_answer_is_the_compiled_one(monkeypatch):
    expected = [tile.value for tile in open_page("tune", LINK).metric]
    RESULTS.clear()
    drawn, compiled, draw = [], pytest.MonkeyPatch(), tune.View.curves

    def curves(view, *arguments, **options):
        found = draw(view, *arguments, **options)
        drawn.append((uncompiled.THREAD.is_allowed, found.tuned.seeds.count))
        return found

    def finish(game):
        assert not RESULTS._entries
        compiled.undo()

    monkeypatch.setattr(tune.View, "curves", curves)
    monkeypatch.setattr(tune, "compile_elsewhere", lambda game: True)
    monkeypatch.setattr(tune, "wait_until_compiled", finish)
    monkeypatch.setattr(refining, "_UNCOMPILED_SECONDS", (0.01,))
    monkeypatch.setattr(genre, "_LOADED", set())
    compiled.setattr(Builds, "has", lambda *arguments: False)
    compiled.setattr(Builds, "call", None)
    try:
        page = open_page("tune", LINK)
    finally:
        compiled.undo()
    assert drawn[0][0]
    assert drawn[0][1] < 200
    assert drawn[-1] == (False, 200)
    assert [tile.value for tile in page.metric] == expected


def test_no_process_is_started_for_a_cache_that_cannot_be_written(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ASHDECK_WARM", "1")
    monkeypatch.setenv("ASHDECK_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(genre.Genre, "ready", False)
    assert not compiling.compile_elsewhere(builtin("merge"))
    assert not compiling._JOBS


@pytest.mark.slow
def test_one_process_is_started_and_it_ends_well(monkeypatch):
    game, ended = builtin("merge"), []
    game.simulator.prepare(game.spec)  # so that the other process need only load it
    run = compiling.run_module
    monkeypatch.setenv("ASHDECK_WARM", "1")
    monkeypatch.setattr(compiling, "_JOBS", {})
    monkeypatch.setattr(compiling, "run_module", lambda *a, **k: ended.append(run(*a, **k)))
    monkeypatch.setattr(genre.Genre, "ready", False)
    assert compiling.compile_elsewhere(game)
    assert compiling.compile_elsewhere(game)
    compiling.wait_for_all()
    assert ended == [True]
    assert not compiling.compile_elsewhere(game)
