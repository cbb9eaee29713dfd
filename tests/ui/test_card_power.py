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
        assert any(kind in heading.lower() for heading in app.dataframe[0].value)


def test_a_game_without_cards_says_so():
    assert "no deck" in texts(open_page("balance", LINK | {"game": "merge"}).info)[0]
