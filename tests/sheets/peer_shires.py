"""The Shires example and its bots, as pyminion plays them."""

import logging
import random

from pyminion.bots.bot import Bot, BotDecider
from pyminion.bots.examples import BigMoney, BigMoneySmithy
from pyminion.expansions import base
from pyminion.game import Game

_CHAINING = [base.village, base.laboratory, base.market]
_ACTIONS = [base.moat, base.militia, base.smithy, base.witch, *_CHAINING]
_WANTED = [
    *[(base.province, 0), (base.gold, 0), (base.witch, 8), (base.laboratory, 7), (base.market, 7)],
    *[(base.militia, 8), (base.smithy, 8), (base.village, 8), (base.silver, 0), (base.moat, 8)],
]
"""In order, each with the supply at which to stop."""


class _Everything(BotDecider):
    def action_priority(self, player, game):
        actions = [card for card in player.hand.cards if card in _ACTIONS]
        return sorted(actions, key=lambda card: card not in _CHAINING)

    def buy_priority(self, player, game):
        for card, least in _WANTED:
            is_affordable = card.get_cost(player, game) <= player.state.money
            if is_affordable and game.supply.pile_length(card.name) > least:
                yield card

    def discard_decision(self, prompt, card, valid_cards, player, game, min_num_discard, **_):
        money = {base.copper: 1, base.silver: 2, base.gold: 3}
        by_use = sorted(valid_cards, key=lambda card: money.get(card, (card in _ACTIONS) / 2))
        return by_use[:min_num_discard]


SEATS = {
    "big money": lambda: [BigMoney(), BigMoney()],
    "scribes against big money": lambda: [BigMoneySmithy(), BigMoney()],
    "all-rounder": lambda: [Bot(decider=_Everything()), Bot(decider=_Everything())],
}


def play(bot, games):
    """For each game: whether the first seat won, whether it drew, both scores, and the rounds."""
    earlier, rows = random.getstate(), []
    logging.disable()
    try:
        random.seed(1)  # pyminion shuffles with the global generator
        for _ in range(games):
            seats = SEATS[bot]()
            game = Game(seats, [base.base_set], _ACTIONS, random_order=False, log_stdout=False)
            winners = game.play().winners
            points = (seat.get_victory_points() for seat in seats)
            rows.append((winners == seats[:1], len(winners) > 1, *points, seats[0].turns))
    finally:
        logging.disable(logging.NOTSET)
        random.setstate(earlier)
    return rows
