"""Where my bot goes wrong: the decisions that cost it most against search.

The largest of many noisy costs is flattered, so three lots of luck are kept apart. Search chooses
on the first, the suspects are ranked on the second, and only costs from the third are reported.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ashdeck.bots.mind import NO_ROW
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import FOR_SCORE, FOR_WINS, PERFECT, PLAYOUTS, SEARCH
from ashdeck.core.outcomes import KEPT_FAILURES, Result
from ashdeck.core.params import Choice, Param
from ashdeck.core.spec import FrozenDict
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.replays.adviser import Adviser, aims_of, checked_aim, why_no_advice
from ashdeck.replays.opinions import usual_playouts
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.studies.flags import GAME, Flag
from ashdeck.studies.play.blunders_judging import Shortlist, is_foregone
from ashdeck.studies.play.blunders_result import Blunders
from ashdeck.studies.play.blunders_tasks import Finding, Found, Reviewed, Weighing
from ashdeck.studies.study import Option, Study

MAX_GAMES, MAX_EXAMINED = 10_000, 200_000
DECISIONS = Flag("decisions", "whole", "The most to examine in each game. Default: by the game.")
_AUTO = "auto"
AIM = Flag(
    "aim", "word", "Count costs in wins or in score. auto follows bot.aim, but takes the score if "
    "all games end alike.", default=_AUTO, metavar="auto|win|score",
)  # fmt: skip
_DECISIONS = Param("decisions", "Decisions a game", 1, 10_000, help=DECISIONS.help)
_STRONGER = 4
"""Search is judged by one with this many times its playouts."""
_DEARER = 6
"""So much longer does a decision take to judge, where search itself plays on."""
_SAMPLES = 2
"""The usual number of decisions, in samples of search's own games."""
_MOST_STEPS = 6_000_000_000
_FEWEST_DECISIONS, _MOST_DECISIONS = 48, 6000
_FEWEST_GAMES, _AMPLE_GAMES, _MOST_USUAL_GAMES = 2, 100, 2000
_FEWEST_A_GAME = 6
_WORLDS_A_SINGLE, _SEARCHED_WORLDS = (100, 4000), 12


class _Size(NamedTuple):
    games: int
    decisions: int
    """In each game."""
    worlds: int
    """In which both moves of one of the worst decisions are played out. A habit has twice that."""


def refusal(game: Game) -> str | None:
    if reason := why_no_advice(game):
        return reason
    if game.bot == PERFECT and PERFECT not in game.bots and not game.lineup.players[0].mistakes:
        return "The perfect bot plays best, so search can find no mistake of its. Choose another."
    return None


