import json
import re

import numpy as np
import pandas as pd
import pytest

from ashdeck.charts.ladder import ladder_chart
from ashdeck.charts.results import chart
from ashdeck.core.errors import InputError
from ashdeck.exports.images import svg_text
from ashdeck.stats.clusters import Clustered, player_totals
from ashdeck.studies.decisions.counts import EXAMPLES, compare_counts, judge
from ashdeck.studies.decisions.playtest import COOKIE_CATS, compare_playtest, playtest_totals
from ashdeck.studies.decisions.totals import parse_split
from ashdeck.tables.playtest_columns import guess_columns
from ashdeck.tables.reader import read_table
from ashdeck.workspace.comparisons import open_totals, totals_text
from tests.reading import about, numbers


def table(text):
    return read_table(text.encode(), name="test.csv")


def levels(count=3):
    """Forty players try every level ten times; the skilled ones win more on all of them."""
    rows = [
        (f"p{player}", level, 10, player % 8 + (level + player) % 3)
        for level in range(1, count + 1)
        for player in range(40 - level % 2)
    ]
    return pd.DataFrame(rows, columns=["player", "level", "attempts", "wins"])


def in_percent(found):
    return round(100 * found.low, 2), round(100 * found.high, 2)


@pytest.mark.parametrize("verdict", EXAMPLES)
def test_both_rules_give_each_example_its_verdict(verdict):
    [row] = compare_counts(*EXAMPLES[verdict]).to_frame().dropna(subset="width_rule").itertuples()
    assert row.width_rule == row.interval_rule == verdict


@pytest.mark.parametrize(
    ("b", "direction", "start", "has_advice"),
    [
        (7000, "up", "The change is real: win rate is 20 points higher in B", False),
        (5500, "up", "The change is real, but smaller than Δ = 15 points", True),
        (4500, "up", "The change is real, but it is no rise: win rate is 5 points lower", False),
        (4500, "down", "The change is real, but smaller than Δ", True),
        (5010, "down", "No clear change from A to B, and a fall of 15 points is ruled out", False),
    ],
)
def test_the_sentence_tells_the_kinds_of_fail_apart(b, direction, start, has_advice):
    result = compare_counts((5000, 10_000), (b, 10_000), direction=direction)
    assert str(result).startswith(start)
    assert bool(result.small_change_advice) == has_advice


