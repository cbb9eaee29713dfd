import json

import pytest

import ashdeck
from ashdeck.core.locations import GAMES_VARIABLE
from tests.pages import open_page, rerun, texts
from tests.studies.play.test_skill import RACE

pytestmark = pytest.mark.slow


@pytest.fixture
def race(tmp_path, monkeypatch):
    (path := tmp_path / "race.json").write_text(json.dumps(RACE))
    monkeypatch.setenv(GAMES_VARIABLE, str(path))
    return ashdeck.load(path)


@pytest.mark.parametrize(("study", "field"), [("skill", "opponent"), ("moves", "by")])
def test_the_page_answers_as_the_library_does(race, study, field):
    link = {"game": "file:race.json", "bots.study": study, f"lab.{study}.games": "50"}
    app = open_page("bots", link)
    usual = str(ashdeck.lab(race, study, games=50))
    assert texts(app.subheader) == [usual]
    app = rerun(app.selectbox(f"field:lab.{study}.{field}").set_value("idler"))
    assert texts(app.subheader) == [str(ashdeck.lab(race, study, games=50, **{field: "idler"}))]
    assert texts(app.subheader) != [usual]
