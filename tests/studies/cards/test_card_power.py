"""Card power on games whose answers are known."""

import pickle

import pytest

import ashdeck
from ashdeck.sheets.loading import game_from_rule_document
from ashdeck.studies.cards.copies import Copies
from tests.studies.cards.games import skirmish

pytestmark = pytest.mark.slow
RUN = ashdeck.load("deckbuilder", preset="run")


def power(game, games=1000, **options):
    return ashdeck.audit(game, by="copy", games=games, **options)


def rate(game, games=200):
    return ashdeck.simulate(game, games=games).win_rate.rate


def test_a_doubled_rare_card_comes_first_in_the_deckbuilder_and_the_fix_undoes_it():
    found = power(RUN.with_values({"cards.needle storm.damage": 4}), 500, fix=True)
    top = found.ranking[0]
    assert (top.name, top.outlier) == ("needle storm", "above")
    with_copy = found.game.with_values({"cards.needle storm.count": 1})
    assert top.change == pytest.approx(rate(with_copy, 500) - rate(found.game, 500))
    best = found.fixes.options[0]
    after = found.game.with_values({best.path: best.after})
    hits, damage = (after.value(f"cards.needle storm.{column}") for column in ("hits", "damage"))
    assert best.fits
    assert 8 <= hits * damage <= 12  # it was 10, and then 20


def test_a_doubled_rare_card_comes_first_in_a_sheet_and_the_fix_undoes_it():
    assert not any(row.outlier == "above" for row in power(skirmish()).ranking)
    found = power(skirmish().with_values({"cards.Pike.damage": 20}), 4000, fix=True)
    top, findings = found.ranking[0], found.findings()
    assert found.leading.outliers[0].name == top.name == "Pike"
    assert top.group == "cost 1, rarity rare"
    assert f"by +{100 * findings.plots[0].data['x'].max():.1f} points" in findings.sentence
    fixes = {fix.path: fix for fix in found.fixes.options}
    assert 9 <= fixes["cards.Pike.damage"].after <= 12
    assert "cards.Pike.rating" not in fixes  # only the bot reads it


@pytest.mark.parametrize(("foe", "is_moved"), [(0, False), (500, False), (26, True)])
def test_it_still_comes_first_where_the_win_rate_saturates(foe, is_moved):
    found = power(skirmish(foe=foe).with_values({"cards.Pike.damage": 20}))
    assert found.ranking[0].name == found.leading.rows[0].name == "Pike"
    assert (found.fallback is None) == is_moved
    assert str(found).startswith("The win rate is stuck") != is_moved


def test_a_shortlist_is_picked_by_the_best_bot_and_judged_by_the_chosen_one():
    game = skirmish().with_values({"cards.Pike.damage": 30}).with_bot("random")
    found, whole = power(game, top=2), {row.name: row.change for row in power(game).ranking}
    first, second = found.ranking
    assert str(found).startswith("Of the keen bot's top 2, Pike comes first for the random bot")
    assert f"by +{100 * first.change:.1f} points" in str(found)
    assert (first.change, second.change) == (whole["Pike"], whole[second.name])
    assert (first.peers, first.outlier) == (None, None)
    assert "may be luck" not in str(found)
    assert "may be luck" in str(power(game, 5, top=2))
    assert ashdeck.chart(found)


def test_a_win_rate_near_the_top_is_said_to_cramp_the_ranking():
    for foe, is_cramped in (30, True), (100, False):
        notes = power(skirmish(foe=foe), 200).findings().notes
        assert any("little room" in note for note in notes) == is_cramped


def test_a_planted_synergy_is_found():
    found = power(skirmish(blaze=20), pairs=True).pairs
    assert [set(pair.names) for pair in found.finalists if pair.confirmed] == [{"Oil", "Spark"}]
    assert found.tried == 36
    assert power(skirmish(blaze=20), 300, pairs=True, row="Oil").pairs.tried == 8


def test_a_planted_synergy_is_found_in_the_deckbuilder():
    rows = [
        {"name": "cut", "cost": 1, "damage": 6, "count": 6},
        {"name": "flurry", "cost": 1, "damage": 1, "hits": 8, "count": 0},
        {"name": "whet", "cost": 1, "strength": 3, "exhaust": 1, "count": 0},
        {"name": "swing", "cost": 1, "damage": 8, "count": 0},
    ]
    game = ashdeck.load("deckbuilder").with_tables({"cards": rows}).with_values(enemyHp=900)
    found = power(game, 300, pairs=True).pairs
    assert [set(pair.names) for pair in found.finalists if pair.confirmed] == [{"flurry", "whet"}]


def test_no_synergy_is_claimed_where_there_is_none_even_if_wins_take_two_good_cards():
    found = power(skirmish(foe=130), pairs=True).pairs
    assert not any(pair.confirmed for pair in found.finalists)
    assert found.finalists[0].low > 0  # which the 2 by 2 alone would claim


