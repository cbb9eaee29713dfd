import pytest

from ashdeck.core.errors import InputError
from ashdeck.tables.reader import read_table
from tests.reading import about, numbers
from tests.tables.files import contents, read, workbook

NAMES, BODY = "id,name,hp\n", "1,Rat,4\n2,Ogre,30\n"
ENEMIES = [["id", "name", "hp"], [1, "Rat", 4], [2, "Ogre", 30]]


@pytest.mark.parametrize(
    "header",
    [
        "Enemies of act one\n\n" + NAMES,
        "Enemies,,\nDraft,,\n" + NAMES,
        "# Exported: Monday, noon\n# Source: tool\n" + NAMES,
        "Exported:,2031-01-05\n" + NAMES,
        "Owner,Design team\n\n" + NAMES,
        "Identity,,Combat\n" + NAMES,
        NAMES + "int,string,float\n",
        NAMES + "唯一编号,敌人名,生命值\n",
        NAMES + "Unique number,What it is called,Hit points\n",
        NAMES + "-,,pts\n",
        NAMES + "int,string,int\ncs,c,s\n唯一编号,敌人名,生命值\n",
        "唯一编号,敌人名,生命值\n" + NAMES + "int,string,int\n",
        "int,string,int\n" + NAMES,
    ],
)
def test_unmarked_headers(header):
    table = read(header + BODY)
    assert contents(table) == ENEMIES
    assert table.location(0, "hp").row == header.count("\n") + 1
    assert table.notes


@pytest.mark.parametrize(
    "text",
    [
        "##,id,name,hp\n,\n,1,Rat,4\n,2,Ogre,30\n",
        "##,id,name,hp,\n##,序号,叫法,生命,想法\n##,,,上限\n是,1,Rat,4,弱\ntest,2.0,Ogre,30,\n",
        "##type,int,string,int,,\n##,序号,叫法,生命,,\n##var,id,name,hp,#why,__old\n##group,c,c,s,,\n"
        ",1,Rat,4,x,y\n##,9,Cut,1,,\n,,,,a thought,\n,2,Ogre,30,,\n",
        "\ufeff#\t怪物\t\t\t\n#\tid\t\tname\thp\n#\tint\t\tstring\tfloat\n#\t号\t注\t名\t血\n"
        "\t1\t鼠\tRat\t4\n#\t9\t删\tCut\t1\n\t2\t魔\tOgre\t30\n",
    ],
)
def test_marked_headers(text):
    assert contents(read(text)) == ENEMIES


def test_a_workbook_with_a_row_of_comments_and_packed_values():
    rows = [["Id", "Cost", "Args"], ["唯一", "花费", "参数"], [7.0, 2, "1/2/3"], [8, "0", 5]]
    table = read_table(workbook(cards=rows, spare=[]))
    assert table.rows() == [[7, 2, "1/2/3"], [8, 0, "5"]]
    assert table.sheets == ("cards",)


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        'trigger,condition,effect\nturn,,gold += 1; win\nturn,"min(a, b) > 0",lose\n',
        "trigger,condition,effect\nstart,,\nturn,x,y\n",
        "name,value\ngold,stake\nhp,20\nmana,3\n",
        "name,value\n金币,本金\n生命,20\n",
        "name,value,low,high\ngold,stake,floor,goal\nhp,20,1,50\n",
        "name,type\nhp,int\ntitle,string\n",
        "player,arm,won\nann,A,abandoned\nbo,B,1\ncy,A,0\n",
        "arm,wins,games\nA,n/a,n/a\nB,3,9\n",
        "arm,wins,games\nA,few,many\nA,3,9\n",
        "arm,first,second\nA,win,loss\nB,draw,draw\nC,1,0\nD,0,1\n",
        "group,side\nc,s\ns,c\n",
        "#,name\n1,Rat\n2,Ogre\n",
        ",score\n0,5\n1,7\n",
        "name,cost\nJab,1\nTotal,5\n",
    ],
)
def test_rows_of_data_are_never_taken_for_a_header(text, plain):
    table = read(text, plain=plain)
    assert (table.header_row, len(table)) == (1, text.count("\n") - 1)


@pytest.mark.parametrize("above", ["Week one", "Who,,Results"])
def test_a_name_such_as_win_is_not_taken_for_a_value(above):
    assert read(f"{above}\nteam,games,win\nX,9,6\nY,8,2\n").columns == ("team", "games", "win")
    assert read("Week one\narm,won\nA,won\nB,lost\n").columns == ("arm", "won")


def test_plain_mode_keeps_cells_as_typed():
    table = read("My game\nname,value\nint,string\nodds,1.50\nflag,TRUE\n", plain=True)
    assert table.rows() == [["int", "string"], ["odds", "1.50"], ["flag", "TRUE"]]
    [note] = table.notes
    assert ("header" in note, numbers(note)) == (True, [1])


def test_a_doubtful_row_stays_data_and_the_message_gives_the_remedy():
    text = "name,cost\nWhat it is called,Energy\nJab,1\n"
    with pytest.raises(InputError, match=r"Row 2, column 'cost'.*first row of data to 3"):
        read(text).numbers("cost")
    assert read(text, first_row=3).rows() == [["Jab", 1]]


def test_the_header_row_can_be_chosen_or_absent():
    assert contents(read("a,b\nc,d\n1,2\n", header_row=2)) == [["c", "d"], [1, 2]]
    assert "set the header row to 0" in read("A,1\nB,0\n").notes[0]
    table = read("A,1\nB,0\n", header_row=0)
    assert contents(table) == [["Column A", "Column B"], ["A", 1], ["B", 0]]


def test_names_are_made_distinct():
    table = read("hp,,hp\n1,2,3\n")
    assert table.columns == ("hp", "Column B", "hp (C)")
    assert len(table.notes) == 2


def test_a_row_of_totals_is_skipped_and_reported():
    table = read("arm,wins,games\nA,3,8\nB,6,8\nTotal,9,16\n")
    assert table.text("arm") == ["A", "B"]
    assert "total" in table.notes[0]


def test_further_luban_rows_of_names_divide_a_column():
    rows = [
        ["##var", "id", "stats", None, None, "#old", None, "cost"],
        ["##var", None, "damage", "block", "#why", "a", "b"],
        ["##type", "int", "Stats", None, None, None, None, "int"],
        [None, 1, 6, 0, "x", 7, 7, 2],
    ]
    for merged in [], ["C1:E1", "B1:B2", "H1:H2"]:
        table = read_table(workbook(s=rows, merged=merged))
        assert contents(table) == [["id", "stats.damage", "stats.block", "cost"], [1, 6, 0, 2]]


@pytest.mark.parametrize("mark", ["##column#var", "##var#column", "##column"])
def test_a_sideways_luban_table_is_turned_and_still_names_its_cells(mark):
    rows = [
        [mark, "##type", "##", None, "##", None],
        ["start_gold", "int", "gold at the start", 150, 1, 90],
        ["#idea", None, None, "later"],
        ["start_hp", "int", "health at the start", 60, 1, "lots"],
    ]
    text = "\n".join(",".join(str(cell or "") for cell in row) for row in rows)
    for table in read_table(workbook(s=rows)), read(text):
        assert table.columns == ("start_gold", "start_hp")
        assert table.whole_numbers("start_gold") == [150, 90]
        assert table.text("start_hp") == ["60", "lots"]
        assert "F4) holds 'lots'" in table.number_problems("start_hp")[1]
        assert numbers(about("as notes", table.notes)) == [3]
