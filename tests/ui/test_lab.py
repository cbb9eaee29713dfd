import json

import ashdeck
from ashdeck.studies.insight.genre_map import genre_distance
from ashdeck.studies.registry import lab
from tests.pages import open_page, rerun, texts
from tests.reading import numbers


def answer(app):
    assert not app.error
    return texts(app.subheader)[0]


def test_the_lab_follows_the_tuning_and_its_options():
    link = {"game": "deckbuilder", "preset": "base", "p.enemyHp": "70", "lab.study": "junk"}
    app = open_page("lab", link | {"lab.junk.games": "100"})
    game = ashdeck.load("deckbuilder", values={"enemyHp": 70})
    assert answer(app) == lab(game, "junk", games=100).findings().sentence
    app = rerun(app.number_input("field:lab.junk.most").set_value(5))
    assert answer(app) == lab(game, "junk", games=100, most=5).findings().sentence


def test_another_study_is_chosen_and_says_how_many_seeds_it_draws():
    app = rerun(open_page("lab").button_group(key="field:lab.study").set_value("strategies"))
    assert "The expert bot wins most often" in answer(app)
    assert "first 12 of 500 seeds" in app.get_by_key("card-lab-3").label


def test_an_option_that_the_new_preset_lacks_is_dropped():
    app = open_page("lab", {"game": "deckbuilder", "lab.study": "play-orders"})
    app = rerun(app.selectbox("field:lab.play-orders.card1").set_value("strike"))
    assert "the hand strike" in answer(app)
    columns = json.loads(app.dataframe[0].proto.columns)
    assert not any(columns[name].get("hidden") for name in app.dataframe[0].value)
    app = rerun(app.selectbox("preset:deckbuilder").set_value("run"))
    assert "strike" not in answer(app)


def test_each_path_keeps_its_own_range():
    link = {"game": "deckbuilder", "lab.study": "strategies", "lab.strategies.games": "100"}
    app = open_page("lab", link | {"lab.strategies.enemyAttack.low": "40"})
    assert numbers(answer(app).rpartition("enemyAttack")[2])[:2] == [40, 48]
    app = rerun(app.selectbox("field:lab.strategies.along").set_value("energyMax"))
    assert "energyMax" in answer(app)


def test_genres_adds_games_and_turns_features_off():
    app = open_page("genres", {"game": "match3", "p.moveCount": "40"})
    assert answer(app) == str(genre_distance())
    app = rerun(app.toggle("field:genres.tuned").set_value(True))
    app = rerun(app.toggle("field:genres.merge").set_value(True))
    assert "Your tuning has moved" in answer(app)
    assert list(app.dataframe[0].value)[-2:] == ["Merge", "Your tuning"]

    app = open_page("genres", {"game": "match3", "genres.features": '["depth"]'})
    assert app.dataframe[0].value["Feature"].tolist() == ["Most moves"]
    app = open_page("genres", {"game": "match3", "genres.features": "[]"})
    assert texts(app.error) == ["Every feature is turned off. Turn at least one on."]
