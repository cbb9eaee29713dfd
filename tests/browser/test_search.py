import time

import psutil
from playwright.sync_api import expect

from benchmarks.browser import drag, settle


def busy_seconds(process, seconds=1.0):
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    return sum(process.cpu_times()[:2]) - before


def test_a_moved_slider_stops_search_in_the_middle_of_a_game(page, server):
    """One game at 100,000 playouts takes far longer than this test waits."""
    process = psutil.Process(server.process.pid)
    page.goto(f"{server.url}/?game=deckbuilder&bot=search&p.bot.playouts=100000&games=2")
    expect(page.get_by_test_id("stProgress")).to_contain_text("games")
    assert busy_seconds(process) > 0.1
    drag(page, "bot.playouts", to=0)
    expect(page.get_by_test_id("stMetric").first).to_contain_text("2 games")
    settle(page)
    assert "p.bot.playouts=20&" in page.url + "&"
    assert busy_seconds(process) < 0.1
