import itertools
import math
import threading
from collections import Counter

import numpy as np
import pytest

import ashdeck
from ashdeck.core.errors import Cancelled, InputError
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.presets import builtin
from ashdeck.genres.tower_defense.genre import GENRE
from ashdeck.labs.tower_defense.layouts import best_layouts
from ashdeck.labs.tower_defense.plans import PlanSpace
from ashdeck.labs.tower_defense.waves import wave_by_wave
from tests.genres.test_tower_defense import duel
from tests.genres.test_tower_defense_ticks import scripted
from tests.labs.lab_studies import own_studies
from tests.reading import about, numbers

BASE = builtin("tower-defense")
QUICK = {"waves": {}, "budget": {}, "deaths": {}, "layouts": {"depth": 2, "seeds": 4}}


def affordable_by_trial(game, slots, depth, budget):
    """Try every sequence of actions on the kernel, and keep those in which each one buys."""
    match = game.with_values(startGold=budget).start(1)
    actions = [
        n for n, name in enumerate(GENRE.actions(game.spec)) if n and name.split()[1] in slots
    ]
    found = []
    for length in range(depth + 1):
        for plan in itertools.product(actions, repeat=length):
            GENRE.kernel.reset(match.buffer, match.values, 1)
            for action in plan:
                GENRE.kernel.step(match.buffer, match.values, action)
            found += [plan] * int(match.buffer.purchases == length)
    return found


def margin_by_hand(game, plan, seed):
    match, waiting = game.start(int(seed)), list(plan)
    while not match.result:
        if not waiting:
            match.step(match.bot_action())
        else:
            match.step(waiting.pop(0) if waiting[0] in match.legal_actions() else "wave")
    state = match.state()
    to_come = sum(wave["count"] for wave in game.spec.rows("waves")[state["wave"] :])
    return game.value("startLives") - int(match.buffer.leak_damage) - to_come


@pytest.mark.parametrize(("budget", "top"), [(0, 3), (150, 3), (260, 2), (9999, 3)])
def test_the_space_holds_exactly_the_plans_that_the_kernel_accepts(budget, top):
    game = BASE.with_values(maxLevel=top)
    space = PlanSpace(GENRE.pack(game.spec), [0, 2], 4, budget)
    listed = [space.plan(index) for index in range(space.size)]
    assert listed == sorted(affordable_by_trial(game, "02", 4, budget))


def test_twelve_actions_to_depth_five():
    found = best_layouts.run(BASE, games=200, seeds=4)
    assert (found.actions, found.depth, found.upper_bound) == (12, 5, 271_453)
    assert found.screened == found.affordable
    assert found.best[0].win_rate.rate > found.unplanned.win_rate.rate


def test_layouts_equal_games_stepped_by_hand():
    found = best_layouts.run(BASE, games=12, slots=2, depth=2, seeds=3)
    assert found.slots == ("bridge", "mill")
    names, seeds = GENRE.actions(BASE.spec), Seeds.sample(3, stream=2).array()
    plans = [[names[n] for n in plan] for plan in affordable_by_trial(BASE, "13", 2, found.budget)]
    scores = [[margin_by_hand(BASE, plan, seed) for seed in seeds] for plan in plans]
    beaten = [any(x != y and min(np.subtract(x, y)) >= 0 for x in scores) for y in scores]
    shares = [count / np.size(scores) for count in Counter(np.ravel(scores)).values()]
    assert found.affordable == len(plans) == 1 + 6 + 6 * 4
    assert found.non_dominated == beaten.count(False)
    assert found.outcome_millibits == int(-1000 * sum(p * math.log2(p) for p in shares))
    assert found.choice_millibits == int(1000 * math.log2(31))
    assert max(found.margins)[0] == pytest.approx(np.mean(scores, axis=1).max())
    for one in found.best[0], found.unplanned:
        margins = np.array([margin_by_hand(BASE, one.actions, s) for s in Seeds.sample(12).array()])
        assert (one.win_rate.wins, one.margin) == ((margins > 0).sum(), margins.mean())


def test_a_plainly_better_tower_dominates():
    kinds = [{"name": name, "cost": 50, "damage": hit} for name, hit in (("toy", 1), ("gun", 99))]
    game = duel(startGold=50).with_tables({"towers": kinds})
    found = best_layouts.run(game, games=5, depth=1, seeds=2)
    assert (found.one_dominates, found.best[0].layout) == (True, "gun at mid")
    assert [(p.tower, p.plans) for p in found.placements] == [("toy", 1), ("gun", 1)]


def test_a_large_space_is_sampled_and_says_so():
    found = best_layouts.run(BASE, games=10, slots=5, seeds=1)
    assert found.screened == 5000 < found.affordable
    assert numbers(about("sample", found.findings().notes))[0] == 5000


