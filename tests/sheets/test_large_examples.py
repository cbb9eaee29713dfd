"""The large examples, in positions worked out by hand and over many games."""

import functools
import itertools
from collections import Counter

import numpy as np
import pytest

from ashdeck.core.outcomes import Result
from ashdeck.sheets.examples import example

pytestmark = pytest.mark.slow


@functools.cache
def game(name):
    return example(name).game()


def played(game, games=300):
    return game.simulator.play(game.spec, game.bot, np.arange(1, games + 1))


def win_rate(game):
    return (played(game).results == Result.WIN).mean()


def states(game, seed=1):
    """Before each of the bot's moves, and at the end."""
    match = game.start(seed=seed)
    while not match.result:
        yield match.state()
        match.step(match.bot_action())
    yield match.state()


def after(match, *moves):
    for move in moves:
        match.step(move)
    return match.state()


def names(things):
    return [thing["name"] for thing in things]


def only(game, table, column, wanted):
    """With that column at 0 in all other rows."""
    rows = game.spec.rows(table)
    return game.with_tables({table: [{**r, column: wanted.get(r["name"], 0)} for r in rows]})


@pytest.mark.parametrize(
    ("name", "helps", "harms"),
    [
        ("roguelike", {"heroHp": 100}, {"enemyDamage": 115}),
        ("idle-economy", {"starBonus": 0.12}, {"priceGrowth": 1.18}),
        ("party-battle", {"potions": 6}, {"monsterHp": 120}),
        ("class-duel", {"secondCards": 0}, {"secondHp": 16}),
        ("auto-battler", {"income": 7}, {"rivalGrowth": 0.2}),
    ],
)
def test_the_outcome_is_open_and_the_main_sliders_move_it(name, helps, harms):
    base = game(name)
    assert set(base.info.axes) == {*helps, *harms}
    assert 0.3 < (rate := win_rate(base)) < 0.8
    assert win_rate(base.with_values(harms)) < rate < win_rate(base.with_values(helps))


def fight(cards, encounter="Lone eel"):
    """The first floor, with these cards in hand and energy for all."""
    base = only(game("roguelike"), "cards", "copies", cards).with_values(energyMax=9)
    rows = base.spec.rows("encounters")
    rooms = [{**row, "room": "easy" if row["name"] == encounter else "hard"} for row in rows]
    return base.with_tables({"encounters": rooms}).start(seed=1)


def test_might_is_added_before_the_exposed_bonus():
    match = fight({"Sea Legs": 1, "Spyglass": 1, "One-Two": 1})
    full = match.state()["foes"][0]["hp"]
    state = after(match, "play(Sea Legs, Eel)", "play(Spyglass, Eel)", "play(One-Two, Eel)")
    assert full - state["foes"][0]["hp"] == 2 * 10  # (5 + 2) * 1.5, rounded down
    assert (names(state["powers"]), state["energy"]) == (["Sea Legs"], 7)


def test_an_enemy_keeps_its_pattern_and_block_lasts_one_round():
    match = fight({"Brace": 1})
    assert after(match, "pass")["hp"] == 80  # It coils, for 2 might.
    assert after(match, "play(Brace, Eel)", "pass")["hp"] == 80 - (11 - 5)
    state = after(match, "pass")
    assert (state["hp"], state["foes"][0]["intent"]) == (74 - 11, "Coil")


def test_a_blob_splits_and_a_won_fight_offers_three_cards():
    match = fight({"Anchor Drop": 2, "Oar Swing": 2}, "Cistern")
    state = after(match, "play(Anchor Drop #1, Brine Blob)")
    assert names(state["foes"]) == ["Jelly", "Droplet", "Droplet"]
    after(match, "play(Anchor Drop, Jelly)", "play(Oar Swing #1, Droplet #1)")
    state = after(match, "play(Oar Swing, Droplet)")
    offered = names(state["offer"])
    assert len(set(offered)) == 3
    assert match.legal_actions() == [*(f"take({name})" for name in offered), "skip"]
    assert after(match, f"take({offered[0]})")["level"] == 2


def test_a_run_keeps_every_card_and_upgrade():
    base = game("roguelike").with_values(enemyDamage=50)
    junk = {row["name"] for row in base.spec.rows("cards") if row["type"] == "junk"}
    assert len(base.spec.rows("cards")) - len(junk) >= 40
    piles = "pack", "deck", "hand", "playing", "discard", "spent", "powers"
    for state in states(base):
        cards = [card for pile in piles for card in state[pile] if card["name"] not in junk]
        assert len(cards) == state["deckSize"]
        assert sum(card["upgraded"] for card in cards) == state["upgrades"]
    assert (state["level"], state["upgrades"] > 0, state["deckSize"] > 10) == (12, True, True)


def test_the_price_after_a_hundred_buildings():
    match = game("idle-economy").with_values(lot=1, days=60, offlineShare=1.0).start(seed=1)
    assert after(match, *["buy(Candle)"] * 100)["income"] == pytest.approx(1 + 100 * 0.2)
    paid = match.state()["earned"]
    assert after(match, "buy(Candle)")["earned"] - paid == 17_614_702


