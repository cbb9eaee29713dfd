"""The base game: its frozen values, an independent implementation, its bots and its refusals."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.core.info import SKILL_LEVELS
from ashdeck.core.locations import CONFIG
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.presets import builtin, opening_preset
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.studies.tuning.sweep import sweep
from tests.genres import peer_deckbuilder as peer

BASELINE = (
    '{"block":0,"cardCount":12,"damageConserved":true,"dealt":50,"enemyHp":0,"energy":1,'
    '"hand":["strike","jab","heavy"],"over":true,"played":9,"playerHp":48,"turn":4,"won":true}'
)
ONE_ENERGY = (
    '{"block":0,"cardCount":12,"damageConserved":true,"dealt":18,"enemyHp":32,"energy":0,'
    '"hand":[],"over":true,"played":6,"playerHp":19,"turn":6,"won":false}'
)
JUNK_WINS = [
    127, 128, 126, 122, 118, 116, 100, 92, 76, 66, 63, 48, 44, 27, 33, 27, 31, 15, 17, 14, 10,
]  # fmt: skip


@pytest.fixture
def game():
    return builtin("deckbuilder").with_bot("script")


def test_the_spec_file_holds_the_eight_parameters_and_is_what_the_game_saves(game):
    text = (CONFIG / "play_spec.json").read_text(encoding="utf-8")
    assert json.loads(text)["params"] == peer.PARAMS
    assert text == game.to_json()


def test_frozen_digests(game):
    assert game.digest() == BASELINE
    assert game.with_values(energyMax=1).digest() == ONE_ENERGY


def test_wins_along_energy(game):
    curve = sweep(game, "energyMax=0:5", games=Seeds.between(301, 1300))
    assert [point.wins for point in curve.points] == [0, 0, 761, 999, 1000, 1000]
    assert [(boundary.value, boundary.direction) for boundary in curve.boundaries] == [(2, "up")]


def test_the_grid_finds_the_critical_deck_of_22_cards(game):
    curve = sweep(game, "cards.junk.count=0:20", games=Seeds.between(301, 428), method="grid")
    assert [point.wins for point in curve.points] == JUNK_WINS
    assert 12 + curve.boundaries[0].value == 22


def test_a_scan_and_two_bisections_find_the_same_deck(game):
    curve = sweep(game, "cards.junk.count=0:20", games=Seeds.between(301, 428), method="bisect")
    played = {point.value: point.wins for point in curve.points}
    assert played == {junk: JUNK_WINS[junk] for junk in (0, 4, 8, 12, 10, 9)}
    assert 12 + curve.boundaries[0].value == 22


def test_wins_over_200_000_seeds(game):
    assert simulate(game, games=Seeds.between(1, 200_000)).counts.wins == 199_881


PARAMS = st.fixed_dictionaries(
    {
        "enemyAttack": st.integers(0, 25),
        "enemyHp": st.integers(1, 300),
        "energyMax": st.integers(0, 8),
        "handSize": st.integers(0, 20),
        "playerHp": st.integers(1, 150),
        "punishHp": st.integers(0, 40),
        "rewardGold": st.integers(0, 100),
        "turnLimit": st.integers(1, 25),
    }
)
CARD = st.tuples(st.integers(0, 4), st.integers(0, 20), st.integers(0, 12), st.integers(0, 9))


@pytest.mark.slow
@settings(max_examples=200)
@given(PARAMS, st.lists(CARD, min_size=1, max_size=8), st.integers(1, MAX_SEED))
def test_the_kernel_equals_the_plain_python_game(params, cards, seed):
    named = {f"card {index}": card for index, card in enumerate(cards)}
    rows = [
        {"name": name, "cost": cost, "damage": damage, "block": block, "count": count}
        for name, (cost, damage, block, count) in named.items()
    ]
    game = builtin("deckbuilder").with_bot("script").with_values(params)
    expected = peer.play(seed, params, named)
    assert json.loads(game.with_tables({"cards": rows}).digest(seed)) == expected

    # A card that is never drawn sends the same game through the steps for effects.
    unused = {"name": "unused", "cost": 0, "count": 0, "poison": 1}
    assert json.loads(game.with_tables({"cards": [*rows, unused]}).digest(seed)) == expected


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["boss", "junk", "run"])
def test_presets_are_close_fights_that_reward_skill(preset):
    game = builtin("deckbuilder", preset)
    rates = [simulate(game.with_bot(bot), games=6000).win_rate.rate for bot in SKILL_LEVELS]
    assert rates == sorted(set(rates))
    assert 0.35 <= rates[2] <= 0.75
    assert game.warnings() == []


def test_the_opening_preset_tips_over_inside_its_main_slider():
    assert opening_preset("deckbuilder") == "boss"
    [boundary] = sweep(builtin("deckbuilder", "boss"), games=2000).boundaries
    assert (boundary.value, boundary.certain) == (3, True)


def test_a_card_list_needs_only_names_and_costs(game):
    bare = game.with_tables({"cards": [{"name": "a", "cost": 1}, {"name": "b", "cost": 2}]})
    digest = json.loads(bare.digest())
    assert (digest["cardCount"], digest["dealt"], digest["playerHp"]) == (2, 0, 60 - 6 * 8 - 5)
    assert "no fight can be won" in bare.warnings()[0]


def test_a_script_that_never_ends_the_turn_is_refused(game):
    with pytest.raises(InputError, match="never ends the turn"):
        game.with_spec(replace(game.spec, strategy=("play 0", "take 0")))


def test_a_deck_beyond_capacity_is_refused(game):
    assert json.loads(game.with_values({"cards.junk.count": 244}).digest())["cardCount"] == 256
    with pytest.raises(InputError, match=r"257 cards\. Lower them to 256"):
        game.with_values({"cards.junk.count": 245})


def test_a_run_leaves_room_for_its_rewards_and_limits_its_turns():
    run = builtin("deckbuilder", "run")
    with pytest.raises(InputError, match=r"rewards can add 7\. Lower them to 249"):
        run.with_values({"cards.lunge.count": 240})
    with pytest.raises(InputError, match=r"turnLimit is 126.*125 or less"):
        run.with_values(turnLimit=126)


@pytest.mark.parametrize(
    ("path", "value"),
    [("energyMax", -1), ("enemyHp", 2**63), ("cards.heavy.damage", 2**62), ("cards.jab.hits", 21)],
)
def test_values_that_could_overflow_are_refused(game, path, value):
    with pytest.raises(InputError, match=f"{path} is {value}, which is out of range"):
        game.with_values({path: value})