def test_waves_of_a_game_without_luck():
    game = duel(enemy={"hp": 40, "damage": 6}, waveHpStep=10, waveCount=5)
    found = wave_by_wave.run(scripted(game, "build 0 bow", "wave"), games=7)
    assert [row.leaks for row in found.waves] == [0, 0, 1, 1, None]  # the tower deals 50
    assert [row.lives_left for row in found.waves] == [10, 10, 4, 0, 0]
    assert [row.lost for row in found.waves] == [0, 0, 0, 7, 0]
    assert numbers(found.findings().sentence)[:2] == [3, 60]


@pytest.mark.parametrize("bot", ["random", "skilled"])
def test_waves_add_up_to_the_batch(bot):
    found = wave_by_wave.run(BASE.with_bot(bot), games=300)
    outcomes = GENRE.play(BASE.spec, bot, Seeds.sample(300).array())
    metrics = outcomes.metrics
    assert found.waves[-1].standing.wins == outcomes.won.sum()
    assert found.waves[-1].lives_left == metrics["lives"].mean()
    assert sum(sum(row.leaks_by_enemy) for row in found.waves) == metrics["leaks"].sum()
    assert all(row.fought == (metrics["waves"] >= row.wave).sum() for row in found.waves)


@pytest.mark.parametrize("study", own_studies("tower-defense"), ids=lambda study: study.name)
class TestEveryStudy:
    @pytest.mark.parametrize(
        "game",
        [BASE, duel(startGold=0), duel(enemy={"hp": 1}), scripted(BASE, "wave")],
        ids=["base", "penniless", "walkover", "script"],
    )
    def test_it_repeats_and_reports_progress(self, study, game):
        calls = []
        runner = Runner(progress=lambda done, total: calls.append((done, total)))
        found = study.run(game, games=20, runner=runner, **QUICK[study.name])
        assert found == study.run(game, games=20, **QUICK[study.name])
        assert calls[-1] == (found.games, found.games)
        assert len(found.to_frame())
        assert all(len(plot.data) for plot in found.findings().plots)

    def test_it_can_be_cancelled(self, study):
        cancel = threading.Event()
        cancel.set()
        with pytest.raises(Cancelled):
            study.run(BASE, runner=Runner(cancel=cancel), **QUICK[study.name])

    def test_it_refuses_another_genre(self, study):
        with pytest.raises(InputError, match="belongs to the game tower-defense"):
            study.run(builtin("deckbuilder"))


def test_options_are_checked():
    with pytest.raises(InputError, match="depth is 40"):
        best_layouts.run(BASE, depth=40)


def test_the_budget_is_each_waves_hp_beside_what_its_gold_buys():
    """One bow costs 50, and gets five shots of 10 at an enemy that passes it in four seconds."""
    game = duel(enemy={"bounty": 7}, startGold=30, waveReward=15, waveCount=2, waveHpStep=20)
    found = ashdeck.lab(game.with_values(maxLevel=1), "budget", games=3)
    first, second = found.waves
    assert (first.hp, first.gold, first.towers, first.damage) == (100, 30, "none", 0)
    assert (second.hp, second.gold, second.spent, second.towers) == (120, 52, 50, "1 × bow")
    assert 35 <= second.damage <= 50
    assert (second.stopped, second.leak_chance) == (50 / 120, 1)
    assert "In wave 1, some enemies are beyond" in found.findings().warnings[0]


@pytest.mark.parametrize("tower", [{}, {"pierce": 1}], ids=["quick", "full"])
def test_deaths_are_counted_where_they_happen(tower):
    game = duel(enemy={"hp": 20}, tower=tower, waveCount=2, waveHpStep=90, maxLevel=1)
    found = ashdeck.lab(game, "deaths", games=5)
    assert [(s.x, s.kills) for s in found.stretches if s.kills] == [(4.25, 5)]
    assert found.findings().sentence == (
        "Against the skilled bot, enemies die most near mid: 100% of kills. They fall most at "
        "40–60% of the way: 50% of enemies. Of all enemies, 50.0% leak."
    )
    second = ashdeck.lab(game, "deaths", games=5, wave=2).findings()
    assert second.sentence == "The skilled bot kills no enemy in wave 2."
    early_loss = ashdeck.lab(game.with_values(startGold=0, startLives=1), "deaths", games=5, wave=2)
    assert early_loss.findings().sentence == "No game of 5 reaches wave 2."


def test_on_a_map_the_labs_count_the_games_that_a_batch_plays():
    game = ashdeck.load("tower-defense", preset="crossroads")
    metrics = game.simulator.play(game.spec, game.bot, Seeds.sample(40).array()).metrics
    deaths, waves = (ashdeck.lab(game, name, games=40) for name in ("deaths", "waves"))
    assert (deaths.kills, deaths.leaks) == (metrics["kills"].sum(), metrics["leaks"].sum())
    assert sum(sum(row.leaks_by_enemy) for row in waves.waves) == deaths.leaks
    assert waves.waves[-1].standing.wins == (metrics["margin"] > 0).sum()
