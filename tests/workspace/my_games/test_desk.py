import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashdeck import InputError, Target, Targets
from ashdeck.workspace.my_games.addresses import address_of, follow
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.tuning import baseline_of, moved_values, with_preset
from tests.workspace.my_games.desks import (
    DECK,
    names,
    reopened,
    stock,
    summaries,
    tune,
    with_deck,
)
from tests.workspace.test_loading import JSON_VALUES, with_one_edit


def value(desk, path="enemyHp"):
    return desk.work.game.value(path)


def test_a_look_at_presets_and_bots_keeps_nothing():
    desk = stock()
    desk.change(with_preset(desk, "run")[0])
    desk.change(replace(desk.work, game=desk.work.game.with_bot("casual")))
    assert (desk.work.game.preset, desk.work.game.bot, names()) == ("run", "casual", [])


def test_each_version_says_what_changed_and_opens_whole():
    desk = tune(with_deck(stock()), cards__Strike__damage=6)
    desk.change(replace(desk.work, targets=Targets((Target(0.3, 0.5, "casual", name="Easy"),))))
    desk.change(replace(desk.work, drafts={"cards": [{"name": "zap", "cost": "lots"}]}))
    desk.measure_against(desk.history.ids()[1])
    desk.rename("Ember")
    assert summaries(desk)[1].startswith("cards: 3 rows added; cards: ")
    assert summaries(desk)[2:] == [
        "Strike: damage 14 → 6",
        "Target: Easy, 30% to 50%",
        "cards: an edit that is not valid yet",
        "Baseline: version 2",
        "Name: My deckbuilder → Ember",
    ]
    assert reopened(desk).work == desk.work
    assert moved_values(desk.work.game, baseline_of(desk.work)) == {"cards.Strike.damage": 14}


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["change", "undo", "redo", "reload"]), max_size=14))
def test_undo_and_redo_follow_a_plain_stack_across_reloads(steps):
    desk, done, undone = tune(stock(), enemyHp=1), [104, 1], []
    for count, step in enumerate(steps, 2):
        if step == "change":
            tune(desk, enemyHp=count)
            done, undone = [*done, count], []
        elif step == "undo":
            desk.undo()
            undone += [done.pop()] if done[1:] else []
        elif step == "redo":
            desk.redo()
            done += [undone.pop()] if undone else []
        else:
            desk = reopened(desk)
        assert (value(desk), desk.can_undo) == (done[-1], len(done) > 1)


def test_two_tabs_keep_both_their_changes():
    first = with_deck(stock())
    second = reopened(first)
    tune(first, cards__Strike__damage=6, energyMax=4)
    tune(second, cards__Strike__cost=2, enemyHp=90)
    assert first.catch_up().summary == "enemyHp 104 → 90; Strike: cost 1 → 2"
    paths = "cards.Strike.damage", "cards.Strike.cost", "energyMax", "enemyHp"
    assert [[value(tab, path) for path in paths] for tab in (first, second)] == [[6, 2, 4, 90]] * 2
    assert names() == ["My deckbuilder"]


@pytest.mark.parametrize(
    "change",
    [lambda desk: tune(desk, cards__Poke__damage=9), lambda desk: with_deck(desk, DECK[::2])],
)
def test_a_clash_goes_on_in_a_copy_and_overwrites_nothing(change):
    first = with_deck(stock())
    second, alone = reopened(first), change(first.copy())
    tune(first, cards__Poke__damage=5)
    change(second)
    assert value(reopened(first), "cards.Poke.damage") == 5
    assert reopened(second).work.game == alone.work.game
    assert second.name in second.notices[0]
    assert second.history != first.history


def test_many_tabs_at_once_lose_nothing():
    desk = tune(stock(), enemyHp=90)
    values = {"energyMax": 4, "handSize": 6, "playerHp": 61, "enemyAttack": 3, "turnLimit": 9}
    tabs = {path: reopened(desk) for path in values}
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(lambda path: tune(tabs[path], **{path: values[path]}), values))
    assert {path: value(reopened(desk), path) for path in values} == values


def test_going_back_goes_on_over_ones_own_versions_and_copies_over_another_tabs():
    desk = tune(stock(), enemyHp=90)
    earlier = address_of(desk)
    tune(desk, enemyHp=80)
    other = tune(follow(earlier).desk, energyMax=4)
    assert (other.name, value(other), value(reopened(desk))) == ("My deckbuilder (copy)", 90, 80)
    assert follow(earlier, [desk]).desk is desk
    assert (value(desk), value(reopened(desk))) == (90, 80)
    assert value(reopened(tune(desk, energyMax=5))) == 90
    desk.restore(desk.history.ids()[2])
    assert (value(desk), value(desk, "energyMax")) == (80, 3)


def test_an_address_opens_without_the_workspace_and_edited_values_win(monkeypatch, tmp_path):
    desk = tune(stock(), enemyHp=90)
    address = address_of(desk)
    assert value(follow(address | {"p.enemyHp": "70"}).desk) == value(reopened(desk)) == 70
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "elsewhere"))
    followed = follow(address)
    assert (value(followed.desk), followed.ignored, followed.desk.history) == (90, [], None)
    assert "not the id of a game" in follow({"my": "a/b"}).ignored[0]


