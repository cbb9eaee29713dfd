"""The shell of every prototype, with the deckbuilder and merge."""

import json

from playwright.sync_api import expect

from ashdeck.replays.replay import replay
from ashdeck.replays.saved_games import read_saved_games
from ashdeck.workspace.loading import load
from benchmarks.browser import visit
from tests.browser.prototypes import button, digest, saved, saved_record_matches

BASELINE = (
    '{"block":0,"cardCount":12,"damageConserved":true,"dealt":50,"enemyHp":0,"energy":1,'
    '"hand":["strike","jab","heavy"],"over":true,"played":9,"playerHp":48,"turn":4,"won":true}'
)


def test_clicking_through_the_script_gives_the_baseline_digest(opened):
    game = load("deckbuilder")
    page = opened(game, "#s=301&seq=")
    for action in replay(game.with_bot("script")).actions:
        if button(page, action).is_enabled():  # the script also tries cards that it cannot pay for
            button(page, action).click()
    assert digest(page) == BASELINE
    expect(page.locator("#ending")).to_contain_text("You won")
    assert saved_record_matches(page, game)
    assert "#s=301&seq=play+2," in page.url
    page.reload()
    expect(page.locator("#digest")).to_have_text(BASELINE)
    page.get_by_role("button", name="Restart").click()
    assert '"dealt":0' in digest(page)
    page.go_back()
    expect(page.locator("#digest")).to_have_text(BASELINE)
    page.get_by_role("button", name="Undo").click()
    assert '"over":false' in digest(page)


def test_tapping_and_dragging_through_merge_gives_18_merges_and_156_gold(opened):
    game = load("merge", bot="auto")
    page = opened(game)
    for step, action in enumerate(replay(game).actions):
        slots = [page.locator(f'[data-slot="{slot}"]') for slot in action.split()[1:]]
        if not slots:
            page.locator('[data-action="spawn"]').click()
        elif step % 3:
            for slot in slots:
                slot.click()
        else:
            slots[0].drag_to(slots[1])
    expect(page.locator("#ending")).to_contain_text("156 gold · 18 merged")
    assert digest(page) == game.digest()
    assert saved_record_matches(page, game)


def test_names_stay_text_through_a_run_with_a_reward(opened):
    names = ["<b>x</b>", "</script><!--", "火球术", "__proto__", '"a" 🗡 ![a](b)', "W" * 40]
    tables = {
        "cards": [{"name": name, "cost": 0, "damage": 9} for name in names],
        "enemies": [{"name": name, "hp": 5} for name in names[:2]],
    }
    game = load("deckbuilder").with_tables(tables).with_values(handSize=6)
    page = opened(game, "#s=7&seq=fly")
    expect(page.locator("#notice")).to_contain_text("“fly” is not an action")
    assert sorted(page.locator(".card .title").all_text_contents()) == sorted(names)
    assert page.locator("b, img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    longest = page.locator(".title", has_text="WWW")
    assert longest.bounding_box()["height"] < 30  # on one line
    actions = ["play 0", "take 1", "play 4"]
    for action in actions:
        button(page, action).click()
    assert digest(page) == replay(game, seed=7, actions=actions).digest
    assert saved_record_matches(page, game)


def test_a_double_click_a_double_tap_and_a_held_key_each_end_one_turn(opened):
    page = opened(load("deckbuilder").with_values(playerHp=500), has_touch=True)
    button(page, "end").dblclick()
    assert page.url.endswith("seq=end")
    page.keyboard.down("e")
    page.keyboard.down("e")
    assert page.url.endswith("seq=end*2")
    page.wait_for_timeout(400)
    # Sent together, since a busy machine would stretch the time between two calls.
    page.evaluate("""() => [1, 2].forEach(() => {
      const end = document.querySelector("[data-action=end]");
      end.dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch", bubbles: true}));
      end.dispatchEvent(new MouseEvent("click", {detail: 1, bubbles: true}));
    })""")
    assert page.url.endswith("seq=end*3")


def test_all_games_are_kept_with_their_undos_over_a_reload_and_variants_do_not_mix(opened):
    game = load("deckbuilder").with_values(enemyHp=1)
    page = opened(game)
    win = replay(game).actions
    for name in ("end", "Undo", *win, "Restart", "end"):
        (page.get_by_role("button", name=name) if name.istitle() else button(page, name)).click()
    page.reload()
    for name in ("end", "New game", "New game"):
        (button(page, name) if name == "end" else page.get_by_role("button", name=name)).click()
    page.get_by_placeholder("Your name").fill("Zoë </script>")
    expect(page.locator("#kept")).to_contain_text("2 games: 1 won, 1 unfinished, 1 with Undo.")

    other = opened(game.with_values(enemyHp=2), "#s=5&seq=end")
    (given,) = read_saved_games(saved(other, "Save all games").read_bytes(), "other")
    assert (given.seed, given.undos) == (5, 1)  # its move came from the address
    first, second = read_saved_games(saved(opened(game), "Save all games").read_bytes(), "own")
    assert (first.seed, first.undos, first.digest) == (301, 1, game.digest())
    assert (second.seed, second.undos, second.sequence) == (301, 0, "end*2")
    assert (second.left, given.left) == (True, False)
    assert (first.player, first.name) == (given.player, "Zoë </script>")
    assert json.loads(first.spec) == game.to_document()


def test_without_storage_games_are_kept_until_the_page_closes(opened):
    forbid = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})"
    page = opened(load("merge"), script=forbid)
    button(page, "spawn").dblclick()  # spawning is meant to be repeated
    expect(page.locator("#kept")).to_contain_text("save before you close")
    (kept,) = read_saved_games(saved(page, "Save all games").read_bytes(), "own")
    assert kept.sequence == "spawn*2"


def test_a_browser_without_webassembly_is_told_what_to_do(opened):
    page = opened(load("merge"), script="delete window.WebAssembly")
    expect(page.locator("#notice")).to_contain_text("has no WebAssembly")
    expect(page.get_by_role("button")).to_have_count(0)


def test_the_preview_on_the_page_plays_and_leaves_the_dashboards_address_alone(server, page):
    address = visit(page, f"{server.url}/prototype?game=merge").url
    preview = page.get_by_test_id("stMain").frame_locator("iframe")
    button(preview, "spawn").click()
    expect(preview.locator("#progress")).to_have_text("0 merged · 1 spawned")
    preview.get_by_role("button", name="New game").click()
    expect(preview.locator("#progress")).to_have_text("0 merged · 0 spawned")
    assert page.url == address
