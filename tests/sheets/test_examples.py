"""Each example against its exact answer."""

import functools
import math

import pytest

from ashdeck.engine.seeds import Seeds
from ashdeck.sheets.examples import example, examples
from ashdeck.sheets.linting import lint_sheet
from ashdeck.studies.tuning.simulation import simulate


def assert_wins(game, exact, games):
    rate = simulate(game, games=games).win_rate
    assert abs(rate.rate - exact) < 3.5 * math.sqrt(exact * (1 - exact) / rate.games)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "values", "exact", "games"),
    [
        ("gamblers-ruin", {}, 0.108398, Seeds.between(1, 1_000_000)),
        ("gamblers-ruin", {"stake": 33}, 0.4705, 100_000),
        ("gamblers-ruin", {"stake": 34}, 0.5244, 100_000),
        ("risk", {}, 0.506203, Seeds.between(1, 1_000_000)),
        ("risk", {}, 0.506203, 1_000_000),
        ("risk", {"attackers": 1, "defenders": 1}, 0.416667, 1_000_000),
        ("risk", {"attackers": 1, "defenders": 3}, 0.027015, 1_000_000),
        ("risk", {"attackers": 3, "defenders": 2}, 0.655954, 1_000_000),
        ("risk", {"attackers": 10, "defenders": 10}, 0.567593, 1_000_000),
        ("pig", {}, 0.534698, 500_000),
        ("pig", {"holdAt": 10}, 0.335596, 100_000),
        ("pig", {"holdAt": 25}, 0.543482, 300_000),
    ],
)
def test_known_chances(name, values, exact, games):
    assert_wins(example(name).game().with_values(values), exact, games)


@pytest.mark.parametrize(("bot", "drinks_at"), [("careful", 35), ("reckless", 0)])
def test_boss_fight_against_a_recursion(bot, drinks_at):
    phases = [(30, range(3, 8)), (40, range(5, 10)), (40, range(6, 15))]

    @functools.cache
    def hero_moves(hp, flasks, phase, boss):
        if hp <= 0:
            return 0
        if flasks and hp <= drinks_at:
            return boss_moves(min(hp + 25, 60), flasks - 1, phase, boss)
        hit = functools.partial(boss_moves, hp, flasks, phase)
        return 0.8 * hit(boss - 8) + 0.2 * hit(boss - 16)

    def boss_moves(hp, flasks, phase, boss):
        if boss <= 0:
            return 1 if phase == 2 else boss_moves(hp, flasks, phase + 1, phases[phase + 1][0])
        blows = phases[phase][1]
        return sum(hero_moves(hp - blow, flasks, phase, boss) for blow in blows) / len(blows)

    assert_wins(example("boss-fight").game().with_bot(bot), hero_moves(60, 2, 0, 30), 500_000)


@pytest.mark.slow
def test_gacha_against_a_recursion():
    @functools.cache
    def chance(pulls, dry, guaranteed):
        if not pulls:
            return 0
        rare = 1 if dry + 1 >= 70 else min(1, 0.01 + 0.05 * max(dry + 1 - 50, 0))
        prize = 1 if guaranteed else 0.5 + 0.5 * chance(pulls - 1, 0, True)
        return rare * prize + (1 - rare) * chance(pulls - 1, dry + 1, guaranteed)

    game = example("gacha").game()
    assert_wins(game, chance(80, 0, False), 500_000)
    assert simulate(game.with_values(budget=140)).win_rate.rate == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", examples())
def test_an_example_is_clean(name):
    assert lint_sheet(example(name).sheet()).findings == ()
