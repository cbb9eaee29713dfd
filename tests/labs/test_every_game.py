import threading

import pytest

from ashdeck.core.errors import Cancelled, InputError
from ashdeck.core.locations import EXAMPLES
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.registry import GENRES
from ashdeck.studies.insight.anatomy import MAX_POSITIONS, anatomy
from ashdeck.studies.registry import lab, studies_of
from ashdeck.workspace.loading import load
from tests.fakes import curve_game
from tests.reading import numbers


@pytest.mark.parametrize("name", GENRES)
def test_every_mechanic_is_guarded_and_holds(name):
    game = load(name)
    result = anatomy(game, games=1)
    assert [part.name for part in result.mechanics] == [m.name for m in game.info.mechanics]
    assert all("Held" in verdict for verdict in result.to_frame()["Check"])


def test_anatomy_shows_tuned_values_and_names_a_broken_invariant(monkeypatch):
    game = load("deckbuilder", values={"energyMax": 2})
    monkeypatch.setitem(game.simulator.checks, "energyInRange", lambda state, _: state.energy == 2)
    result = anatomy(game, games=Seeds.between(7, 9))
    assert result.broken == {"energyInRange": (7, 1)}
    assert numbers(result.findings().sentence.partition("energyInRange")[2])[:2] == [7, 1]
    energy = result.to_frame().set_index("Mechanic").loc["Energy"]
    assert "Broken" in energy["Check"]
    assert "energyMax = 2" in energy["Driven by"]


@pytest.mark.slow
def test_anatomy_keeps_to_its_budget_and_can_be_cancelled():
    result = anatomy(load("match3"), games=10**6)
    assert result.positions == MAX_POSITIONS
    assert "budget" in result.notes[0]
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        lab(load("match3"), "anatomy", runner=Runner(cancel=cancel))


def test_each_rule_of_a_sheet_is_a_mechanic():
    roll, _, win, *_, rival_holds = anatomy(load(EXAMPLES / "rules/pig.json"), games=1).mechanics
    assert (roll.fields, roll.invariants, roll.random) == ((), ("pot >= 0",), True)
    assert (win.fields, win.invariants, win.random) == (("goal",), (), False)
    assert rival_holds.fields == ("rivalHoldsAt",)


def test_a_game_that_cannot_be_looked_into_still_has_both_studies():
    game = curve_game([50, 60])
    assert list(studies_of(game)) == ["anatomy", "strategies"]
    assert "no invariant guards it" in lab(game, "anatomy").findings().sentence
    assert lab(game, "strategies", games=10).duel is None


@pytest.mark.slow
def test_the_deckbuilders_slots_agree_with_games_played_one_by_one():
    game = load("deckbuilder")
    slots = {"bots": "slots", "first": "slot1", "second": "slot4"}
    result = lab(game, "strategies", games=Seeds.between(301, 316), **slots)

    def endings(bot, attack):
        spec = game.with_values(enemyAttack=attack).spec
        digests = (game.simulator.digest(spec, bot, seed) for seed in range(301, 317))
        return [(digest["won"], digest["playerHp"]) for digest in digests]

    rows = {row.bot: list(row.scores) for row in result.matrix.strategies}
    assert rows == {f"slot{n}": [hp for _, hp in endings(f"slot{n}", 8)] for n in range(5)}
    assert [point.value for point in result.duel.points] == list(range(8, 49))
    for point in result.duel.points[::8]:
        both = zip(endings("slot1", point.value), endings("slot4", point.value), strict=True)
        assert point.wins == sum(first > second for first, second in both)


def test_strategies_open_on_the_skill_levels_and_put_wins_before_hp_left():
    game = load("deckbuilder", preset="boss", values={"enemyAttack": 8})
    result = lab(game, "strategies", low=8, high=8)
    rows = {row.bot: row for row in result.matrix.strategies}
    assert list(rows) == ["random", "casual", "skilled", "expert"]
    assert (result.duel.first, result.duel.second) == ("skilled", "casual")
    assert rows["casual"].mean > rows["skilled"].mean
    assert (rows["casual"].win_rate.wins, rows["skilled"].win_rate.wins) == (33, 500)
    assert result.matrix.ranking.contenders == ("skilled", "expert")
    assert "casual" not in str(result.matrix)
    assert result.duel.points[0].wins >= 500 - 33


@pytest.mark.slow
def test_a_coarse_duel_plays_the_values_at_its_crossing():
    game = load("deckbuilder", preset="boss")
    options = {"first": "skilled", "second": "casual", "along": "enemyHp", "games": 200}
    coarse = lab(game, "strategies", low=10, high=400, **options).duel
    for found in coarse.boundaries:
        around = {"low": found.value - 3, "high": found.value + 3}
        assert lab(game, "strategies", **around, **options).duel.boundary.value == found.value
    assert len(coarse.boundaries) == 2


def test_the_range_follows_the_chosen_path_in_the_designers_units():
    points = lab(load("platformer"), "strategies", games=4, low=1.5, high="1.6").duel.points
    assert (points[0].value, points[-1].value) == (1.5, 1.6)
    points = lab(load("deckbuilder"), "strategies", games=4, along="energyMax").duel.points
    assert points[0].value == 0


@pytest.mark.parametrize(
    ("study", "options", "message"),
    [
        ("pity", {}, "no Deckbuilder study 'pity'"),
        ("junk", {"mots": 3}, "Did you mean most"),
        ("junk", {"most": 0}, "most is 0, which is out of range"),
        ("anatomy", {"most": 3}, "has no options"),
        ("strategies", {"first": "slot9"}, "'slot9'"),
        ("strategies", {"low": 30, "high": 9}, "smaller value first"),
    ],
)
def test_refusals(study, options, message):
    with pytest.raises(InputError, match=message):
        lab(load("deckbuilder"), study, games=2, **options)


def test_strategies_name_every_leader_and_explain_the_score():
    told = lab(load("platformer"), "strategies", games=20, low=2.2, high=2.2).findings()
    assert "expert and perfect bots score most" in told.sentence
    told = lab(load("idle"), "strategies", games=2, low=1040, high=1040).findings()
    assert "The score is Margin. Ticks to spare after a win" in " ".join(told.notes)
