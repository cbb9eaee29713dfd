"""Playtests as people really keep them: each is counted rightly, or gets a question."""

from pathlib import Path

import openpyxl
import pytest

from ashdeck.core.errors import InputError
from ashdeck.studies.decisions.playtest import compare_playtest
from ashdeck.tables.playtest_roles import Question
from ashdeck.tables.reader import read_table
from tests.reading import numbers

FOLDER = Path(__file__).with_name("playtests")
FIREBASE = "Baseline 400/5000, Variant A 470/5020"
FILES = {
    "wins_draws_losses.csv": "old 40/100, new 40/100",
    "result_with_draws.csv": "old 2/4, new 1/4",
    "match_log_variant.csv": "A 4/20, B 16/20",
    "player_level.csv": "A 704/1565, B 783/1565",
    "progression.csv": "A 1/2, B 2/2",
    "subtotals.csv": "A 22/100, B 33/100",
    "merged_arm.xlsx": "old 1/6, new 5/6",
    "yesblank.csv": "A 704/1565, B 783/1565",
    "twosheets.xlsx": "Version A 704/1565, Version B 783/1565",
    "arm_letter_case.csv": "control 7/30, new 24/30",
    "ctrlgroup.csv": "Control group 4050/9000, Boss nerf 500/1000",
    "version_arms2.csv": "1.9 5/20, 1.10 18/20",
    "rate_and_games.csv": "Ember Fox 10860/20000, Tide Crab 10548/18000",
    "firebase_two_tables.csv": FIREBASE,
    "firebase_wider_second.csv": FIREBASE,
}


def judged(lines, **options):
    return compare_playtest(read_table(lines.replace("|", "\n").encode()), **options)


def counts(decision):
    """The control first."""
    arms = sorted(decision.arms, key=lambda arm: arm.name != decision.contrasts[0].a)
    return ", ".join(f"{arm.name} {arm.rate.wins}/{arm.rate.games}" for arm in arms if arm.rate)


@pytest.mark.parametrize("name", FILES)
def test_files(name):
    assert counts(compare_playtest(FOLDER / name)) == FILES[name]


def test_a_players_level_is_no_player():
    result = compare_playtest(FOLDER / "player_level.csv")
    gap = result.difference
    assert (round(100 * gap.low, 1), round(100 * gap.high, 1)) == (1.5, 8.5)
    assert (numbers(result.reading)[0], "player" in result.reading) == (3130, False)
    assert result.warnings == ()


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("progression.csv", "4 rows with status = Start"),
        ("subtotals.csv", "2 rows of totals (rows 4, 7)"),
        ("yesblank.csv", "1,643 blank cells"),
        ("arm_letter_case.csv", "'Control' as 'control'"),
        ("rate_and_games.csv", "off by up to 10"),
        ("firebase_two_tables.csv", "also has Table 2"),
    ],
)
def test_what_was_dropped_or_assumed_is_a_warning(name, told):
    result = compare_playtest(FOLDER / name)
    assert told in " ".join(result.findings().warnings)
    assert told in " ".join(result.notes)


