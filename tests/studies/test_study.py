"""One declaration gives a study's command, JSON, page and pin, and they agree with the library."""

import json
import re
import shlex
import sys
from itertools import pairwise
from pathlib import Path
from types import ModuleType

import pytest

import ashdeck as library
from ashdeck.cli import main
from ashdeck.cli.output import print_json
from ashdeck.studies import registry
from ashdeck.studies.balance.audit import AUDIT
from ashdeck.studies.flags import Flag
from ashdeck.workspace.answer_commands import of_answer
from ashdeck.workspace.commands import of_study
from ashdeck.workspace.pins import Pinboard
from tests.cli.conftest import ashdeck as ashdeck
from tests.pages import open_page, rerun, texts

GUIDE = Path(__file__).parents[2] / "docs" / "adding-a-study.md"
BOSS = "deckbuilder --preset boss"
LINK = {"game": "deckbuilder", "preset": "boss"}


def boss():
    return library.load("deckbuilder", preset="boss")


def pinned(app, key):
    app = rerun(app.button(key=f"pin-{key}").click())
    board = app.query_params["pins"]
    return [*Pinboard(board if isinstance(board, str) else board[0]).read().pins.values()][-1]


@pytest.fixture
def new_study(monkeypatch):
    """The guide's module and its registry line, and nothing else."""
    source, line, _ = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S)
    [(name, entry)] = eval(f"{{{line}}}", vars(registry)).items()
    module = ModuleType(f"ashdeck.studies.{entry.module}")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(source, vars(module))
    monkeypatch.setitem(registry.STUDIES, name, entry)
    monkeypatch.setattr(main, "app", main.make_app())


@pytest.mark.usefixtures("new_study")
class TestANewStudy:
    def test_has_its_command_and_json(self, ashdeck):
        wins = library.simulate(boss(), games=200).win_rate.wins
        line = f"winners {BOSS} -n 200 --players 400".split()
        assert f"About {2 * wins} of 400" in ashdeck(*line).out
        document = ashdeck(*line, "--json").json
        assert (document["options"], document["games"]) == ({"players": 400}, 200)
        assert document["rows"][0]["x"] == document["result"]["expected"] == 2 * wins
        in_lab = ashdeck(*f"lab {BOSS} winners -n 200 --option players=400 --json".split())
        assert in_lab.json == document
        assert library.lab(boss(), "winners", games=200, players=400).expected == 2 * wins
        assert "winners" in ashdeck("--help").out
        assert "[default: 100]" in ashdeck("winners", "--help").out

    def test_has_its_exit_status(self, ashdeck, tmp_path):
        plugin = tmp_path / "flaky.py"
        plugin.write_text("def play(seed):\n    return 1 // (seed - 2) > 0\n")
        assert ashdeck("winners", plugin, "--seeds", "1:4", "--workers", 1).status == 1
        assert ashdeck("winners", "merge", "--players", "many").status == 2
        assert ashdeck("lab", "merge", "winners", "--option", "players=many").status == 2

    @pytest.mark.slow
    def test_has_its_page_and_a_pin_that_gives_it_again(self, ashdeck):
        app = open_page("lab", LINK | {"lab.study": "winners", "lab.winners.games": "100"})
        app = rerun(app.text_input("field:lab.winners.players").set_value("300"))
        expected = 3 * library.simulate(boss(), games=100).win_rate.wins
        assert texts(app.metric) == [str(expected)]
        pin = pinned(app, "lab-0")
        [line] = pin.commands
        assert line == f"ashdeck winners {BOSS} --bot skilled --players 300 -n 100"
        assert pin.drawing.data.data
        assert f"About {expected} of 300" in pin.sentence in ashdeck(*shlex.split(line)[1:]).out


def untimed(document):
    return {key: value for key, value in document.items() if key != "seconds"}


AT_THE_DEFAULTS = {
    f"simulate {BOSS}": lambda: library.simulate(boss()),
    f"sweep {BOSS}": lambda: library.sweep(boss()),
    f"sweep {BOSS} --axis energyMax=2:3 --axis enemyHp=99:100": lambda: library.phase_map(
        boss(), "energyMax=2:3", "enemyHp=99:100"
    ),
    f"solve {BOSS} --target 55%": lambda: library.solve(boss(), target=0.55),
    f"sensitivity {BOSS}": lambda: library.sensitivity(boss()),
    f"audit {BOSS} -n 200": lambda: library.audit(boss(), games=200),
    f"compare {BOSS} --b enemyHp=99": lambda: library.compare(
        boss(), boss().with_values(enemyHp=99)
    ),
    "ab --counts 96/256 192/256": lambda: library.compare_counts((96, 256), (192, 256)),
    "ab --paired 4,5,20,35": lambda: library.compare_paired_counts(
        both=4, a_only=5, b_only=20, neither=35
    ),
    "plan --baseline 40%": lambda: library.plan_test(0.4),
}


@pytest.mark.slow
@pytest.mark.parametrize("line", AT_THE_DEFAULTS)
def test_the_command_and_the_library_have_the_same_defaults(ashdeck, capsys, line):
    print_json(AT_THE_DEFAULTS[line]().to_document())
    from_library = json.loads(capsys.readouterr().out)
    assert untimed(ashdeck(*line.split(), "--json").json) == untimed(from_library)


PAGES = {
    "sweep": ("tune", "curve", {}),
    "solve": ("balance", "solve-verdict", {"balance": "solve"}),
    "sensitivity": ("balance", "sensitivity-verdict", {"balance": "sensitivity"}),
    "audit": ("balance", "audit-verdict", {"balance": "audit"}),
    "compare": ("compare", "comparison-verdict", {"p.enemyHp": "99"}),
    "ab": ("compare", "comparison-verdict", {"compare.source": "counts"}),
    "plan": ("plan", "plan-verdict", {}),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PAGES)
def test_a_page_opens_on_the_declared_defaults(name):
    page, key, settings = PAGES[name]
    words = shlex.split(pinned(open_page(page, LINK | settings), key).commands[0])
    study, typed = registry.declared(name), dict(pairwise(words))
    assert words[1] == name
    opened = {n: flag.read(typed.get(flag.typed)) for n, flag in study.all_flags.items()}
    declared = {n: study.page_default(n, boss()) for n in opened}
    known = [n for n in opened if declared[n] is not None]
    assert [str(opened[n]).removesuffix(".0") for n in known] == [str(declared[n]) for n in known]
    if "-n" in typed:
        assert int(typed["-n"]) == study.page_default("games", boss())


def test_a_study_has_a_command_exactly_if_it_is_about_something():
    for name, entry in registry.STUDIES.items():
        study = registry.declared(name)
        assert (study.name, study.about is None) == (name, entry.panel is None)
        assert entry.panel in (None, *main.COMMANDS)


def test_a_command_line_never_drops_an_argument_unannounced():
    answer = AUDIT.ask(boss(), table="cards", games=10, all_bots=False)
    line = "ashdeck audit deckbuilder cards --preset boss --bot skilled -n 10"
    assert of_answer(answer).lines == (line,)
    with pytest.raises(TypeError, match="confidence"):
        of_study(AUDIT, boss(), confidence=0.9)


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        ("rate", "5%", 0.05),
        ("switch", "False", False),
        ("number", "1.5", 1.5),
        ("word", "UP", "up"),
    ],
)
def test_a_flag_reads_text_as_the_lab_gives_it(kind, typed, value):
    flag = Flag("size", kind, "")
    assert flag.read(typed) == value
    if kind != "word":
        with pytest.raises(library.InputError, match="size is 'x'"):
            flag.read("x")
