"""Skill or luck: random play, the game's own bots and search at doubling budgets, seed by seed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import AIM, FOR_SCORE, PERFECT, PLAYOUTS, SEARCH, bot_value
from ashdeck.core.params import Choice
from ashdeck.core.wording import and_list, counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.sheets.compiler.probes import is_pure_skill
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.stats.means import SMALL_SAMPLE
from ashdeck.stats.rates import z_value
from ashdeck.studies.flags import CONFIDENCE, GAME, Flag
from ashdeck.studies.measure_names import mean_name
from ashdeck.studies.only_score import require_wins_or_score
from ashdeck.studies.play.budgets import (
    has_choices,
    played_by,
    playouts_field,
    suited_playouts,
    usual_games,
    without_search,
)
from ashdeck.studies.play.caveats import search_caveat
from ashdeck.studies.play.exact_solving import is_solved_quickly
from ashdeck.studies.play.skill_judging import (
    Measured,
    is_gain,
    strongest_of,
    thought_of,
    verdict_of,
)
from ashdeck.studies.play.skill_ladder import (
    FEWEST_PLAYOUTS,
    Entrant,
    entrants_of,
    has_rivals,
    opponent_among,
    play_ladder,
    score_names,
)
from ashdeck.studies.play.skill_result import AllLuck, Rung, Skill
from ashdeck.studies.study import Option, Study
from ashdeck.studies.tuning.simulation import failure_notice

TITLE = "Skill or luck"
MOST_SEEDS = 100_000
_WANTED_SEEDS, _MOST_USUAL_SEEDS = 100, 1000
_SMALL_LADDER = 64
_TOP_BUDGET = replace(PLAYOUTS, name="playouts", low=2 * FEWEST_PLAYOUTS)

TOP = Flag(
    "playouts",
    "whole",
    "Search's largest budget, which is halved up to five times. By default, what suits the game.",
)
OPPONENT = Flag(
    "opponent",
    "text",
    "With several seats, the bot that every rung plays. Search takes its middle budget.",
    default=SEARCH,
    metavar="BOT",
)


def skill(
    game: Game,
    *,
    playouts: int | None = TOP.default,
    opponent: str = OPPONENT.default,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Skill | AllLuck:
    """Play a ladder of ever stronger bots on the same seeds. `games` counts the seeds."""
    if reason := _refusal(game):
        raise InputError(reason)
    z_value(confidence)
    info, runner = game.info, runner or Runner()
    top = _usual_top(game) if playouts is None else _TOP_BUDGET.to_stored(playouts)
    if not has_choices(game):
        return AllLuck(info.title)
    seeds = Seeds.of(games, min(usual_games(played_by(game, SEARCH, top)), _MOST_USUAL_SEEDS))
    if seeds.count > MOST_SEEDS:
        raise InputError(
            f"games is {seeds.count:,}, but this study keeps every result. "
            f"Use {MOST_SEEDS:,} or fewer."
        )
    if opponent != OPPONENT.default and not has_rivals(info):
        raise InputError(f"{info.title} has no seat for an opponent. Leave out --opponent.")
    anyone = entrants_of(game, top, is_solved=PERFECT not in game.bots)
    rival = opponent_among(anyone, opponent) if has_rivals(info) else None
    entrants = entrants_of(game, top, is_solved=is_solved_quickly(game, runner))
    results = play_ladder(game, entrants, rival, seeds, runner)

    names, everyone = score_names(info), range(len(entrants))
    points = Measured(results.points, False, confidence)
    scores = Measured(results.scores, True, confidence)
    is_aim = info.has_only_score or bot_value(game.spec, AIM) == FOR_SCORE

    def telling(rungs: Sequence[int]) -> Measured:
        return scores if names and (is_aim or points.is_one_sided(rungs)) else points

    measured = telling(everyone)
    of_search = telling([n for n in everyone if entrants[n].kind == "search"])
    best = strongest_of(entrants, measured, has_opponent=rival is not None)
    gain = measured.gain(0, best)
    # Against its own kind any player wins about half, and that alone would look like pure luck.
    swing = measured.swing(0, best) if rival else measured.swing(best)
    thought = thought_of(entrants, of_search)
    rungs = [
        Rung(
            entrant,
            points=None if info.has_only_score else points.level(n),
            score=scores.level(n) if names else None,
            gain=measured.gain(0, n) if n else None,
        )
        for n, entrant in enumerate(entrants)
    ]
    score_name = mean_name(info, names[0]) if names else ""
    last = len(entrants) - 1
    has_room = entrants[last].kind != "perfect" or is_gain(measured.gain(last - 1, last))
    may_gain = has_room and thought.trend != "falls"
    notes = []
    if of_search.is_score and not is_aim:
        who, what = ("Every player", "they are") if measured.is_score else ("Search", "thought is")
        ending = "won" if results.points[-1].any() else "lost"
        notes.append(f"{who} {ending} every game, so {what} judged by the {score_name}.")
    if entrants[best].kind == "own":
        hope = " With more playouts it may overtake it." if may_gain else ""
        notes.append(f"Search did worse than {entrants[best].told}.{hope}")
    elif top <= _SMALL_LADDER and not is_gain(thought.per_doubling) and may_gain:
        notes.append("Search needs many playouts to improve on a good bot, so more may yet help.")
    return Skill(
        rungs=_in_order(rungs, by_score=measured.is_score),
        strongest=rungs[best],
        opponent=rival,
        is_score=measured.is_score,
        score_name=score_name,
        has_draws=bool((results.points == 0.5).any()),
        has_luck=_has_luck(game),
        verdict=verdict_of(gain, swing, has_luck=_has_luck(game)),
        skill=gain,
        luck=swing,
        thought=thought,
        seeds=gain.games,
        counts=results.counts,
        warnings=tuple(filter(None, [failure_notice(results.counts)])),
        notes=(*notes, *_notes(game, entrants, gain.games)),
    )


def _in_order(rungs: list[Rung], *, by_score: bool) -> tuple[Rung, ...]:
    """The game's own bots go from the weakest up."""

    def strength(rung: Rung) -> list[float]:
        means = (rung.score,) if by_score else (rung.points, rung.score)
        return [mean.estimate for mean in means if mean]

    own = sorted((rung for rung in rungs if rung.entrant.kind == "own"), key=strength)
    return rungs[0], *own, *rungs[1 + len(own) :]


