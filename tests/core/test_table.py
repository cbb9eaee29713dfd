"""Setting a cell costs the same in a table of any size, and gives what a fresh table would."""

import pickle
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ashdeck
from ashdeck import Runner
from ashdeck.engine.tallies import Counts
from ashdeck.engine.tasks import Task
from ashdeck.machine.buffers import Scratch
from ashdeck.sheets.compiler.packing import packed
from ashdeck.studies.balance import sensitivity
from ashdeck.workspace.rounds import Round
from tests.sheets.rule_sheets import document, loaded

SEEDS = ashdeck.Seeds.sample(4)


def table_game(rows):
    table = [{"a": 1 + row % 3, "b": 2, "c": 3} for row in range(rows)]
    rules = ("turn", "", "x += t.a[between(0, 2)]"), ("turn", "x > 9", "win")
    return loaded(document(*rules, turnLimit=5, tables={"t": table}))


def lines_run(work):
    """Lines of Python that this thread runs in `work`, once caches are warm."""
    work()
    count, previous = 0, sys.gettrace()

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line"
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(previous)
    return count


def test_setting_keying_and_playing_one_cell_reads_no_other_row():
    def work_on(game):
        def work():
            tuned = game.with_values({"t.2.a": 7})
            task = Task((tuned,), SEEDS, Counts)
            assert (tuned.value("t.2.a"), task.play(SEEDS.array()).games) == (7, SEEDS.count)
            assert task.key
            assert "fingerprint" not in vars(tuned)  # it reads every row, in a single line

        return lines_run(work)

    assert work_on(table_game(500)) == work_on(table_game(5))


def test_a_trial_of_one_cell_copies_one_column_and_no_row():
    def bytes_taken(game):
        def work():
            game.simulator.play(game.trial("t.2.a", 7).spec, game.bot, seeds)

        seeds = SEEDS.array()
        work()
        tracemalloc.start()
        try:
            work()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    one_column = 8 * 1000
    assert bytes_taken(table_game(1000)) - bytes_taken(table_game(5)) < 1.5 * one_column


@pytest.mark.parametrize("path", ["t.2.a", "t.0.c", "turnLimit"])
def test_a_trial_is_the_game_with_that_value_set(path):
    game = table_game(4)
    tuned, seeds = game.with_values({path: 7}), SEEDS.array()
    for trial in game.trial(path, 7), pickle.loads(pickle.dumps(game.trial(path, 7))):
        assert (trial.cache_key, trial.fingerprint) == (tuned.cache_key, tuned.fingerprint)
        assert (trial.changes(), trial.to_json()) == (tuned.changes(), tuned.to_json())
        played = trial.simulator.play(trial.spec, trial.bot, seeds).metrics["x"]
        assert played.tolist() == [
            tuned.simulator.digest(tuned.spec, tuned.bot, s)["x"] for s in seeds
        ]


@given(st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=3), max_size=8))
def test_the_scratch_buffer_holds_the_latest_arrays_whatever_came_before(calls):
    arrays, scratch = [np.array(cells) for cells in ([1], [2], [3, 4], [5, 6])], Scratch()
    for picks in calls:
        parts = [arrays[pick] for pick in picks]
        assert scratch.join(parts).tolist() == np.concatenate(parts).tolist()


def test_a_journal_round_does_work_in_proportion_to_the_cells():
    small, large = table_game(30), table_game(300)
    assert lines_run(lambda: Round.play(large, games=4)) < 10 * lines_run(
        lambda: Round.play(small, games=4)
    )


@pytest.mark.slow
def test_sensitivity_holds_one_batch_of_variants_and_reports_progress_through_all(monkeypatch):
    game, shares = table_game(60), []

    def run(**options):
        tracemalloc.start()
        try:
            found = sensitivity.sensitivity(game, games=SEEDS, runner=Runner(**options))
            return found, tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    ashdeck.simulate(game, games=SEEDS)
    at_once, all_held = run(cache=False)
    monkeypatch.setattr(sensitivity, "_VARIANTS_HELD", 32)
    in_batches, few_held = run(cache=False, progress=lambda *made: shares.append(made))
    assert in_batches == at_once
    assert few_held < 0.7 * all_held  # about half is the results, which both runs keep
    shares = [done / total for done, total in shares if total > SEEDS.count]
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)


@given(
    st.lists(st.tuples(st.integers(0, 3), st.sampled_from("abc"), st.integers(1, 3)), max_size=6)
)
def test_a_table_with_cells_set_equals_one_checked_afresh(edits):
    start = tuned = table_game(4)
    for row, column, value in edits:
        tuned = tuned.with_values({f"t.{row}.{column}": value})
    book = start.simulator.book
    for game in tuned, pickle.loads(pickle.dumps(tuned)), start:
        fresh = game.with_spec(game.spec)
        assert game.cache_key == fresh.cache_key
        assert packed(book, game.spec).tolist() == packed(book, fresh.spec).tolist()
        assert game.changes() == fresh.changes()
    assert (tuned.cache_key == start.cache_key) == (tuned.fingerprint == start.fingerprint)


def test_the_cache_key_tells_apart_all_that_the_fingerprint_does():
    game = ashdeck.load("deckbuilder")
    games = [
        game,
        game.with_bot("casual"),
        game.with_values(energyMax=2),
        game.with_values({"cards.jab.damage": 5}),
        game.with_tables({"cards": game.spec.rows("cards")[::-1]}),
    ]
    assert len({game.cache_key for game in games}) == len(games)


def test_the_fingerprint_is_the_one_that_released_rounds_hold():
    assert ashdeck.load("deckbuilder").fingerprint == "8894128a8b0085d813454f317bc66833"
