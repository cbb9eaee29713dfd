import pytest

from ashdeck.core.errors import InputError
from ashdeck.tables.playtest import count_playtest
from ashdeck.tables.playtest_columns import guess_columns
from ashdeck.tables.playtest_roles import PlaytestColumns
from tests.reading import about, numbers
from tests.tables.files import read

LEVELS = """player_id,day,level,num_attempts,num_success
ann,Mon,10,4,1
ann,Tue,10,2,1
bo,Mon,10,1,2
bo,Mon,2.0,5,0
cy,Mon,2,0,0
,Mon,2,3,3
,Tue,2,1,0
cy,Tue,2,,1
"""


def totals(playtest):
    return [(arm.name, arm.successes, arm.trials) for arm in playtest.arms]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "userid,version,rounds,retention_1,retention_7\n1,a,3,True,False\n2,b,9,True,True\n",
            {"arm": "version", "outcome": "retention_7"},
        ),
        (
            LEVELS,
            {
                "arm": "level",
                "successes": "num_success",
                "trials": "num_attempts",
                "player": "player_id",
            },
        ),
        (
            "team_name,appearance,win,loss,rate,total_kill\nX,9,6,3,66,80\nY,8,0,8,0,20\n",
            {"arm": "team_name", "successes": "win", "trials": "appearance"},
        ),
        (
            "Deck,Wins,Losses\nA,3,5\nB,6,2\n",
            {"arm": "Deck", "successes": "Wins", "losses": "Losses"},
        ),
        ("arm,games,won\nA,120,1\nB,40,0\n", {"arm": "arm", "outcome": "won"}),
        ("group,won\n0,1\n1,0\n", {"arm": "group", "outcome": "won"}),
        (
            "玩家,分组,结果\n甲,A,胜\n甲,B,负\n乙,A,负\n丙,B,负\n",
            {"arm": "分组", "outcome": "结果", "player": "玩家"},
        ),
        (
            "方案,胜场,总场次\nA,3,8\nB,6,8\n",
            {"arm": "方案", "successes": "胜场", "trials": "总场次"},
        ),
        ("who,colour,x\np,red,yes\nq,red,no\nr,blue,no\n", {"arm": "colour", "outcome": "x"}),
        ("arm,result\nA,escaped\nB,caught\n", {"arm": "arm", "outcome": "result"}),
    ],
)
def test_guesses(text, expected):
    assert guess_columns(read(text)) == PlaytestColumns(**expected)


def test_two_columns_of_numbers_are_asked_about():
    with pytest.raises(InputError, match="metric='x', metric='y'"):
        guess_columns(read("x,y\n0.5,0.25\n"))


def test_missing_rows_are_counted_and_are_never_losses():
    playtest = count_playtest(read("arm,won\nB,win\nA,loss\nA,\nA,win\n,win\nC,n/a\nNA,win\n"))
    assert totals(playtest) == [("A", 1, 2), ("B", 1, 1), ("C", 0, 0), ("NA", 1, 1)]
    assert playtest.rows == 4
    assert numbers(about("an arm", playtest.warnings)) == [1, 6]
    assert numbers(about("an outcome", playtest.warnings)) == [2, 4, 7]
    assert len(playtest.warnings) == 2


def test_odd_counts_are_kept_and_reported_and_players_are_summed():
    playtest = count_playtest(read(LEVELS))
    assert totals(playtest) == [("2", 3, 9), ("10", 4, 7)]
    assert [note.split(" (")[0] for note in (*playtest.warnings, *playtest.notes)] == [
        "1 row without an outcome",
        "1 row with more successes than trials",
        "1 row with no trials",
        "2 rows without a player",
    ]
    two, ten = (arm.by_player for arm in playtest.arms)
    assert (ten.successes.tolist(), ten.trials.tolist()) == ([2, 2], [6, 1])
    assert (two.successes.tolist(), two.trials.tolist()) == ([0, 3, 0], [5, 3, 1])
    assert two.players[0] == ten.players[1]
    assert not ten.trials.flags.writeable


