"""A game's values under `bot.`, for links and captions."""

from ashdeck.core.bot_section import typed_bot_values
from ashdeck.core.game import Game
from ashdeck.core.lineup import SAME, Player, bot_options
from ashdeck.core.params import Number, Param
from ashdeck.core.wording import and_list, counted, round_percent


def unset_values(seats: int) -> dict[str, Number | str]:
    """By path, what each value is until it is set."""
    shared = {
        path: option.to_shown(option.default or 0) if isinstance(option, Param) else option.default
        for path, option in bot_options(1).items()
    }
    return {path: SAME if (v := shared.get(path)) is None else v for path in bot_options(seats)}


def bot_assignments(game: Game) -> dict[str, Number | str]:
    """What turns the preset's bot values into this game's."""
    unset = unset_values(game.info.seats)
    cleared = {path: unset[path] for path in game.origin.bot_values}
    return cleared | typed_bot_values(game.spec, game.info.seats)


def who_plays(game: Game) -> str:
    """As in "search (500 playouts) against greedy (20% mistakes)". A plain bot is just its name."""
    lineup = game.lineup
    players = lineup.players if len(set(lineup.players)) > 1 else lineup.players[:1]
    first, *others = map(player_words, players)
    told = f"{first} against {and_list(others)}" if others else first
    is_aim_chosen = lineup.is_for_score and not game.info.has_only_score
    return f"{told}, for the score" if is_aim_chosen else told


def player_words(player: Player) -> str:
    values = [counted(player.playouts, "playout")] if player.playouts else []
    values += [f"{round_percent(player.mistakes / 1000)} mistakes"] if player.mistakes else []
    return f"{player.bot} ({', '.join(values)})" if values else player.bot
