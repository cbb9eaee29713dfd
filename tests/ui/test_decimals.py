import json

import pytest

import ashdeck
from ashdeck.core.wording import percent
from ashdeck.workspace import catalog
from ashdeck.workspace.links import link_fields, open_link, short_fields
from ashdeck.workspace.rounds import Round
from tests.pages import open_page, plain, rerun, texts
from tests.ui.test_tune import unfolded

pytestmark = pytest.mark.slow

_AUCTION = {
    "spec_version": 2,
    "game": "rules",
    "id": "auction",
    "players": 2,
    "params": {"luck": "0.6%", "purse": 7e26},
    "tables": {
        "players": [{"name": "Miser", "nerve": 1}, {"name": "Rake", "nerve": 50}],
        "lots": [
            {"name": "Jug", "price": 15, "kind": "clay", "sold()": "spent += self.price"},
            {"name": "Moon", "price": 5.4e26, "kind": "rock", "sold()": "spent += self.price"},
        ],
    },
    "state": {"spent": 0},
    "rules": [
        {"trigger": "action:bid", "effect": "for lot in lots { lot.sold() }"},
        {
            "trigger": "turn",
            "condition": "spent <= purse and chance(luck * player.nerve)",
            "effect": "win",
        },
        {"trigger": "turn", "effect": "lose"},
    ],
}


@pytest.fixture(scope="module")
def game():
    return catalog.adopt(_AUCTION)


def keyed(widgets, path):
    return next(found for found in widgets if found.key.endswith(f":{path}"))


def test_a_percentage_a_seat_and_a_huge_cell_are_set_in_the_sidebar_and_reset(game):
    app = unfolded(open_page("tune", link_fields(game) | {"games": "500"}), "table_rows")
    assert keyed(app.select_slider, "luck").value == "0.6%"
    assert keyed(app.selectbox, "seat_1").options == ["Miser", "Rake"]
    before = texts(app.metric)
    rerun(keyed(app.selectbox, "seat_1").set_value(1))
    rerun(keyed(app.select_slider, "luck").set_value("1.1%"))
    tuned = game.with_values(seat_1="Rake", luck=0.011)
    assert texts(app.metric)[0] == percent(ashdeck.simulate(tuned, games=500).win_rate.rate)
    assert 45 < float(texts(app.metric)[0].rstrip("%")) < 65

    app.session_state["fold:table_rows"] = True
    rerun(app.selectbox(key=f"row:{game.source}").set_value("Moon · lots"))
    app.session_state["fold:table_rows"] = True
    rerun(keyed(app.select_slider, "lots.Moon.price").set_value("8e26"))
    assert texts(app.metric)[0] == "0.0%"
    assert "from Rake back to Miser" in plain(app.button(key="undo:seat_1").label)
    assert texts(rerun(app.button(key="reset").click()).metric) == before


def test_an_audit_removes_the_rows_of_a_table_with_a_pile_but_no_seats_row():
    piles = {"stall": {"of": "lots", "start": 1}}
    rules = [{"trigger": "action:bid", "effect": "if sum(stall, price) < 20 { win } else { lose }"}]
    piled = catalog.adopt(_AUCTION | {"piles": piles, "rules": rules})
    ranking = ashdeck.audit(piled, games=100).ranking
    assert [(row.name, row.change) for row in ranking] == [("Jug", 0), ("Moon", 1)]
    with pytest.raises(ashdeck.InputError, match="seats choose them"):
        ashdeck.audit(piled, "players")


def test_links_and_the_journal_keep_every_digit_and_the_designers_words(game):
    tuned = game.with_values({"lots.Moon.price": 1e300 / 3}, luck="0.75%", seat_2="Rake")
    for fields in link_fields(tuned), short_fields(tuned):
        assert open_link(fields).game.fingerprint == tuned.fingerprint
    first, second = (
        Round.from_document(json.loads(Round.play(one, games=10).model_dump_json()))
        for one in (game, tuned)
    )
    assert second.open(like=game).fingerprint == tuned.fingerprint
    assert {"luck 0.6% → 0.75%", "seat_2 Miser → Rake"} < {*second.changes_since(first)}
