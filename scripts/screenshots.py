"""`make screenshots`: retakes the pictures in docs/images. Names as arguments choose some."""

import json
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from benchmarks import browser

_BANDS = [
    {"bot": "casual", "low": 0.32, "high": 0.4},
    {"bot": "expert", "low": 0.76, "high": 0.86},
    {"bot": "skilled", "metric": "turns", "low": 5.5, "high": 6.5},
]
_BALANCE = {"game": "deckbuilder", "targets": json.dumps({"targets_version": 2, "targets": _BANDS})}
VIEWS = {
    "tune": "/?game=tower-defense&p.startGold=200",
    "phase-map": "/phase_map?game=tower-defense",
    "compare": "/compare?game=deckbuilder&p.enemyHp=100",
    "board-painter": "/content?game=match3&preset=orchard",
    "map-painter": "/content?game=tower-defense&preset=crossroads&content.view=map",
    "board-import": "/content?game=match3&content.view=import",
    "waves-import": "/content?game=tower-defense&content.view=import",
    "balance": f"/balance?{urlencode(_BALANCE)}",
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


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as workspace,
        browser.serve(ASHDECK_WORKSPACE=workspace) as server,
        browser.chromium() as chromium,
    ):
        for name, address in VIEWS.items():
            if name not in (sys.argv[1:] or VIEWS):
                continue
            page = browser.visit(browser.new_page(chromium), server.url + address)
            if name == "balance":
                page.get_by_role("button", name="Find patches").click()
                page.get_by_role("button", name="Apply").first.wait_for()
                browser.settle(page).get_by_role("heading").first.scroll_into_view_if_needed()
            if name in _FILES:
                file = Path(workspace, _FILES[name][0])
                file.write_bytes(_FILES[name][1])
                page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(file)
                page.locator(".st-key-import").wait_for()
                browser.settle(page)
            page.wait_for_timeout(1000)  # charts fade in
            page.screenshot(path=browser.ROOT / "docs" / "images" / f"{name}.png")


if __name__ == "__main__":
    main()
