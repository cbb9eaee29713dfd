import itertools
import statistics
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.presets import builtin
from ashdeck.labs.deckbuilder import hand_strength as strengths
from ashdeck.labs.deckbuilder.decks import respread
from ashdeck.labs.deckbuilder.first_move import first_move
from ashdeck.labs.deckbuilder.junk import junk_dilution
from ashdeck.labs.deckbuilder.opening_hands import opening_hands
from ashdeck.labs.deckbuilder.play_orders import MAX_ORDERS, play_orders
from ashdeck.labs.deckbuilder.run_ends import run_ends
from tests.genres import peer_deckbuilder as peer
from tests.genres.deckbuilder_positions import card, game_of
from tests.labs.lab_studies import own_studies
from tests.reading import about, numbers

SEEDS = Seeds.between(301, 428)
BASE_DAMAGES = [4] * 3 + [6] * 4 + [0] * 2 + [14] * 3


@pytest.fixture
def game():
    return builtin("deckbuilder").with_bot("script")


def deck_of(*damages):
    return [card(f"card {index}", 1, damage=damage) for index, damage in enumerate(damages)]


def test_the_distribution_is_that_of_all_792_hands(game):
    hand = strengths.hand_strength(game)
    sums = [sum(cards) for cards in itertools.combinations(BASE_DAMAGES, 5)]
    assert (hand.hands, hand.exact) == (792, True)
    assert dict(hand.shares) == {value: count / 792 for value, count in Counter(sums).items()}
    assert hand.variance == pytest.approx(statistics.pvariance(sums))


def test_decks_of_equal_mean_and_different_variance(game):
    decks = deck_of(*[4, 8] * 6), deck_of(*[0, 6, 6, 12] * 3)
    even, wild = (strengths.hand_strength(game.with_tables({"cards": deck})) for deck in decks)
    assert (even.mean, wild.mean) == (30, 30)
    assert [int(1000 * hand.variance) for hand in (even, wild)] == [12_727, 57_272]


def test_each_decks_wins_and_ending_turns_match_the_plain_python_game(game):
    found = opening_hands.run(game.with_values(enemyHp=70), games=SEEDS, spread=100)
    assert [deck.name for deck in found.decks] == ["As tuned", "Steadier", "Swingier"]
    tuned, steadier, swingier = found.decks
    assert steadier.hand.variance < tuned.hand.variance < swingier.hand.variance
    games = [peer.play(seed, peer.PARAMS | {"enemyHp": 70}) for seed in range(301, 429)]
    assert tuned.win_rate.wins == sum(played["won"] for played in games)
    assert tuned.turns_deviation == pytest.approx(statistics.stdev(g["turn"] for g in games))


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 5)), min_size=1), st.integers(0, 20))
def test_respreading_keeps_the_cards_and_the_total_damage(kinds, tenths):
    rows = [card(f"card {n}", damage=d, count=count) for n, (d, count) in enumerate(kinds[:20])]
    spread = respread(game_of(*rows), Fraction(tenths, 10))
    assert sum(row["count"] for row in spread) == sum(row["count"] for row in rows)
    assert sum(r["count"] * r["damage"] for r in spread) == sum(
        r["count"] * r["damage"] for r in rows
    )


def test_beyond_its_budget_the_kernel_deals_a_sample_that_agrees(game, monkeypatch):
    exact = dict(strengths.hand_strength(game).shares)
    monkeypatch.setattr(strengths, "MAX_COUNTING_STEPS", 5)
    found = opening_hands.run(game, games=10)
    assert dict(found.decks[0].hand.shares) == pytest.approx(exact, abs=0.01)
    assert 20_000 in numbers(about("As tuned", found.findings().notes))


def test_the_orders_of_one_hand_deal_6_to_20(game):
    hand = ["strike", "strike", "guard", "guard", "heavy"]
    expected = Counter()
    for order in set(itertools.permutations(hand)):
        energy, dealt = 3, 0
        for cost, damage, _, _ in map(peer.CARDS.get, order):
            if cost <= energy:
                energy, dealt = energy - cost, dealt + damage
        expected[dealt] += 1
    cards = {f"card{place}": name for place, name in enumerate(hand, 1)}
    found = play_orders.run(game.with_values(enemyHp=10), **cards)
    assert (found.least.damage, found.most.damage, found.orders) == (6, 20, 30)
    assert {outcome.damage: outcome.orders for outcome in found.outcomes} == expected


