from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Box, Line, Text
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.platformer.genre import GENRE
from ashdeck.genres.platformer.info import INFO, PLATFORMS
from ashdeck.genres.platformer.plan import planned_presses
from ashdeck.genres.platformer.trace import trace
from ashdeck.genres.presets import builtin, opening_preset

BASE = builtin("platformer")
SEEDS = Seeds.sample(2000).array()


def level(*rows, **values):
    """Physics for working by hand: a jump rises 400, 300, 200, 100, 0, and lands on its 9th frame.

    The runner covers 100 a frame, and runs off the runway on frame 9, counting from 0.
    It moves across before down, so it still catches a corner that is level with it a frame later.
    """
    physics = {"jumpHeight": 1, "gravity": 0.1, "runSpeed": 0.1, "runway": 1, "coyoteFrames": 2}
    names = "gap", "width", "height"
    table = [{"name": f"p{n}", **dict(zip(names, r, strict=True))} for n, r in enumerate(rows, 1)]
    game = BASE.with_tables({"platforms": table})
    return game.with_values(physics | {"bufferFrames": 2} | values)


def played(game, presses, frames):
    match = game.start()
    for frame in range(frames):
        if not match.result:
            match.step("jump" if frame in presses else "run")
    return match


def win_rate(game, bot):
    return GENRE.play(game.spec, bot, SEEDS).won.mean()


def cleared(case):
    game = BASE.with_spec(case.spec)
    return GENRE.digest(game.spec, game.strategy_bot, case.seed)["won"]


PIT = level((600, 5000, 0))
LONG_RUNWAY = PIT.with_values(runway=9)
WALL = level((0, 1000, 800), knockback=0.1, knockbackKeepPermille=500)


def test_a_jump_follows_its_arc():
    heights = [played(LONG_RUNWAY, {0}, frames).state()["y"] for frames in range(1, 11)]
    assert heights == [400, 700, 900, 1000, 1000, 900, 700, 400, 0, 0]


@pytest.mark.parametrize(("press", "result"), [(5, "LOSS"), (6, "WIN"), (11, "WIN"), (12, "LOSS")])
def test_the_gap_is_cleared_from_the_first_frame_in_reach_to_the_last_of_coyote_time(press, result):
    game = PIT.with_values(knockback=0)
    assert played(game, {press}, 99).result == Result[result]


@pytest.mark.parametrize(("press", "jumps"), [(6, 1), (7, 2), (8, 2), (9, 2)])
def test_a_press_waits_for_the_landing_as_long_as_the_buffer(press, jumps):
    state = played(LONG_RUNWAY, {0, press}, 10).state()
    assert (state["dealt"], state["dropped"], state["y"]) == (jumps, 2 - jumps, 400 * (jumps - 1))


def test_a_jump_gives_no_coyote_time():
    assert played(PIT, {9, 10, 11}, 13).state()["dealt"] == 1


def test_a_wall_knocks_the_runner_back_by_whole_steps():
    places = [played(WALL, set(), frames).state()["x"] for frames in range(9, 19)]
    assert places == [900, 900, 800, 750, 725, 713, 707, 704, 703, 803]


def test_leaning_on_a_wall_is_one_bump_and_runs_out_the_clock():
    match = played(WALL.with_values(knockback=0, frameLimit=40), set(), 99)
    assert (match.result, match.state()["bumps"], match.state()["frame"]) == (Result.TIMEOUT, 1, 40)


def test_a_cue_shows_after_the_feedback_delay():
    game = LONG_RUNWAY.with_values(feedbackDelay=3)
    assert [played(game, {0}, frames).state()["cuesShown"] for frames in (3, 4)] == [0, 1]


def test_the_plan_aims_at_the_middle_of_the_window():
    values = GENRE.pack(PIT.spec)
    assert (planned_presses(values), values.window[1]) == ({1: 8}, 6)


def test_no_jump_is_planned_where_running_on_will_do():
    game = level((0, 1000, 0), (100, 2000, -500))
    assert planned_presses(GENRE.pack(game.spec)) == {}
    assert win_rate(game, "casual") == 1


def test_a_bot_tries_again_after_a_wall():
    outcomes = GENRE.play(WALL.with_values(runway=3, knockback=0.4).spec, "casual", SEEDS)
    assert (outcomes.won & (outcomes.metrics["bumps"] > 0)).any()


rows = st.tuples(st.integers(300, 900), st.integers(500, 1200), st.integers(-300, 700))


@pytest.mark.slow
@given(rows, rows, st.integers(0, 3), st.integers(0, 3))
def test_the_perfect_bot_clears_whatever_two_clean_jumps_can(first, second, coyote, buffer):
    game = level(first, second, coyoteFrames=coyote, bufferFrames=buffer)
    values = GENRE.pack(game.spec)
    ends = [trace(values, (a, b))[-1] for a in range(14) for b in range(a + 1, 36)]
    is_possible = any(end.result == Result.WIN and not end.bumps for end in ends)
    assert is_possible == (not game.warnings())
    assert GENRE.digest(game.spec, "perfect", 1)["won"] or not is_possible


def anywhere(param):
    return st.sampled_from([param.low, param.high, *param.slider]) | st.integers(*param.slider)


