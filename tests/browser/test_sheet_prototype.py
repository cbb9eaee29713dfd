"""A sheet's table, played by taps and keys, and the games that it saves."""

from playwright.sync_api import expect

import ashdeck
from ashdeck.replays.returns.sifting import Fate, read_returns
from ashdeck.replays.specs import from_document
from tests.browser.prototypes import digest, saved

MARKUP = "<img src=x onerror=alert(1)>, *"


def tile(page, title):
    return page.locator("button.tile").filter(has=page.get_by_text(title, exact=True)).first


def sent_back(page):
    [game] = read_returns(saved(page, "Save all games")).games
    return game


def test_a_solo_game_is_won_by_choosing_a_skill_and_then_its_target(opened):
    game = ashdeck.load("party-battle")
    won = next(p for seed in range(1, 20) if (p := ashdeck.replay(game, seed=seed)).result == 1)
    assert any(action.startswith("use(") for action in won.actions)
    page = opened(game, f"#s={won.seed}")
    for action in won.actions:
        before = page.url
        for title in action.partition("(")[2].removesuffix(")").split(", "):
            if not title:
                page.keyboard.press("d")
            elif page.url == before:  # a lone target needs no tap
                tile(page, title).press("Enter")
    expect(page.locator("#ending")).to_contain_text("You won")
    assert digest(page) == won.digest
    assert sent_back(page).played.is_won


def test_a_bot_is_beaten_from_the_second_seat_by_tapping_the_board(opened):
    game = ashdeck.load("tic-tac-toe").with_seats("random", "flawless")
    replays = (ashdeck.replay(game, seed=seed) for seed in range(1, 20))
    won = next(played for played in replays if played.outcome == "Won by seat 2")
    page = opened(game, f"#s={won.seed}", has_touch=True)
    page.get_by_label("Seat", exact=True).select_option("Seat 2")
    for action in won.moves_of(1, won.steps):
        page.get_by_label(f"Place {action[-2]}:").tap()
        page.wait_for_timeout(50)
    expect(page.locator("#ending")).to_contain_text("You won")
    back = sent_back(page)
    assert (back.fate, back.played.is_won, back.played.saved.opponents) == (
        Fate.FINISHED,
        True,
        "random",
    )
    assert back.played.actions == won.actions


def test_hundreds_of_moves_take_two_taps_and_names_stay_text(opened):
    document = {
        "spec_version": 2,
        "game": "rules",
        "tables": {"lots": [{"name": MARKUP, "text": f"</script>{MARKUP}"}]},
        "piles": {"shelf": {"of": "lots", "start": 20}},
        "state": {"gold": 0},
        "rules": [
            {"trigger": "action:bid(lot in shelf, n in 1..400)", "effect": "gold = n; ask keep"},
            {"trigger": "choice:keep", "effect": "gold = 6 / (gold - 250)"},
            {"trigger": "turn", "condition": "gold > 500", "effect": "win"},
        ],
    }
    page = opened(from_document(document, source="test"), "#s=1", has_touch=True)
    tile(page, f"{MARKUP} ×20").tap()
    page.keyboard.press("Escape")
    page.keyboard.press("1")
    expect(page.get_by_role("spinbutton")).to_be_in_viewport()
    page.get_by_role("spinbutton").fill("250")
    page.keyboard.press("Enter")
    expect(page.locator("#latest")).to_contain_text(f"You: bid({MARKUP} #1, 250) · gold 0 → 250")
    page.reload()
    expect(page.locator("#next")).to_contain_text("You are asked to choose")
    page.keyboard.press("k")
    expect(page.locator("#ending")).to_contain_text("divides by zero")
    assert page.locator("img").count() == 0
