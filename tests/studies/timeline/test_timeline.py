import json
import threading
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import ashdeck
from ashdeck import Runner, Seeds, timeline
from ashdeck.charts.plots import plot_chart
from ashdeck.sheets.faults import RuleError
from ashdeck.studies.timeline import study
from ashdeck.studies.timeline.clocks import Clock
from ashdeck.studies.timeline.subjects import events_of, variables_of
from tests.sheets.rule_sheets import RUIN, loaded
from tests.studies.timeline.sheets import sheet, shop, ticking

EXAMPLES = Path(__file__).parents[3] / "examples" / "rules"
SEEDS = Seeds.between(1, 40)
slow = pytest.mark.slow


def stepped(game, seed):
    match = game.start(seed)
    while not match.result:
        match.step(match.bot_action())
    return match.steps


def tenths(values):
    return tuple(np.quantile(values, [0.1, 0.5, 0.9], method="inverted_cdf"))


def spread(found):
    return found.low, found.median, found.high


def medians(result):
    return [point.median for point in next(iter(result.curves.values()))]


@slow
@pytest.mark.parametrize("keep_ended", [False, True])
def test_it_agrees_with_stepping_the_same_games(keep_ended):
    game = shop()
    result = timeline(game, "gold", games=SEEDS, keep_ended=keep_ended)
    games = {seed: stepped(game, seed) for seed in range(1, 41)}
    ends = [steps[-1].state["t"] for steps in games.values()]
    assert len(result.curves["gold"]) == len(result.times) == 241
    for point, going in zip(result.curves["gold"], result.going, strict=True):
        held = [
            [step.state["gold"] for step in steps if step.state["t"] <= point.time][-1]
            for steps, end in zip(games.values(), ends, strict=True)
            if keep_ended or end >= point.time
        ]
        assert (point.games, spread(point)) == (len(held), tenths(held))
        assert going == sum(end >= point.time for end in ends)

    waits = {}
    for (seed, steps), end in zip(games.items(), ends, strict=True):
        bought = [old.state["t"] for old, new in pairwise(steps) if new.action == "buy"]
        gaps = [(b - a, a) for a, b in pairwise([0, *bought, end]) if b > a]
        waits[seed] = sorted(gaps, key=lambda gap: -gap[0])
    lengths, begins = zip(*(each[0] for each in waits.values()), strict=True)
    assert spread(result.longest_wait) == tenths(lengths)
    assert spread(result.longest_wait_begins) == tenths(begins)
    assert [(w.length, w.begins) for w in result.typical.waits] == waits[result.typical.seed]
    assert result.cut_short + result.events[0].ends_longest == 40
    for point in result.waiting[7::20]:
        under_way = [n for each in waits.values() for n, a in each if a <= point.time < a + n]
        assert point.time % 3600 == 0 or spread(point) == tenths(under_way)
    sample = ashdeck.simulate(game, games=SEEDS)
    assert {e.label: e.games for e in result.endings} == {
        e.label: e.games for e in sample.endings if e.games
    }


@slow
def test_the_headline_figures_charts_and_table_agree():
    result = timeline(shop(), games=SEEDS, by_ending=True)
    findings, wait = result.findings(), result.typical.waits[0]
    length, begins, ends, ended_by = findings.table.iloc[0]
    assert f"is {length}, from {begins} to {ends}. It ends with {ended_by}." in findings.sentence
    assert [figure.value for figure in findings.figures[:2]] == [length, begins]
    assert float(begins.removeprefix("day ")) == pytest.approx(wait.begins / 86_400, rel=0.05)
    curves, _, going = findings.plots
    assert curves.markers[0].value == wait.begins / 86_400
    assert (result.variable, [event.label for event in result.events]) == ("owned", ["buy"])
    assert {name: curve[0].games for name, curve in result.curves.items()} == {
        ending.label: ending.games for ending in result.endings
    }
    assert np.allclose(going.data.groupby("x")["y"].sum(), 1)
    assert any("only those still going" in note for note in findings.notes)


