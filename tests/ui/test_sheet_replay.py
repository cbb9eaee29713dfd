import pytest

from ashdeck.workspace import catalog
from ashdeck.workspace.links import link_fields
from tests.pages import open_page, plain, rerun, texts
from tests.replays.secrets import secrets_document
from tests.ui.test_replay import address, click, shows

pytestmark = pytest.mark.slow
FAULTY = {"trigger": "turn", "condition": "turn = 3", "effect": "price /= markup - 1.15"}


def link(*more_rules, **view):
    document = secrets_document()
    document["rules"] += more_rules
    return link_fields(catalog.adopt(document)) | {"replay.seed": "3"} | view


def state_row(app, field):
    return app.table[0].value.map(plain).set_index("What").loc[field, "Now"]


def test_a_seat_plays_against_the_bot_sees_its_own_side_and_can_undo():
    app = click(open_page("replay", link()), "Seat 2")
    assert texts(app.subheader) == ["Your move in seat 2, on seed 3."]
    assert any("scrap(hidden)" in line for line in texts(app.caption))
    assert state_row(app, "seat 1's hand") == "2 hidden"
    app = click(app, "replay-act-bluff")
    assert (address(app)["replay.actions"], address(app)["replay.seat"]) == ("bluff", "2")
    assert shows(open_page("replay", address(app)), "Step 4 of 4** · Seat 1: bid(hidden)")
    app = rerun(app.toggle("replay:reveal").set_value(True))
    assert shows(app, "Seat 1: bid(71)")
    assert shows(click(app, "Undo"), "Step 2 of 2")


def test_a_value_left_out_of_a_curve_leads_to_its_step_and_the_tuning_stays():
    app = open_page("tune", link(FAULTY | {"effect": "price /= markup"}, axis="markup"))
    before = address(app)
    app = click(app, "Show the step where it happened")
    assert "markup = 0" in texts(app.error)[0]
    assert shows(app, "**Row 13**")
    assert address(app) == before


def test_an_action_with_many_moves_is_chosen_an_argument_at_a_time():
    app = click(open_page("replay", link(**{"replay.seed": "2"})), "Seat 1")
    [relics] = app.main.button_group
    chosen = app.session_state[relics.key]
    offered = [button.key for button in app.button if "-act-show" in (button.key or "")]
    assert offered == [f"replay-act-show({chosen}, {stand})" for stand in range(3)]


@pytest.mark.parametrize(
    ("page", "button"),
    [
        ("tune", "fault-page"),
        ("rules", "fault-trial-0"),
        ("replay", "replay-fault"),
        ("checks", "fault-gate"),
    ],
)
def test_a_run_time_error_leads_to_its_step(page, button):
    app = open_page(page, link(FAULTY))
    assert not shows(app, "**Row 13**")
    assert shows(click(app, button), "**Row 13**")
