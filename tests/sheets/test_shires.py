"""The deckbuilding board game against pyminion, which shares no code with it."""

import functools

import numpy as np
import pytest

from ashdeck.core.outcomes import Result
from ashdeck.sheets.examples import example
from tests.sheets import peer_shires

pytestmark = pytest.mark.slow


@functools.cache
def peer_games(bot):
    return np.array(peer_shires.play(bot, 400))


def largest_gap(game, bot):
    """In standard errors, over wins, draws, both scores and the length."""
    outcomes, theirs = game.simulator.play(game.spec, bot, np.arange(10_000)), peer_games(bot)
    results = (outcomes.results == result for result in (Result.WIN, Result.DRAW))
    metrics = (outcomes.metrics[name] for name in ("points_1", "points_2", "rounds"))
    ours = np.column_stack([*results, *metrics])
    errors = np.sqrt(sum(side.var(axis=0) / len(side) for side in (ours, theirs)))
    return max(abs(ours.mean(axis=0) - theirs.mean(axis=0)) / errors)


@pytest.mark.parametrize("bot", ["big money", "scribes against big money", "all-rounder"])
def test_the_same_strategies_give_the_same_results(bot):
    assert largest_gap(example("shires").game(), bot) < 3.5


def test_one_card_too_few_is_told_from_luck():
    game = example("shires").game()
    cards = [dict(row) for row in game.spec.rows("cards")]
    next(card for card in cards if card["name"] == "Castle")["supply"] -= 1
    assert largest_gap(game.with_tables({"cards": cards}), "big money") > 3.5