@slow
def test_it_repeats_with_any_workers_and_reports_progress():
    told = []
    runners = (
        Runner(workers=1, cache=False, progress=lambda *pair: told.append(pair)),
        Runner(workers=5, cache=False, unit_seconds=1e-5),
    )
    first, second = (timeline(shop(), games=300, runner=runner) for runner in runners)
    timeline(shop(), games=120)
    assert first == second == timeline(shop(), games=300)
    assert told == sorted(told)
    assert told[-1] == (600, 600)
    (cancel := threading.Event()).set()
    with pytest.raises(ashdeck.Cancelled):
        timeline(shop(), runner=Runner(cancel=cancel, cache=False))


@slow
def test_the_idle_example_keeps_the_same_longest_wait_for_itself():
    game = ashdeck.load(EXAMPLES / "idle-economy.json")
    result = timeline(game, games=SEEDS)
    own = [json.loads(game.digest(seed))["longestWait"] for seed in range(1, 41)]
    assert spread(result.longest_wait) == pytest.approx(tenths(own))
    assert result.findings().plots[0].y.format == "log"
    assert result.typical.waits[0].ended_by.endswith(")")


@slow
def test_events_within_a_turn_are_timed_apart_and_named_with_their_arguments():
    rules = ("turn", "", "for n in 1..4 { t += n * n; found(n) }; t += 2; end"), (
        "on:found(n)", "", "x += n",
    )  # fmt: skip
    game = sheet(*rules, state={"t": 0, "x": 0}, clock="t (hours)")
    waits = timeline(game, event="found", games=1).typical.waits
    assert [(w.length, w.begins, w.ended_by) for w in waits] == [
        (16, 14, "found(4)"), (9, 5, "found(3)"), (4, 1, "found(2)"), (2, 30, "the game's end"),
        (1, 0, "found(1)"),
    ]  # fmt: skip


@slow
def test_a_purchase_that_time_runs_out_on_is_not_said_to_be_made():
    buy = "action:buy", "", "x += 1; t += x * x; if t > 20 { lose }"
    result = timeline(sheet(buy, state={"t": 0, "x": 0}, clock="t (days)"), games=3)
    assert str(result).endswith("day 14 to day 30. It ends with the game's end, during buy.")
    assert "100.0% of games end during" in result.findings().warnings[0]


@slow
def test_a_turn_too_long_for_the_log_is_timed_at_its_end_with_a_warning():
    rules = (
        ("turn", "", "repeat 5000 { x += 1 }; t += 3; ping(); t += 1"),
        ("on:ping()", "", "x = 0"),
    )
    result = timeline(sheet(*rules, state={"t": 0, "x": 0}, clock="t"), event="ping", games=2)
    assert (result.typical.wait_count, result.longest_wait.median) == (10, 4)
    assert "timed at its end" in result.warnings[0]


@slow
@pytest.mark.parametrize(
    ("effect", "start", "unit", "span", "warning"),
    [
        ("x += 1", 5, "turns", (0, 10), "never moves"),
        ("x += 1; t -= 2", 60, "days", (0, 20), None),
        ("x += 1; t = (t + 1) % 4", 0, "days", (0, 8), "is set back in 2 games"),
        ("x += 1; t += 9; t = min(t, 1950)", 1900, "days", (1900, 1950), None),
        ("x += 1; t += 1.7e307", 0.0, "days", (0, 1.7e308), None),
    ],
)
def test_odd_clocks(effect, start, unit, span, warning):
    result = timeline(ticking(effect, start), "x", games=2)
    assert (result.times[0], result.times[-1]) == pytest.approx(span)
    assert (result.clock.unit, medians(result)[-1]) == (unit, 10)
    assert [warning in told for told in result.warnings] == [True] * bool(warning)
    assert "inf" not in result.findings().sentence


@slow
def test_huge_values_and_zeros_are_drawn_on_a_log_scale():
    game = ticking("t += 1; x = 0 if t < 3 else 1.7 * 10 ^ (298 + t) if t > 8 else t")
    result = timeline(game, games=2)
    plot = result.findings().plots[0]
    assert medians(result)[-1] == pytest.approx(1.7e308)
    assert (plot.y.format, "0 not drawn" in plot.y.title) == ("log", True)
    drawn = plot_chart(plot).data["y"]
    assert (drawn[:3].isna().all(), drawn.max()) == (True, 1e308)
    assert timeline(game, games=2, scale="linear").findings().plots[0].y.format == "number"