def test_a_few_players_with_many_rows_are_summed():
    table = read("user,arm,won\n" + "p,A,1\nq,A,0\np,A,1\np,B,0\n" * 3)
    playtest = count_playtest(table, PlaytestColumns(player="user"))
    first, second = (arm.by_player for arm in playtest.arms)
    assert (first.successes.tolist(), first.trials.tolist()) == ([6, 0], [6, 3])
    assert (second.players.tolist(), second.trials.tolist()) == ([0], [3])


@pytest.mark.parametrize(
    "names", [["-5", "0.25", "0.5", "3", "boss"], ["gate_9", "Gate_30", "gate_100"]]
)
def test_natural_order(names):
    table = read("arm,won\n" + "".join(f"{name},1\n" for name in reversed(names)))
    assert [arm.name for arm in count_playtest(table).arms] == names


def test_losses_a_named_success_and_a_single_arm():
    assert totals(count_playtest(read("deck,wins,losses\nA,3,5\nA,1,1\n"))) == [("A", 4, 10)]
    chosen = PlaytestColumns(outcome="end", success="escaped")
    assert totals(count_playtest(read("end\nescaped\ncaught\nquit\n"), chosen)) == [
        ("All rows", 1, 3)
    ]


RATES = "Hero;Score;Pick %;Win %\nKnight;51.5;4.25%;49.5%\nWitch;60.25;2.5%;52.25%\n"
COUNTS = {"arm": "arm", "successes": "k", "trials": "n"}


@pytest.mark.parametrize(
    ("text", "chosen", "message"),
    [
        (RATES, None, "'Win %' holds rates, but the table gives no sample sizes"),
        ("arm,win_rate\nA,48\nB,52\n", None, "no sample sizes"),
        (RATES, {"arm": "Hero", "outcome": "Win %"}, "no sample sizes"),
        (RATES, {"successes": "Win %", "trials": "Pick %"}, "rates, not counts"),
        ("arm,k,n\nA,9,3\n", COUNTS, "9 successes in 3 trials"),
        ("arm,k,n\nA,1,3\nB,-1,3\n", COUNTS, "Row 3, column 'k'.*negative"),
        ("arm,k,n\nA,1.5,3\n", COUNTS, "Row 2, column 'k'.*whole"),
        ("arm,k,n\nA,1,9e15\n", COUNTS, "the limit is"),
        ("arm,k,n\nA,,\n", COUNTS, "No row has both"),
        ("arm,k,n\n", None, "no rows"),
        ("arm,k\nA,2\n", {"successes": "k"}, "Choose either"),
        ("arm,k,n\nA,1,3\n", {"outcome": "k", "losses": "n"}, "Choose either"),
        ("arm,win_rate,n\nA,120,30\n", None, "Row 2.*from 0% to 100%"),
        ("arm,won\nA,1\n", {"blank": "zero"}, "loss, win, skip"),
        ("arm,k,n\nA,1,3\n", {"successes": "k", "trials": "K"}, "both the successes and"),
        ("arm,k,n\n" + "".join(f"a{i},1,2\n" for i in range(1001)), COUNTS, "1,000 arms"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(text, chosen, message):
    with pytest.raises(InputError, match=message):
        count_playtest(read(text), chosen and PlaytestColumns(**chosen))


@pytest.mark.parametrize("names", ["retention_1,retention_7", "retention_7,retention_1"])
def test_the_longest_horizon_is_the_outcome_and_the_other_is_no_arm(names):
    guess = guess_columns(read(f"{names}\ntrue,false\nfalse,true\n"))
    assert (guess.outcome, guess.arm) == ("retention_7", None)


def test_a_markdown_fence_is_no_arm():
    playtest = count_playtest(read("```csv\narm,wins,games\nx,1,2\ny,3,4\n```\n"))
    assert [(arm.name, arm.trials) for arm in playtest.arms] == [("x", 2), ("y", 4)]