@pytest.mark.slow
@given(
    st.fixed_dictionaries({param.name: anywhere(param) for param in INFO.params}),
    st.lists(
        st.fixed_dictionaries({name: anywhere(c) for name, c in PLATFORMS.numbers.items()}),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(list(INFO.bots)),
)
def test_any_spec_keeps_its_invariants_and_spans(params, table, bot):
    table = [{"name": f"p{n}", **row} for n, row in enumerate(table)]
    params["frameLimit"] = min(params["frameLimit"], 200)
    spec = replace(BASE.spec, params=params, tables={"platforms": table})
    game = BASE.with_spec(spec).with_bot(bot)
    match, spans = game.start(), GENRE.state_spans(game.spec)
    while not match.result:
        match.step(match.bot_action())
        assert all(match.invariants().values())
        for name, value in match.state().items():
            values = value if isinstance(value, list) else [value]
            assert all(spans[name].low <= item <= spans[name].high for item in values), name
    assert match.digest() == GENRE.digest(game.spec, bot, game.spec.seed)
    assert match.scene().shapes


@pytest.mark.parametrize(
    ("invariant", "field", "value"),
    [
        ("pressesConserved", "presses", 2),
        ("solidGround", "y", -1),
        ("solidGround", "grounded", 1),
        ("arcInRange", "y", 1001),
        ("arcInRange", "x", 201),
        ("coyoteInRange", "coyote", 1),
        ("knockbackInRange", "knock", 1),
        ("feedbackOnTime", "cues_waiting", 0),
        ("feedbackOnTime", "cues_waiting", 4),
        ("frameInRange", "frame", 401),
    ],
)
def test_each_invariant_fails_on_a_corrupted_state(invariant, field, value):
    match = played(PIT, {0}, 2)
    assert match.invariants()[invariant]
    match.buffer[field] = value
    assert not match.invariants()[invariant]


def test_the_gate_has_81_timings_of_which_eight_in_nine_clear():
    cases = GENRE.gate_cases(BASE.spec)
    labels = {f"jump 1 {a:+d}, jump 2 {b:+d}" for a, b in product(range(-4, 5), repeat=2)}
    assert [case.label for case in cases if case.label not in labels] == []
    assert (len({case.label for case in cases}), sum(map(cleared, cases))) == (81, 72)
    assert all(map(cleared, GENRE.gate_cases(BASE.spec, 25)))
    assert len(GENRE.gate_cases(BASE.spec, 16)) == 16


def test_the_gate_shifts_a_script_as_it_shifts_a_bot():
    presses = planned_presses(GENRE.pack(BASE.spec)).values()
    script = tuple("jump" if frame in presses else "run" for frame in range(400))
    scripted = GENRE.gate_cases(replace(BASE.spec, strategy=script))
    assert [*map(cleared, scripted)] == [*map(cleared, GENRE.gate_cases(BASE.spec))]


def test_seeds_change_nothing_but_the_bots_timing():
    assert len({BASE.with_bot("perfect").digest(seed) for seed in range(1, 9)}) == 1
    assert len({BASE.digest(seed) for seed in range(1, 9)}) > 1


@pytest.mark.parametrize("preset", ["base", "stones", "stairs"])
def test_skill_orders_the_bots(preset):
    game = builtin("platformer", preset)
    rates = [win_rate(game, bot) for bot in ("random", "casual", "skilled", "expert")]
    assert (np.diff(rates) > 0).all()
    assert win_rate(game, "perfect") == 1


def test_the_opening_preset_is_near_a_boundary():
    game = builtin("platformer", opening_preset("platformer"))
    assert 0.35 < win_rate(game, "skilled") < 0.75
    assert win_rate(game.with_values(jumpHeight=1.5), "skilled") < 0.5


def test_a_level_that_cannot_be_cleared_is_warned_of():
    assert BASE.warnings() == []
    assert "platform tower" in BASE.with_values({"platforms.tower.gap": 20}).warnings()[0]
    assert "Raise frameLimit" in BASE.with_values(frameLimit=100).warnings()[0]


@pytest.mark.parametrize("values", [{"gravity": 0}, {"platforms.ledge.width": 0.4}])
def test_impossible_values_are_refused(values):
    with pytest.raises(InputError, match="out of range"):
        BASE.with_values(values)


def test_an_unknown_action_in_a_script_is_refused():
    with pytest.raises(InputError, match="jump"):
        BASE.with_spec(replace(BASE.spec, strategy=("run", "jmup")))


def test_the_scene_shows_the_platforms_and_the_whole_arc():
    shapes = played(PIT, {8}, 11).scene().shapes
    assert {"runway", "p1", "Rising"} <= {shape.text for shape in shapes if isinstance(shape, Text)}
    behind, ahead = [shape for shape in shapes if isinstance(shape, Line) and len(shape.points) > 2]
    assert (len(behind.points), len(ahead.points), ahead.dashed) == (12, 7, True)
    far_side = [shape for shape in shapes if isinstance(shape, Box) and shape.fill == "brown"][-1]
    assert ahead.points[-1][1] == far_side.y


def test_actions_are_worded_by_what_they_would_do():
    assert played(PIT, set(), 10).describe("jump") == "Jump, in coyote time"
    assert played(LONG_RUNWAY, {0, 8}, 9).describe("run") == "Jump, from the buffered press"
    assert played(PIT, {0}, 2).describe("jump") == "Press in the air: it waits 2 frames"
