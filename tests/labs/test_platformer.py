import threading
from itertools import product

import pytest

from ashdeck.core.errors import Cancelled, InputError
from ashdeck.core.outcomes import Result
from ashdeck.engine.runner import Runner
from ashdeck.genres.platformer.genre import GENRE
from ashdeck.genres.platformer.plan import planned_presses
from ashdeck.genres.platformer.trace import trace
from ashdeck.genres.presets import builtin
from ashdeck.labs.platformer import counting
from ashdeck.labs.platformer.flow_band import flow_band
from ashdeck.labs.platformer.frame_checks import (
    coyote_check,
    cue_delays,
    frame_checks,
    late_jumps,
    press_waits,
)
from ashdeck.labs.platformer.game_feel import game_feel
from ashdeck.labs.platformer.knockback import knockback_decay
from ashdeck.labs.platformer.presentation import (
    NOTHING,
    PLAYER,
    PRESENTATION,
    timing_or_presentation,
)
from ashdeck.labs.platformer.skill_curve import skill_curve
from ashdeck.studies.tuning.simulation import simulate
from tests.genres.test_platformer import BASE, LONG_RUNWAY, PIT, level
from tests.labs.lab_studies import own_studies
from tests.reading import numbers


def test_one_jump_clears_on_the_frames_of_its_window():
    # Frames 6 to 11 work, and the aim is frame 8.
    curve = skill_curve.run(PIT, reach=7)
    assert [point.cleared for point in curve.points] == [1, 3, 5, 6, 6, 6, 6, 6]
    assert (curve.always, curve.half, curve.windows) == (2, 5, {"p1": 6})


@pytest.mark.parametrize("preset", ["base", "stones", "stairs"])
def test_merged_counts_equal_playing_every_timing(preset):
    game = builtin("platformer", preset)
    game = game.with_tables({"platforms": game.spec.rows("platforms")[:3]})
    values = GENRE.pack(game.spec)
    choices = [range(frame - 8, frame + 9) for frame in planned_presses(values).values()]
    cleared = sum(trace(values, script)["result"][-1] == Result.WIN for script in product(*choices))
    point = skill_curve.run(game, reach=8).points[8]
    assert (point.timings, point.cleared, point.exact) == (17**3, cleared, True)
    assert 0 < cleared < 17**3


def test_the_base_curve_has_its_shape_and_predicts_the_skilled_bot():
    curve = skill_curve.run(BASE)
    assert (curve.always, curve.half, curve.points[4].rate) == (3, 7, 8 / 9)
    assert curve.points[8].rate == pytest.approx(0.5, abs=0.02)
    played = simulate(BASE, games=20_000, confidence=0.999).win_rate
    assert played.low < curve.points[6].rate < played.high


def test_more_timings_than_an_int64_holds_are_counted_exactly():
    curve = skill_curve.run(level(*[(600, 3000, 0)] * 32, frameLimit=2000), reach=3)
    assert (curve.points[3].cleared, curve.points[3].timings) == (6**32, 7**32)


def test_beyond_the_budget_it_samples_and_says_so(monkeypatch):
    monkeypatch.setattr(counting, "MAX_FRAMES_A_PRESS", 2000)
    curve = skill_curve.run(BASE, reach=5, games=1000)
    assert (curve.points[5].exact, curve.points[5].tried) == (False, 1000)
    assert curve.points[5].rate == pytest.approx(8 / 11, abs=0.05)
    assert "sample of 1,000" in curve.findings().notes[0]


def test_the_flow_band_follows_the_window_of_a_widening_platform():
    # With no coyote time and a gap of 0.1, frames 1 to 9 reach it; half a cell holds six of them.
    errors = {"casualError": 7, "skilledError": 3, "expertError": 2}
    game = level((100, 500, 0), coyoteFrames=0, knockback=0, **errors)
    band = flow_band.run(game, widest=1)
    assert [point.width for point in band.points] == [0.5, 0.6, 0.7, 0.8, 0.9, 1]
    assert [point.skills["casual"].cleared for point in band.points] == [6, 7, 8, 9, 9, 9]
    assert [(point.always, point.half) for point in band.points[:3]] == [(2, 5), (3, 6), (3, 7)]
    assert band.widths_in_flow("casual") == ((0.7, 1),)
    assert band.widths_in_flow("skilled") == ((0.5, 0.5),)
    assert [*map(band.current.zone, band.current.skills)] == ["too hard", "in flow", "too easy"]


def test_each_window_answers_its_own_press():
    feel = game_feel.run(PIT, games=50)
    assert (feel.airtime, feel.script) == (9, (0, 7, 29))
    waits = [setting.waits for setting in feel.settings]
    assert waits == [(0, None, None), (0, None, 0), (0, 2, None), (0, 2, 0)]
    assert [setting.crossed for setting in feel.settings] == [False, True, False, True]
    assert feel.settings[0].timeline[:5] == (
        (0, 1, "Press, answered"),
        (1, 7, "In the air"),
        (7, 8, "Press, ignored"),
        (8, 9, "In the air"),
        (9, 28, "On the ground"),
    )
    assert game_feel.run(PIT, games=50, early=3, late=3).settings[-1].waits == (0, None, None)


