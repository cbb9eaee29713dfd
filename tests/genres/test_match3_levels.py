"""The level kernel: positions worked out by hand, and generated levels beside a plain twin."""

import pickle
import random
from collections import Counter

import numpy as np
import pytest

from ashdeck import compare, first_difference
from ashdeck.checks.conformance import check_conformance
from ashdeck.checks.limits import check_limits
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Text
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.match3 import codes
from ashdeck.genres.match3.genre import GENRE, GOALS, LEVELS
from ashdeck.genres.match3.layout import cell_name
from ashdeck.genres.match3.levels.buffers import LAST_HIT
from ashdeck.genres.match3.levels.reading import cells_of, places_of
from ashdeck.genres.match3.levels.watching import watch
from ashdeck.genres.match3.levels.wide import read_set
from ashdeck.genres.match3.sprites import SPRITES, placed
from ashdeck.genres.presets import builtin
from ashdeck.genres.spec_file import game_from_spec_file
from ashdeck.machine.buffers import copy_buffer
from tests.genres.match3_levels import generated, level
from tests.genres.match3_twin import Twin

pytestmark = pytest.mark.slow
BOTS = "random", "casual", "skilled", "expert"


def position(*goals, side=7, values=None, **cells):
    """A board with no line and no swap, in colours 5 to 8, but for the cells that are given."""
    rows = [
        [
            cells.get(cell_name((y, x)), "{}").format(codes.COLOURS[4 + (x + 2 * y) % 4])
            for x in range(side)
        ]
        for y in range(side)
    ]
    return level(rows, *goals, **{"colours": 8, "specials": 1} | (values or {})).start(1)


