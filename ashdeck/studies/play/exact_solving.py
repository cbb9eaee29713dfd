"""Puts a `Game` to the solver."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ashdeck.bots.solver.graph import Budget
from ashdeck.bots.solver.listing import AT_RANDOM, BY_POLICY
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.halting import in_background
from ashdeck.core.lineup import PERFECT, SEARCH
from ashdeck.engine.runner import Runner
from ashdeck.sheets.language.rulebook import RANDOM_BOT_NAME, Rulebook
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.sheets.solving.refusals import NoExactAnswer, check_solvable
from ashdeck.sheets.solving.solver import QUICK, Solver
from ashdeck.studies.play.exact_result import Exact

Answer = TypeVar("Answer")


def at_its_best(game: Game) -> Game:
    """Played by ashdeck's perfect bot, unless a bot was asked for by name."""
    if game.is_bot_chosen or not rulebook_of(game):
        return game
    if PERFECT in game.bots:  # the sheet's own keeps the name
        return replace(game, bot=f"ashdeck's {PERFECT}")
    return game.with_bot(PERFECT)


def solvable_book(game: Game) -> Rulebook:
    """Refuses what can be told without playing."""
    title, book = game.info.title, rulebook_of(game)
    if book is None and not game.simulator.ready_made_bots:
        raise NoExactAnswer(
            f"{title} cannot be solved exactly: it is a plug-in, whose rules ashdeck cannot see. "
            f"Simulate it, or write it as a rule sheet, which also gives it the bot {SEARCH}."
        )
    if book is None:
        raise NoExactAnswer.because(title, "it is a built-in genre, and only a rule sheet can be")
    check_solvable(book)
    if book.actions and SEARCH in game.lineup.ready_made:
        raise NoExactAnswer(
            f"The bot {SEARCH} has no exact answer, since it samples games to choose a move. "
            f"Simulate it, or choose from: {', '.join(dict.fromkeys([*game.bots, PERFECT]))}."
        )
    return book


def may_be_solved(game: Game) -> bool:
    try:
        solvable_book(game)
    except NoExactAnswer:
        return False
    return True


def is_solved_quickly(game: Game, runner: Runner) -> bool:
    """True if ashdeck's perfect bot can play this tuning with no wait worth the name."""
    if PERFECT in game.bots or PERFECT not in game.all_bots:
        return False
    best = game.with_seats(PERFECT)
    try:
        solver = Solver(solvable_book(best), game.info, game.spec, QUICK)
        runner.call(lambda: solver.best_play(is_for_score=best.lineup.is_for_score), 0, 0)
    except InputError:  # also a fault in some position, which other bots may never meet
        return False
    return True


def solved(
    game: Game,
    budget: Budget,
    runner: Runner,
    *,
    means: bool = True,
    progress: tuple[int, int] | None = None,
) -> Exact:
    """Without `progress` to report meanwhile, it reports the states so far, and the most."""
    book, lineup = solvable_book(game), game.lineup
    own = [bot for bot in game.info.bots if bot != RANDOM_BOT_NAME and book.actions]

    def style(bot: str) -> int:
        if bot == RANDOM_BOT_NAME or not book.actions:
            return AT_RANDOM
        return own.index(bot) if bot in own else BY_POLICY

    seats = tuple((style(player.bot), player.mistakes) for player in lineup.players)
    solver = Solver(book, game.info, game.spec, budget)

    def solve() -> Exact:
        is_best = any(style == BY_POLICY for style, _ in seats)
        best = solver.best_play(is_for_score=lineup.is_for_score) if is_best else None
        return Exact.of(game, solver.chances(seats, best, means=means), best)

    return runner.call(solve, *progress) if progress else _watched(solver, solve, runner)


def _watched(solver: Solver, work: Callable[[], Answer], runner: Runner) -> Answer:
    def report() -> None:
        runner.report(solver.states, solver.budget.states)

    report()
    return in_background(work, report)