def test_the_games_that_insufficient_asks_for_do_decide():
    result = compare_counts((10, 20), (12, 20))
    more = result.contrast().result.interval_rule.more_games
    assert more in numbers(result)
    games = 20 + more
    assert compare_counts((games // 2, games), (round(0.6 * games), games)).verdict == "pass"


@pytest.mark.parametrize(
    ("arms", "options", "message"),
    [
        ([(3, 8), (9, 8)], {}, "wins of B is 9"),
        ([(3, 8), 6], {}, r"Give \(wins, games\)"),
        ([(3, 8), (6, 8)], {"names": ["x", "x"]}, "2 different names"),
        ([(3, 8), (6, 8)], {"split": [1]}, "1 shares for 2 arms"),
        ([(3.5, 8), (6, 8)], {}, "wins of A is 3.5"),
        ([(3, float("inf")), (6, 8)], {}, "games of A is inf"),
        ([(3, 8), (6, 8)], {"split": 0.5}, "such as 90:10"),
    ],
)
def test_bad_counts_are_named(arms, options, message):
    with pytest.raises(InputError, match=message):
        compare_counts(*arms, **options)


def test_cookie_cats_gives_the_published_answer():
    week = compare_playtest(COOKIE_CATS)
    assert [in_percent(arm.rate) for arm in week.arms] == [(18.66, 19.39), (17.85, 18.56)]
    assert (in_percent(week.difference), week.verdict) == ((-1.33, -0.31), "fail")
    assert (round(week.arm_sizes.p_value, 4), week.arm_sizes.alarm) == (0.0086, False)
    day = compare_playtest(COOKIE_CATS, successes="retained_1_day")
    assert in_percent(day.difference) == (-1.24, 0.06)
    assert compare_playtest(COOKIE_CATS, delta=0.01).verdict == "pass"


def test_an_arm_without_outcomes_is_kept_and_trips_the_size_check():
    rows = "a,\n" * 3 + "new,win\nnew,loss\nold,win\nold,win\n" * 20
    result = compare_playtest(table("Test 4\n\nversion,result\n" + rows))
    assert [(c.a, c.b) for c in result.contrasts] == [("old", "new")]
    assert (result.arms[0].rate, result.arm_sizes.alarm) == (None, True)
    assert result.findings().table["Interval"][0] == "no games"
    notes = " ".join(result.notes)
    assert numbers(about("without an outcome", result.notes))[0] == 3
    assert "Skipped" in notes
    with pytest.raises(InputError, match="no arm with games called 'a'"):
        compare_playtest(table("version,result\n" + rows), control="a")


def test_a_planned_split_silences_the_alarm():
    uneven = table("arm,wins,games\nx,90,900\ny,12,100\n")
    assert compare_playtest(uneven).arm_sizes.alarm
    assert not compare_playtest(uneven, split=parse_split("90% / 10%")).arm_sizes.alarm
    with pytest.raises(InputError, match="such as 90:10"):
        parse_split("half")


def test_many_arms_share_the_error_rate_and_players_are_matched_across_them():
    rows = levels()
    result = compare_playtest(rows, player="player", control="2")
    first, second = (
        player_totals(players=part["player"], successes=part["wins"], trials=part["attempts"])
        for part in (rows[rows["level"] == 2], rows[rows["level"] == 3])
    )
    expected, found = Clustered.of(first, second).difference(0.975), result.contrast("3").result
    assert (found.difference.low, found.difference.high) == pytest.approx(
        (expected.low, expected.high)
    )
    assert result.arm_sizes.counts == (39, 40, 39)


def test_a_guessed_player_column_can_turn_a_target_verdict():
    plain = compare_playtest(levels(), target=0.385, player="")
    clustered = compare_playtest(levels(), target=0.385)
    assert [arm.judgement.position for arm in plain.arms] == ["above"] * 3
    assert [arm.judgement.position for arm in clustered.arms] == ["unclear"] * 3
    assert clustered.reading.endswith("player player")
    together = compare_playtest(levels(), target=0.385, together=True)
    assert together.arms[0].rate.confidence == pytest.approx(1 - 0.05 / 3)


def test_one_arm_needs_a_target():
    with pytest.raises(InputError, match="or give a target rate"):
        compare_playtest(levels(), arm="")
    result = compare_playtest(levels(), arm="", target=0.9, direction="down")
    assert result.findings().figures[1].value == "Pass"


@pytest.mark.parametrize(("count", "is_inline"), [(3, True), (30, False)])
def test_totals_from_a_link_give_the_same_decision(count, is_inline):
    read = table(levels(count).to_csv(index=False))
    totals = playtest_totals(read, guess_columns(read), control="2")
    text = totals_text(totals)
    assert text.startswith("{") == is_inline
    assert open_totals(text) == totals
    assert judge(open_totals(text)).contrasts[0] == judge(totals).contrasts[0]
    with pytest.raises(InputError, match="count the playtest again"):
        totals.with_control("1")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"playtest_version": 4}, "playtest_version"),
        ({"control": "gone"}, "no arm with games called 'gone'"),
        ({"arms": [{"name": "gate_30", "wins": 9, "games": 3}]}, "more than the 3 games"),
        ({"arms": [{"name": "gate_30", "games": 3}] * 2}, "share a name"),
    ],
)
def test_damaged_totals_are_refused(change, message):
    read = read_table(COOKIE_CATS)
    document = json.loads(totals_text(playtest_totals(read, guess_columns(read))))
    with pytest.raises(InputError, match=message):
        open_totals(json.dumps(document | change))


@pytest.mark.slow
def test_the_ladder_shows_both_verdicts_changing():
    chart = ladder_chart(compare_counts((3, 8), (6, 8)).contrast())
    assert list(chart.table["games_a"]) == [8, 16, 32, 64, 128, 256]
    assert list(chart.table["width_rule"]) == ["insufficient"] * 5 + ["pass"]
    picture = svg_text(chart)
    assert (picture.count(">insufficient<"), picture.count(">pass<")) == (6, 6)


