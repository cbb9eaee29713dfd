import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Box, Text
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.autobattler.genre import ACTIONS
from ashdeck.genres.presets import builtin

BASE = builtin("autobattler")
CALM = {"luckPermille": 0, "enemyPower": 0, "enemyStep": 0, "startGold": 100}


def unit(name, **cells):
    return {
        "name": name,
        "trait": "guard",
        "cost": 1,
        "power": 10,
        "copies": 20,
        "level": 1,
    } | cells


def table(*units, **values):
    """A match with plenty of gold and harmless enemies, whose shop sells only `units`."""
    return BASE.with_tables({"units": units or [unit("a")]}).with_values(CALM | values).start(1)


def play(match, *actions):
    for action in actions:
        match.step(action)
        assert all(match.invariants().values())
    return match.state()


def buy(match, name):
    return play(match, f"buy {match.state()['shop'].index(name)}")


def win_rate(game, bot):
    return game.simulator.play(game.spec, bot, Seeds.sample(2000).array()).won.mean()


def test_a_purchase_fills_the_field_and_then_the_bench():
    state = play(table(startLevel=1), "buy 0", "buy 0")
    assert (state["field"], state["bench"], state["shop"]) == (["a"], ["a"], ["a", "a"])
    assert (state["gold"], state["power"], state["pool"]) == (98, 10, [16])


def test_three_copies_make_a_star_and_nine_make_another():
    match = table(shopSize=3, starPermille=2500)
    state = play(match, *["buy 0"] * 3)
    assert (state["fieldStars"], state["bench"], state["power"]) == ([2], [], 25)
    state = play(match, *["reroll", "buy 0", "buy 0", "buy 0"] * 2)
    assert (state["fieldStars"], state["bench"], state["power"]) == ([3], [], 62)


def test_with_no_room_only_a_third_copy_can_be_bought():
    match = table(unit("a", copies=3), unit("b", copies=1), benchSize=0)
    buy(match, "a")
    buy(match, "a")
    assert buy(match, "b")["field"] == ["a", "a"]
    assert buy(match, "a")["fieldStars"] == [2]


def test_selling_returns_the_gold_and_every_copy():
    state = play(table(unit("a", cost=4)), "buy 0", "buy 0", "buy 0", "bench 0", "sell 0")
    assert (state["gold"], state["pool"], state["power"]) == (100, [19], 0)


def test_a_trait_counts_different_units_only():
    match = table(unit("a", copies=2), unit("b", copies=2, power=20), startLevel=3)
    buy(match, "a")
    assert buy(match, "a")["power"] == 20
    assert buy(match, "b")["power"] == 12 + 12 + 25


def test_fielding_on_a_full_field_replaces_the_weakest():
    match = table(*(unit(name, copies=1, power=n) for name, n in (("a", 8), ("b", 4), ("c", 40))))
    for name in "abc":
        buy(match, name)
    assert match.describe("field 0") == "Field c ★ in place of b ★"
    assert (play(match, "field 0")["field"], match.state()["bench"]) == (["a", "c"], ["b"])


def test_levels_grow_dearer_unlock_units_and_stop_at_the_top():
    match = table(unit("a"), unit("b", level=4), maxLevel=4)
    assert (play(match, "level")["gold"], match.state()["pool"][1]) == (94, 0)
    state = play(match, "level", "level")
    assert (state["level"], state["gold"], state["pool"][1]) == (4, 84, 20)


@pytest.mark.parametrize(("gold", "interest"), [(4, 0), (5, 1), (14, 2), (15, 3), (99, 3)])
def test_interest_is_whole_steps_up_to_the_cap(gold, interest):
    assert play(table(startGold=gold, income=0, winGold=0), "fight")["gold"] == gold + interest


@pytest.mark.parametrize(("enemy", "paid"), [(0, [9, 10, 11, 11]), (1, [8, 9, 9, 9])])
def test_streaks_pay_up_to_their_caps(enemy, paid):
    match = table(enemyPower=enemy, startGold=0, interestCap=0, lossStreakCap=1, playerHp=999)
    assert np.diff([0] + [play(match, "fight")["gold"] for _ in paid]).tolist() == paid