def test_frames_become_milliseconds_at_the_stated_rate():
    figures = game_feel.run(PIT.with_values(frameRate=50), games=50).findings().figures
    assert [figure.value for figure in figures[:3]] == ["40 ms", "40 ms", "180 ms"]


def test_the_share_answered_on_the_level_counts_the_presses_that_came_too_late():
    # The bot presses on one of frames 3 to 13, and coyote time ends on 11.
    game = PIT.with_values(skilledError=5)
    answered = game_feel.run(game, games=4000).settings[-1].level_answered
    assert answered == pytest.approx(9 / 11, abs=0.03)


def test_the_three_promises_hold_and_slow_feedback_breaks_one():
    checks = frame_checks.run(BASE)
    assert [check.holds for check in checks.checks] == [True, True, True]
    assert (list(checks.cue_delays), max(checks.press_waits)) == ([2], 4)
    assert checks.late_jumps[:4] == (0, 4, 8, 12)
    assert frame_checks.run(BASE.with_values(feedbackDelay=6), games=20).feedback.holds
    slow = frame_checks.run(BASE.with_values(feedbackDelay=7, bufferFrames=0), games=20)
    assert [check.holds for check in slow.checks] == [False, None, True]


def test_the_checks_notice_a_missing_cue_a_lost_press_and_a_refused_jump():
    rows = trace(GENRE.pack(LONG_RUNWAY.with_values(frameLimit=30).spec), [0, 7])
    assert (cue_delays(rows, 6), press_waits(rows, [0, 7], 2)) == ([2] * 4, [0, 2])
    rows.cues[rows.cues == 4] = 3
    assert cue_delays(rows, 6) == [2, 2, 2, None]
    rows.jumps[rows.jumps == 2] = 1
    assert press_waits(rows, [0, 7], 2) == [0, None]
    allowed = late_jumps(PIT)
    assert coyote_check(allowed).holds
    allowed[3, 0, 0] = False
    assert coyote_check(allowed).failures == 1


def test_knockback_decays_in_integers():
    slide = knockback_decay.run(PIT.with_values(knockback=0.1, knockbackKeepPermille=500))
    assert slide.speeds == (100, 50, 25, 12, 6, 3, 1, 0)
    assert (slide.frames, slide.distance, slide.smooth_distance) == (7, 197, 200)
    assert slide.frames_lost == 9
    assert knockback_decay.run(PIT.with_values(knockback=0)).speeds == (0,)


def test_the_longest_knockback_is_not_cut_short():
    speeds = [500]
    while speeds[-1]:
        speeds.append(speeds[-1] * 99 // 100)
    game = BASE.with_values(knockback=0.5, knockbackKeepPermille=990, runSpeed=0.02)
    assert list(knockback_decay.run(game).speeds) == speeds


def test_exactly_the_cosmetic_parameters_measure_as_presentation():
    found = timing_or_presentation.run(BASE, games=40)
    assert found.names(PRESENTATION) == [param.name for param in BASE.info.params if param.cosmetic]
    assert found.names(PLAYER) == ["casualError", "skilledError", "expertError"]
    assert found.names(NOTHING) == []
    assert "knockback" in timing_or_presentation.run(level((0, 900, 0)), games=5).names(NOTHING)


AWKWARD = [
    BASE.with_values({"platforms.ledge.gap": 400}),
    BASE.with_values(frameLimit=1, coyoteFrames=0, bufferFrames=0, knockback=0),
    BASE.with_values(jumpHeight=0.1, gravity=0.2, runSpeed=0.02).with_bot("random"),
]


@pytest.mark.parametrize("study", own_studies("platformer"), ids=lambda study: study.name)
def test_every_study_reports_on_awkward_games_and_refuses_another_genre(study):
    for game in BASE, *AWKWARD:
        options = {
            option.name: getattr(option, "to_shown", str)(option.default)
            for option in study.options(game)
        }
        result = study.run(game, games=5, **options)
        assert result == study.run(game, games=5)
        assert len(result.to_frame())
        assert all(len(plot.data) for plot in result.findings().plots)
    with pytest.raises(InputError, match="belongs to the game platformer"):
        study.run(builtin("deckbuilder"))


def test_bad_options_and_a_level_without_jumps_are_refused():
    with pytest.raises(InputError, match="ledge"):
        flow_band.run(BASE, platform="legde")
    with pytest.raises(InputError, match="reach"):
        skill_curve.run(BASE, reach=1000)
    with pytest.raises(InputError, match="needs no jump"):
        skill_curve.run(level((0, 900, 0)))


def test_progress_is_reported_and_a_run_can_be_cancelled():
    calls, cancel = [], threading.Event()
    skill_curve.run(BASE, reach=2, runner=Runner(progress=lambda *call: calls.append(call)))
    assert calls == [(1, 3), (2, 3), (3, 3)]
    cancel.set()
    with pytest.raises(Cancelled):
        flow_band.run(BASE, runner=Runner(cancel=cancel))


def test_an_untested_promise_is_not_counted_as_broken():
    told = frame_checks.run(builtin("platformer").with_values(bufferFrames=0), games=5).findings()
    assert numbers(told.sentence)[:2] == [2, 2]
