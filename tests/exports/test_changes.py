import ashdeck
from ashdeck.exports.images import footer
from tests.reading import numbers


def test_an_imported_table_does_not_crowd_a_value_out_of_the_footer():
    game = ashdeck.load("deckbuilder")
    rows = game.spec.rows("cards")
    more = [{**rows[0], "name": f"new{at}", "count": 1} for at in range(20)]
    tuned = game.with_tables({"cards": [*rows, *more]}).with_values(enemyHp=77)
    changed = footer(tuned).partition("changed")[2]
    assert (numbers(changed)[:3], "enemyHp" in changed) == ([20, 50, 77], True)
