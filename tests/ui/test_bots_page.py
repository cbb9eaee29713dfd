import shlex
from dataclasses import replace

import pytest
import streamlit as st

import ashdeck as library
from ashdeck.core.findings import ReplayLink
from ashdeck.core.locations import BUNDLE, GAMES_VARIABLE
from ashdeck.studies import registry
from ashdeck.studies.play.matchups_result import Matchups
from tests.cli.conftest import ashdeck as ashdeck
from tests.pages import open_page, rerun, texts
from tests.studies.test_study import pinned

pytestmark = pytest.mark.slow
LINK = {"game": "file:class-duel.json", "bots.study": "matchups", "lab.matchups.games": "20"}


@pytest.fixture(autouse=True)
def class_duel_on_offer(monkeypatch):
    monkeypatch.setenv(GAMES_VARIABLE, str(BUNDLE / "examples/rules/class-duel.json"))


def test_the_studies_of_play_stay_off_the_lab_page():
    assert [*registry.studies_of_play()] == ["skill", "blunders", "moves", "matchups"]
    assert [*registry.studies_of(library.load("class-duel"))] == ["strategies", "anatomy"]


def test_the_page_its_pin_the_command_and_the_library_agree(ashdeck, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game, app = library.load("class-duel"), open_page("bots", LINK)
    assert texts(app.subheader) == [str(library.matchups(game, games=20))]

    app = rerun(app.multiselect("field:lab.matchups.players").set_value(["Smith", "Poacher"]))
    app = rerun(app.selectbox("field:lab.matchups.of").set_value("bots"))
    app = rerun(app.multiselect("field:lab.matchups.bots").set_value(["rusher", "random"]))
    expected = library.matchups(game, of="bots", only=["rusher", "random"], games=20)
    pin = pinned(app, "lab-0")
    assert pin.sentence == str(expected)
    for name, text in pin.files.items():
        (tmp_path / name).write_text(text)
    assert ashdeck(*shlex.split(pin.commands[0])[1:], "--json").json["matrix"] == expected.matrix

    app = rerun(app.selectbox("field:lab.matchups.of").set_value("players"))
    assert app.multiselect("field:lab.matchups.players").value == ["Smith", "Poacher"]


def test_a_game_that_no_study_suits_is_told_why(tmp_path, monkeypatch):
    (plugin := tmp_path / "coin.py").write_text("def play(seed):\n    return seed % 2 == 0\n")
    monkeypatch.setenv(GAMES_VARIABLE, str(plugin))
    app, game = open_page("bots", {"game": "file:coin.py"}), library.load(plugin)
    assert not app.error
    assert not app.main.get("button_group")
    for study in registry.studies_of_play().values():
        assert any(study.refusal(game) in caption for caption in texts(app.caption))


def test_a_studys_moment_opens_in_replay(monkeypatch):
    findings, pages = Matchups.findings, []
    link = ReplayLink("The worst turn", seed=7, step=3)
    monkeypatch.setattr(Matchups, "findings", lambda self: replace(findings(self), replays=(link,)))
    monkeypatch.setattr(st, "switch_page", pages.append)
    app = rerun(open_page("bots", LINK).button(key="lab-replay-0").click())
    settings = app.session_state.viewer.settings
    assert (pages, settings["replay.seed"], settings["replay.step"]) == (
        ["pages/replay.py"],
        "7",
        "3",
    )