# Every table here holds A 1/2 and B 2/3, one row a game.
@pytest.mark.parametrize(
    "lines",
    [
        "arm,result|A,W|A,T|B,W|B,W|B,L",
        "arm,result|A,W|A,D|B,W|B,W|B,L",
        "arm,result|A,1|A,0.5|B,1|B,1|B,0",
        "arm,end|A,Victory|A,Stalemate|B,victory|B,Victory|B,Timeout",
        "arm,beat the boss?|A,x|A,|B,x|B,x|B,",
        "arm,won|A,✓|A,|B,✓|B,✓|B,",
        "arm,win,loss|A,1,|A,,1|B,1,|B,1,|B,,1",
        "arm,win,draw,loss|A,1,0,0|A,0,1,0|B,1,0,0|B,1,0,0|B,0,0,1",
        "arm,won,result|A,1,win|A,0,draw|B,1,win|B,1,win|B,0,loss",
        "arm,won,tutorial_completed|A,1,1|A,0,1|B,1,0|B,1,1|B,0,1",
        "arm,won,is_premium|A,1,0|A,0,1|B,1,0|B,1,1|B,0,1",
        "arm,wins,seconds_played,gold_count|A,1,90,7|A,0,80,8|B,1,70,9|B,1,60,9|B,0,50,4",
        "arm,wins,games|A,1,1|A,0,1|B,1,1|B,1,1|B,0,1",
        "arm,result,k_d|A,win,3|A,loss,0|B,win,5|B,win,2|B,loss,1",
        "arm,status|A,Complete|A,Fail|A,In progress|B,Complete|B,Complete|B,Quit",
        "arm,event|A,level_start|A,level_complete|A,level_start"
        + "|B,level_start|B,level_complete" * 2
        + "|B,level_start",
        "app_version,ab_group,won|1,A,1|2,A,0|1,B,1|2,B,1|1,B,0",
        "age_group,group,won|teen,A,1|adult,A,0|teen,B,1|adult,B,1|teen,B,0",
        "level,side,won|1,A,1|2,A,0|1,B,1|2,B,1|1,B,0",
        "variant_id,variant,won|7,A,1|7,A,0|8,B,1|8,B,1|8,B,0",
        "name,date,boss,won|p,1 May,A,1|q,2 May,A,0|r,1 May,B,1|s,2 May,B,1|t,1 May,B,0",
        "arm,won|A,1|A,0|arm,won|B,1|B,1|B,0",
        "arm,intro_completed,status|A,1,Complete|A,1,Fail|B,1,Complete|B,1,Complete|B,1,Fail",
        "arm,tester,won|A,p,1|,q,0|B,r,1|,s,1|,t,0",
        "arm,won|A,1|A,0|A Total,1|B,1|B,1|B,0|B Total,2|Grand Total,3",
        "arm,device,user_country,won|A,ios,NZ,1|A,ios,NZ,0|B,pc,FR,1|B,ios,NZ,1|B,tv,DE,0",
    ],
)
def test_kinds_of_log(lines):
    result = judged(lines)
    assert counts(result) == "A 1/2, B 2/3"
    assert "; player" not in result.reading


@pytest.mark.parametrize(
    "lines",
    [
        "arm,W,L,T|A,22,70,8|B,33,60,7",
        "arm,wins,ties,losses|A,22,,78|B,33,7,60",
        "arm,players,wins,losses|A,9,22,78|B,9,33,67",
        "arm,players,wins,losses|A,400,22,78|B,400,33,67",
        "arm,wins,losses,games|A,22,70,100|B,33,60,100",
        "arm,total_gold,wins,total|A,9000,22,100|B,8000,33,100",
        "arm,first_try_wins,wins,games|A,2,22,100|B,3,33,100",
        "arm,testers,wins,games|A,5,22,100|B,6,33,100",
        "arm,wins,games,significant|A,22,100,no|B,33,100,yes",
        "arm,result,count|A,win,22|A,loss,70|A,draw,8|B,win,33|B,loss,67",
        "arm,retained,users|A,yes,22|A,no,78|B,yes,33|B,no,67",
        "Row Labels,Sum of Won,Count of Won|A,22,100|B,33,100|(blank),0,0|Grand Total,55,200",
        "arm,wins,games|A,10,50|A,12,50|A,22,100|B,16,50|B,17,50|B,33,100",
        "arm,day,wins,games|A,1,10,50|A,2,12,50|A,Tot.,22,100|B,1,33,100|B,Total,33,100",
        "arm,win_rate,games|A,0.22,100|B,0.33,100",
        "arm,pick rate,win %,games|A,5%,22,100|B,7%,33,100",
        "arm,day,wins,games|A,1,10,50|A,2,12,50|A,,22,100|B,1,16,50|B,2,17,50|B,,33,100",
        "arm,day,wins,games|A,1,10,50|A,2,12,50|A,Yht.,22,100|B,1,16,50|B,2,17,50|B,Yht.,33,100",
        "arm,os,wins,games|A,All,22,100|A,ios,10,50|A,pc,12,50|B,All,33,100|B,pc,33,100",
        "arm,day,wins,games|A,1,10,50|,2,12,50|Subtotal,,22,100|B,1,16,50|,2,17,50|Total:,,55,200",
        "arm,day,wins,games|A,1,10,50|A,2,12,50|A,Total,22,100|B,Total,33,100",
        "arm,wins,games|All players,55,200|A,22,100|B,33,100",
        "arm,wins,games|Total,55,200|A,22,100|B,33,100",
        "arm,wins,games|A,22,100|B,33,100|Average,28,100",
        "arm,wins,games|A,22,100|B,33,100|Average,27.5,100",
        "arm,period,wins,games|A,Total,22,100|B,Total,33,100",
        "arm,skill,wins,games|A,low,10,50|A,average,12,50|B,low,16,50|B,average,17,50",
        "arm,mode,wins,games|A,Total War,10,50|A,Duel,12,50|B,Total War,16,50|B,Duel,17,50",
        "arm,day,wins,games|A,1,5,25|A,2,6,25|A,3,11,50|B,1,33,100",
    ],
)
def test_kinds_of_summary(lines):
    result = judged(lines)
    assert (counts(result), result.alarm) == ("A 22/100, B 33/100", None)


