import threading
from dataclasses import replace
from statistics import mean

import pytest

from ashdeck.core.errors import Cancelled, InputError
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.labs.merge.jam import jam
from ashdeck.labs.merge.progress import progress
from ashdeck.workspace.loading import load
from tests.labs.lab_studies import own_studies
from tests.reading import numbers

BASE_SEED = Seeds.between(20261012, 20261012)
PAYS = {2: 4, 3: 6, 4: 9, 5: 13, 6: 19, 7: 27, 8: 40}


def counter(seed, slots):
    """(gold, highest tier, free slots) after each step, from a binary counter that carries."""
    items, gold = [], 0
    while len(items) < slots:
        seed = (seed * 1664525 + 1013904223) % 2**32
        tier = seed % 3 + 1
        items.append(tier)
        yield gold, max(items), slots - len(items)
        while tier < 8 and items.count(tier) == 2:
            items = [item for item in items if item != tier] + [tier + 1]
            tier += 1
            gold += PAYS[tier]
            yield gold, max(items), slots - len(items)


def test_progress_matches_a_binary_counter():
    seeds = Seeds.sample(50)
    found = progress.run(load("merge", bot="auto", values={"slots": 5}), games=seeds)
    runs = [list(counter(seed, 5)) for seed in seeds.array().tolist()]
    assert [moment.step for moment in found.moments] == list(range(41))
    for moment in found.moments[1:]:
        gold, tier, free = zip(*(run[: moment.step][-1] for run in runs), strict=True)
        assert moment.gold.mean == pytest.approx(mean(gold))
        assert (moment.gold.low, moment.gold.median, moment.gold.high) == tuple(sorted(gold)[4::20])
        assert moment.highest_tier.mean == pytest.approx(mean(tier))
        assert moment.free_slots.mean == pytest.approx(mean(free))
        assert moment.jammed == pytest.approx(mean(len(run) <= moment.step for run in runs))
    assert 0 < found.moments[-1].jammed < 1


def test_the_base_game_has_its_known_values():
    game = load("merge", bot="auto")
    assert progress.run(game, games=BASE_SEED).moments[-1].gold.median == 156
    long = progress.run(game, games=BASE_SEED, steps=1500).moments
    assert (len(long), long[-1].step, long[-1].gold.median, long[-1].jammed) == (117, 1500, 5252, 1)
    found = jam.run(game, games=BASE_SEED)
    assert (found.steps.median, found.merges.median, found.gold.median) == (529 + 545, 529, 5252)
    assert {1074, 5252} <= set(numbers(found.findings().sentence))


@pytest.mark.parametrize("bot", ["auto", "random", "expert"])
def test_the_jam_comes_when_the_counter_fills_the_board_whoever_plays(bot):
    seeds = Seeds.sample(40)
    found = jam.run(load("merge", preset="cramped", bot=bot), games=seeds)
    steps = sorted(len(list(counter(seed, 6))) for seed in seeds.array().tolist())
    assert [step for step, games in found.jams for _ in range(games)] == steps
    assert 0 < found.within_limit.wins == sum(step <= 60 for step in steps) < 40
    assert found.to_frame()["jammed_by_now"].iloc[-1] == 1


def test_a_script_that_never_spawns_never_jams():
    game = load("merge")
    game = game.with_spec(replace(game.spec, strategy=("merge 0 1",))).with_bot("script")
    found = jam.run(game, games=3)
    assert (found.steps, found.ever.wins) == (None, 0)
    assert found.findings().sentence.startswith("None of 3 games jams")


def test_beyond_the_budget_it_samples_says_so_and_reports_progress():
    reports = []
    runner = Runner(progress=lambda *report: reports.append(report))
    found = jam.run(load("merge", values={"slots": 2}), games=10**9, runner=runner)
    assert found.ever.games == 2000
    assert "2,000 of the 1,000,000,000" in found.findings().notes[0]
    assert len(reports) > 1
    assert reports[-1] == (2000, 2000)


def test_it_can_be_cancelled():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        progress.run(load("merge"), runner=Runner(cancel=cancel))


@pytest.mark.parametrize("study", own_studies("merge"), ids=lambda study: study.name)
def test_each_study_answers_for_the_smallest_game_and_refuses_another_genre(study):
    game = load("merge", values={"slots": 1, "steps": 1})
    options = {option.name: option.default for option in study.options(game)}
    findings = study.run(game, games=1, **options).findings()
    assert "100.0%" in [figure.value for figure in findings.figures]
    assert all(len(plot.data) for plot in findings.plots)
    with pytest.raises(InputError, match="belongs to the game merge"):
        study.run(load("match3"))
