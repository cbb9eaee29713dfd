"""Dominant and dead moves: what strong play always takes when it can, and what it never does."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.game import Game
from ashdeck.core.lineup import PERFECT, PLAYOUTS, SEARCH
from ashdeck.core.params import Choice
from ashdeck.core.seats import PLAYERS
from ashdeck.core.wording import and_list, counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.stats.rates import z_value
from ashdeck.studies.flags import CONFIDENCE, GAME, Flag
from ashdeck.studies.play.budgets import (
    has_choices,
    played_by,
    playouts_field,
    suited_playouts,
    usual_games,
)
from ashdeck.studies.play.caveats import search_caveat
from ashdeck.studies.play.moves_counting import Uses, UsesTask, naming_of
from ashdeck.studies.play.moves_judging import judged
from ashdeck.studies.play.moves_result import Moves
from ashdeck.studies.study import Option, Study
from ashdeck.studies.tuning.simulation import failure_notice
from ashdeck.studies.tuning.skill_axes import is_searching

TITLE = "Dominant and dead moves"
AS_SET = "as set"
_WANTED_GAMES, _MOST_USUAL_GAMES, _FEWEST_USUAL_GAMES = 50, 1000, 20
_USUAL_DECISIONS = 20_000
"""Each is followed in Python, whichever bot makes it."""

BY = Flag(
    "by",
    "text",
    f"The bot for every seat, or '{AS_SET}' for --bot and --seat. By default search, unless "
    "they are given.",
    metavar="BOT",
)
BUDGET = Flag("playouts", "whole", "Search's budget. By default, what suits the game.")


def moves(
    game: Game,
    *,
    by: str | None = BY.default,
    playouts: int | None = BUDGET.default,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Moves:
    """Count how often each move is taken when it is one of several, over all seats."""
    if reason := _refusal(game):
        raise InputError(reason)
    z_value(confidence)
    game = _as_played(game, by, playouts)
    budget = max(player.playouts for player in game.lineup.players) or None
    about: dict[str, Any] = {"bot": game.bot, "playouts": budget, "confidence": confidence}
    if not has_choices(game):
        return Moves(
            moves=(), played_by="chance", decisions=0, turn_told="", counts=Counts(), **about
        )
    tally: Any = Uses
    task = UsesTask((game,), Seeds.of(games, _usual_games(game)), tally)
    (uses,) = (runner or Runner()).run([task])
    notice = failure_notice(uses.counts)
    if notice and not uses.counts.games:
        raise InputError(notice)
    naming, _ = naming_of(game)
    declared, usable = [*naming.every_name()], {"", *(name.thing for name in uses.moves)}
    return Moves(
        moves=tuple(judged(uses.moves, declared, confidence)),
        unusable=tuple(dict.fromkeys(n.thing for n in declared if n.thing not in usable)),
        played_by=_player(game),
        decisions=uses.decisions,
        turn_told=naming.turn_told,
        counts=uses.counts,
        warnings=tuple(filter(None, [notice, _sameness(uses)])),
        notes=tuple(_notes(game, uses.counts)),
        **about,
    )


def _as_played(game: Game, by: str | None, playouts: int | None) -> Game:
    is_set = (
        game.is_bot_chosen or len(set(game.lineup.players)) > 1 or game.lineup.players[0].mistakes
    )
    by = by or (AS_SET if is_set else SEARCH)
    if by not in (*game.all_bots, AS_SET):
        raise unknown_name("bot", by, (*game.all_bots, AS_SET))
    if playouts is not None:
        playouts = replace(PLAYOUTS, name="playouts").to_stored(playouts)
    played = played_by(game, by) if by in game.all_bots else game
    if not is_searching(played):
        return played
    if playouts is None and SEARCH not in game.bots:
        playouts = suited_playouts(game, _WANTED_GAMES)
    return played.with_values({PLAYOUTS.name: playouts})


def _usual_games(game: Game) -> int:
    simulator: Any = game.simulator
    followed = int(_USUAL_DECISIONS / max(simulator.effort(game.spec)[0], 1))
    rounded = followed // 50 * 50 or _FEWEST_USUAL_GAMES
    return min(usual_games(game), rounded, _MOST_USUAL_GAMES)


def _player(game: Game) -> str:
    told = []
    for player in dict.fromkeys(game.lineup.players):
        if player.playouts:
            name = f"search at {counted(player.playouts, 'playout')}"
        elif player.bot in game.lineup.ready_made or player.bot == "random":
            name = f"{player.bot} play"
        else:
            name = f"the bot {player.bot}"
        told.append(name + (" with mistakes" if player.mistakes else ""))
    return told[0] if len(told) == 1 else f"the table of {and_list(told)}"


def _sameness(uses: Uses) -> str | None:
    games, sums = uses.counts.games, [use.by_decision for use in uses.moves.values()]
    is_alike = all(
        s.wins**2 == games * s.wins_squared and s.tries**2 == games * s.tries_squared for s in sums
    )
    if not is_alike or games < 2 or not uses.decisions:
        return None
    return (
        "Every game had the same choices and the same picks, so this is one line of play. "
        "Another may be just as good."
    )


def _notes(game: Game, counts: Counts) -> Iterator[str]:
    simulator: Any = game.simulator
    if is_searching(game):
        if simulator.thinker(game.spec, game.bot).method.uses_tree:
            yield search_caveat(game)
        else:
            yield (
                f"Search plays as the bot “{simulator.playout_bot(game.spec)}” does unless another "
                "move is clearly better. So where moves are about as good, these are that bot's "
                f"habits. {search_caveat(game)}"
            )
    elif PERFECT in game.lineup.ready_made:
        yield "Of equally good moves, perfect play takes one, so a dead move may be as good."
    else:
        yield "These are one bot's habits. Search says more about the moves themselves."
    seated = {game.stored(path) for path in game.info.seat_params}
    if seated and len(seated) < len(names := game.spec.names(PLAYERS)):
        playing = and_list(names[row] for row in sorted(seated))
        yield f"Only {playing} played. Change the seats to see the moves of the other {PLAYERS}."
    is_one_sided = counts.games in (counts.wins, counts.losses + counts.timeouts)
    if is_one_sided and game.info.seats == 1 and not game.info.has_only_score:
        yield (
            f"Every game was {'won' if counts.wins else 'lost'}, so the choices may matter little "
            "at this difficulty."
        )


def _refusal(game: Game) -> str | None:
    if game.simulator.ready_made_bots:
        return None
    return (
        f"{TITLE} follows the moves of a genre or a rule sheet, and {game.info.title} is a "
        "plug-in. Watch its games in Replay."
    )


def _page_fields(game: Game) -> tuple[Option, ...]:
    if not has_choices(game):
        return ()
    bots = tuple(dict.fromkeys([SEARCH, *game.simulator.ready_made_bots, *game.bots, AS_SET]))
    told = f"It plays every seat. “{AS_SET}” takes the bots as the sidebar has them."
    by = Choice("by", "Played by", options=bots, default=SEARCH, help=told)
    if SEARCH in game.bots:
        return (by,)
    return by, playouts_field("Playouts", suited_playouts(game, _WANTED_GAMES))


MOVES = Study(
    "moves",
    TITLE,
    "What does strong play always pick, and what does it never pick?",
    moves,
    about=GAME,
    flags=(BY, BUDGET),
    judging=(CONFIDENCE,),
    refusal=_refusal,
    sizes=(50, 200, 1000, 10_000),
    page_fields=_page_fields,
)
