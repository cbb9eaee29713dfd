"""The Journal and Report pages, and that each page's pinned commands give its numbers again."""

import base64
import html
import re
import shlex
from urllib.parse import parse_qsl

import pytest

from ashdeck.core.locations import EXAMPLES, GAMES_VARIABLE
from ashdeck.core.wording import percent
from ashdeck.exports import fonts
from ashdeck.exports.pinning import chart_of
from ashdeck.exports.report import report_html
from ashdeck.stats.evidence import Wins
from ashdeck.studies.decisions.totals import ArmTotals, Totals
from ashdeck.ui import pins
from ashdeck.workspace import catalog
from ashdeck.workspace.comparisons import totals_text, variant_text
from ashdeck.workspace.journal import journal_folder, read_journal
from ashdeck.workspace.links import link_fields
from ashdeck.workspace.pins import Pinboard
from tests.cli.conftest import ashdeck as ashdeck
from tests.pages import open_page, rerun, texts
from tests.reading import numbers


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "workspace"))
    monkeypatch.chdir(tmp_path)


def link_of(app):
    return {key: v if isinstance(v, str) else v[0] for key, v in app.query_params.items()}


def click(app, key):
    return rerun(app.button(key=key).click())


def pinned(app, key):
    assert not click(app, f"pin-{key}").error
    return [*Pinboard(link_of(app)["pins"]).read().pins.values()][-1]


@pytest.fixture
def reproduce(ashdeck, tmp_path):
    """Does what the report's reader does: saves its files, and runs its commands."""

    def run(pin, *more):
        page = report_html("Report", [pin])
        for name, content in re.findall(r'download="(.*?)" href="data:.*?,(.*?)"', page):
            (tmp_path / html.unescape(name)).write_bytes(base64.b64decode(content))
        lines = re.findall(r'<pre class="command">(.*?)</pre>', page)
        finished = [ashdeck(*shlex.split(html.unescape(line))[1:], *more) for line in lines]
        assert lines
        assert [done.err for done in finished if done.status == 2] == []
        return finished

    return run


def boss(**values):
    return catalog.open_game("deckbuilder").with_values(values)


def renamed(name):
    first, *others = boss().spec.rows("cards")
    return boss(enemyHp=101).with_tables({"cards": [{**first, "name": name}, *others]})


@pytest.mark.parametrize("name", [None, "it's $HOME; 火 =1"])
def test_tune_commands_give_the_pinned_curves_and_rate(name, reproduce):
    game = renamed(name) if name else boss(enemyHp=101).with_bot("casual")
    axis = f"cards.{name}.cost" if name else "enemyAttack"
    app = open_page("tune", link_fields(game) | {"games": "150", "axis": axis, "threshold": "40"})
    pin = pinned(app, "curve")
    assert bool(pin.files) == bool(name)
    sweep, rate, change, *preset = (done.json for done in reproduce(pin, "--json"))
    data = chart_of(pin).data
    low, high = data.query("kind == 'extent'")["value"]
    points = [p for curve in (sweep, *preset) for p in curve["points"] if low <= p["value"] <= high]
    assert [p["rate"] for p in points] == [*data.query("kind == 'curve' and not is_edge")["rate"]]
    assert percent(rate["rate"]) == pin.figures[0].value == texts(app.metric)[0]
    gain = rate["rate"] - change["rate"] if name else change["comparisons"][0]["difference"]
    assert float(pin.figures[1].value.split()[0]) == pytest.approx(100 * gain, abs=0.05)
    assert pin.sentence in reproduce(pin)[0].out


PLAYTEST = Totals(
    title="Test",
    metric="win rate",
    control="=1+1",
    arms=(ArmTotals("new, 火", Wins(70, 100)), ArmTotals("=1+1", Wins(80, 200))),
)
PAGES = {
    "map": ("phase_map", "map", {"map.games": "10", "threshold": "30"}),
    "median": ("tune", "curve", {"metric": "turns:p50", "level.turns:p50": "5", "games": "50"}),
    "stuck": ("tune", "curve", {"p.enemyHp": "10", "axis": "handSize", "games": "20"}),
    "stuck map": ("phase_map", "map", {"p.enemyHp": "900", "map.y": "handSize", "map.games": "5"}),
    "old solve": ("balance", "solve-verdict", {"solve.games": "50", "solve.metric": "turns"}),
    "ending": ("balance", "solve-verdict", {"solve.games": "50", "metric": "ending:timeout"}),
    "solve": ("balance", "solve-verdict", {"solve.games": "200", "solve.rate": "70"}),
    "nudge": ("balance", "sensitivity-0", {"balance": "sensitivity", "games": "99", "nudge": "20"}),
    "audit": ("balance", "audit-verdict", {"balance": "audit", "games": "200"}),
    "targets": ("balance", "targets-verdict", {"balance": "targets"}),
    "lab": ("lab", "lab-verdict", {"lab.study": "anatomy"}),
    "plan": ("plan", "plan-verdict", {"plan.change": "fall", "plan.split": "30"}),
    "pilot": ("plan", "power", {"plan.source": "pilot", "plan.pilot": "300"}),
    "variants": ("compare", "gap", {"compare.until": "1", "compare.delta": "5"}),
    "counts": ("compare", "comparison-verdict", {"compare.source": "counts"}),
    "paired": ("compare", "arms", {"compare.source": "counts", "compare.paired": "1"}),
}