@pytest.mark.parametrize(
    ("column", "control", "other"),
    [
        ("arm", "ctrl", "Boss nerf"),
        ("arm", "Live", "Crowd control nerf"),
        ("arm", "old boss", "easy boss"),
        ("arm", "slow", "nerfed"),
        ("arm", "Variant B (control)", "Variant A"),
        ("arm", "before", "after"),
        ("arm", "对照组", "实验组"),
        ("arm", "0.25", "0.5"),
        ("arm", "1.9", "1.10"),
        ("arm", "v0.9.3", "v0.10.0"),
        ("build", "1.9", "1.12"),
        ("is_control", "1", "0"),
    ],
)
def test_the_control(column, control, other):
    result = judged(f"{column},wins,games|{other},5,9|{control},3,9", direction="up")
    assert result.contrast().a == control


def test_spellings_of_one_arm_are_merged_but_not_numbers():
    rows = "arm,won|Boss nerf,1|boss_nerf,1|Boss nerf,0|1-1,1|11,0"
    assert [arm.name for arm in judged(rows).arms] == ["11", "1-1", "Boss nerf"]


@pytest.mark.parametrize(
    ("lines", "options", "answers"),
    [
        ("arm,won,retained|A,1,0|A,0,0|B,1,1|B,1,0", {}, ["outcome='won'", "outcome='retained'"]),
        ("arm,p,q|A,1,0|A,0,0|B,1,1|B,1,0", {}, ["outcome='p'", "outcome='q'"]),
        ("arm,result|A,fled|A,caught|B,fled|B,fled", {}, ["success='caught'", "success='fled'"]),
        ("arm,result|A,1|A,2|B,1|B,1", {}, ["success='1'", "success='2'"]),
        ("arm,won|A,no|A,|B,no|B,no", {}, ["blank='win'", "blank='skip'"]),
        ("arm,wins,games|A,,5|A,2,5|B,3,5", {}, ["blank='loss'", "blank='skip'"]),
        ("arm,wins,users,games|A,3,9,20|B,4,9,20", {}, ["trials='users'", "trials='games'"]),
        ("arm,wins,total_gold|A,3,900|B,4,800", {}, ["trials='total_gold'"]),
        ("arm,won,attempts|A,1,3|A,0,5|B,1,2|B,1,1", {}, ["outcome='won'", "trials='attempts'"]),
        ("arm,result,wins,games|A,win,3,9|A,loss,2,7|B,win,4,8", {}, ["outcome=", "successes="]),
        ("player_level,boss,won|1,p,1|1,q,0|2,p,1|2,q,1", {}, ["arm='boss'", "arm='player_level'"]),
        ("seed,arm,winner|1,A,me|2,A,ai|3,B,me|4,B,me", {}, ["success='ai'", "success='me'"]),
        ("hero,map,won|x,p,1|x,q,0|y,p,1|y,q,1", {}, ["arm='hero'", "arm='map'"]),
        ("arm,wins,games|fox,3,9|crab,4,9", {"direction": "up"}, ["'crab'", "control='fox'"]),
        ("arm,player,won" + "|A,1,1|A,2,0|B,3,1|B,1,0" * 5, {}, ["player='player'", "player=''"]),
    ],
)
def test_what_the_values_leave_open_is_asked_and_each_answer_settles_it(lines, options, answers):
    with pytest.raises(Question) as asked:
        judged(lines, **options)
    assert all(answer in str(asked.value) for answer in answers)
    results = [judged(lines, **options, **answer) for answer in asked.value.answers.values()]
    assert len({result.reading for result in results}) == len(results)