def test_saving_takes_the_price_over_the_income():
    steady = game("idle-economy").with_values(lot=1, offlineShare=1.0, windfallChance=0.0)
    state = after(steady.start(seed=1), "buy(Candle)", "buy(Candle)")
    assert state["day"] * 86_400 == pytest.approx(15 / 1 + 18 / 1.2)


def test_prestige_trades_the_buildings_for_stars_and_breaks_the_wall():
    base = game("idle-economy")
    state = next(state for state in states(base) if state["restarts"])
    assert state["stars"] == int((state["earned"] / 1e9) ** 0.25)
    assert state["income"] == pytest.approx(1 + state["stars"] * 0.09)
    planned, stuck = played(base, 50).metrics, played(base.with_bot("noPrestige"), 50).metrics
    assert stuck["tier"].max() < planned["tier"].max() == len(base.spec.rows("buildings")) == 20
    assert stuck["longestWait"].mean() > 2 * planned["longestWait"].mean()
    assert set(stuck["day"]) == {30}


def test_one_more_monster_is_one_more_row():
    base = game("party-battle")
    rows = base.spec.rows("fighters")
    wisp = {**rows[4], "name": "Wisp", "copies": 1, "maxHp": 30, "bonus": 6}
    more = base.with_tables({"fighters": [*rows, wisp]})
    assert more.simulator.book.program == base.simulator.book.program
    *_, last = states(more)
    assert next(f for f in last["order"] + last["fallen"] if f["name"] == "Wisp")["acted"] > 0
    assert win_rate(more) < win_rate(base) - 0.15


def test_fighters_act_in_order_of_initiative():
    for state in states(game("party-battle")):
        order = state["order"]
        assert len(order) + len(state["fallen"]) == 11
        rolls = [fighter["initiative"] for fighter in order]
        assert sum(a < b for a, b in itertools.pairwise(rolls + rolls[:1])) <= 1
        turns = [fighter["acted"] for fighter in order]
        assert max(turns) - min(turns) <= 1


def test_a_stunned_monster_loses_its_turn():
    pair = only(game("party-battle"), "fighters", "copies", {"Warden": 1, "Peat Hulk": 1})
    match = pair.with_values({"fighters.Warden.speed": 30, "fighters.Peat Hulk.aim": 30}).start()
    state = after(match, "use(Shield Slam, Peat Hulk)")
    assert (state["rounds"], state["partyHp"]) == (2, 38)
    assert after(match, "attack(Peat Hulk)")["partyHp"] < 38


@pytest.mark.parametrize("seats", [(0, 1), (1, 2), (2, 0)])
def test_each_seat_keeps_the_twenty_cards_of_its_class(seats):
    duel = game("class-duel").with_values(seat_1=seats[0], seat_2=seats[1])
    *_, state = states(duel)
    for seat, row in enumerate(seats, 1):
        classes = "any", duel.spec.rows("players")[row]["name"]
        deck = {card["name"]: 2 for card in duel.spec.rows("cards") if card["class"] in classes}
        piles = (state[f"{pile}_{seat}"] for pile in ("deck", "hand", "traps", "board", "grave"))
        assert Counter(names(itertools.chain(*piles))) == deck
        assert len(deck) == 10


def test_a_trap_is_private_until_it_kills_an_attacker():
    duel = only(game("class-duel"), "cards", "copies", {"Caltrops": 9, "Black Cat": 9})
    match = duel.start(seed=1)
    after(match, "play(Caltrops #1)", "pass")
    seen = duel.simulator.seen(match.buffer, match.values, duel.spec, 1)
    assert (seen["hand_1"], seen["traps_1"], names(seen["hand_2"])) == (3, 1, ["Black Cat"] * 5)
    state = after(match, "pass", "pass", "play(Black Cat #1)", "pass", "pass", "raid(Black Cat)")
    assert (state["hp_1"], state["traps_1"], names(state["grave_2"])) == (24, [], ["Black Cat"])


def arena(*units, **values):
    base = game("auto-battler")
    rows = [{**row, "cost": 1 if row["name"] in units else 9} for row in base.spec.rows("units")]
    return base.with_tables({"units": rows}).with_values(shopSize=8, **values)


def buy(match, name):
    match.step(next(move for move in match.legal_actions() if move.startswith(f"buy({name}")))


def test_a_unit_counts_for_each_of_its_traits():
    match = arena("Badger", "Moon Stag").start(seed=1)
    buy(match, "Badger")
    buy(match, "Moon Stag")
    badger, _ = after(match, "fight")["ours"]
    assert (badger["full"], badger["armour"], badger["drain"]) == (95 + 25, 3 + 3, 30)


def test_a_fight_is_played_blow_by_blow():
    match = arena("Pike", "Wren", teamMax=1).start(seed=1)
    buy(match, "Pike")
    buy(match, "Pike")
    state = after(match, "fight")
    (ours,), (theirs,) = state["ours"], state["theirs"]
    # With a star it has 75 HP and hits for 18 on every second beat, before the rival does.
    left = {"Pike": 75 - 2 * 12, "Wren": 75 - 2 * 10}[theirs["name"]]
    assert (ours["hp"], theirs["hp"], state["beat"], state["victories"]) == (left, 0, 6, 1)
