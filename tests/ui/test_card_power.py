"""The Card power view of the Balance page."""

import pytest

from tests.pages import open_page, plain, rerun, texts

pytestmark = pytest.mark.slow
LINK = {"game": "autobattler", "balance": "cards", "cards.games": "1000"}


def told(app):
    return " ".join(texts(app.markdown) + texts(app.subheader))


def test_an_outlier_is_fixed_in_one_click_and_undone_in_another():
    app = open_page("balance", LINK | {"cards.step": "fix"})
    assert "seer comes into line with power 14" in told(app)
    app = rerun(next(b for b in app.button if plain(b.label).startswith("Apply power")).click())
    assert "seer is in line with its peers already" in told(app)
    assert "seer comes into line with power 14" in told(rerun(app.button(key="undo").click()))


def test_each_table_says_whether_it_is_an_experiment():
    for step, kind in ("worth", "experiment"), ("use", "correlation"):
        app = open_page("balance", LINK | {"cards.step": step, "cards.games": "50"})
        (table,) = *app.dataframe, *app.table
        assert any(kind in heading.lower() for heading in table.value)


def test_counts_of_fewer_games_than_were_asked_for_say_so():
    link = LINK | {"game": "deckbuilder", "preset": "boss", "cards.step": "use"}
    many, few = (open_page("balance", link | {"cards.games": n}) for n in ("2500", "50"))
    assert "1,700 of the 2,500 games" in " ".join(texts(many.caption))
    assert "Counting is slow" not in " ".join(texts(few.caption))


def test_a_game_without_cards_says_so():
    assert "no deck" in texts(open_page("balance", LINK | {"game": "merge"}).info)[0]


def test_search_is_offered_a_shortlist_whose_note_names_the_bot_that_picked_it():
    link = {"game": "deckbuilder", "preset": "boss", "bot": "search", "p.bot.playouts": "20"}
    app = open_page("balance", LINK | link | {"cards.games": "2", "cards.top_games": "10"})
    assert "Search is slow" in texts(app.warning)[0]
    app = rerun(app.button(key="shortlist").click())
    assert "Of the expert bot's top 3" in told(app)
    assert app.dataframe[0].value.shape == (3, 3)
    assert not any("Search is slow" in warning for warning in texts(app.warning))
