"""`make screenshots`: retakes the pictures in docs/images. Names as arguments choose some."""

import base64
import html
import io
import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from ashdeck.cli.main import app
from benchmarks import browser

_BANDS = [
    {"bot": "casual", "low": 0.32, "high": 0.4},
    {"bot": "expert", "low": 0.76, "high": 0.86},
    {"bot": "skilled", "metric": "turns", "low": 5.5, "high": 6.5},
]
_BALANCE = {"game": "deckbuilder", "targets": json.dumps({"targets_version": 2, "targets": _BANDS})}
_EXAMPLES = browser.ROOT / "examples" / "rules"
_SHEETS = [_EXAMPLES / f"{name}.json" for name in ("boss-fight", "roguelike", "class-duel")]
VIEWS = {
    "sheet-and-curve": "/?game=file:boss-fight.json&axis=heroHp",
    "first-screen": "/",
    "tune": "/?game=tower-defense&p.startGold=200",
    "phase-map": "/phase_map?game=tower-defense",
    "compare": "/compare?game=deckbuilder&p.enemyHp=100&compare.delta=5",
    "board-painter": "/content?game=match3&preset=orchard",
    "map-painter": "/content?game=tower-defense&preset=crossroads&content.view=map",
    "board-import": "/content?game=match3&content.view=import",
    "waves-import": "/content?game=tower-defense&content.view=import",
    "balance": f"/balance?{urlencode(_BALANCE)}",
    "card-power": "/balance?game=file:roguelike.json&balance=cards",
    "matchups": "/bots?game=file:class-duel.json&bots.study=matchups",
    "campaign": "/campaign?game=match3",
    "replay": "/replay?game=deckbuilder&replay.seed=301&replay.step=2",
}
# Files that are sent to others, each with the command that writes it.
EXPORTS = {
    "live-report": ["report", "roguelike", "--live", "--title", "Is the first act too hard?"],
    "prototype": ["prototype", "match3", "--preset", "orchard"],
}
_FILES = {
    "board-import": (
        "meadow.csv",
        b"x,,,,,,x\n,,j,j,j,,\n,j,j2,jl,j2,j,\n,,j,j,j,,\nc2,c,,,,c,c2\n",
    ),
    "waves-import": (
        "rounds.csv",
        b"round,enemy,count,start,end,notes\n1,grunt,6,0,5.5,\n2,grunt,8,0,6,\n2,bat,3,4.25,7,new\n",
    ),
}
_SHEET_STYLE = """
body {margin: 0; font: 14px sans-serif; color: #222; background: white}
main {display: flex; gap: 20px; align-items: center; padding: 16px}
section {display: flex; flex-wrap: wrap; gap: 12px 14px; align-items: start; flex: 1}
table {border-collapse: collapse}
caption {text-align: left; font-weight: bold; color: #1d6f42; padding-bottom: 3px}
td, th {border: 1px solid #ccc; padding: 3px 7px; text-align: left}
th {background: #eef1ee}
aside {width: 540px}
h3 {font-size: 15px}
img {max-width: 100%}"""


def main() -> None:
    wanted = sys.argv[1:] or [*VIEWS, *EXPORTS]
    games = os.pathsep.join(map(str, _SHEETS))
    with (
        tempfile.TemporaryDirectory() as workspace,
        browser.serve(ASHDECK_WORKSPACE=workspace, ASHDECK_GAMES=games) as server,
        browser.chromium() as chromium,
    ):
        for name in wanted:
            page = browser.new_page(chromium)
            if name in EXPORTS:
                file = Path(workspace, f"{name}.html")
                app([*EXPORTS[name], "--output", str(file)], standalone_mode=False)
                page.goto(file.as_uri())
            else:
                browser.visit(page, server.url + VIEWS[name])
            if page.get_by_test_id("stAlertContentError").count():
                raise SystemExit(f"The page of {name} shows an error.")
            if name in _FILES:
                _upload(page, Path(workspace, _FILES[name][0]), _FILES[name][1])
            page.wait_for_timeout(1000)  # charts fade in
            _save(name, _TAKERS.get(name, Page.screenshot)(page))
            page.close()


def _upload(page: Page, file: Path, content: bytes) -> None:
    file.write_bytes(content)
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(file)
    page.locator(".st-key-import").wait_for()
    browser.settle(page)


def _patches(page: Page) -> bytes:
    page.get_by_role("button", name="Find patches").click()
    page.get_by_role("button", name="Apply").first.wait_for()
    return _from_the_top(page)


def _example_campaign(page: Page) -> bytes:
    page.locator(".st-key-campaign-example button").click()
    page.get_by_test_id("stVegaLiteChart").first.wait_for()
    return _from_the_top(page)


def _from_the_top(page: Page) -> bytes:
    browser.settle(page).get_by_role("heading").first.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    return page.screenshot()


def _sheet_and_curve(page: Page) -> bytes:
    """The example's own cells, beside the curve that Tune has drawn from them."""
    page.set_viewport_size({"width": 920, "height": 1000})
    browser.settle(page).wait_for_timeout(1000)
    answer = page.get_by_test_id("stMain").get_by_role("heading").first.inner_text()
    curve = base64.b64encode(page.get_by_test_id("stVegaLiteChart").first.screenshot()).decode()
    sheet = json.loads(_SHEETS[0].read_text(encoding="utf-8"))
    rule_columns, boss = ["trigger", "condition", "effect"], sheet["tables"]["boss"]
    rules = ([rule.get(column, "") for column in rule_columns] for rule in sheet["rules"])
    tables = [
        _grid("rules", rule_columns, rules),
        _grid("params", ["name", "value"], sheet["params"].items()),
        _grid("state", ["name", "start"], sheet["state"].items()),
        _grid("boss", boss[0], (row.values() for row in boss)),
    ]
    page.goto("about:blank")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.set_content(
        f"<style>{_SHEET_STYLE}</style><main><section>{''.join(tables)}</section>"
        f'<aside><h3>{html.escape(answer)}</h3><img src="data:image/png;base64,{curve}"></aside>'
    )
    return page.locator("main").screenshot()


def _grid(title: str, headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(str(cell))}" for cell in cells)

    body = "".join(line("td", row) for row in rows)
    return f"<table><caption>{title}</caption>{line('th', headings)}{body}</table>"


def _save(name: str, picture: bytes) -> None:
    """In 256 colours, to be small. The commonest stay exact, or greys would be tinted."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    colours, pixels, counts = np.unique(
        np.asarray(image, int).reshape(-1, 3), axis=0, return_inverse=True, return_counts=True
    )
    spread = image.quantize(192, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = np.vstack([colours[np.argsort(-counts)[:64]], np.reshape(spread, (-1, 3))])[:256]
    nearest = np.array([((palette - colour) ** 2).sum(axis=1).argmin() for colour in colours])
    small = Image.frombytes("P", image.size, nearest[pixels].astype(np.uint8).tobytes())
    small.putpalette(palette.astype(np.uint8).tobytes())
    small.save(browser.ROOT / "docs" / "images" / f"{name}.png", optimize=True)


_TAKERS: dict[str, Callable[[Page], bytes]] = {
    "sheet-and-curve": _sheet_and_curve,
    "balance": _patches,
    "campaign": _example_campaign,
}

if __name__ == "__main__":
    main()
