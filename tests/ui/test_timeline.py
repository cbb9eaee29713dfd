import shlex

import pytest

import ashdeck as library
from ashdeck.core.locations import GAMES_VARIABLE
from ashdeck.exports.standard_report import standard_report
from tests.cli.conftest import ashdeck as ashdeck
from tests.pages import open_page, rerun, texts
from tests.studies.test_study import pinned
from tests.studies.timeline.sheets import shop, ticking

pytestmark = pytest.mark.slow


def test_the_page_its_pin_the_command_and_the_library_agree(ashdeck, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shop.json").write_text(shop().to_json())
    monkeypatch.setenv(GAMES_VARIABLE, str(tmp_path / "shop.json"))
    app = open_page("timeline", {"game": "file:shop.json", "timeline.games": "60"})
    assert texts(app.subheader) == [str(library.timeline(shop(), games=60))]

    app = rerun(app.multiselect("field:timeline.events").set_value(["rule 4"]))
    app = rerun(app.selectbox("field:timeline.variable").set_value("gold"))
    expected = library.timeline(shop(), "gold", event="rule 4", games=60)
    pin = pinned(app, "timeline-0")
    assert pin.sentence == str(expected) != str(library.timeline(shop(), games=60))
    for name, text in pin.files.items():
        (tmp_path / name).write_text(text)
    document = ashdeck(*shlex.split(pin.commands[0])[1:], "--json").json
    assert document["sentence"] == pin.sentence
    assert document["curves"]["gold"] == [vars(point) for point in expected.curves["gold"]]


def test_a_run_time_error_leads_to_its_step(tmp_path, monkeypatch):
    (tmp_path / "bad.json").write_text(ticking("t += 1; x = 1 / (roll(50) - 1)").to_json())
    monkeypatch.setenv(GAMES_VARIABLE, str(tmp_path / "bad.json"))
    app = open_page("timeline", {"game": "file:bad.json"})
    assert "divides by zero" in texts(app.error)[0]
    assert "Show the step where it happened" in [button.label for button in app.button]


def test_a_built_in_game_is_sent_to_rules():
    app = open_page("timeline", {"game": "merge"})
    assert "Timeline takes rule sheets" in texts(app.info)[0]
    assert app.button(key="to-rules").label == "Go to Rules"


def test_the_standard_report_of_a_sheet_with_a_clock_has_its_timeline():
    assert str(library.timeline(shop(), games=30)) in standard_report(shop(), games=30).sentences