def _notes(game: Game, entrants: Sequence[Entrant], seeds: int) -> Iterator[str]:
    if seeds < 2 * SMALL_SAMPLE:
        yield f"With {counted(seeds, 'seed')}, only large differences show. Play more games."
    yield search_caveat(game)
    if entrants[-1].kind == "perfect" and has_rivals(game.info):
        yield "Perfect play takes no advantage of a weak opponent, so another bot may score more."
    if unused := [path for path in game.spec.bot_values if path not in (AIM.name, PLAYOUTS.name)]:
        yield f"The ladder seats its own bots, so it does not use {and_list(unused)}."


def _usual_top(game: Game) -> int:
    return max(suited_playouts(game, _WANTED_SEEDS), _TOP_BUDGET.low)


def _has_luck(game: Game) -> bool:
    if book := rulebook_of(game):
        return not is_pure_skill(book.program)
    return any(mechanic.random for mechanic in game.info.mechanics)


def _refusal(game: Game) -> str | None:
    try:
        if has_choices(game):
            require_wins_or_score(game)
    except InputError as error:
        return str(error)
    return without_search(game, TITLE)


def _page_fields(game: Game) -> tuple[Option, ...]:
    if not has_choices(game):
        return ()
    top = playouts_field("Playouts, up to", _usual_top(game))
    if not has_rivals(game.info):
        return (top,)
    bots = SEARCH, *game.info.bots
    return top, Choice("opponent", "Opponent", options=bots, default=SEARCH, help=OPPONENT.help)


SKILL = Study(
    "skill",
    TITLE,
    "How much does playing well matter, and what does more thought buy?",
    skill,
    about=GAME,
    flags=(TOP, OPPONENT),
    judging=(CONFIDENCE,),
    refusal=_refusal,
    sizes=(50, 200, 1000, 10_000),
    page_fields=_page_fields,
)
