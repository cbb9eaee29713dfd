"""Card effects, intents and runs, in positions worked out on paper."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ashdeck.core.outcomes import Result
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.deckbuilder.genre import ACTIONS
from ashdeck.genres.deckbuilder.info import CARDS, INFO, INTENTS
from ashdeck.genres.presets import builtin
from tests.genres.deckbuilder_positions import card, foe, game_of, play

THREE_FOES = [{"name": "a", "hp": 10}, {"name": "b", "hpPercent": 30}, {"name": "c", "hp": 99}]


def test_strength_adds_to_each_later_hit_but_not_to_a_card_without_damage():
    cards = card("grow", damage=1, strength=2), card("flurry", damage=3, hits=3), card("wait")
    match = game_of(*cards).start()
    assert [play(match, name)["dealt"] for name in ("grow", "wait", "flurry")] == [1, 1, 16]


def test_vulnerable_rounds_each_hit_down_and_wears_off():
    match = game_of(card("open", damage=2, vulnerable=2), card("hit", damage=5, hits=2)).start()
    assert play(match, "open", "hit")["dealt"] == 2 + 14
    assert play(match, "end", "hit")["dealt"] == 16 + 14
    assert play(match, "end", "hit")["dealt"] == 30 + 10


def test_weak_softens_as_many_attacks_as_it_says():
    match = game_of(card("sap", weak=1), enemyAttack=10).start()
    assert play(match, "sap", "end")["playerHp"] == 60 - 7
    assert play(match, "end")["playerHp"] == 53 - 10


def test_weak_is_rounded_before_vulnerable():
    match = game_of(card("open", vulnerable=1), card("hit", damage=9), **foe({"weak": 1})).start()
    assert play(match, "end", "open", "hit")["dealt"] == 9  # 9, then 6, then 9; at once, 10


def test_poison_ignores_block_falls_by_one_and_kills_before_the_attack():
    match = game_of(card("venom", poison=4), **foe({"attack": 5, "block": 50}, hp=8)).start()
    play(match, "venom")
    assert [play(match, "end")["enemyHp"] for _ in range(3)] == [4, 1, 0]
    assert (match.result, match.state()["playerHp"]) == (Result.WIN, 50)


def test_healing_stops_at_the_starting_hp():
    match = game_of(card("mend", heal=5, count=2)).start()
    assert play(match, "end", "mend")["playerHp"] == 57
    assert play(match, "mend")["playerHp"] == 60


def test_gained_energy_pays_for_more_and_is_lost_with_the_turn():
    match = game_of(card("surge", 1, energy=4), card("big", 5, damage=9)).start()
    assert play(match, "big")["dealt"] == 0
    assert play(match, "surge", "big")["energy"] == 1
    assert play(match, "end")["energy"] == 3


def test_an_exhausted_card_is_not_drawn_again():
    state = play(game_of(card("once", exhaust=1), card("other")).start(), "once", "end")
    assert (state["hand"], state["exhausted"], state["cardCount"]) == (["other"], ["once"], 2)


def test_a_card_draws_the_discards_but_never_itself():
    state = play(game_of(card("peek", draw=3), card("other")).start(), "other", "peek")
    assert (state["hand"], state["discard"]) == (["other"], ["peek"])


def test_drawing_stops_at_the_hand_limit():
    state = play(game_of(card("peek", draw=9, count=20), handLimit=7).start(), "peek")
    assert (len(state["hand"]), len(state["draw"])) == (7, 12)


def test_the_play_limit_ends_an_endless_combination():
    game = game_of(card("loop", damage=1, draw=1, count=2), playLimit=7, turnLimit=2)
    for bot in "casual", "skilled", "expert", "slot0":
        assert '"played":14' in game.with_bot(bot).digest()
    match = game.start()
    play(match, *["loop"] * 7)
    assert match.legal_actions() == ["end"]
    assert match.describe("play 0") == "Nothing: no more cards may be played this turn"


def test_intents_cycle_and_strength_builds():
    moves = {"attack": 1, "attackPercent": 50, "hits": 2}, {"strength": 3}
    match = game_of(card("guard", block=4), **foe(*moves)).start()
    assert [play(match, "guard", "end")["playerHp"] for _ in range(3)] == [54, 54, 42]


def test_an_enemys_block_lasts_until_its_next_move():
    match = game_of(card("hit", damage=6, count=2), **foe({"block": 8}, {})).start()
    assert play(match, "end", "hit")["dealt"] == 0
    assert play(match, "hit")["dealt"] == 4
    assert play(match, "end", "end", "end")["enemyBlock"] == 0


def test_an_intents_vulnerable_counts_from_the_next_attack():
    moves = {"attack": 10, "vulnerable": 1}, {"attack": 10}, {"attack": 10}
    match = game_of(card("wait"), **foe(*moves)).start()
    assert [play(match, "end")["playerHp"] for _ in range(3)] == [50, 35, 25]


def test_an_enemy_that_moves_first_strikes_before_the_same_hand():
    game = builtin("deckbuilder")
    assert game.with_values(enemyFirst=1).start().state() == game.start().state() | {"playerHp": 52}
    assert game.with_values(enemyFirst=1, playerHp=8).start().result == Result.LOSS


def test_a_run_carries_hp_and_rewards_over_and_nothing_else():
    blow = card("blow", damage=10, strength=1, poison=2, exhaust=1, rewardWeight=0)
    match = game_of(blow, card("prize", count=0), enemies=THREE_FOES, restHeal=3).start()
    state = play(match, "end", "blow")
    assert (state["playerHp"], state["offer"], state["hand"]) == (55, ["prize"], [])
    assert match.legal_actions() == ["take 0", "end"]
    assert play(match, "play 0", "take 1") == state
    assert [match.describe(action) for action in ("take 0", "end")] == [
        "Take prize",
        "Take no card",
    ]

    state = play(match, "take 0")
    assert (state["fight"], state["turn"], state["playerHp"], state["enemyHp"]) == (2, 1, 55, 15)
    assert (state["strength"], state["enemyPoison"]) == (0, 0)
    assert sorted(state["hand"]) == ["blow", "prize"]


def test_the_metrics_of_a_run_that_ends_in_its_third_fight():
    game = game_of(card("blow", damage=10), enemies=THREE_FOES, rewardChoices=0, turnLimit=2)
    outcomes = game.simulator.play(game.spec, "skilled", np.array([1]))
    assert outcomes.results[0] == Result.TIMEOUT
    assert {name: values[0] for name, values in outcomes.metrics.items()} == {
        "turns": 1 + 2 + 2,
        "margin": -79,
        "playerHp": 60 - 3 * 8 - 5,
        "played": 5,
        "gold": 40,
        "fightsWon": 2,
    }


@pytest.mark.slow
def test_offers_are_drawn_by_weight_without_repeats():
    prizes = [card(name, count=0, rewardWeight=n) for name, n in {"x": 6, "y": 3, "z": 1}.items()]
    blow = card("blow", damage=10, rewardWeight=0)
    game = game_of(blow, *prizes, enemies=THREE_FOES, rewardChoices=2)
    offers = Counter()
    for seed in Seeds.sample(1000).array().tolist():
        match = game.start(seed)
        match.step("play 0")
        offers["".join(match.state()["offer"])] += 1
    shares = {"xy": 0.45, "xz": 0.15, "yx": 0.257, "yz": 0.043, "zx": 0.067, "zy": 0.033}
    assert {pair: count / 1000 for pair, count in offers.items()} == pytest.approx(shares, abs=0.04)


def first_turn(game):
    match, played = game.start(), []
    while not match.result and (action := match.bot_action()) != "end":
        played.append(match.describe(action).removeprefix("Play "))
        match.step(action)
    return played


@pytest.mark.parametrize("bot", ["skilled", "expert"])
@pytest.mark.parametrize(
    "effect",
    [{"damage": 1, "hits": 3}, {"poison": 3}, {"strength": 2}, {"vulnerable": 5}, {"weak": 4}],
)
def test_good_bots_prefer_a_strong_effect_to_a_weak_hit(bot, effect):
    cards = card("poke", 1, damage=2, count=4), card("effect", 1, **effect)
    game = game_of(*cards, energyMax=1, enemyAttack=16, vulnerablePercent=100)
    assert first_turn(game.with_bot(bot)) == ["effect"]


@pytest.mark.parametrize("bot", ["skilled", "expert"])
def test_good_bots_gain_energy_and_stay_alive(bot):
    cards = card("surge", energy=2), card("big", 5, damage=9)
    assert first_turn(game_of(*cards).with_bot(bot)) == ["surge", "big"]
    cards = card("hit", 3, damage=9), card("guard", 3, block=6)
    assert first_turn(game_of(*cards, playerHp=8).with_bot(bot)) == ["guard"]


def test_the_expert_finds_a_win_that_takes_two_cards():
    cards = card("lean", 2, damage=9), card("half", 3, damage=10, count=2)
    game = game_of(*cards, energyMax=6, enemyHp=20)
    assert first_turn(game.with_bot("expert")) == ["half", "half"]
    assert first_turn(game.with_bot("skilled")) == ["lean", "half"]


@pytest.mark.parametrize(
    ("bot", "damage", "choice"),
    [("skilled", 30, "Take prize"), ("expert", 30, "Take prize"), ("expert", 2, "Take no card")],
)
def test_good_bots_choose_rewards(bot, damage, choice):
    prizes = card("dud", count=0, damage=1), card("prize", count=0, damage=damage)
    game = game_of(card("blow", damage=10, rewardWeight=0), *prizes, enemies=THREE_FOES)
    match = game.with_bot(bot).start()
    play(match, "blow")
    assert match.describe(match.bot_action()) == choice


@pytest.mark.parametrize(
    ("invariant", "field", "value"),
    [
        ("cardsConserved", "in_draw", 1),
        ("damageConserved", "dealt", 1),
        ("energyInRange", "energy", 4),
        ("blockInRange", "block", 1),
        ("turnInRange", "turn", 7),
        ("hpInRange", "player_hp", 61),
        ("withinCaps", "plays_left", -1),
        ("statusesInRange", "enemy_poison", 1),
        ("intentInCycle", "move", 1),
        ("rewardsEarned", "in_offer", 1),
    ],
)
def test_each_invariant_fails_on_a_corrupted_state(invariant, field, value):
    match = builtin("deckbuilder").start()
    assert match.invariants()[invariant]
    match.buffer[field] = value
    assert not match.invariants()[invariant]


@pytest.mark.parametrize(
    ("settings", "warning"),
    [
        ({"handLimit": 4}, "handLimit is 4"),
        (foe(), "enemyHp changes nothing"),
        (foe(hp=0), "so it has 1 HP"),
        (foe({"attack": 3}), "enemyAttack changes nothing"),
        ({"enemies": THREE_FOES}, "every rewardWeight is 0"),
    ],
)
def test_warnings(settings, warning):
    game = game_of(card("hit", damage=1, rewardWeight=0), **settings)
    assert warning in " ".join(game.warnings())


def rows_of(schema, **fixed):
    """Rows whose cells are small or at their hard limits."""
    cells = {
        name: st.sampled_from([column.low, column.low + 1, min(3, column.high), column.high])
        for name, column in schema.numbers.items()
    }
    row = st.fixed_dictionaries(fixed, optional={n: c for n, c in cells.items() if n not in fixed})
    return st.lists(row, min_size=1, max_size=5).map(
        lambda rows: [{"name": f"row {index}", **row} for index, row in enumerate(rows)]
    )


@given(
    rows_of(CARDS, cost=st.integers(0, 2), count=st.integers(0, 8), damage=st.integers(0, 9)),
    rows_of(INTENTS, enemy=st.sampled_from("abc")),
    st.fixed_dictionaries(
        {"turnLimit": st.integers(1, 3), "playLimit": st.integers(1, 6)},
        optional={
            param.name: st.sampled_from([param.low, param.high])
            for param in INFO.params
            if param.name not in ("turnLimit", "playLimit")
        },
    ),
    st.lists(st.sampled_from(["play 0", "play 1", *ACTIONS[18:]]), max_size=5),
    st.sampled_from([*INFO.bots, "script"]),
)
def test_any_run_ends_in_time_inside_its_declared_ranges(cards, intents, params, script, bot):
    game = game_of(*cards, enemies=THREE_FOES, intents=intents, **params)
    game = game.with_spec(replace(game.spec, strategy=(*script, "end"))).with_bot(bot)
    match, spans = game.start(), game.simulator.state_spans(game.spec)
    for _ in range(game.simulator.step_limit(game.spec)):
        if not match.result:
            match.step(match.bot_action())
            assert all(match.invariants().values())
            for field, value in match.state().items():
                low, high, items = spans[field]
                assert len(value) <= items if isinstance(value, list) else low <= value <= high
    assert match.result
    assert match.digest() == game.simulator.digest(game.spec, bot, game.spec.seed)


@pytest.mark.parametrize("size", [2, 16, 17, 129, 256])
@pytest.mark.parametrize("seed", [1, 1_899_818_559, 2**31 - 2])  # the second folds past the modulus
def test_a_deck_of_any_size_is_shuffled_by_plain_remainders(size, seed):
    pile = [number % 250 for number in range(size)]
    cards = [card(f"c{kind}", count=pile.count(kind)) for kind in sorted(set(pile))]
    state = game_of(*cards, handSize=0).start(seed).buffer
    pile.sort()
    for place in range(size - 1, 0, -1):
        seed = seed * 48_271 % (2**31 - 1)
        other = seed % (place + 1)
        pile[place], pile[other] = pile[other], pile[place]
    assert (state.draw[:size].tolist(), state.rng) == (pile, seed)
