from dataclasses import replace

import pytest

import ashdeck
from ashdeck.sheets.examples import example
from ashdeck.workspace.content.sheet_cells import with_value
from ashdeck.workspace.journal import read_journal, save_round
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.merging import Clash, merged
from ashdeck.workspace.my_games.sheets import sheet_of, with_sheet
from ashdeck.workspace.my_games.transfer import exported
from ashdeck.workspace.my_games.tuning import moved_values, with_preset
from ashdeck.workspace.my_games.work import Work
from tests.workspace.my_games.desks import reopened, stock, summaries, tune


@pytest.fixture
def desk():
    desk = Desk.start(with_sheet(Work(None), example("kuhn-poker").sheet()))
    desk.change(replace(desk.work, game=desk.work.game.with_seats("search", "honest")))
    return desk


def test_a_version_describes_them_and_undo_takes_them_back(desk):
    seated = desk.work.game.lineup
    tune(desk, bot__seat2__mistakes=0.5)
    assert summaries(desk)[1:] == [
        "Bot: balanced → search; bot.seat2 same → honest",
        "bot.seat2.mistakes same → 0.5",
    ]
    assert reopened(desk).work.game.lineup == desk.work.game.lineup != seated
    desk.undo()
    assert reopened(desk).work.game.lineup == seated


def test_they_outlast_an_edit_of_the_sheet_and_can_then_be_cleared(desk):
    def edit(title):
        sheet = with_value(sheet_of(desk.work), "summary", title, usual_tab="about")
        desk.change(with_sheet(desk.work, sheet))
        return reopened(desk).work.game.lineup

    tuned = tune(desk, bot__playouts=40, bot__mistakes=1, bot__aim="win").work.game.lineup
    assert edit("First") == tuned
    cleared = tune(desk, bot__seat2="same", bot__mistakes=0).work.game.lineup
    assert edit("Second") == cleared != tuned


def test_two_tabs_merge_value_by_value(desk):
    def tab(**values):
        game = desk.work.game.with_values({f"bot.{k}": v for k, v in values.items()})
        return replace(desk.work, game=game)

    both = merged(desk.work, tab(playouts=40, seat2="same"), tab(mistakes=0.1))
    assert both.game == tab(playouts=40, seat2="same", mistakes=0.1).game
    with pytest.raises(Clash):
        merged(desk.work, tab(playouts=40), tab(playouts=60))


def test_the_moved_values_lead_back_to_the_baseline(desk):
    game = tune(desk, bot__seat2__mistakes=0.5, bot__aim="win").work.game
    assert game.with_values(moved_values(game, game.reset())).spec == game.origin


def test_another_preset_is_played_by_the_same_bots():
    desk = tune(stock(), bot__mistakes=0.2)
    desk.change(replace(desk.work, game=desk.work.game.with_bot("search")))
    work, dropped = with_preset(desk, "base")
    assert (work.game.preset, work.game.lineup, dropped) == ("base", desk.work.game.lineup, [])


def test_an_exported_game_loads_with_them(desk, tmp_path):
    (tmp_path / "game.ashdeck").write_bytes(exported(tune(desk, bot__playouts=40)))
    assert ashdeck.load(tmp_path / "game.ashdeck").fingerprint == desk.work.game.fingerprint


def test_a_round_lists_and_restores_them():
    plain = stock().work.game
    tuned = plain.with_values({"bot.playouts": 40})
    for game in plain, tuned, plain:
        save_round(game, str(game), games=20)
    entries = read_journal(plain).entries
    assert [entry.changes for entry in entries[1:]] == [
        ("bot.playouts 500 → 40",),
        ("bot.playouts 40 → 500",),
    ]
    assert entries[1].round.restore(like=plain).spec == tuned.spec
