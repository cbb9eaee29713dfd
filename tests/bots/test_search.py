"""How well search plays, and that it always plays alike."""

import json
import threading
import tracemalloc

import numpy as np
import pytest

import ashdeck
from ashdeck import Cancelled, Runner
from ashdeck.core.locations import EXAMPLES
from ashdeck.core.outcomes import Result
from ashdeck.sheets.faults import RuleError
from tests.sheets.best_play import after
from tests.sheets.rule_sheets import document, loaded
from tests.sheets.test_known_answers import assert_share, game_of

pytestmark = pytest.mark.slow


def searching(game, playouts):
    return game.with_bot("search").with_values({"bot.playouts": playouts})


def outcomes(game, games):
    return game.simulator.play(game.spec, game.bot, np.arange(games))


def assert_clearly_above(ours, theirs):
    gains = ours.astype(float) - theirs
    assert gains.mean() > 3 * gains.std() / np.sqrt(len(gains))


def example_document(name):
    return json.loads((EXAMPLES / "rules" / f"{name}.json").read_text(encoding="utf-8"))


def tic_tac_toe_without_bots():
    sheet = example_document("tic-tac-toe")
    del sheet["bots"], sheet["state"]["careless"], sheet["naming"]["careless"]
    sheet["rules"][-1]["effect"] = "player = other"
    return loaded(sheet)


def endings_against_every_reply(game, seat):
    thinker = game.simulator.thinker(game.spec, game.bot)

    def walk(match, marks):
        if match.result:
            return {match.result}
        if marks % 2 == seat:
            moves = [thinker.choose(match.buffer.copy(), match.memory.copy(), 1, marks)]
        else:
            moves = match.legal_moves().values()
        return set().union(*(walk(after(match, move), marks + 1) for move in moves))

    return walk(game.start(1), 0)


@pytest.mark.parametrize(("seat", "defeat"), [(0, Result.LOSS), (1, Result.WIN)])
def test_no_line_of_play_beats_it_at_tic_tac_toe(seat, defeat):
    bare = tic_tac_toe_without_bots()
    for game in bare, game_of("tic-tac-toe"):
        assert defeat not in endings_against_every_reply(searching(game, 2000), seat)
    assert defeat in endings_against_every_reply(searching(bare, 5), seat)


def test_more_playouts_win_connect_four_even_from_the_second_seat():
    game = searching(game_of("connect-four"), 20).with_values({"bot.seat2.playouts": 500})
    assert (outcomes(game, 20).results == Result.LOSS).sum() >= 17


def test_it_beats_the_yahtzee_list_that_it_plays_out_with():
    sheet = example_document("yahtzee")
    del sheet["bots"]["planner"]
    game = loaded(sheet).with_values(extraBonus=0)  # a rare bonus would swamp so few games
    assert game.simulator.playout_bot(game.spec) == game.bot == "greedy"
    ours, its = (outcomes(each, 40).metrics["score"] for each in (searching(game, 60), game))
    assert_clearly_above(ours, its)


def test_it_beats_the_best_bot_of_a_genre():
    game = ashdeck.load("deckbuilder", preset="boss", bot="expert")
    assert game.simulator.playout_bot(game.spec) == "expert"
    ours, its = (outcomes(each, 200).results == Result.WIN for each in (searching(game, 60), game))
    assert_clearly_above(ours, its)


def test_samples_shrink_with_the_work_in_a_game_and_not_with_its_sliders():
    fight, run = (ashdeck.load("deckbuilder", preset=p, bot="search") for p in ("boss", "run"))
    deeper = fight.with_values({"bot.playouts": 5000})
    assert fight.simulator.default_games > fight.default_games > deeper.default_games
    assert fight.default_games > run.default_games
    assert fight.with_values(enemyHp=1).default_games == fight.default_games
    assert game_of("boss-fight").with_bot("search").default_games >= 1000


