"""`make screenshots`: retakes the pictures in docs/images."""

import json
import tempfile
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
    "balance": f"/balance?{urlencode(_BALANCE)}",
}


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as workspace,
        browser.serve(ASHDECK_WORKSPACE=workspace) as server,
        browser.chromium() as chromium,
    ):
        for name, address in VIEWS.items():
            page = browser.visit(browser.new_page(chromium), server.url + address)
            if name == "balance":
                page.get_by_role("button", name="Find patches").click()
                page.get_by_role("button", name="Apply").first.wait_for()
                browser.settle(page).get_by_role("heading").first.scroll_into_view_if_needed()
            page.wait_for_timeout(1000)  # charts fade in
            page.screenshot(path=browser.ROOT / "docs" / "images" / f"{name}.png")


if __name__ == "__main__":
    main()
