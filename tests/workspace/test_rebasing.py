import ashdeck
from ashdeck.workspace.rebasing import carried_over
from tests.reading import numbers

BASE = ashdeck.load("deckbuilder")


def test_values_and_added_rows_survive_an_edit_to_the_file():
    rows = [*BASE.spec.rows("cards"), {"name": "new", "cost": 0}]
    tuned = BASE.with_tables({"cards": rows}).with_values(energyMax=2).with_bot("casual")
    game, dropped = carried_over(tuned, BASE.with_values(enemyHp=70))
    assert (game.value("enemyHp"), game.value("energyMax"), game.bot) == (70, 2, "casual")
    assert (game.spec.names("cards")[-1], dropped) == ("new", [])


def test_a_change_that_no_longer_fits_is_named_and_the_rest_are_kept():
    tuned = BASE.with_values({"cards.jab.cost": 0, "cards.heavy.cost": 3})
    game, dropped = carried_over(tuned, BASE.with_tables({"cards": BASE.spec.rows("cards")[1:]}))
    assert game.value("cards.heavy.cost") == 3
    [reason] = dropped
    assert ("cards.jab.cost" in reason, numbers(reason)[:2]) == (True, [1, 0])
