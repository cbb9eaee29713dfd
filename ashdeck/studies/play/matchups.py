"""Matchups: each class or bot against each, and the mix that a field would settle on."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from ashdeck.core.bot_values import who_plays
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import AIM, FOR_SCORE, SEARCH, bot_value
from ashdeck.core.params import Choice
from ashdeck.core.seats import PLAYERS, seat_name
from ashdeck.core.wording import and_list, counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.engine.tasks import Task
from ashdeck.stats.rates import z_value
from ashdeck.studies.flags import CONFIDENCE, GAME, Flag
from ashdeck.studies.measure_names import seat_scores
from ashdeck.studies.play import matchups_seating as seating
from ashdeck.studies.play.caveats import caveats_of
from ashdeck.studies.play.matchups_result import Matchups
from ashdeck.studies.play.matchups_seating import BOTS, SCORE, WINS, Played, Referee
from ashdeck.studies.play.matchups_standings import FEWEST_SEEDS, Judging, Pair, standings_of
from ashdeck.studies.study import PageField, Several, Study

OF = Flag(
    "of", "word", "Who meets: the rows of the table players (if there is one), or the bots.",
    metavar=f"{PLAYERS}|{BOTS}",
)  # fmt: skip
ONLY = Flag(
    "only", "texts", "A row or bot that takes part, such as search. Repeatable.", metavar="NAME"
)
BY = Flag(
    "by", "word", "Judge by who wins, or by the lead in score, where stakes differ.",
    default=WINS, metavar=f"{WINS}|{SCORE}",
)  # fmt: skip
MOST_GAMES = 10_000_000
_SAMPLES = 10_000, 5000, 2000, 1000, 500, 200, 100, 50
_QUICK_BUDGET, _SLOW_BUDGET = 30, 3
"""The whole table may cost as much as so many of a game's usual samples."""


def matchups(
    game: Game,
    *,
    of: str | None = OF.default,
    only: Sequence[str] | None = ONLY.default,
    by: str = BY.default,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Matchups:
    """Play each class or bot against each, in both seat orders on the same seeds.

    The result has `names`, `matrix` (the row's share of the points, with a draw as a half),
    `first_seat` (that seat's share) and `mix` (the equilibrium shares).

    Args:
        game: A game of several seats, as tuned.
        of: "players" for the rows of that table, or "bots". By default, the rows if there are any.
        only: The names that take part. By default, every row, or the game's own bots.
        by: "wins", or "score" to take the verdicts and the mix from the mean lead in score.
        games: A number of games for each pair in each seat order, or `Seeds`.
        confidence: The level of the intervals.
        runner: How the games are played.

    >>> import ashdeck
    >>> result = ashdeck.matchups(ashdeck.load("kuhn-poker"), games=200)
    >>> result.names, result.matrix[0][0]
    (['balanced', 'honest', 'random'], 0.5)
    """
    if reason := seating.refusal(game):
        raise InputError(reason)
    z_value(confidence)
    of, by = seating.checked_kind(game, of), seating.checked_measure(game, by)
    names, runner = seating.checked_names(game, of, only), runner or Runner()
    seated = {
        (row, column): seating.seating(game, of, names[row], names[column])
        for row, column in product(range(len(names)), repeat=2)
    }
    seeds = Seeds.of(games, _usual_seeds(list(seated.values())))
    if seeds.count * len(seated) > MOST_GAMES:
        raise InputError(
            f"{counted(seeds.count, 'game')} for each of {counted(len(seated), 'seating')} is "
            f"more than {MOST_GAMES:,} in all. Ask for {MOST_GAMES // len(seated):,} or fewer."
        )
    seats = game.info.seats
    referee: Any = Referee(seats, seat_scores(game.info), game.info.has_only_score)
    # The slowest first, or the time left would be judged from the quick ones.
    order = sorted(seated, key=lambda pair: seated[pair].default_games)
    tallies = runner.run([Task((seated[pair],), seeds, referee) for pair in order])
    played: dict[Pair, Played] = {pair: tallies[order.index(pair)] for pair in seated}
    counts = sum((one.counts for one in played.values()), Counts())
    standings = standings_of(names, played, Judging(seats, by == SCORE, confidence), runner)
    notes = tuple(_notes(game, of, by, seated, counts))
    played_by = "bots against each other" if of == BOTS else f"bot: {who_plays(game)}"
    is_for_score = _is_for_score(game)
    return Matchups(
        of, standings, seats, seeds.count, confidence, counts, played_by, is_for_score, notes
    )


def _is_for_score(game: Game) -> bool:
    return bool(seat_scores(game.info)) and bot_value(game.spec, AIM) == FOR_SCORE


def _usual_seeds(seated: Sequence[Game]) -> int:
    budget = _SLOW_BUDGET if any(game.is_slow for game in seated) else _QUICK_BUDGET
    samples = [game.default_games for game in seated]
    affordable = min(budget / sum(1 / sample for sample in samples), *samples)
    return next((count for count in _SAMPLES if count <= round(affordable)), FEWEST_SEEDS)


def _notes(
    game: Game, of: str, by: str, seated: Mapping[Pair, Game], counts: Counts
) -> Iterator[str]:
    info, mirror = game.info, seated[0, 0]
    rows = [str(seat_name(game.spec, game.stored(path))) for path in info.seat_params]
    if len({*mirror.lineup.players}) > 1:
        yield "The seats' bots differ, and that is part of the first seat's share."
    elif of == PLAYERS and info.playable and len(seated) > 1:
        yield f"The {game.bot} bot plays every seat. Another bot may rank the rows differently."
    if of == BOTS and len({*rows}) > 1:
        yield f"The seats stay {and_list(rows)}, and that is part of the first seat's share."
    if len(seated) == 1 and of == PLAYERS:
        yield f"For matchups, let two or more rows of the table {PLAYERS} take part."
    elif len(seated) == 1 and info.playable:
        yield f"For matchups, add another bot, such as {SEARCH}, under Only these (--only)."
    if info.seats > 2:
        yield (
            f"The two sides take the {info.seats} seats in turn, and share their points. "
            "Tables of three or more kinds are not played, so the mix is only a guide."
        )
    if info.has_only_score:
        yield "Nobody wins this game, so each game's point goes to the highest score."
    elif counts.timeouts and by == WINS:
        yield f"Counted as draws: {counted(counts.timeouts, 'game')} that ran out of turns."
    yield from caveats_of(*seated.values())


def _page_fields(game: Game) -> tuple[PageField, ...]:
    kinds = seating.kinds_of(game)

    def only(chosen: Mapping[str, Any]) -> Several:
        of = chosen.get("of", kinds[0])
        usual = seating.usual_names(game, of) if of == BOTS else ()
        names = seating.names_of(game, of)
        return Several("only", "Only these", tuple(names), default=tuple(usual), scope=of)

    fields: list[PageField] = [only]
    if len(kinds) > 1:
        fields.insert(0, Choice("of", "Who meets", options=kinds, default=kinds[0], help=OF.help))
    if seat_scores(game.info):
        usual = SCORE if _is_for_score(game) else WINS
        fields.insert(
            -1, Choice("by", "Judge by", options=(WINS, SCORE), default=usual, help=BY.help)
        )
    return tuple(fields)


MATCHUPS = Study(
    "matchups",
    "Matchups",
    "Who beats whom, and what would sensible players pick?",
    matchups,
    about=GAME,
    flags=(OF, ONLY, BY),
    judging=(CONFIDENCE,),
    refusal=seating.refusal,
    sizes=(20, 100, 1000, 10_000, 100_000),
    page_fields=_page_fields,
)
