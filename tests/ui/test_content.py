import pytest

from ashdeck import load
from ashdeck.exports.content_tables import tables_xlsx
from ashdeck.ui.table_upload import KeptFile
from ashdeck.workspace.content.editing import edit_table
from ashdeck.workspace.content.history import save_draft
from ashdeck.workspace.content.rows import table_rows
from ashdeck.workspace.links import link_fields
from tests.pages import open_page, rerun, texts
from tests.reading import about


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path))
    return tmp_path


def importing(content, link=None):
    app = open_page("content", {**(link or {}), "content.view": "import"})
    app.session_state["content:file:kept"] = KeptFile("mine", content)
    return rerun(app)


def game_of(app):
    return app.session_state.viewer.game


def pick(app, key, start):
    box = app.selectbox(key=key)
    return rerun(box.select(next(option for option in box.options if option.startswith(start))))


@pytest.mark.slow
def test_import_a_packed_column_then_undo_and_restore_in_a_new_session(workspace):
    app = importing(b"Title,Mana,Values,Art\nzap,1,9/2,a.png\nwall,2,5,b.png\n")
    app = pick(app, "content:from:damage", "Values, part 1")
    app = rerun(app.number_input(key="content:scale:damage").set_value(2))
    assert about("not used", texts(app.caption)).count("Art") == 1
    assert app.dataframe[0].value["damage"].tolist() == ["18", "10"]
    assert not game_of(app).changes()
    app = rerun(app.button(key="import").click())
    imported = game_of(app)
    assert imported.value("cards.zap.damage") == 18
    assert "2 rows added" in texts(app.subheader)[0]
    assert not game_of(rerun(app.button(key="undo").click())).changes()

    link = {key: app.query_params[key] for key in ("my",)} | {"content.view": "saved"}
    fresh = open_page("content", link)
    restore = next(button for button in fresh.button if button.key.startswith("restore-2-"))
    assert game_of(rerun(restore.click())).spec == imported.spec
    min(workspace.glob("my-games/*/*.json")).write_text("")
    assert "damaged" in texts(rerun(fresh).warning)[0]


def test_a_failed_import_changes_nothing():
    app = importing(b"name,cost,damage\nzap,1,4\nwall,500,lots\nbash,2,7\n")
    assert all(cell in texts(app.error)[0] for cell in ("(B3)", "(C3)"))
    assert app.button(key="import").disabled
    assert not game_of(app).changes()


@pytest.mark.slow
def test_an_import_offers_the_right_table_and_a_remedy_for_references():
    game = load("tower-defense")
    waves = [row | {"leader": "ogre"} for row in table_rows(game, "waves")]
    link = link_fields(edit_table(game, "waves", waves).game)
    app = importing(b"name,hp\nmoth,5\nslug,90\n", link)
    app = rerun(app.button(key="other-table").click())
    app = rerun(app.selectbox(key="content:import:heir:enemies:ogre").select("slug"))
    app = rerun(app.button(key="import").click())
    assert {row["leader"] for row in game_of(app).spec.rows("waves")} == {"slug"}


@pytest.mark.slow
def test_a_whole_workbook_imports_at_once_and_resets():
    run = load("deckbuilder", preset="run")
    app = rerun(importing(tables_xlsx(run)).button(key="import-all").click())
    assert game_of(app).spec.tables == run.spec.tables
    app = rerun(app.button_group(key="field:content.view").set_value("changes"))
    assert set(app.dataframe[0].value["Table"]) == {"cards", "enemies", "intents"}
    assert not game_of(rerun(app.button(key="reset-tables").click())).changes()


def test_rows_that_are_not_valid_come_back_with_the_link():
    draft = save_draft("cards", [{"name": "zap", "cost": 2.5}])
    app = open_page("content", {"content.draft.cards": draft})
    assert "cost is 2.5" in texts(app.error)[0]
    assert not game_of(app).changes()
    assert not rerun(app.button(key="drop-edit").click()).error


def test_a_game_without_tables_gets_a_next_step():
    app = open_page("content", {"game": "merge"})
    assert "has no tables" in texts(app.subheader)[0]
    assert app.button(key="tune").label == "Tune this game"