def test_a_sheets_counts_are_exact_and_lead_to_the_move():
    game = skirmish().with_values({"cards.Axe.copies": 1, "cards.Axe.cost": 9})
    uses = {use.name: use for use in power(game, 200).usage.rows}
    assert sum(use.counts["drawn"] for use in uses.values()) == pytest.approx(9)
    assert (uses["Stick"].counts["played"], uses["Stick"].games) == (6, 200)
    assert (uses["Axe"].counts["left_unplayed"], uses["Axe"].seed) == (1, None)
    assert uses["Stick"].when_used.estimate == rate(game)


@pytest.mark.parametrize(
    ("name", "bot"), [("deckbuilder", None), ("tower-defense", None), ("autobattler", "casual")]
)
def test_a_genres_link_leads_to_a_move_with_that_row(name, bot):
    game = ashdeck.load(name, bot=bot)
    found = power(game, 30)
    for link in filter(None, map(found.usage.link, game.spec.names(found.table))):
        row = link.label.removeprefix("A game in which ").partition(" is ")[0]
        assert row in ashdeck.replay(game, seed=link.seed).at(link.step).description
    assert found.findings().table_games


def test_the_deckbuilders_counts_agree_with_its_own_metrics():
    game = ashdeck.load("deckbuilder", preset="boss")
    uses, metrics = power(game, 50).usage.rows, ashdeck.simulate(game, games=50).metrics
    assert sum(use.counts["played"] for use in uses) == pytest.approx(metrics["played"].mean)
    drawn = metrics["turns"].mean * game.value("handSize")
    assert sum(use.counts["drawn"] for use in uses) == pytest.approx(drawn)


def test_a_free_tower_or_unit_is_there_from_the_start_and_costs_nothing():
    for name, row, field in ("tower-defense", "cannon", "towers"), ("autobattler", "seer", "field"):
        game = ashdeck.load(name)
        given = pickle.loads(pickle.dumps(Copies.of(game).given(row)))
        before, after = game.start(1).state(), given.start(1).state()
        assert (before[field], after[field], after["gold"]) == ([], [row], before["gold"])
        assert given.cache_key != game.cache_key


def test_of_two_seats_only_the_first_gets_the_copy_and_its_points():
    game = ashdeck.load("shires")
    copies = Copies.of(game)
    assert rate(copies.game) == rate(game)
    state = copies.given("Castle").start(1).state()
    assert [len(state[f"deck_{n}"] + state[f"hand_{n}"]) for n in (1, 2)] == [11, 10]
    assert (state["points_1"], state["points_2"]) == (9, 3)


def test_a_sheet_with_a_shop_gives_a_free_purchase():
    game = ashdeck.load("auto-battler")
    before, after = game.start(1).state(), Copies.of(game).given("Kraken").start(1).state()
    assert [unit["name"] for unit in after["team"]] == ["Kraken"]
    assert (after["gold"], after["shop"], after["teamCost"]) == (before["gold"], before["shop"], 4)


def test_any_workers_give_the_same_answer():
    def run(workers):
        runner = ashdeck.Runner(workers=workers, cache=False, unit_seconds=0.001 * workers)
        found = power(skirmish(), 150, metric="dealt:p90", pairs=True, row="Oil", runner=runner)
        return found.to_document()

    assert run(1) == run(3)


@pytest.mark.parametrize(
    ("name", "options", "told"),
    [
        ("merge", {"by": "copy"}, "no deck, team or board .* sensitivity"),
        ("kuhn-poker", {"by": "copy"}, "each seat a pile of its own"),
        ("party-battle", {"by": "copy", "table": "skills"}, "Choose fighters"),
        ("deckbuilder", {"by": "copies"}, "by is 'copies'. Write removal or copy"),
        ("deckbuilder", {"top": 3}, "top is 3. It needs --by copy"),
        ("deckbuilder", {"by": "copy", "top": 0}, "top"),
        ("deckbuilder", {"pairs": True}, "Add --by copy"),
        ("deckbuilder", {"by": "copy", "fix": True, "row": "jabb"}, "Did you mean jab"),
    ],
)
def test_what_cannot_be_done_is_refused_with_a_way_on(name, options, told):
    with pytest.raises(ashdeck.InputError, match=told):
        ashdeck.audit(ashdeck.load(name), **options)


def test_of_two_seats_in_a_shop_only_the_first_gets_the_free_purchase():
    document = {
        "spec_version": 2,
        "game": "rules",
        "id": "market",
        "players": 2,
        "state": {"player.gold": 1, "player.might": 0},
        "piles": {"player.team": {"of": "units"}},
        "rules": [
            {"trigger": "start", "effect": "player = other"},
            {
                "trigger": "action:hire(unit in units)",
                "condition": "unit.cost <= player.gold",
                "effect": "pay(unit.cost); add(player.team, unit); player.might += unit.power",
            },
            {"trigger": "action:pass", "effect": "win best(p in players, p.might + 1d6)"},
            {"trigger": "on:pay(n)", "effect": "player.gold -= n"},
        ],
        "tables": {"units": [{"name": "Ox", "cost": 3, "power": 4}]},
    }
    match = Copies.of(game_from_rule_document(document, source="test")).given("Ox").start(1)
    keys = "team_1", "team_2", "might_1", "gold_1", "player"
    assert [match.state()[key] for key in keys] == [["Ox"], [], 4, 1, "seat 2"]
