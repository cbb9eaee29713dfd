import pytest

from tests.reading import about, numbers
from tests.studies.decisions.test_playtest_reading import FILES, FOLDER


def test_counts_give_the_documented_keys(ashdeck):
    document = ashdeck("ab", "--counts", "3/8", "6/8", "--json").json
    assert [list(arm) for arm in document["arms"]] == [
        ["name", "games", "wins", "rate", "low", "high"]
    ] * 2
    [found] = document["comparisons"]
    assert found["low"] < 0 < found["difference"] == 0.375 < found["high"]
    assert found["width_rule"] == found["interval_rule"] == "insufficient"


def test_a_real_but_small_change_points_to_delta(ashdeck):
    counts = ("ab", "--counts", "8,502/44,700", "8279/45489")
    assert "lower Δ. The option is --delta" in ashdeck(*counts).out
    lowered = ashdeck(*counts, "--delta", "1%", "--direction", "down").out
    assert "Interval rule: PASS" in lowered
    assert "Why they disagree" in lowered


def test_pairing_decides_what_the_same_totals_alone_cannot(ashdeck):
    [paired] = ashdeck("ab", "--paired", "20,0,8,22", "--json").json["comparisons"]
    [apart] = ashdeck("ab", "--counts", "20/50", "28/50", "--json").json["comparisons"]
    assert (paired["interval_rule"], apart["interval_rule"]) == ("pass", "insufficient")


def test_a_file_takes_the_readers_options(ashdeck, tmp_path):
    file = tmp_path / "test.txt"
    text = "a!b\nbuild!fate\nunits!-\n" + "é!alive\nè!dead\nè!alive\nè!\n" * 5
    file.write_bytes(text.encode("cp850"))
    reading = "--encoding cp850 --delimiter ! --header-row 2 --first-row 4 --decimal comma"
    columns = "--arm build --outcome fate --success alive --control é"
    document = ashdeck("ab", file, *reading.split(), *columns.split(), "--json").json
    assert [(a["name"], a["wins"], a["games"]) for a in document["arms"]] == [
        ("è", 5, 10),
        ("é", 5, 5),
    ]
    assert document["comparisons"][0]["difference"] == -0.5
    assert numbers(about("outcome", document["notes"]))[0] == 5
    assert "no sheets" in ashdeck("ab", file, "--sheet", "x").err


def test_arms_are_judged_against_a_target(ashdeck, tmp_path):
    file = tmp_path / "levels.csv"
    file.write_text("level,wins,games\n10,5,100\n2,60,100\n3,31,100\n")
    arms = ashdeck("ab", file, "--target", "30%", "--json").json["arms"]
    verdicts = [(arm["name"], arm["verdict"]) for arm in arms]
    assert verdicts == [("2", "pass"), ("3", "insufficient"), ("10", "fail")]


def test_compare_plays_both_variants(ashdeck):
    shared = ("deckbuilder", "--set", "enemyHp=110", "-n", "400", "--json")
    document = ashdeck("compare", *shared, "--b", "enemyHp=100", "--bot-a", "casual").json
    a, b = document["arms"]
    assert a["wins"] == ashdeck("simulate", *shared, "--bot", "casual").json["wins"]
    assert b["wins"] == ashdeck("simulate", *shared, "--set", "enemyHp=100").json["wins"]
    assert document["flips"]["b_only"] - document["flips"]["a_only"] == b["wins"] - a["wins"]
    shown = ashdeck("compare", "deckbuilder", "--b", "enemyHp=140", "--until-decided").out
    assert 32 in numbers(about("Decided", shown.splitlines()))
    assert numbers(about("A alone", shown.splitlines()))[0] == 32


def test_plan_answers_both_ways(ashdeck):
    plan = ashdeck("plan", "--baseline", "50%", "--delta", "0.15", "--json").json
    assert (plan["n_a"], plan["n_b"], plan["width_rung"]) == (170, 170, 256)
    shown = ashdeck("plan", "--baseline", "0.5", "--power", "90%", "--have", "50").out
    assert ("rise" in shown, 30.3 in numbers(shown)) == (True, True)


def test_a_pilot_measures_the_baseline_and_the_flips(ashdeck):
    tuning = ("deckbuilder", "--set", "enemyHp=115", "-n", "400", "--json")
    plan, sample = ashdeck("plan", "--pilot", *tuning).json, ashdeck("simulate", *tuning).json
    assert plan["baseline"] == sample["rate"]
    assert plan["flip_share"] == pytest.approx(1 - sample["rate"])  # the preset wins every seed


def test_a_pilots_interval_is_at_the_confidence_asked_for(ashdeck):
    asked = ("deckbuilder", "--preset", "boss", "-n", "400", "--confidence", "90%", "--json")
    plan, sample = ashdeck("plan", "--pilot", *asked).json, ashdeck("simulate", *asked).json
    assert f"90% interval {sample['low']:.1%} to {sample['high']:.1%}" in plan["notes"][0]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("ab", "exactly one of"),
        ("ab --counts 3/8 6", "--counts has '6'"),
        ("ab --counts 3/8 6,5/80", "--counts has '6,5/80'"),
        ("ab --counts 9/8 6/8", "wins of A is 9"),
        ("ab --counts 3/8 6/8 --delta 15", "0.15 or 15%"),
        ("ab --counts 3/8 6/8 --target 5%", "--target does not apply"),
        ("ab --paired 1,2,3", "BOTH,A_ONLY,B_ONLY,NEITHER"),
        ("ab missing.csv", "Cannot read"),
        ("compare deckbuilder --b enemyHP=3", "Did you mean enemyHp"),
        ("plan", "--baseline"),
        ("plan --baseline 95%", "is 110%"),
        ("plan --baseline 50% -n 40", "use --have"),
    ],
)
def test_bad_input_gets_one_message(ashdeck, command, message):
    finished = ashdeck(*command.split())
    assert (finished.status, finished.out) == (2, "")
    assert message in finished.err


def test_an_alarm_on_the_arm_sizes_comes_before_the_numbers_and_names_its_option(ashdeck):
    out = ashdeck("ab", "--counts", "450/900", "60/100", "--split", "50:50").out
    assert out.index("too far from the planned split") < out.index("--split") < out.index("Wins")


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_playtests_are_counted_as_the_library_counts_them(ashdeck, name):
    document = ashdeck("ab", FOLDER / name, "--json").json
    found = {f"{arm['name']} {arm['wins']}/{arm['games']}" for arm in document["arms"]}
    assert found == set(FILES[name].split(", "))
    assert FILES[name].startswith(document["comparisons"][0]["a"])


def test_what_was_read_and_left_out_comes_before_the_numbers(ashdeck):
    out = ashdeck("ab", FOLDER / "subtotals.csv").out
    assert out.startswith("Read: 4 of 6 rows; arm variant, control A; wins out of games\n")
    assert out.index("2 rows of totals") < out.index("Wins")


def test_a_question_names_the_options_that_answer_it(ashdeck, tmp_path):
    file = tmp_path / "test.csv"
    file.write_text("arm,wins,all users,games\nA,3,9,20\nB,4,9,20\n")
    asked = ashdeck("ab", file)
    assert (asked.status, asked.out) == (2, "")
    assert '--trials "all users", --trials games' in asked.err
    assert ashdeck("ab", file, "--trials", "all users", "--json").json["arms"][0]["games"] == 9