def test_a_deck_goes_along_to_another_preset_and_the_values_come_back():
    desk = tune(with_deck(stock()), enemyHp=90)
    before = desk.work.game
    desk.change(with_preset(desk, "base")[0])
    assert desk.work.game.spec.names("cards") == ["Strike", "Poke", "Smash"]
    assert value(desk) == desk.work.game.origin.params["enemyHp"] != 90
    assert baseline_of(desk.work).spec == desk.work.game.spec
    desk.change(with_preset(desk, "boss")[0])
    assert desk.work.game == before


def test_names_are_checked_and_a_copy_has_a_history_of_its_own():
    desk = tune(stock(), enemyHp=90)
    copy = tune(desk.copy(), enemyHp=50)
    assert (value(reopened(desk)), len(copy.history.ids())) == (90, 2)
    for name, reason in ("my DECKBUILDER", "Another game"), (" ", "1 to 80"), ("x" * 81, "1 to 80"):
        with pytest.raises(InputError, match=reason):
            copy.rename(name)
    tune(stock(), enemyHp=1)
    assert names() == ["My deckbuilder", "My deckbuilder (copy)", "My deckbuilder 2"]


def test_a_change_that_cannot_be_saved_stays_and_is_saved_with_the_next(workspace):
    desk = tune(stock(), enemyHp=90)
    workspace.rename(away := workspace.with_name("away"))
    workspace.write_text("in the way")
    tune(tune(desk, enemyHp=80), enemyHp=70).undo()
    assert (value(desk), "not saved" in desk.notices[0]) == (80, True)
    workspace.unlink()
    away.rename(workspace)
    assert summaries(tune(desk, energyMax=4))[-1] == "energyMax 3 → 4; enemyHp 90 → 80"


def test_a_restore_saves_unsaved_work_first_or_refuses(monkeypatch):
    def refuse(*args, **options):
        raise InputError("The workspace is read-only.")

    desk = tune(stock(), enemyHp=90)
    first = desk.history.ids()[0]
    with monkeypatch.context() as patch:
        patch.setattr(type(desk.history), "add", refuse)
        tune(desk, enemyHp=80)
        with pytest.raises(InputError, match="would drop them"):
            desk.restore(first)
        assert value(desk) == 80
    desk.restore(first)
    assert summaries(desk)[-2] == "enemyHp 90 → 80"


@pytest.mark.slow
@settings(max_examples=40)
@given(st.data(), JSON_VALUES)
def test_any_damaged_version_opens_or_is_named(data, damage):
    desk = tune(stock(), enemyHp=90)
    path = desk.history.folder / f"{desk.version.id}.json"
    path.write_text(json.dumps(with_one_edit(data, json.loads(path.read_text("utf-8")), damage)))
    assert value(Desk.open(desk.history, desk.history.ids()[0])) == 104
    try:
        assert Desk.open(desk.history, desk.version.id).work.game
    except InputError as error:
        assert "Version 2" in str(error)  # noqa: PT017


@pytest.mark.parametrize("extra", [[], [DECK[0] | {"name": "Zap"}]])
def test_an_edit_that_was_taken_back_under_another_preset_stays_taken_back(extra):
    desk = stock()
    cards = desk.work.game.spec.rows("cards")
    tune(with_deck(desk, [*cards, *extra]), cards__strike__damage=11)
    desk.change(with_preset(desk, "base")[0])
    desk.change(with_preset(with_deck(desk, cards), "boss")[0])
    assert desk.work.game.spec.rows("cards") == cards


def test_a_files_edits_show_through_a_reload_but_for_the_values_that_were_tuned(
    tmp_path, monkeypatch
):
    file, game = tmp_path / "mine.json", stock().work.game
    file.write_text(game.to_json())
    monkeypatch.setenv("ASHDECK_GAMES", str(file))
    desk = tune(stock("file:mine.json"), energyMax=4, cards__strike__damage=9)
    address = address_of(desk)
    file.write_text(game.with_values({"enemyHp": 40, "cards.strike.cost": 3}).to_json())
    paths = "energyMax", "cards.strike.damage", "enemyHp", "cards.strike.cost"
    assert [value(follow(address).desk, path) for path in paths] == [4, 9, 40, 3]
    assert len(desk.history.ids()) == 2
    file.unlink()
    with pytest.raises(InputError, match=r"ashdeck dashboard 'mine\.json'"):
        reopened(desk)
    desk.history.remove()
    assert desk.history.latest().work.removed


def test_a_full_disk_leaves_undo_and_back_harmless(full_disk):
    desk = tune(tune(tune(stock(), enemyHp=105), enemyHp=106), enemyHp=107)
    address = address_of(desk)
    with full_disk():
        assert value(follow(address, [tune(desk, enemyHp=1)]).desk) == 1
        seen = []
        for _ in range(3):
            desk.undo()
            seen.append(value(desk))
    assert seen == [107, 106, 105]


def test_naming_a_stock_game_and_tuning_a_removed_one_are_told_truly():
    desk = stock()
    desk.rename("Ember")
    desk.history.remove()
    desk.catch_up()
    assert summaries(tune(desk, enemyHp=9))[1:] == [
        "Name: My deckbuilder → Ember",
        "Removed",
        "enemyHp 104 → 9; Put back",
    ]
