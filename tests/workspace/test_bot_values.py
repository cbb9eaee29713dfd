"""The values under bot. go wherever a game is stored, and come back the same."""

import json
import pickle
from dataclasses import replace

import pytest

import ashdeck
from ashdeck.core.bot_values import who_plays
from ashdeck.core.errors import InputError
from ashdeck.core.findings import Findings
from ashdeck.exports.images import footer
from ashdeck.exports.pinning import pin_of
from ashdeck.exports.prototype.page import prototype_html
from ashdeck.exports.report import report_html
from ashdeck.exports.rule_workbook import rule_workbook
from ashdeck.sheets.linting import lint_sheet
from ashdeck.sheets.loading import game_from_sheet, sheet_from_game, sheet_from_upload
from ashdeck.workspace import catalog
from ashdeck.workspace.commands import command
from ashdeck.workspace.content.sheet_cells import with_value
from ashdeck.workspace.links import link_fields, open_link, short_fields
from ashdeck.workspace.loading import from_document
from ashdeck.workspace.rebasing import carried_over

SKILL = {"bot.playouts": 30, "bot.mistakes": 0.125}
SEATED = SKILL | {"bot.seat2": "search", "bot.seat2.playouts": 7, "bot.seat2.mistakes": 0}
TUNINGS = [("deckbuilder", SKILL), ("pig", SKILL | {"bot.aim": "score"}), ("kuhn-poker", SEATED)]


def reread(document):
    return from_document(json.loads(json.dumps(document)), source="test")


def findings(name, rows):
    sheet = sheet_from_game(ashdeck.load(name))
    for path, text in rows.items():
        sheet = with_value(sheet, path, text, usual_tab="about")
    return sheet, lint_sheet(sheet, trial=False)


@pytest.mark.parametrize(("name", "values"), TUNINGS)
def test_a_spec_file_holds_them_and_nothing_else_moves(name, values):
    plain = ashdeck.load(name, bot="search")
    game = plain.with_values(values)
    again = reread(game.to_document()).with_bot("search")
    assert game.to_document()["spec_version"] == 3
    assert again.fingerprint == game.fingerprint != plain.fingerprint
    assert (again.changes(), again.to_json()) == ((), game.to_json())
    unset = again.with_spec(replace(again.spec, bot_values=plain.spec.bot_values))
    assert unset.to_json() == plain.to_json()


@pytest.mark.parametrize(("name", "version"), [("deckbuilder", 1), ("pig", 1), ("yahtzee", 2)])
def test_a_spec_without_them_keeps_its_version(name, version):
    game = ashdeck.load(name, values=SKILL).with_values({"bot.playouts": 500, "bot.mistakes": 0})
    assert game.to_document()["spec_version"] == version
    assert not {"bot", "language"} & game.to_document().keys()


@pytest.mark.parametrize("name", ["deckbuilder", "pig"])
@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("search", "name under strategy"),
        ({"playout": 9}, "Did you mean playouts"),
        ({"playouts": 0}, "bot.playouts is .*0.* from 1 to 100,000"),
        ({"playouts": True}, "bot.playouts is"),
        ({"mistakes": 20}, "bot.mistakes is .*20.* from 0.0 to 1.0"),
        ({"mistakes": None}, "bot.mistakes is"),
        ({"mistakes": float("nan")}, "bot.mistakes is"),
        ({"aim": "fun"}, "no aim 'fun'"),
        ({"careful": [{"action": "hold"}]}, "Did you mean bots"),
    ],
)
def test_a_bad_section_is_refused(name, section, message):
    with pytest.raises(InputError, match=message):
        reread(ashdeck.load(name).to_document() | {"bot": section})


@pytest.mark.parametrize(("name", "values"), TUNINGS[1:])
def test_a_workbook_holds_them(name, values):
    game = ashdeck.load(name, bot="search", values=values)
    sheet = sheet_from_upload(rule_workbook(sheet_from_game(game)), name="game.xlsx")
    assert game_from_sheet(sheet, source="").with_bot("search").fingerprint == game.fingerprint


def test_about_takes_a_percentage_and_search_as_the_strategy():
    sheet, found = findings("pig", {"bot.mistakes": "12.5%", "strategy": "search"})
    game = game_from_sheet(sheet, source="")
    assert (found.findings, game.value("bot.mistakes"), game.strategy_bot) == ((), 0.125, "search")


@pytest.mark.parametrize(
    ("name", "path", "text", "severity"),
    [
        ("pig", "bot.mistakes", "120%", "error"),
        ("pig", "bot.playouts", "lots", "error"),
        ("pig", "bot.seat2", "random", "warning"),
        ("tic-tac-toe", "bot.seat2", "serch", "error"),
        ("tic-tac-toe", "bot.aim", "score", "error"),
    ],
)
def test_lint_names_the_cell_of_a_bad_row(name, path, text, severity):
    sheet, found = findings(name, {path: text})
    (finding,) = found.findings
    cell = f"B{len(sheet.worksheets['about'])}"
    assert (finding.severity, finding.sheet, finding.cell) == (severity, "about", cell)


@pytest.mark.parametrize("fields", [link_fields, short_fields])
@pytest.mark.parametrize(("name", "values"), TUNINGS)
def test_a_link_sets_them(fields, name, values):
    game = catalog.adopt(ashdeck.load(name).to_document()).with_bot("search").with_values(values)
    opened = open_link(fields(game))
    assert (opened.game, opened.game.bot, opened.ignored) == (game, "search", ())


@pytest.mark.parametrize("fields", [link_fields, short_fields])
def test_a_link_clears_those_that_the_file_sets(fields):
    written = catalog.adopt(ashdeck.load("kuhn-poker", values=SEATED).to_document())
    cleared = written.with_spec(replace(written.spec, bot_values={}))
    opened = open_link(fields(cleared))
    assert (opened.game.lineup, opened.ignored) == (cleared.lineup, ())
    assert cleared.lineup.is_plain


def test_a_link_with_one_bad_value_keeps_the_rest():
    opened = open_link({"game": "deckbuilder", "p.bot.playouts": "0", "p.bot.mistakes": "0.5"})
    assert dict(opened.game.spec.bot_values) == {"bot.mistakes": 500}
    assert len(opened.ignored) == 1


def test_they_follow_an_edit_of_the_file_as_far_as_they_fit():
    tuned = ashdeck.load("kuhn-poker").with_seats("search", "honest").with_values(SKILL)
    document = tuned.reset().to_document()
    assert carried_over(tuned, reread(document))[0].lineup == tuned.lineup
    del document["bots"]["honest"]
    carried, dropped = carried_over(tuned, reread(document))
    assert (len(dropped), carried.lineup.players) == (1, tuned.lineup.players[:1] * 2)


def test_a_game_keeps_them_on_its_way_to_a_worker():
    game = ashdeck.load("kuhn-poker", values=SEATED)
    assert pickle.loads(pickle.dumps(game)).fingerprint == game.fingerprint


def test_a_footer_and_a_report_say_who_played_and_how():
    game = ashdeck.load("kuhn-poker", values=SEATED)
    told = "balanced (12.5% mistakes) against search (7 playouts), for the score"
    pin = pin_of("Rate", Findings(sentence="Even."), command=command("simulate", game))
    assert who_plays(game) == told
    assert told in footer(game)
    assert told in report_html("Report", [pin])
    assert "every seat" in footer(game.reset())
    assert "every seat" not in footer(game)


def test_a_prototype_is_the_same_whoever_the_bot_is():
    game = ashdeck.load("deckbuilder")
    assert prototype_html(game.with_bot("search").with_values(SKILL)) == prototype_html(game)