@pytest.mark.parametrize("slip", ["l0", "#DIV/0!"])
def test_a_slip_in_an_outcome_is_named(slip):
    with pytest.raises(InputError, match="Row 4, column 'won'"):
        judged(f"arm,won|A,1|A,0|B,{slip}|B,1|B,0")


def test_a_slip_among_the_games_of_a_rate_is_named():
    with pytest.raises(InputError, match="Row 2, column 'games'"):
        judged("arm,games,win rate|A,about 20,50%|B,18,50%")


def test_columns_of_unknown_names_are_asked_for_one_by_one():
    lines = "Version,Spiele,Siege|v1,100,22|v2,100,33"
    with pytest.raises(Question, match="successes='Siege'"):
        judged(lines)
    with pytest.raises(Question, match="trials='Spiele'") as asked:
        judged(lines, successes="Siege")
    assert asked.value.so_far.successes == "Siege"


def test_blanks_can_be_left_out_after_all():
    assert counts(judged("arm,won|A,1|A,|B,1", blank="skip")) == "A 1/1, B 1/1"


def test_each_rate_goes_with_its_own_games():
    lines = "name,# GP,GP WR,# OH,OH WR|x,200,50%,40,25%|y,100,60%,20,50%"
    assert counts(judged(lines, successes="OH WR")) == "x 10/40, y 10/20"
    with pytest.raises(Question, match=r"'GP WR'.*'OH WR'"):
        judged(lines)


@pytest.mark.parametrize(
    ("lines", "doubt"),
    [
        ("arm,os,wins,games|A,All,20,90|A,pc,12,50|B,pc,33,100", "not the sum"),
        ("arm,wins,games|A,5,25|A,6,25|A,11,50|B,33,100", "others (row 4): counted"),
        ("arm;games;win rate|A;20.000;54.3%|B;18.000;58.6%", "read as 20, not as thousands"),
        ("arm,wins,losses,quits|A,2,3,4|B,3,3,1", "'quits' is not counted"),
        (
            "arm,day,wins,games" + "".join(f"|{a},{d},{d},{d}0" for a in "AB" for d in "23456"),
            "running totals",
        ),
    ],
)
def test_counts_that_may_be_wrong_are_doubted(lines, doubt):
    assert doubt in " ".join(judged(lines).warnings)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines.split("|"):
            sheet.append(line.split(","))
    book.save(path / "test.xlsx")
    return path / "test.xlsx"


def test_sheets_are_arms_whatever_else_the_workbook_holds(tmp_path):
    file = workbook(
        tmp_path,
        Notes="what,why|a test,to see",
        new="level,Won,remark|1,yes,fun|2,yes,|1,no,",
        old="won,level|no,1|,2|yes,2",
    )
    result = compare_playtest(file)
    assert counts(result) == "old 1/2, new 2/3"
    assert "also has 'Notes'" in result.warnings[0]
    assert "(old row 3)" in result.warnings[1]


def test_a_bad_cell_is_found_on_its_own_sheet(tmp_path):
    file = workbook(tmp_path, A="wins,games|3,9", B="games,wins|9,3|9,-1")
    with pytest.raises(InputError, match="B!B3"):
        compare_playtest(file)


def test_sheets_that_may_not_be_arms_are_asked_about(tmp_path):
    file = workbook(tmp_path, May="boss,won|ogre,1|imp,0", June="boss,won|ogre,1|imp,1")
    with pytest.raises(Question, match=r"arm='boss', arm='Sheet'|arm='Sheet', arm='boss'"):
        compare_playtest(file)
    assert counts(compare_playtest(file, arm="boss")) == "imp 1/2, ogre 2/2"


def test_sheets_with_arms_of_their_own_are_not_pooled(tmp_path):
    rows = "variant,wins,games|A,3,9|B,4,9"
    result = compare_playtest(workbook(tmp_path, Notes="a,b|c,d", May=rows, June=rows))
    assert counts(result) == "A 3/9, B 4/9"
    assert (numbers(result.reading)[0], "May" in result.reading) == (2, True)
    assert "'June'" in result.warnings[0]
