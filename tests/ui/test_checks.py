import pytest

from ashdeck.checks import checklist
from ashdeck.checks.checklist import read_checklist
from tests.pages import open_page, plain, rerun, texts
from tests.reading import numbers


def tables(app):
    return plain(" ".join(cell for table in app.table for cell in table.value.values.flat))


def test_a_changed_game_leads_the_regression():
    app = open_page("checks", {"game": "merge", "p.goldBase": "4", "checks.view": "regression"})
    assert texts(app.subheader)[0].startswith("Merge has moved: goldBase 3 → 4.")
    assert texts(app.metric) == ["✓ 5 of 5", "✗ Moved", "✓ 14 of 14"]
    assert "save a new baseline" in texts(app.warning)[0]
    own = app.table[0].value.iloc[0].map(plain)
    assert (own["Game"], "moved" in own["Digests"]) == ("Your game (Merge)", True)
    assert app.dataframe[0].value["Field"][0] == "params.goldBase"


@pytest.mark.parametrize(
    ("link", "words", "tile"),
    [
        ({"game": "merge"}, "Merge matches its baseline", "✓ Matches"),
        ({"game": "deckbuilder", "preset": "boss"}, "It has no baseline", "Unknown"),
        ({"game": "deckbuilder", "preset": "boss", "p.enemyHp": "106"}, "104 → 106", "Unknown"),
    ],
)
def test_only_a_game_that_was_compared_is_called_unchanged(link, words, tile):
    app = open_page("checks", link)
    assert words in texts(app.subheader)[0]
    assert (texts(app.metric)[1], len(app.warning)) == (tile, 0)


def test_the_gate_puts_the_tuned_game_first():
    app = open_page("checks", {"game": "merge", "p.steps": "1"})
    assert plain(app.table[0].value["Game"][0]) == "Your game (Merge)"
    assert numbers(tables(app).partition("the longest")[2])[:2] == [1, 1]


def test_a_tuning_that_fails_the_gate_is_the_headline_and_is_told_what_to_do():
    app = open_page("checks", {"game": "merge", "p.maxSpawnTier": "1"})
    assert texts(app.subheader)[0].startswith("Your game (Merge) fails the gate on Varies")
    assert texts(app.metric)[0] == "✗ 4 of 5"
    assert "Set values at which luck" in texts(app.warning)[0]


@pytest.mark.parametrize(
    ("view", "words"),
    [
        ("regression", "enemyHp 50 → 51 turns the regression red"),
        ("specs", "turn = turn"),
        ("reservations", "By design"),
        ("contract", "172 characters"),
    ],
)
def test_each_view_shows_its_evidence(view, words):
    assert words in tables(open_page("checks", {"checks.view": view}))


def test_the_checklist_runs_on_a_click(monkeypatch):
    quick = [item for item in read_checklist() if item.check in ("generator", None)]
    monkeypatch.setattr(checklist, "read_checklist", lambda: quick)
    app = open_page("checks", {"checks.view": "checklist"})
    assert "399268537" not in tables(app)
    shown = tables(rerun(app.button(key="run").click()))
    assert ["399268537" in shown, "Not checked" in shown] == [True] * 2
