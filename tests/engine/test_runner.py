import threading
import tracemalloc

import pytest

import ashdeck
from ashdeck import Cancelled, InputError, Runner, Seeds
from ashdeck.engine.cache import RESULTS, ResultCache
from ashdeck.engine.tallies import Counts, PairedCounts, Summary
from ashdeck.engine.tasks import Task
from tests.fakes import curve_game
from tests.sheets.rule_sheets import document, loaded


@pytest.fixture(autouse=True)
def empty_cache():
    RESULTS.clear()


@pytest.mark.parametrize(("workers", "unit_seconds"), [(1, 1), (2, 2e-3), (7, 4e-3)])
def test_results_do_not_depend_on_workers_or_unit_size(workers, unit_seconds):
    boss, decimal = ashdeck.load("deckbuilder", preset="boss"), curve_game([40], failing=[3, 900])
    tasks = [
        Task((boss,), Seeds.sample(3000), Summary),
        Task((boss, boss.with_values(handSize=4)), Seeds.sample(3000), PairedCounts),
        Task((decimal,), Seeds.between(1, 1000), Summary),
    ]
    in_one_piece = [
        task.tally.of(*(g.simulator.play(g.spec, g.bot, task.seeds.array()) for g in task.games))
        for task in tasks
    ]
    assert Runner(workers=workers, unit_seconds=unit_seconds).run(tasks) == in_one_piece


def test_going_back_costs_nothing_and_a_larger_sample_plays_only_the_rest():
    game = curve_game([30, 60])
    first = ashdeck.simulate(game, games=1000)
    ashdeck.simulate(game.with_values(x=1), games=1000)
    assert (ashdeck.simulate(game, games=1000).counts, game.simulator.played) == (
        first.counts,
        2000,
    )
    extended = ashdeck.simulate(game, games=1500)
    assert game.simulator.played == 2500
    assert extended == ashdeck.simulate(game, games=1500, runner=Runner(cache=False))


def test_the_cache_drops_its_oldest_results():
    cache, game = ResultCache(max_bytes=5000), curve_game(range(50))
    tasks = [Task((game.with_values(x=x),), Seeds.sample(10), Counts) for x in range(50)]
    for task in tasks:
        cache.store(task, 10, Counts(wins=10))
    assert sum(cache.longest_prefix(task)[0] > 0 for task in tasks) < 10
    assert [cache.longest_prefix(task)[0] for task in (tasks[0], tasks[-1])] == [0, 10]


def test_progress_rises_to_the_total():
    seen = []
    ashdeck.simulate(curve_game([5]), games=5000, runner=Runner(progress=lambda *p: seen.append(p)))
    assert seen == sorted(seen)
    assert seen[-1] == (5000, 5000)


def test_a_cancelled_run_stops_and_leaves_no_wrong_answer_behind():
    game, stop = curve_game([50]), threading.Event()
    runner = Runner(cancel=stop, progress=lambda done, total: stop.set())
    with pytest.raises(Cancelled):
        ashdeck.simulate(game, games=Seeds.between(1, 10**9), runner=runner)
    assert game.simulator.played < 10**6
    assert ashdeck.simulate(game, games=Seeds.between(1, 100)).counts == Counts(50, 50)


def test_memory_does_not_grow_with_the_number_of_games():
    game = loaded(document(("turn", "chance(1, 2)", "win")))
    ashdeck.simulate(game, games=1)
    tracemalloc.start()
    ashdeck.simulate(game, games=3_000_000, runner=Runner(workers=2))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15_000_000  # the seeds alone would take 24 MB


def test_no_workers_is_refused():
    with pytest.raises(InputError, match="workers is 0"):
        Runner(workers=0)


@pytest.mark.slow
def test_a_quick_tasks_pace_does_not_size_a_unit_of_search():
    """One huge unit would stall the progress bar, and the page would call the run too long."""
    quick = ashdeck.load("deckbuilder")
    search = quick.with_bot("search").with_values({"bot.playouts": 5})
    tasks = [Task((game,), Seeds.sample(30), Counts) for game in (quick, search)]
    done = []
    Runner(workers=1, unit_seconds=10, progress=lambda games, _: done.append(games)).run(tasks)
    assert {30, 31} <= {*done}
