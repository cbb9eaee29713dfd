from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from ashdeck.charts.plots import plot_chart
from ashdeck.core.errors import InputError
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.presets import builtin
from ashdeck.labs.autobattler.contest import STYLES, Contest
from ashdeck.labs.autobattler.lineups import emergence
from ashdeck.labs.autobattler.rerolls import free_rerolls
from ashdeck.labs.autobattler.spending import spending_styles
from ashdeck.labs.autobattler.takeover import takeover
from tests.labs.lab_studies import own_studies
from tests.reading import about, numbers

BASE = builtin("autobattler")
UNITS = [
    {"name": "a", "trait": "guard", "cost": 1, "power": 10, "copies": 27, "level": 1},
    {"name": "b", "trait": "guard", "cost": 2, "power": 15, "copies": 10, "level": 1},
    {"name": "c", "trait": "hunter", "cost": 3, "power": 30, "copies": 4, "level": 3},
]
SMALL = BASE.with_tables({"units": UNITS}).with_values(rounds=4, maxLevel=4, starPermille=2000)


def wins(game, bot, games):
    return game.simulator.play(game.spec, bot, Seeds.sample(games).array()).won.sum()


def listed_powers():
    """The power of every line-up of SMALL, by trying them all."""
    gold = 4 + (9 + 0) + (10 + 2) + (11 + 3)  # wages and interest after three wins
    for level, paid in (2, 0), (3, 6), (4, 16):
        pieces = product([n for n, unit in enumerate(UNITS) if unit["level"] <= level], range(3))
        for lineup in combinations_with_replacement(pieces, level):
            copies = Counter(kind for kind, star in lineup for _ in range(3**star))
            if (
                all(count <= UNITS[kind]["copies"] for kind, count in copies.items())
                and all(count < 3 or star == 2 for (_, star), count in Counter(lineup).items())
                and sum(UNITS[kind]["cost"] * n for kind, n in copies.items()) <= gold - paid
            ):
                bonus = [125 if copies[0] and copies[1] else 100] * 2 + [100]
                yield sum(UNITS[k]["power"] * 2**star * bonus[k] // 100 for k, star in lineup)


def test_line_ups_and_winners_match_a_full_listing():
    found, powers = emergence.run(SMALL), list(listed_powers())
    assert found.is_exact
    assert (found.lineups, found.per_rule, found.gold) == (len(powers), len(powers) // 10, 39)
    for row in found.curve:
        enemy = (6 + 3 * row.enemy_step) * 12 // 10
        assert row.count == sum(power >= enemy for power in powers)
    assert 0 < found.now.count < found.lineups


def test_a_sample_of_line_ups_says_so_and_brackets_the_truth():
    game = BASE.with_values(maxLevel=5, enemyStep=16)
    exact, sampled = emergence.run(game), emergence.run(game, budget=5000)
    assert exact.is_exact
    assert sampled.now.low < exact.now.count < sampled.now.high
    assert (sampled.is_exact, sampled.examined) == (False, 5000)
    assert 5000 in numbers(about("random", sampled.findings().notes))


def test_a_field_that_cannot_be_filled_is_refused():
    with pytest.raises(InputError, match="No line-up can fill the field"):
        emergence.run(BASE.with_values(rounds=1, startGold=1))


@pytest.mark.parametrize(
    ("step", "cap", "price", "free_from"),
    [(10, 5, 2, 52), (5, 3, 2, 17), (1, 4, 9, 13), (5, 0, 2, 2), (5, 3, 0, 0)],
)
def test_a_reroll_is_free_of_interest_from_the_cap_plus_its_price(step, cap, price, free_from):
    found = free_rerolls.run(BASE.with_values(interestStep=step, interestCap=cap, rerollCost=price))
    assert found.free_from == free_from
    assert ("never" in found.findings().sentence) == (cap * price == 0)


def test_below_the_cap_only_rerolls_that_cross_a_step_lose_interest():
    frame = free_rerolls.run(BASE).to_frame()
    assert frame["gold"][frame["lost"] > 0].tolist() == [5, 6, 10, 11, 15, 16]


@pytest.mark.parametrize(
    ("preset", "values", "leader"),
    [
        ("bankers", {}, "Saving"),
        ("rerolls", {}, "Rerolling"),
        ("base", {"levelCost": 4}, "Levelling"),
        ("base", {"enemyStep": 0}, None),
    ],
)
def test_each_style_leads_where_it_is_paid_to(preset, values, leader):
    game = builtin("autobattler", preset).with_values(values)
    found = spending_styles.run(game, games=1500)
    assert found.leader == leader
    assert [r.wins for r in found.rates.values()] == [wins(game, b, 1500) for b in STYLES.values()]


def test_a_lead_that_chance_could_explain_is_no_lead():
    assert Contest((50, 6, 2, 0, 0, 0, 0, 50)).leader() is None
    assert Contest((50, 30, 2, 0, 0, 0, 0, 50)).leader() == "Saving"


def test_rounds_match_a_game_stepped_by_hand():
    match, fights = BASE.with_bot("saver").start(301), []
    while not match.result:
        before, action = match.state(), match.bot_action()
        match.step(action)
        if action == "fight":
            fights.append((before["gold"], before["power"], match.state()["hp"]))
    rounds = spending_styles.run(BASE, games=Seeds.between(301, 301)).rounds
    assert [(row.gold, row.power, row.hp) for row in rounds if row.style == "Saving"] == fights


@pytest.mark.slow
def test_dearer_levels_hand_the_lead_from_levelling_to_saving_to_rerolling():
    found = takeover.run(BASE, path="levelCost", games=1500)
    assert [(turn.value, turn.after) for turn in found.handovers] == [
        (6, "Saving"),
        (11, "Rerolling"),
    ]
    for turn in found.handovers:
        there = BASE.with_values(levelCost=turn.value)
        assert wins(there, STYLES[turn.after], 1500) > wins(there, STYLES[turn.before], 1500)


@pytest.mark.parametrize("study", own_studies("autobattler"), ids=lambda study: study.name)
def test_every_study_draws_and_refuses_another_genre(study):
    defaults = {option.name: option.default for option in study.options(SMALL)}
    result = study.run(SMALL, games=20, **defaults)
    assert result == study.run(SMALL, games=20)
    assert len(result.to_frame())
    assert len(plot_chart(result.findings().plots[0]).data)
    with pytest.raises(InputError, match="belongs to the game autobattler"):
        study.run(builtin("idle"))


def test_a_rounded_estimate_of_winners_never_exceeds_the_line_ups():
    found = emergence.run(BASE.with_values(enemyStep=0), budget=100)
    assert f"about {found.lineups:,} (100.0%)" in found.findings().sentence
