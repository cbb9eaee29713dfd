"""Who plays the seats that the person does not."""

from typing import Any

from ashdeck.bots.mind import SEARCHING
from ashdeck.bots.thinker import Seat
from ashdeck.core.bot_values import player_words
from ashdeck.core.game import Game
from ashdeck.core.lineup import PERFECT, PLAYOUTS, SEARCH, Player, bot_options, bot_value, seat_path
from ashdeck.core.wording import and_list
from ashdeck.sheets.language.rulebook import RANDOM_BOT_NAME
from ashdeck.sheets.simulator import rule_simulator, rulebook_of

Lineup = list[tuple[Player, Seat]]


def lineups_of(game: Game) -> list[dict[str, Any]]:
    """The game's own. If its only bot is random, the player may choose search instead."""
    return [
        {
            "seats": [seat._asdict() for _, seat in lineup],
            "isPlain": number == 0 and game.lineup.is_plain,
            "bots": [player_words(player) for player, _ in lineup],
            "opponents": [_others(lineup, seat) for seat in range(len(lineup))],
        }
        for number, lineup in enumerate(_lineups(game))
    ]


def opponents_notice(game: Game) -> str | None:
    """For the designer. None if a person has no opponent."""
    if not (lineups := _lineups(game)):
        return None
    told = f"A player in seat 1 meets {_others(lineups[0], 0)}"
    told += f", or may choose {SEARCH}." if lineups[1:] else "."
    if PERFECT in game.lineup.ready_made:
        told += f" The bot {PERFECT} cannot be sent, so {SEARCH} plays in its place."
    return told


def _lineups(game: Game) -> list[Lineup]:
    if not (rulebook_of(game) and game.info.playable and game.info.seats > 1):
        return []
    simulator, players = rule_simulator(game), list(enumerate(game.lineup.players))
    unsent = game.lineup.ready_made & {PERFECT}
    own = [
        _search(game, *p) if p[1].bot in unsent else (p[1], simulator.seat_of(p[1]))
        for p in players
    ]
    is_only_random = not simulator.book.bots and {p.bot for _, p in players} == {RANDOM_BOT_NAME}
    return [own, [_search(game, *each) for each in players]] if is_only_random else [own]


def _search(game: Game, seat: int, player: Player) -> tuple[Player, Seat]:
    """The machine has room for the first seat's playouts."""
    option = bot_options(game.info.seats)[seat_path(seat, PLAYOUTS)]
    playouts = min(bot_value(game.spec, option), game.stored(PLAYOUTS.name))
    return Player(SEARCH, playouts, player.mistakes), Seat(SEARCHING, playouts, player.mistakes)


def _others(lineup: Lineup, seat: int) -> str:
    others = (player_words(player) for at, (player, _) in enumerate(lineup) if at != seat)
    return and_list(dict.fromkeys(others))