def after(match, swap, stages=1):
    """The cells of the last clear, and every cell's code, so many stages into a move."""
    state, action = copy_buffer(match.buffer), match.machine.actions(match.spec).index(swap)
    assert watch(state, match.values, action, stages)
    rows = cells_of(state, match.values)
    board = {cell_name((y, x)): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    return {cell_name(place) for place in places_of(read_set(state, LAST_HIT))}, board


def block(columns, rows):
    return {f"{column}{row}" for column in columns for row in rows}


def reds(names, **more):
    return dict.fromkeys(names.split(), "red") | more


@pytest.mark.parametrize(
    ("cells", "swap", "code", "told"),
    [
        ("b4 c4 e4 d3", "swap d3 d4", "V red", "4 gems line up, making a striped gem"),
        ("d2 d3 d5 c4", "swap c4 d4", "H red", "4 gems line up, making a striped gem"),
        ("b4 c4 d5 d6 d3", "swap d3 d4", "W red", "5 gems line up, making a wrapped gem"),
        ("c4 e4 d5 d6 d3", "swap d3 d4", "W red", "5 gems line up, making a wrapped gem"),
        ("b4 c4 e4 f4 d3", "swap d3 d4", "B", "5 gems line up, making a colour bomb"),
    ],
)
def test_a_long_line_leaves_a_special_where_the_gem_landed(cells, swap, code, told):
    match = position(**reds(cells))
    assert str(after(match, swap)[1]["d4"]) == code
    assert match.describe(swap).endswith(told)
    without = position(values={"specials": 0}, **reds(cells))
    assert after(without, swap)[1]["d4"].piece == codes.EMPTY
    assert "making" not in without.describe(swap)


EVERY = block("abcdefg", "1234567")


@pytest.mark.parametrize(
    ("first", "second", "hit", "told"),
    [
        ("H red", "H blue", block("d", "1234567") | block("abcdefg", "4"), "a row and a column"),
        ("V red", "W blue", block("cde", "1234567") | block("abcdefg", "345"), "three rows"),
        ("W red", "W blue", block("abcdef", "23456"), "two cells each way"),
        ("B", "B", EVERY, "the whole board"),
        ("B", "red", {"c4", "d4", "a1"}, "clears every red gem"),
        ("B", "V red", block("c", "1234567") | block("abcdefg", "1") | {"d4"}, "stripes and"),
        ("W red", "B", block("cde", "345") | block("ab", "12"), "wraps and sets off every red"),
    ],
)
def test_what_each_pair_hits(first, second, hit, told):
    match = position(c4=first, d4=second, a1="red")
    assert after(match, "swap c4 d4")[0] == hit
    assert told in match.describe("swap c4 d4")


def test_a_wrapped_gem_bursts_again_where_it_lands():
    match = position(**reds("b4 c4", d3="W red"))
    assert after(match, "swap d3 d4")[0] == block("cde", "345") | {"b4"}
    assert after(match, "swap d3 d4", 3)[0] >= block("cde", "456")


def test_a_line_wears_down_each_blocker_once():
    cells = {"b4": "J2 red", "c4": "J L red", "b5": "J C", "d5": "C3", "e4": "S", "c5": "L {}"}
    match = position(d3="red", **cells)
    board = after(match, "swap d3 d4")[1]
    assert [board[name].words for name in ("b4", "c4", "b5", "d5", "e4")] == [
        *("empty cell on jelly", "red gem on jelly", "empty cell on jelly"),
        *("crate of 2 hits", "empty cell"),
    ]
    assert board["c5"].is_locked
    assert match.describe("swap d3 d4").endswith(
        "clearing 1 layer of jelly, opening 1 lock, hitting 2 crates, clearing 1 spreader"
    )
    assert match.describe("swap c4 d4") == "Swap c4 and d4: c4 is locked, so the move is wasted"


def test_gems_drop_past_a_hole_and_slide_round_a_crate():
    match = position(**reds("b7 c7 d6", b6="X", b5="blue", c5="C5", d5="green"))
    board = after(match, "swap d6 d7", 2)[1]
    assert (board["b7"], board["c5"].hits) == (codes.parse("blue"), 5)
    assert board["c6"] == match_cell(match, "b4") != board["d5"]


def match_cell(match, name):
    return cells_of(match.buffer, match.values)[int(name[1]) - 1][ord(name[0]) - 97]


def test_a_spreader_grows_only_after_a_move_that_cleared_none():
    match = position("spreaders", **reds("b1 c1 d2", a1="S", g7="S"))
    match.step("wait")
    assert (match.state()["grown"], match.state()["goalsLeft"]) == (1, [3])
    match = position("spreaders", **reds("b1 c1 d2", a1="S", g7="S"))
    match.step("swap d1 d2")
    assert (match.state()["grown"], match.state()["goalsLeft"]) == (0, [1])


def test_a_level_is_won_when_its_item_leaves_and_its_score_is_reached():
    cells = reds("b7 c7 d6", b6="I")
    match = position("items", **cells)
    match.step("swap d6 d7")
    assert (match.result, match.state()["itemsOut"]) == (Result.WIN, 1)
    match = position("items", values={"targetScore": 10**6}, **cells)
    match.step("swap d6 d7")
    assert (match.result, match.state()["goalsLeft"]) == (None, [0])


def differences(game, seed, twin_spec=None):
    """Plays a game beside its twin, with a few wild moves. Gives where they part, if they do."""
    match, twin, draw = game.start(seed), Twin(twin_spec or game.spec, seed), random.Random(seed)
    while True:
        state, ending = match.state(), match.result and match.result.name
        parted = [name for name, value in twin.state().items() if state[name] != value]
        parted += [name for name, holds in match.invariants().items() if not holds]
        if (twin.rng, twin.result) != (match.buffer.rng, ending):
            parted.append("luck or ending")
        if not ending and twin.legal_actions() != match.legal_actions():
            parted.append("swaps")
        if parted or ending:
            return parted, twin.seen
        is_wild = draw.random() < 0.1
        action = draw.choice(game.simulator.actions(game.spec)) if is_wild else match.bot_action()
        match.step(action)
        twin.step(action)


def test_generated_levels_play_as_their_plain_twin_does():
    seen = Counter()
    for number in range(130):
        parted, met = differences(generated(number).with_bot(BOTS[number // 2 % 4]), number + 1)
        assert parted == [], number
        seen += met
    assert set(seen) == {
        *(f"{special} {event}" for special in "HVWB" for event in ("made", "fired")),
        *(f"{pair} swap" for pair in ("HH", "HW", "WW", "B", "BH", "BW", "BB")),
        *("crates", "locks", "spreaders", "growth", "item in", "item out"),
        *("slide", "past a hole", "shuffle", "endless"),
    }


def test_a_twin_with_other_rules_is_told_apart():
    game = builtin("match3", "jelly")
    assert differences(game, 1, game.with_values(specials=0).spec)[0]


def rows_of(outcomes):
    return np.array([outcomes.results, *outcomes.metrics.values()]).tolist()


def test_a_plain_board_gives_the_same_games_on_either_kernel():
    draw, seeds = random.Random(1), Seeds.sample(60).array()
    for _ in range(40):
        sizes = {name: draw.randint(3, 8) for name in ("width", "height", "colours")}
        habits = {name: draw.randint(0, 1) for name in ("pity", "pityAfter", "playLow")}
        game = builtin("match3").with_values(sizes | habits, targetScore=draw.randint(0, 3000))
        assert game.simulator is GENRE
        for bot in BOTS:
            assert rows_of(LEVELS.play(game.spec, bot, seeds)) == rows_of(
                GENRE.play(game.spec, bot, seeds)
            )
        assert LEVELS.digest(game.spec, "skilled", 7) == GENRE.digest(game.spec, "skilled", 7)


def test_a_game_changes_its_simulator_with_its_spec():
    base = builtin("match3")
    wide = base.with_values(width=9)
    assert [game.simulator for game in (wide, wide.reset(), wide.with_values(width=8))] == [
        *(LEVELS, GENRE, GENRE)
    ]
    jelly = builtin("match3", "jelly")
    assert (jelly.simulator, jelly.info.score, wide.info.score) == (GOALS, "goalMargin", "score")
    assert pickle.loads(pickle.dumps(jelly)).digest(3) == jelly.digest(3)
    edited = wide.to_document() | {"params": dict(base.spec.params)}
    assert game_from_spec_file(edited, source="edited").fingerprint == base.fingerprint


def test_tunings_on_different_kernels_are_compared_by_what_they_share():
    base = builtin("match3")
    assert first_difference(base, base.with_values(specials=1)).step > 0
    told = compare(base, builtin("match3", "orchard"), games=50).findings().sentence
    assert "margin" not in told


def test_derive_overwrites_all_that_a_slider_could_change():
    game = builtin("match3", "orchard")
    small = game.with_values({"goals.items.count": 5}, width=6, height=5, colours=3, targetScore=9)
    values, seeds = GOALS.pack(game.spec), Seeds.sample(20).array()
    values.width, values.height, values.colours, values.target_score = 6, 5, 3, 9
    values.goals_count[2] = 5
    GOALS.derivation(values)
    state, _, memory = GOALS.buffers(small.spec)
    batch = GOALS.new_batch(small.spec, "expert", seeds)
    GOALS.kernel.play(state, values, memory, batch)
    assert batch.table.tolist() == rows_of(GOALS.play(small.spec, "expert", seeds))[1:]


def test_a_weight_sets_how_often_a_colour_falls():
    rows = [["."] * 10] * 10
    game = level(rows, weights={"red": 50, "blue": 0}, colours=8)
    dealt = Counter(
        gem for seed in range(1, 40) for gem in game.start(seed * 9973).state()["board"]
    )
    assert dealt[2] == 0
    assert dealt[1] / dealt[3] == pytest.approx(0.5, abs=0.1)


def test_the_margin_is_moves_to_spare_or_goals_left():
    game = builtin("match3", "jelly")
    played = game.simulator.play(game.spec, "skilled", Seeds.sample(300).array())
    margin, moves = played.metric("goalMargin"), played.metric("moves")
    assert ((margin >= 0) == played.won).all()
    assert (margin == 100 * (24 - moves) // 24)[played.won].all()
    assert not played.metric("deadlocked").any()
    lost = played.seeds[~played.won][0]
    match = game.start(int(lost))
    while not match.result:
        match.step(match.bot_action())
    jelly, crates = match.state()["goalsLeft"]
    assert margin[~played.won][0] == -np.ceil(50 * (jelly / 38 + crates / 8))


def test_search_beats_the_bot_that_it_plays_out_with():
    game = builtin("match3", "jelly").with_values({"bot.playouts": 40}, moveCount=12)
    seeds = Seeds.sample(30).array()
    own, search = (game.simulator.play(game.spec, bot, seeds) for bot in ("skilled", "search"))
    assert search.metric("goalMargin").mean() > own.metric("goalMargin").mean() + 5


def test_replay_draws_every_element_and_each_goal():
    cells = {"a1": "X", "b1": "J", "c1": "J2 H", "d1": "J3 V", "e1": "W", "f1": "B", "g1": "I"}
    cells |= {"a7": "L", "b7": "S"} | {f"{c}7": f"C{n}" for n, c in enumerate("cdefg", 1)}
    cells |= {f"{c}4": colour for c, colour in zip("abcd", codes.COLOURS, strict=False)}
    shapes = position("jelly", ("red", 9), **cells).scene().shapes
    pitch = 316 / 7
    corners = [(30 + x * pitch, 30 + y * pitch) for y in range(7) for x in range(7)]
    drawn = {name for name in SPRITES for at in corners if {*placed(name, *at, pitch)} <= {*shapes}}
    assert set(SPRITES) - drawn == {"any gem"}
    assert {"Jelly", "0 / 6", "Red gems", "0 / 9"} <= {s.text for s in shapes if type(s) is Text}


def test_both_kernels_keep_within_their_arrays_at_the_limits():
    """`test_every_genre` takes the fullest preset. These are the rest."""
    crowded = level([["J3 W"] * 10] * 9 + [["I", "S", "C5", "L", "B"] * 2], "items", "blockers")
    games = [builtin("match3"), crowded.with_values(specials=1), level(["X X X"] * 3, "jelly")]
    assert [check.evidence for check in check_limits(games) if not check.passed] == []


def test_the_plain_kernel_and_a_level_without_goals_conform():
    wide = builtin("match3").with_values(width=10, specials=1, moveCount=6)
    assert all(each.passed for each in check_conformance([builtin("match3"), wide], limits=False))