def blunders(
    game: Game,
    *,
    decisions: int | None = DECISIONS.default,
    aim: str = AIM.default,
    games: int | Seeds | None = None,
    runner: Runner | None = None,
) -> Blunders:
    """Find the habits and single decisions that cost the game's bot most against search.

    Args:
        game: The game, as tuned. Its `bot.playouts` are search's.
        decisions: The most to examine in each game, drawn at random.
        aim: "win" or "score". "auto" follows the game's `bot.aim`, but takes the score if all
            games end alike.
        games: A number of games, or `Seeds`.
        runner: How the games are played.

    >>> import ashdeck
    >>> game = ashdeck.load("blackjack", bot="copy the dealer")
    >>> ashdeck.lab(game, "blunders", games=300).habits[0].made
    'hit'
    """
    if reason := refusal(game):
        raise InputError(reason)
    runner, playouts = runner or Runner(), _playouts(game)
    searched_for = checked_aim(game, None if aim == _AUTO else aim)
    size = _usual_size(game)
    most = size.decisions if decisions is None else _DECISIONS.to_stored(decisions)
    seeds = Seeds.of(games, size.games)
    _check_size(game, seeds.count, most)
    adviser = runner.call(lambda: Adviser(game, int(seeds.array(0, 1)[0]), 1, searched_for), 0, 0)
    if games is None and adviser.searches_on:
        seeds = seeds.head(max(seeds.count // _DEARER, _FEWEST_GAMES))
    players, scores = game.lineup.players, adviser.outline.score_rows
    seats = tuple(
        seat
        for seat, player in enumerate(players)
        if player == players[0] and (searched_for == FOR_WINS or scores[seat] != NO_ROW)
    )

    shared: dict[str, Any] = {"game": game, "playouts": playouts, "aim": searched_for}
    shared |= {"games": (game.with_bot(SEARCH),), "tally": Found}
    [found] = runner.run([Finding(seeds=seeds, seats=seats, most=most, **shared)])
    played = [each for each in found.items if each.result != Result.ERROR]
    may_switch = aim == _AUTO and aims_of(game) == (FOR_WINS, FOR_SCORE) and game.info.seats == 1
    is_by_score = may_switch and not adviser.searches_on and is_foregone(played)
    shortlist = Shortlist.of(played, FOR_SCORE if is_by_score else searched_for)

    book, costs = rulebook_of(game), {}
    hides_hands = bool(book and players[1:] and any(p.seen != "all" for p in book.program.piles))
    if orders := shortlist.orders(_SEARCHED_WORLDS if adviser.searches_on else size.worlds):
        shared |= {"measure": shortlist.aim, "has_hidden_hands": hides_hands}
        [weighed] = runner.run(
            [Weighing(seeds=Seeds.between(1, len(orders)), orders=orders, **shared)]
        )
        costs = dict(weighed.items)
    habits, singles = shortlist.verdicts(costs, len(seats))
    return Blunders(
        game=game,
        aim=shortlist.aim,
        searched_for=searched_for,
        score_label=adviser.score_label(0),
        playouts=playouts,
        plays_on=adviser.plays_on(0),
        has_hidden_hands=hides_hands,
        is_searched_on=adviser.searches_on,
        seats=seats,
        counts=_counts(found.items),
        decisions=sum(each.decisions for each in played),
        examined=sum(each.examined for each in played),
        suspects=sum(len(each.suspects) for each in played),
        habits=tuple(habit for habit in habits if habit.is_clear),
        doubtful=tuple(habit for habit in habits if not habit.is_clear and habit.a_game.mean > 0),
        worst=tuple(blunder for blunder in singles if blunder.is_clear),
    )


def _playouts(game: Game) -> int:
    own = game.lineup.players[0].playouts
    return min(_STRONGER * own, PLAYOUTS.high) if own else usual_playouts(game)


def _usual_size(game: Game) -> _Size:
    """From counts alone, so that every machine examines the same decisions."""
    machine: Any = game.simulator
    playouts, (length, steps) = _playouts(game), machine.effort(game.spec)
    length = max(length, 1)
    affordable = _MOST_STEPS / (playouts * max(steps / 2, 1))
    if SEARCH not in game.bots:
        searching = replace(game.spec, bot_values=FrozenDict({PLAYOUTS.name: playouts}))
        affordable = min(affordable, _SAMPLES * machine.sample_size(searching, SEARCH) * length)
    total = min(max(affordable, _FEWEST_DECISIONS), _MOST_DECISIONS)
    # A bot that searches pays for every decision of its games, examined or not.
    own = max(player.playouts for player in game.lineup.players) / playouts * length
    most = max(int(total) // _AMPLE_GAMES, _FEWEST_A_GAME, math.ceil(own))
    games = min(max(round(total / (min(most, length) + own)), _FEWEST_GAMES), _MOST_USUAL_GAMES)
    fewest, most_worlds = _WORLDS_A_SINGLE
    worlds = min(max(int(total * playouts) // 80, fewest), most_worlds)
    return _Size(games, min(most, _DECISIONS.high), worlds)


def _check_size(game: Game, games: int, most: int) -> None:
    if games > MAX_GAMES:
        raise InputError(f"games is {games:,}. Search can examine {MAX_GAMES:,} at most.")
    machine: Any = game.simulator
    if games * min(most, machine.effort(game.spec)[0]) > MAX_EXAMINED:
        raise InputError(
            f"games is {games:,} and decisions is {most:,}, which makes more than "
            f"{MAX_EXAMINED:,} to examine. Lower either."
        )


def _counts(reviewed: Sequence[Reviewed]) -> Counts:
    ends = Counter(each.result for each in reviewed)
    failures = tuple(each.failure for each in reviewed if each.failure)[:KEPT_FAILURES]
    wins, losses, draws, timeouts, errors = (ends[result] for result in Result)
    return Counts(wins, losses, draws, timeouts, errors, failures)


def _page_fields(game: Game) -> tuple[Option, ...]:
    fields: list[Option] = [replace(_DECISIONS, default=_usual_size(game).decisions)]
    if len(aims := aims_of(game)) > 1:
        options = (_AUTO, *aims)
        fields.append(
            Choice(AIM.name, "Count costs in", options=options, default=_AUTO, help=AIM.help)
        )
    return tuple(fields)


BLUNDERS = Study(
    "blunders",
    "Where my bot goes wrong",
    "Which decisions cost the sidebar's bot most, where search would have moved otherwise?",
    blunders,
    about=GAME,
    flags=(DECISIONS, AIM),
    refusal=refusal,
    sizes=(10, 100, 1000, MAX_GAMES),
    page_fields=_page_fields,
)
