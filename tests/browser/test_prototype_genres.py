"""Wins a game of each further genre by real input. `test_prototype.py` has the other two."""

import json

from playwright.sync_api import expect

from ashdeck.replays.replay import replay
from ashdeck.workspace.loading import load
from tests.browser.prototypes import button, digest, saved_record_matches
from tests.genres.match3_levels import level

MOVING = {"reduced_motion": "no-preference", "stops_clock": True}
HIDE = """() => {
  Object.defineProperty(document, "hidden", {value: true, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def assert_won(page, game, actions=None):
    expect(page.locator("#ending")).to_contain_text("You won")
    assert actions is None or digest(page) == replay(game, actions=actions).digest
    assert saved_record_matches(page, game)


def test_a_level_is_won_by_swipes_taps_and_keys_and_leads_to_the_next(opened):
    rows = [["X", *"....", "C2"], *[["J", *"....."]] * 4, ["L", *"....", "S"]]
    game = level(rows, ("red", 25), colours=4, specials=1, moveCount=30)
    actions = replay(game).actions
    assert len(actions) >= 3
    page = opened({"One": game, "<i>Two": load("match3")}, **MOVING)
    cursor = 0, 0
    for turn, action in enumerate(actions):
        places = [(ord(name[0]) - ord("a"), int(name[1:]) - 1) for name in action.split()[1:]]
        board = page.locator("#board").bounding_box()
        pitch = board["width"] / 6
        ends = [(board["x"] + (x + 0.5) * pitch, board["y"] + (y + 0.5) * pitch) for x, y in places]
        if turn % 3 == 0:
            page.mouse.move(*ends[0])
            page.mouse.down()
            page.mouse.move(*ends[1], steps=3)
            page.mouse.up()
        elif turn % 3 == 1:
            for end in ends:
                page.mouse.click(*end)
        else:
            for key in (*arrows(cursor, places[0]), "Space", *arrows(*places)):
                page.keyboard.press(key)
        cursor = places[turn % 3 > 0]
        expect(page.locator("#ending")).to_have_count(0)  # not before the cascade is seen
        page.clock.run_for(20_000)
    assert_won(page, game, actions)
    page.get_by_role("button", name="Next level").click()
    expect(page.locator("#level option:checked")).to_have_text("<i>Two")
    assert page.url.endswith("#s=301&seq=&level=2")


def arrows(start, end):
    across, down = end[0] - start[0], end[1] - start[1]
    return [
        *["ArrowRight" if across > 0 else "ArrowLeft"] * abs(across),
        *["ArrowDown" if down > 0 else "ArrowUp"] * abs(down),
    ]


def test_towers_are_built_and_waves_are_watched_to_a_win(opened):
    game = load("tower-defense", preset="crossroads").with_values(waveCount=2, startGold=400)
    actions = replay(game).actions
    page = opened(game, **MOVING)
    for action in actions:
        if action != "wave":
            site = page.locator(f'[data-slot="{action.split()[1]}"]')
            if site.get_attribute("aria-pressed") == "false":
                site.click()
            expect(page.locator("circle.range").first).to_be_visible()
            button(page, action).click()
            continue
        button(page, action).dblclick()
        page.clock.run_for(1000)
        assert page.locator(".health").count() > 0
        expect(page.locator("#ending")).to_have_count(0)
        page.keyboard.press("f")
        page.clock.run_for(300)
        page.keyboard.press("s")
    assert_won(page, game, actions)


def test_the_runner_keeps_real_time_waits_while_hidden_and_clears_the_level(opened):
    game = load("platformer")
    frames = [
        n for n, action in enumerate(replay(game.with_bot("perfect")).actions) if action == "jump"
    ]
    page = opened(game, **MOVING)
    page.keyboard.press("Space")
    page.clock.run_for(1000 // 4 + 16)  # the first frame only starts the clock
    page.evaluate(HIDE)
    page.clock.run_for(2000)
    done = json.loads(digest(page))["turn"]
    assert abs(done - game.value("frameRate") / 4) <= 1
    page.locator("#jump").click()
    page.clock.run_for(16)
    for frame in frames:
        page.clock.run_for(round((frame - done) * 1000 / game.value("frameRate")))
        page.keyboard.press("Space")
        done = frame
    page.clock.run_for(3000)
    assert_won(page, game)


def test_units_are_bought_moved_and_sold_to_a_win(opened):
    game = load("autobattler").with_values(rounds=2, startGold=20)
    actions = [*["buy 0"] * 4, "sell 0", "bench 0", "field 0", "fight", "level", "reroll", "fight"]
    page = opened(game)
    for action in actions:
        verb, _, slot = action.partition(" ")
        if place := {"sell": "bench", "field": "bench", "bench": "field"}.get(verb):
            page.locator(f'[data-slot="{place} {slot}"]').click()
        button(page, action).dblclick()
    assert_won(page, game, actions)


def test_generators_are_bought_while_time_runs(opened):
    goal = [{"name": "riches", "amount": 30, "zeros": 15, "bonusPermille": 0}]
    game = load("idle").with_tables({"milestones": goal}).with_values(baseIncome=10**15 - 1)
    page = opened(game, stops_clock=True)
    page.get_by_role("button", name="Start the clock").click()
    page.clock.run_for(2500)
    expect(page.locator("#progress")).to_have_text("Tick 2 of 290")
    page.keyboard.press("1")
    page.get_by_role("button", name="Buy all that you can of bakery").click()
    assert page.url.endswith("seq=wait*2,buy+0,buy+1*9")
    page.keyboard.press("f")
    page.clock.run_for(5000)
    assert_won(page, game)
    assert json.loads(digest(page))["dealt"] > 2**53