def test_setting_up_first_is_the_best_order():
    game = game_of(card("grow", strength=2), card("open", vulnerable=1), card("hit", damage=8))
    found = play_orders.run(game)
    assert [(o.damage, o.orders) for o in found.outcomes] == [(8, 2), (10, 1), (12, 1), (15, 2)]
    assert found.most.example[-1] == "hit"
    assert play_orders.run(game, card1="hit", card2="hit", card3="hit").most.damage == 24


def test_a_large_hand_is_sampled_and_says_so():
    found = play_orders.run(game_of(*deck_of(*range(1, 9)), handSize=8))
    assert (found.orders, found.tried) == (40_320, MAX_ORDERS)
    assert (found.least.damage, found.most.damage) == (1 + 2 + 3, 6 + 7 + 8)
    assert numbers(about("sample", found.findings().notes))[:2] == [5040, 40_320]


def test_a_bad_hand_is_refused(game):
    with pytest.raises(InputError, match="Did you mean strike"):
        play_orders.run(game, card1="strik")
    with pytest.raises(InputError, match="option 'card6'"):
        play_orders.run(game, card6="jab")
    with pytest.raises(InputError, match="1 to 20 card names"):
        play_orders.run(game_of(card("hit", damage=8, count=0)))


def test_moving_second_costs_one_attack_of_hp(game):
    def played(hp):
        return [peer.play(seed, peer.PARAMS | {"playerHp": hp}) for seed in range(301, 429)]

    first, second = played(20), played(20 - 8)
    found = first_move.run(game.with_values(playerHp=20), games=SEEDS).tuned
    wins = [sum(digest["won"] for digest in games) for games in (first, second)]
    assert [found.first.wins, found.second.wins] == wins
    assert found.gain.estimate == (wins[0] - wins[1]) / 128 > 0
    hp_gains = [a["playerHp"] - b["playerHp"] for a, b in zip(first, second, strict=True)]
    assert found.hp_gain == statistics.mean(hp_gains)


def test_junk_tips_the_base_deck_at_22_cards_whether_or_not_it_has_a_junk_row(game):
    without = game.with_tables({"cards": game.spec.rows("cards")[:-1]})
    for tuned in game, without, game.with_values({"cards.junk.count": 3}):
        found = junk_dilution.run(tuned, games=SEEDS, most=20)
        assert (found.critical_size, found.points[10].wins) == (22, 63)
        assert found.boundary.value == 10
    assert (
        "stays at 50% or more" in junk_dilution.run(game, games=SEEDS, most=5).findings().sentence
    )


def test_runs_end_where_stepping_through_them_ends():
    game = builtin("deckbuilder", "run").with_values(turnLimit=5, enemyAttack=12)
    endings = Counter()
    for seed in range(301, 361):
        match = game.start(seed)
        while not match.result:
            match.step(match.bot_action())
        endings[match.result.name, match.state()["fight"]] += 1
    found = run_ends.run(game, games=Seeds.between(301, 360))
    assert len(endings) > 4
    assert found.win_rate.wins == endings["WIN", 8]
    for number, fight in enumerate(found.fights, 1):
        assert (fight.deaths, fight.timeouts) == (
            endings["LOSS", number],
            endings["TIMEOUT", number],
        )
        assert fight.reached == sum(count for (_, last), count in endings.items() if last >= number)


def test_a_fight_that_no_run_reaches_has_no_danger():
    found = run_ends.run(builtin("deckbuilder", "run").with_values(energyMax=0), games=20)
    assert (found.fights[0].danger.rate, found.fights[1].danger) == (1, None)
    assert (found.fights[0].enemy, found.fights[0].ended) == ("ditch rat", 20)


@pytest.mark.parametrize("study", own_studies("deckbuilder"), ids=lambda study: study.name)
@pytest.mark.parametrize(
    ("preset", "values"), [("run", {}), ("base", {"energyMax": 0, "handSize": 1})]
)
def test_every_study_reports_the_same_on_any_number_of_workers(study, preset, values):
    game, reports = builtin("deckbuilder", preset).with_values(values), []
    options = {option.name: option.default for option in study.options(game)}
    runner = Runner(workers=1, cache=False, progress=lambda *report: reports.append(report))
    result = study.run(game, games=40, runner=runner, **options)
    assert result == study.run(game, games=40, runner=Runner(workers=3, cache=False))
    assert reports[-1][0] == reports[-1][1]
    assert len(result.to_frame())
    assert all(len(plot.data) for plot in result.findings().plots)


@pytest.mark.parametrize("study", own_studies("deckbuilder"), ids=lambda study: study.name)
def test_another_genre_is_refused(study):
    with pytest.raises(InputError, match="belongs to the game deckbuilder"):
        study.run(builtin("tower-defense"))