@pytest.mark.parametrize(("page", "key", "settings"), PAGES.values(), ids=PAGES)
def test_a_page_and_its_command_say_the_same(page, key, settings, reproduce):
    app = open_page(page, link_fields(boss(enemyHp=101)) | settings)
    pin = pinned(app, key)
    assert pin.sentence == texts(app.subheader)[0]
    assert pin.sentence in reproduce(pin)[0].out


def test_a_playtest_travels_as_its_totals(reproduce):
    link = {"compare.source": "playtest", "compare.playtest": totals_text(PLAYTEST)}
    pin = pinned(open_page("compare", link | {"compare.split": "1:2"}), "comparison-verdict")
    [done] = reproduce(pin, "--json")
    [found] = done.json["comparisons"]
    assert (found["a"], found["b"], found["difference"]) == ("=1+1", "new, 火", pytest.approx(0.3))


@pytest.mark.parametrize("a", [renamed("hook").with_values(enemyHp=110), boss().with_bot("casual")])
def test_variants_with_edited_tables_are_reproduced(a, reproduce):
    link = link_fields(renamed("hook")) | {"compare.a": variant_text(a), "compare.games": "300"}
    pin = pinned(open_page("compare", link), "comparison-verdict")
    assert pin.sentence in reproduce(pin)[-1].out
    found = [done.json for done in reproduce(pin, "--json")]
    arms = found[0].get("arms", found[:2])
    assert [str(arm["wins"]) for arm in arms] == [row[1] for row in pin.table.data]


def test_a_plugin_is_named_by_its_file(monkeypatch, reproduce):
    monkeypatch.setenv(GAMES_VARIABLE, str(EXAMPLES / "plugins"))
    app = open_page("tune", {"game": "file:risk.py", "p.attackers": "7", "games": "40"})
    pin = pinned(app, "outcome-0")
    monkeypatch.chdir(EXAMPLES / "plugins")
    assert pin.commands[0].startswith("ashdeck simulate risk.py ")
    assert pin.sentence in reproduce(pin)[0].out


def test_nothing_is_built_before_the_click_and_pins_outlast_a_switch_of_game(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pins, "pin_of", None)
        patch.setattr("ashdeck.workspace.commands.command", None)
        app = open_page("tune", {"games": "50"})
    assert "pins" not in link_of(app)
    board = link_of(click(app, "pin-curve"))["pins"]
    assert link_of(rerun(app.selectbox(key="game").set_value("merge")))["pins"] == board


def test_the_report_page_reorders_removes_and_takes_a_title():
    app = open_page("report")
    assert "Nothing is pinned" in texts(app.subheader)[0]
    board = Pinboard(link_of(click(app, "standard"))["pins"])
    first, second, *rest = board.read().pins

    app = click(open_page("report", {"pins": board.id}), f"up-{second}")
    assert [*board.read().pins] == [second, first, *rest]
    click(app, f"remove-{first}")
    assert [*board.read().pins] == [second, *rest]
    click(app, "put-back")
    assert [*board.read().pins] == [second, first, *rest]
    rerun(app.text_input[0].set_value("Act 2"))
    assert [button.key for button in app.sidebar.button] == ["another", f"open-{board.id}"]
    assert "pins" not in link_of(click(app, "another"))
    assert click(app, f"open-{board.id}").text_input[0].value == "Act 2"
    assert "names no report" in texts(open_page("report", {"pins": "../x"}).warning)[0]


def test_the_journal_saves_compares_restores_and_names_a_damaged_file():
    click(open_page("tune", {"games": "50"}), "save-round")
    app = open_page("journal", {"p.enemyHp": "99", "journal.limit": "2"})
    app.text_input(key="note:0").set_value("softer")
    advice, comparison = texts(click(app, "save-round").subheader)
    assert [entry.round.note for entry in read_journal(boss()).entries] == ["", "softer"]
    assert ("limit" in advice, numbers(advice)) == (True, [2])
    assert comparison.startswith("The change is real")
    link = pinned(app, "journal").link
    assert dict(parse_qsl(link.partition("?")[2]))["p.enemyHp"] == "99"
    assert "--delta 0.05" in pinned(app, "rounds-verdict").commands[0]  # as Compare opens
    assert link_of(click(app, "restore-journal.a"))["p.enemyHp"] == "104"

    damaged = min(journal_folder(boss()).iterdir())
    damaged.write_text("{")
    assert damaged.name in texts(rerun(app).warning)[0]
    assert texts(app.metric)[2] == "2 of 2"


@pytest.mark.parametrize("has_font", [True, False])
def test_the_page_names_the_font_only_if_it_is_missing(has_font, monkeypatch):
    monkeypatch.setattr(fonts, "can_draw", lambda letter: has_font)
    app = open_page("tune", link_fields(renamed("火球")) | {"games": "50"})
    assert any("Install Noto Sans CJK" in caption for caption in texts(app.caption)) != has_font