@slow
def test_each_seat_has_a_curve_and_the_first_seats_clock_is_used():
    rule = "turn", "", "player.rounds += 1; player.x += player.seat + 1; player = other"
    game = sheet(rule, players=2, state={"player.rounds": 0, "player.x": 0}, clock="rounds")
    result = timeline(game, games=2)
    assert {name: curve[-1].median for name, curve in result.curves.items()} == {
        "x, seat 1": 5, "x, seat 2": 10,
    }  # fmt: skip
    assert str(result) == (
        "x, seat 1: the median is 0 at round 0 and 5 at round 5. "
        "No wait stands out: a typical game's longest is 1 round."
    )
    assert list(timeline(game, "x_2", games=2).curves) == ["x, seat 2"]


@slow
def test_a_classic_sheet_is_followed_by_turns_and_its_games_are_limited(monkeypatch):
    monkeypatch.setattr(study, "MAX_GAMES", 9)
    game = loaded(RUIN | {"params": {"stake": 3, "goal": 6}})
    result = timeline(game, games=SEEDS, keep_ended=True)
    games = [[step.state["gold"] for step in stepped(game, seed)] for seed in range(1, 10)]
    assert medians(result) == [
        np.median([gold[min(turn, len(gold) - 1)] for gold in games])
        for turn in range(max(map(len, games)))
    ]
    assert result.notes == ("Played 9 games, the most that a timeline takes.",)
    assert "still going" not in str(result)
    assert "among games still going" in str(timeline(game, games=SEEDS))


@slow
def test_a_run_time_error_names_the_first_seed_that_fails():
    game = ticking("t += 1; x = 1 / (roll(50) - 1)")
    with pytest.raises(RuleError, match="divides by zero") as expected:
        ashdeck.simulate(game, games=SEEDS)
    with pytest.raises(RuleError) as found:
        timeline(game, games=SEEDS)
    assert str(found.value) == str(expected.value)


@slow
def test_a_sheet_with_no_numbers_and_no_event_still_has_its_endings():
    game = sheet(("turn", 'mood = "sad"', "end"), state={"mood": '"glad"'})
    result = timeline(game, games=2)
    assert (str(result), result.curves) == ("No counted event ever happens.", {})
    assert list(result.findings().table["Ending"]) == ["Out of time"]


@slow
@pytest.mark.parametrize("name", ["boss-fight", "gacha-banner", "kuhn-poker"])
def test_examples_have_findings_even_from_one_game(name):
    result = timeline(ashdeck.load(EXAMPLES / f"{name}.json"), games=1)
    assert Counter(result.going) == {1: len(result.times)}
    assert all(len(plot_chart(plot).data) for plot in result.findings().plots)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"variable": "gould"}, "no number variable 'gould'. Did you mean gold?"),
        ({"event": "action:by"}, "no event 'action:by'. Did you mean action:buy?"),
        ({"scale": "big"}, "no scale 'big'"),
    ],
)
def test_a_wrong_name_is_refused(options, message):
    with pytest.raises(ashdeck.InputError) as error:
        timeline(shop(), **options)
    assert message in str(error.value)


def test_a_built_in_game_is_refused():
    with pytest.raises(ashdeck.InputError, match="takes rule sheets, and Merge is not one"):
        timeline(ashdeck.load("merge"))


def test_what_a_sheet_offers():
    assert list(variables_of(shop().simulator.book)) == ["owned", "gold", "price", "idle", "t"]
    events = events_of(ashdeck.load(EXAMPLES / "boss-fight.json").simulator.book)
    assert list(events) == [
        "action:hit", "action:drink", "The next phase begins", "The boss strikes",
        "rule 3", "rule 6",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("unit", "amount", "length", "moment"),
    [
        ("seconds", 259_200, "3 days", "day 3"),
        ("s", 5400, "90 minutes", "minute 90"),
        ("days", 0.25, "6 hours", "hour 6"),
        ("Days", 1, "1 day", "day 1"),
        ("weeks", 5, "5 weeks", "week 5"),
        ("floors", 1, "1 floor", "floor 1"),
        ("", 12, "12 (Depth)", "Depth 12"),
    ],
)
def test_times_read_as_a_designer_says_them(unit, amount, length, moment):
    clock = Clock("t", "Depth", unit)
    assert (clock.length(amount), clock.moment(amount, amount)) == (length, moment)
