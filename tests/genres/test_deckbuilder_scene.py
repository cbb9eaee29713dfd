import pytest

from ashdeck.core.scene import Box, Text
from ashdeck.genres.deckbuilder.info import EFFECTS
from ashdeck.genres.presets import builtin
from tests.genres.deckbuilder_positions import card, foe, game_of, play


def texts(match):
    return [shape.text for shape in match.scene().shapes if isinstance(shape, Text)]


def test_cards_and_the_intent_show_their_effects_as_they_would_land_now():
    cards = card("grow", strength=2, weak=1), card("flurry", damage=3, hits=3, poison=4, exhaust=1)
    match = game_of(*cards, **foe({"attack": 8, "hits": 2, "block": 5})).start()
    assert {"Deal 3 × 3", "Poison 4", "Exhaust", "Next: attack 8 × 2, block 5"} <= {*texts(match)}
    play(match, "grow")
    assert {"Deal 5 × 3", "Strength +2", "Weak 1", "Next: attack 6 × 2, block 5"} <= {*texts(match)}


def test_the_reward_and_the_ending_are_shown():
    match = builtin("deckbuilder", "run").start()
    while not match.state()["offer"]:
        match.step(match.bot_action())
    shown = " ".join(texts(match))
    assert all(name in shown for name in [*match.state()["offer"], "take one card"])
    while not match.result:
        match.step("end")
    assert "Player died" in texts(match)


@pytest.mark.parametrize("hand", [0, 1, 7, 8, 20])
def test_the_largest_cards_and_hands_stay_inside_the_picture(hand):
    largest = card("W" * 80, 100, count=20, **{column.name: column.high for column in EFFECTS})
    match = game_of(largest, handSize=hand).start()
    scene = match.scene()
    boxes = [shape for shape in scene.shapes if isinstance(shape, Box)]
    assert all(0 <= box.x <= scene.width - box.width for box in boxes)
    assert all(0 <= box.y <= scene.height - box.height for box in boxes)
    names = [text for text in texts(match) if text.startswith("W") and text.endswith("…")]
    assert len(names) == 2 * hand
