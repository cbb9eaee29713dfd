"""From a page's number to Replay, and what Replay calls things."""

import html
import re

import pytest
import streamlit as st

from ashdeck.core.locations import BUNDLE, GAMES_VARIABLE
from ashdeck.genres.registry import GENRES
from ashdeck.replays.replay import replay
from ashdeck.ui import story
from ashdeck.workspace.links import link_fields
from ashdeck.workspace.loading import load
from tests.pages import open_page, plain, rerun, texts
from tests.ui.test_replay import address, click, shows

pytestmark = pytest.mark.slow
BOSS = {"game": "deckbuilder", "preset": "boss", "games": "200"}


@pytest.fixture
def watch(monkeypatch):
    """Choose from a page's menu, and return the Replay page that it leads to."""

    def choose(app, key, label):
        opened, menu = [], app.selectbox(f"watch-{key}")
        monkeypatch.setattr(st, "switch_page", opened.append)
        tuned = app.session_state.viewer.game
        place = next(at for at, option in enumerate(menu.options) if option.startswith(label))
        viewer = rerun(menu.select_index(place)).session_state.viewer
        assert (opened, viewer.game) == (["pages/replay.py"], tuned)
        return open_page("replay", link_fields(tuned) | viewer.settings)

    return choose


def test_the_longest_game_says_why_until_it_is_another(watch):
    app = watch(open_page("tune", BOSS), "outcome-1", "The longest")
    assert texts(app.info) == ["The longest of 200 games: 6 turns."]
    assert open_page("replay", address(app)).info
    assert not open_page("replay", address(app) | {"p.enemyHp": "90"}).info
    assert not rerun(app.main.number_input[0].set_value(5)).info


def test_another_bots_game_leaves_the_tuning_alone(watch):
    lab = open_page("lab", BOSS | {"lab.study": "strategies", "p.enemyHp": "100"})
    app = watch(lab, "lab-table", "casual: a win")
    assert " is won " in texts(app.subheader)[0]
    assert shows(app, "played by skilled → casual. Your tuning is as you left it.")
    assert "A is your tuning, and B is a variant" in texts(click(app, "replay-beside").caption)[0]
    link = address(click(app, "Back to one game"))
    assert (link["bot"], link["p.enemyHp"], "replay.variant" in link) == ("skilled", "100", False)


def test_any_seed_is_shown_beside_the_preset():
    app = open_page("replay", BOSS | {"p.enemyAttack": "9", "replay.seed": "77"})
    app = click(app, "Beside the preset")
    assert texts(app.subheader)[0].startswith("On seed 77, A and B first differ at step")
    assert "From A to B: Enemy attack 12 → 9 HP." in texts(app.caption)[0]
    assert shows(app, "First difference] In “Player HP”.")
    assert shows(click(app, "replay-first_page"), "The same so far")
    assert click(app, "replay-play").button("replay-pause")


@pytest.mark.parametrize(
    ("key", "given"),
    [("replay.variant", "zzz"), ("replay.against", "game=deckbuilder&p.enemyHp=x")],
)
def test_a_garbled_variant_is_left_out(key, given):
    app = open_page("replay", BOSS | {key: given, "replay.why": "1.*a*"})
    assert "cannot be shown" in texts(app.warning)[0]
    assert not app.info


def test_a_plug_in_gets_both_results(monkeypatch):
    file = BUNDLE / "examples/plugins/risk.py"
    monkeypatch.setenv(GAMES_VARIABLE, str(file))
    path = (game := load(file)).paths()[0]
    link = {"game": "file:risk.py", f"p.{path}": str(game.value(path) + 1), "replay.seed": "7"}
    app = click(open_page("replay", link), "Beside the preset")
    assert re.fullmatch(r"Seed 7 is \w+ in A, and is \w+ in B\.", texts(app.subheader)[0])
    assert list(app.dataframe[0].value.columns) == ["What", "A", "B"]


def all_text(app, pictures):
    """Apart from the digest, which is a stored format."""
    main = app.main
    told = [*texts([*main.markdown, *main.caption, *main.subheader, *main.info, *main.error])]
    told += [plain(grid.value.to_csv(index=False)) for grid in (*main.table, *main.dataframe)]
    told += [html.unescape(line) for svg in pictures for line in re.findall(r">([^<]+)</text", svg)]
    return [*told, *(plain(button.label) for button in main.button)]


@pytest.mark.parametrize("genre", GENRES)
def test_no_stored_name_or_unit_reaches_the_page(genre, monkeypatch):
    game, pictures, draw = load(genre), [], story.scene_svg

    def keep(*scene, **theme):
        pictures.append(draw(*scene, **theme))
        return pictures[-1]

    monkeypatch.setattr(story, "scene_svg", keep)
    played = replay(game)
    state = played.at(step := played.steps * 2 // 3).state
    assert set(played.words.terms) == set(state)
    param = game.param(path := game.info.axes[0])
    link = link_fields(game) | {"replay.seed": str(played.seed), "replay.step": str(step)}
    moved = {f"p.{path}": str(param.to_shown(game.stored(path) + param.step))}
    pages = (
        open_page("replay", link),
        open_page("replay", link | moved | {"replay.against": "baseline"}),
    )
    told = "\n".join(line for app in pages for line in all_text(app, pictures))
    assert not re.findall(r"\b[a-z]+[A-Z]\w*", told)
    assert not re.findall(rf"(?m)(?:^|:gray\[|“)(?:{'|'.join(state)})[,\]”]", told)
    if genre == "platformer":
        assert f"Distance run,{state['x'] / 1000} cells" in told
        assert not re.findall(rf"\b(?:{state['x']}|{state['x']:,})\b", told)


def test_a_sheet_is_told_by_its_labels(monkeypatch):
    monkeypatch.setenv(GAMES_VARIABLE, str(BUNDLE / "examples/rules/kuhn-poker.json"))
    app = open_page(
        "replay", {"game": "file:kuhn-poker.json", "replay.seed": "1", "replay.step": "2"}
    )
    names = [plain(name) for name in app.table[0].value["What"]]
    assert {"Chips in the pot, seat 2", "seat 1's hand", "To act"} <= set(names)
    assert not [name for name in names if "_" in name]
    assert shows(app, "seat 2's Chips in the pot 1 → 2")


@pytest.mark.parametrize(
    ("study", "label", "change"),
    [
        ("sensitivity", "Energy per turn 3 → 2", "Energy per turn 3 → 2"),
        ("audit", "Without guard", "guard removed from Cards"),
    ],
)
def test_a_row_of_balance_opens_its_variant_beside_the_tuning(watch, study, label, change):
    page = open_page("balance", BOSS | {"balance": study, "audit.bots": "0"})
    app = watch(page, f"{study}-table", label)
    told = f"A is your tuning, and B is a variant. From A to B: {change}."
    assert texts(app.caption)[0].startswith(told)
    assert texts(app.info)[0].startswith(
        f"{label}. Of 200 games, one in which they differ: “Enemy de"
    )


def test_a_metric_of_compare_opens_its_largest_change(watch):
    page = open_page("compare", BOSS | {"p.enemyAttack": "9", "compare.games": "200"})
    app = watch(page, "metrics-table", "Player HP left: its largest rise")
    assert "The largest rise in 200 games: “Player HP left” is " in texts(app.info)[0]
    assert texts(app.caption)[0].startswith("A is the preset, and B is your tuning.")
