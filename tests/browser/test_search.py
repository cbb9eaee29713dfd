import time
from urllib.parse import urlencode

import psutil
from playwright.sync_api import expect

import ashdeck
from ashdeck.workspace import catalog
from ashdeck.workspace.links import link_fields
from benchmarks.browser import drag, settle


def busy_seconds(process, seconds=1.0):
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    return sum(process.cpu_times()[:2]) - before


def test_a_moved_slider_stops_search_in_the_middle_of_a_game(page, server):
    """One such game takes minutes, so a worker that merely finished it would still be busy."""
    game = catalog.adopt(ashdeck.load("pig-duel").to_document()).with_bot("search")
    link = link_fields(game.with_values({"goal": 600, "bot.playouts": 100_000})) | {"games": "2"}
    process = psutil.Process(server.process.pid)
    page.goto(f"{server.url}/?{urlencode(link)}")
    expect(page.get_by_test_id("stProgress")).to_contain_text("games")
    assert busy_seconds(process) > 0.1
    drag(page, "bot.playouts", to=0)
    expect(page.get_by_test_id("stMetric").first).to_contain_text("2 games")
    settle(page)
    assert "p.bot.playouts=20&" in page.url + "&"
    assert busy_seconds(process) < 0.1