def test_a_very_long_game_is_warned_of_with_a_budget_that_ends_the_warning():
    game = game_of("idle-economy").with_bot("search")
    (warning,) = game.warnings()
    playouts = int(warning.split("bot.playouts to ")[1].split()[0])
    assert game.with_values({"bot.playouts": playouts}).warnings() == []


def test_it_plays_for_wins_or_for_the_score_as_it_is_told():
    game = loaded(
        document(
            ("action:safe", "", "x = 1; win"),
            ("action:bold", "", "x = 100; if chance(50%) { win }; lose"),
            spec_version=2,
            score="x",
        )
    )
    scores = {
        aim: set(outcomes(searching(game, 100).with_values({"bot.aim": aim}), 20).metrics["x"])
        for aim in ("win", "score")
    }
    assert scores == {"win": {1}, "score": {100}}


def test_equal_cards_in_a_hand_are_one_move():
    match = ashdeck.load("deckbuilder").with_tables(
        {"cards": [{"name": "zap", "cost": 1, "damage": 9, "count": 12}]}
    ).start(1)  # fmt: skip
    assert len(match.legal_actions()) > 2
    assert len(match.machine.advice(match, 50).prospects) == 2

    match = game_of("yahtzee").start(1)
    faces = [die["face"] for die in match.state()["loose"]]
    tried = len(match.machine.advice(match, 50).prospects)
    assert len(match.legal_actions()) - tried == len(faces) - len(set(faces)) > 0


@pytest.mark.parametrize("name", ["connect-four", "class-duel", "deckbuilder"])
def test_a_seed_gives_one_game_alone_in_a_batch_or_stepped(name):
    game = searching(ashdeck.load(name), 20).with_values({"bot.mistakes": 0.2})
    batch = outcomes(game, 4)
    for seed in 3, 1:
        match = game.start(seed)
        while not match.result:
            match.step(match.bot_action())
        assert match.digest() == json.loads(game.digest(seed))
        assert match.result == batch.results[seed]
    one, three = (
        ashdeck.simulate(game, games=12, runner=Runner(workers=n, cache=False)) for n in (1, 3)
    )
    assert one.counts == three.counts
    assert one.to_frame().equals(three.to_frame())


def test_mistakes_are_that_share_of_moves_made_at_random():
    rules = ("action:good", "", "win"), ("action:bad", "", "lose")
    game = loaded(document(*rules, bots={"sure": [{"action": "good"}]}))
    for bot in game, searching(game, 20):
        for share in 0.2, 1:
            results = outcomes(bot.with_values({"bot.mistakes": share}), 4000).results
            assert_share((results == Result.LOSS).sum(), 4000, share / 2)


def test_its_memory_is_fixed_by_the_budget():
    def peak(playouts, games):
        game = searching(game_of("connect-four"), playouts)
        outcomes(game, 0)
        tracemalloc.start()
        outcomes(game, games)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(100, 20) < peak(100, 1) + 20_000 < peak(4000, 1)


def test_it_can_be_stopped_in_the_middle_of_a_thought():
    game, cancel = searching(game_of("idle-economy"), 100_000), threading.Event()
    thinker = game.simulator.thinker(game.spec, game.bot)
    runner = Runner(cancel=cancel, progress=lambda done, total: thinker.playouts and cancel.set())
    ended = threading.Event()

    def play():  # which would take hours
        try:
            thinker.play([1])
        finally:
            ended.set()

    with pytest.raises(Cancelled):
        runner.call(play, 0, 1)
    assert ended.wait(60)


def test_a_move_that_breaks_the_rules_is_reported_only_if_it_is_made():
    broken = "action:break", "", "x = 1 // x; win"
    game = searching(loaded(document(broken, ("action:fine", "", "win"))), 20)
    assert set(outcomes(game, 20).results) == {Result.WIN}
    with pytest.raises(RuleError):
        outcomes(game.with_values({"bot.mistakes": 1}), 20)
