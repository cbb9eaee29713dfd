import base64
import html
import re
import shlex
from urllib.parse import parse_qsl, urlsplit

import pytest

from ashdeck.core.locations import EXAMPLES
from ashdeck.workspace.loading import load
from tests import pages
from tests.exports import live

EVERYTHING = f"Promise.all([{live.ANSWER}, linkText(sent, setting), commandText(sent, setting)])"


def renamed_card(folder):
    game = load("deckbuilder", preset="boss")
    rows = [dict(row) for row in game.spec.rows("cards")]
    rows[0]["name"] = "</script> 火 & 0"
    (folder / "mine.json").write_text(game.with_tables({"cards": rows}).to_json(), "utf-8")
    return [
        folder / "mine.json",
        "--slider",
        "cards.</script> 火 & 0.damage",
        "--slider",
        "enemyHp",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["preset", "spec", "sheet"])
def test_the_readers_link_and_command_give_the_readers_answer(kind, ashdeck, tmp_path, monkeypatch):
    arguments = {
        "preset": ["deckbuilder", "--preset", "boss", "--set", "enemyHp=99", "--threshold", "40%"],
        "spec": renamed_card(tmp_path),
        "sheet": ["gacha-banner", "--set", "softPity=60"],
    }[kind]
    monkeypatch.chdir(tmp_path)
    words = ["--title", "<i>Act 2</i>", "--note", "{{ 1 + 1 }} <script>"]
    made = ashdeck(
        "report", *arguments, *words, "--live", "-n", 50, "-o", "live.html", "--json"
    ).json
    page = (tmp_path / "live.html").read_text("utf-8")
    assert len(page.encode()) < 300_000
    assert page.count("</script>") == 3
    assert "&lt;i&gt;Act 2&lt;/i&gt;" in page
    assert "{{ 1 + 1 }} &lt;script&gt;" in page
    assert not re.search(r"""(src|href)=["'](?!data:)""", page)
    assert html.escape(made["findings"][0], quote=False) in page

    sent = live.unpacked(page)
    stops = [(each["stops"], each["value"]) for each in sent["setup"]["sliders"]]
    setting = {"values": [every[every.index(own) + 1] for every, own in stops], "along": 1}
    [[(answer, link, command)]] = live.under_node([(sent, [setting])], EVERYTHING)

    app = pages.open_page("tune", dict(parse_qsl(urlsplit(link).query)))
    assert answer["sentence"] in pages.told(app)
    assert "ignored" not in pages.told(app)
    assert pages.texts(app.metric)[0] == answer["figures"][0]["value"]

    for name, content in re.findall(r'<a download="(.*?)" href="data:.*?,(.*?)"', page):
        (tmp_path / name).write_bytes(base64.b64decode(content))
    again = ashdeck(*shlex.split(command)[1:], "--json").json
    assert (again["score"]["estimate"] if kind == "sheet" else again["rate"]) == answer["height"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["merge", "--slider", "steps"], "Add --live"),
        (["merge", "--live", "--slider", "stpes"], "steps"),
        (["merge", "--live", "--slider", "bot.playouts"], "changes nothing"),
        (["merge", "--live", "-n", 200_000], "use 2 to 100,000"),
        (["merge", "--live", "--threshold", "half"], "--threshold is 'half'"),
        (["merge", "--live", *(f"--slider={path}" for path in load("merge").paths())], "1 to 8"),
        (["pig", "--live", "--bot", "perfect"], "perfect must solve"),
        pytest.param(
            [EXAMPLES / "plugins" / "starter.py", "--live"], "is a plug-in", marks=pytest.mark.slow
        ),
    ],
)
def test_what_cannot_be_sent_is_refused(arguments, words, ashdeck, tmp_path):
    done = ashdeck("report", *arguments, "-o", tmp_path / "live.html")
    assert done.status == 2
    assert words in " ".join(done.err.split())
    assert not (tmp_path / "live.html").exists()
