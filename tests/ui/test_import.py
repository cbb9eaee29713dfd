import pytest

from ashdeck.ui.table_upload import KeptFile
from tests.pages import open_page, rerun, texts
from tests.reading import about, numbers

pytestmark = pytest.mark.usefixtures("private_workspace")


def importing(content):
    app = open_page("content", {"content.view": "import"})
    app.session_state["content:file:kept"] = KeptFile("mine", content)
    return rerun(app)


def pick(app, field, start):
    box = app.selectbox(key=f"content:from:{field}")
    return rerun(box.select(next(option for option in box.options if option.startswith(start))))


@pytest.mark.slow
def test_a_guess_gives_way_to_a_choice_but_two_choices_are_warned_of():
    app = pick(importing(b"name,mana,Energy,damage\na,0,2,6\n"), "cost", "Energy")
    assert app.dataframe[0].value.to_dict("list") == {"name": ["a"], "cost": ["2"], "damage": ["6"]}
    assert not app.main.warning
    assert "cost and energy" in texts(pick(app, "energy", "Energy").main.warning)[0]


@pytest.mark.slow
def test_more_faulty_rows_than_are_listed_are_skipped_at_once_and_come_back():
    app = importing(b"name,cost,damage\nzap,1,6\n" + b"".join(b"c%d,X,1\n" % n for n in range(14)))
    assert len([box for box in app.checkbox if box.label.startswith("Skip row")]) == 10
    app = rerun(app.button(key="skip-all").click())
    assert app.button(key="import").label == "Import 1 row"
    assert numbers(about("Skipped", texts(app.main.warning)))[:2] == [14, 15]
    assert rerun(app.button(key="unmend").click()).button(key="import").disabled


@pytest.mark.slow
def test_mends_belong_to_the_table_that_they_were_typed_for():
    app = importing(b"name,cost,damage\nz,1,1\na,X,6\n\nname,cost,damage\nb,2,0\nc,1,5\n")
    app = rerun(app.checkbox(key="content:skip:B3").check())
    assert app.dataframe[0].value["name"].tolist() == ["z"]
    app = rerun(app.selectbox(key="content:file:sheet").select("Table 2"))
    assert app.dataframe[0].value["name"].tolist() == ["b", "c"]
    assert numbers(about("no effect", texts(app.main.warning)))[:2] == [1, 2]