@pytest.mark.parametrize(("enemy", "hp"), [(10, 50), (11, 50 - 6 - 1), (40, 50 - 6 - 15)])
def test_a_tie_wins_and_a_defeat_costs_more_the_worse_it_is(enemy, hp):
    assert play(table(enemyPower=enemy), "buy 0", "fight")["hp"] == hp


def test_the_game_ends_at_no_hp_or_after_the_last_round():
    lost, won = table(enemyPower=1, rounds=2), table(enemyPower=1, rounds=2, playerHp=53)
    play(lost, "fight", "fight")
    play(won, "fight", "fight")
    assert (lost.result, won.result) == (Result.LOSS, Result.WIN)


def test_illegal_actions_only_run_down_the_timer():
    match = table(actionLimit=2)
    before = match.state()
    assert match.describe("sell 3").startswith("Nothing")
    assert play(match, "sell 3") == before | {"actionsLeft": 1}
    assert play(match, "buy 7")["round"] == 2


@pytest.mark.parametrize("bot", ["skilled", "expert", "saver"])
def test_good_bots_break_their_savings_to_survive(bot):
    # One unit cannot beat the enemy and two can, but the second place costs all the savings.
    values = CALM | {"enemyPower": 20, "startGold": 8, "startLevel": 1, "playerHp": 1}
    match = BASE.with_tables({"units": [unit("a", copies=2)]}).with_values(values).with_bot(bot)
    match = match.start(1)
    while not match.result and match.state()["round"] == 1:
        match.step(match.bot_action())
    assert match.state()["roundsWon"] == 1


def test_skill_orders_the_bots_and_the_base_spec_is_close():
    rates = [win_rate(BASE, bot) for bot in ("random", "casual", "skilled", "expert")]
    assert min(np.diff(rates)) > 0.02
    assert 0.35 < rates[2] < 0.75


@settings(max_examples=25, deadline=None)
@given(st.lists(st.sampled_from(ACTIONS[:7] + ACTIONS), max_size=80), st.integers(1, 1000))
def test_any_actions_keep_every_invariant(actions, seed):
    match = BASE.with_values(startGold=60, playerHp=9999, rounds=100).start(seed)
    play(match, *actions)


@pytest.mark.parametrize(
    ("invariant", "field", "value"),
    [
        ("goldConserved", "gold", 7),
        ("unitsConserved", "in_pool", 3),
        ("triplesCombined", "in_bench", 3),
        ("slotsInRange", "in_field", 3),
        ("powerAddsUp", "power", 11),
        ("interestCapped", "interest", 1),
        ("streakInRange", "streak", -1),
        ("hpInRange", "hp", 51),
        ("roundInRange", "round_number", 15),
    ],
)
def test_each_invariant_notices_corruption(invariant, field, value):
    match = table()
    play(match, "buy 0")
    match.buffer[field] = value
    assert not match.invariants()[invariant]


def test_a_unit_needs_a_trait_that_exists():
    with pytest.raises(InputError, match=r"units\.a\.trait.*Did you mean guard"):
        BASE.with_tables({"units": [unit("a", trait="gaurd")]})


def test_content_that_can_never_matter_is_pointed_out():
    assert BASE.warnings() == []
    found = BASE.with_values({"maxLevel": 5, "traits.guard.size": 4}).warnings()
    assert [text.split(",")[0] for text in found] == [
        "archmage unlocks at level 6",
        "The trait guard needs 4 different units",
    ]


def test_the_fullest_scene_stays_inside_its_frame():
    match = table(unit("长" * 80), startLevel=10, benchSize=10, shopSize=8)
    play(match, "buy 0")
    scene = match.scene()
    boxes = [shape for shape in scene.shapes if isinstance(shape, Box)]
    assert all(b.x + b.width <= scene.width and b.y + b.height <= scene.height for b in boxes)
    assert "长长长…" in [shape.text for shape in scene.shapes if isinstance(shape, Text)]