def test_among_very_many_arms_the_one_looked_at_gets_its_missing_games():
    result = compare_counts((0, 1), *[(1, 1)] * 41, names=[str(n) for n in range(42)])
    assert "from arm 0" in str(result)
    listed, looked_at = result.contrasts[4].result, result.contrast("5").result
    assert listed.difference == looked_at.difference
    assert listed.interval_rule.more_games is None
    assert looked_at.interval_rule.more_games > 0


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("userid,build,kept\n1,a,1\n2,a,0\n3,b,1\n", "players"),
        ("userid,build,result\n1,a,win\n1,a,loss\n3,b,win\n", "games"),
        ("build,kept\na,1\na,0\nb,1\n", "rows"),
        ("build,players,retained\na,9,4\nb,9,5\n", "players"),
        ("level,attempts,wins\n1,9,4\n2,9,5\n", "attempts"),
        ("build,wins,losses\na,4,5\nb,5,4\n", "games"),
        ("build,n,converted\na,9,4\nb,9,5\n", "trials"),
    ],
)
def test_a_playtest_is_told_in_what_it_counts(text, unit):
    rows = table(text)
    result = compare_playtest(rows)
    assert f"more {unit} in" in str(result)
    assert f"more {unit} in" in result.contrast().result.width_rule.sentence
    assert unit.title() in result.findings().table
    assert f"More {unit} needed" in compare_playtest(rows, target=0.6).findings().table
    totals = playtest_totals(rows, guess_columns(rows))
    assert f"{open_totals(totals_text(totals)).unit}s" == unit


def test_uneven_arms_are_both_asked_for_more():
    assert re.search(r"more games in A and \d+ in B", str(compare_counts((10, 20), (33, 60))))


def test_a_table_of_content_is_doubted():
    notes = compare_playtest(read_table(b"name,flies\nrat,no\nbat,yes\n")).notes
    assert any("No arm has more than one result" in note for note in notes)


def test_the_ladder_of_a_small_delta_is_drawn_close_up_and_saved_whole():
    chart = ladder_chart(compare_playtest(COOKIE_CATS, delta=0.01).contrast())
    assert chart.data[["start", "end"]].abs().max().max() == pytest.approx(0.05)
    assert chart.table["low"].min() < -0.4


@pytest.mark.parametrize("split", ["90:10", "90/10", "90-10", "90%, 10%", "0,9:0,1", [9.0, 1]])
def test_the_library_takes_a_split_as_text_and_whole_numbers_as_floats(split):
    sizes = compare_counts((450.0, 900.0), (np.float64(60), 100), split=split).arm_sizes
    assert (sizes.counts, sizes.expected) == ((900, 100), pytest.approx((900, 100)))


def test_a_frame_of_floats_is_read_as_whole_numbers():
    rows = pd.DataFrame({"arm": [1.0, 1.0, 2.0, 2.0], "won": [1.0, 0.0, 1.0, None]})
    result = compare_playtest(rows, success=1.0, control=2.0, split="50:50")
    assert (result.contrast().a, result.arm_sizes.counts) == ("2", (2, 1))


def test_a_planned_arm_with_no_rows_raises_the_alarm_however_small_the_test():
    two = table("arm,wins,games\nA,1,3\nB,2,3\n")
    assert not compare_playtest(two, split="1:1").warnings
    assert numbers(about("planned", compare_playtest(two, split="1:1:1").warnings))[:2] == [1, 3]
    one = table("arm,wins,games\nA,1,3\n")
    assert compare_playtest(one, split="50:50", target=0.5).arm_sizes.alarm
    with pytest.raises(InputError, match="1 of the 2 planned arms"):
        compare_playtest(one, split="50:50")


def test_rows_left_out_of_a_first_version_link_become_warnings():
    left_out = "1 row without an arm (row 6): left out."
    document = json.loads(totals_text(playtest_totals(read_table(COOKIE_CATS))))
    first = {key: document[key] for key in ("title", "metric", "control", "arms")}
    totals = open_totals(json.dumps(first | {"playtest_version": 1, "notes": ["Odd.", left_out]}))
    assert (totals.warnings, totals.notes) == ((left_out,), ("Odd.",))


@pytest.mark.slow
def test_a_notebooks_chart_keeps_the_alarm():
    drawn = chart(compare_counts((450, 900), (60, 100), split="50:50")).to_dict()
    assert {900, 500} <= set(numbers(" ".join(drawn["title"]["subtitle"])))
