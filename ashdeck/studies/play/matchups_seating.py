"""Who meets whom in the matchups study, and what is kept of each game."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.game import Game
from ashdeck.core.lineup import seat_path
from ashdeck.core.outcomes import Outcomes
from ashdeck.core.seats import PLAYERS
from ashdeck.engine.tallies import Counts
from ashdeck.studies.measure_names import seat_scores

BOTS = "bots"
WINS, SCORE = "wins", "score"
MOST_NAMES = 24


def refusal(game: Game) -> str | None:
    info = game.info
    if info.seats == 1:
        return (
            f"Matchups needs two or more seats, and {info.title} has one. "
            "To rank its bots, use Strategies on the Lab page."
        )
    if info.has_only_score and not seat_scores(info):
        return (
            f"Matchups needs a winner, but nobody wins {info.title}, and its seats have no scores "
            "of their own. In the about sheet, set score to a player. variable."
        )
    return None


def kinds_of(game: Game) -> tuple[str, ...]:
    """What can meet in this game, the default first."""
    if not game.info.seat_params:
        return (BOTS,)
    return PLAYERS, BOTS


def names_of(game: Game, of: str) -> list[str]:
    return list(game.spec.names(PLAYERS) if of == PLAYERS else _seatable_bots(game))


def usual_names(game: Game, of: str) -> list[str]:
    """A ready-made bot is slow, so it takes part only if it already has a seat."""
    left_out = set() if of == PLAYERS else {*game.all_bots} - {*game.bots, *game.lineup.ready_made}
    return [name for name in names_of(game, of) if name not in left_out]


def checked_kind(game: Game, of: str | None) -> str:
    if of is None:
        return kinds_of(game)[0]
    if of == PLAYERS and not game.info.seat_params:
        raise InputError(
            f"--of is {PLAYERS}, but {game.info.title} has no table called {PLAYERS}. "
            f"Add one with a row for each class, or use --of {BOTS}."
        )
    if of not in (PLAYERS, BOTS):
        raise InputError(f"--of is {shown(of)}. Use {PLAYERS} or {BOTS}.")
    return of


def checked_measure(game: Game, by: str) -> str:
    if by not in (WINS, SCORE):
        raise InputError(f"--by is {shown(by)}. Use {WINS} or {SCORE}.")
    if by == SCORE and not seat_scores(game.info):
        raise InputError(
            f"--by is {SCORE}, but the seats of {game.info.title} have no scores of their own. "
            f"In the about sheet, set score to a player. variable, or use --by {WINS}."
        )
    return by


def checked_names(game: Game, of: str, only: Sequence[str] | str | None) -> tuple[str, ...]:
    known = names_of(game, of)
    names = tuple(dict.fromkeys([only] if isinstance(only, str) else only or usual_names(game, of)))
    for name in names:
        if name in known:
            continue
        if of == PLAYERS and name in game.all_bots:
            raise InputError(f"--only is {shown(name)}, which is a bot. Add --of {BOTS}.")
        raise unknown_name(f"row of {PLAYERS} named" if of == PLAYERS else "bot", name, known)
    if len(names) > MOST_NAMES:
        raise InputError(
            f"Matchups takes at most {MOST_NAMES} {of}, and there are {len(names):,}. "
            "Choose some with Only these (--only NAME, once for each)."
        )
    return names


def seating(game: Game, of: str, first: str, second: str) -> Game:
    """`first` takes the first seat, `second` the next, and so on in turn."""
    names = [(first, second)[seat % 2] for seat in range(game.info.seats)]
    if of == PLAYERS:  # by number, since a row may be called "2"
        rows = map(names_of(game, of).index, names)
        return game.with_values(dict(zip(game.info.seat_params, rows, strict=True)))
    return game.with_bot(first).with_values({seat_path(n): names[n] for n in range(1, len(names))})


def _seatable_bots(game: Game) -> list[str]:
    return [*dict.fromkeys([*game.info.bots, *game.simulator.ready_made_bots])]


@dataclass(frozen=True, eq=False)
class Played:
    """One seating's games, a row a seed. Seatings share seeds, so their luck is judged together.

    No game here failed to run: only sheets have seats, and their faults stop the run.
    """

    counts: Counts
    winners: NDArray[np.uint8]
    """A bit for each seat that won, the lowest for the first. All of them in a draw."""
    leads: NDArray[np.float64]
    """The score of the first seat's side less the other side's. Empty if seats have no scores."""

    def __add__(self, other: "Played") -> "Played":
        return Played(
            self.counts + other.counts,
            np.concatenate([self.winners, other.winners]),
            np.concatenate([self.leads, other.leads]),
        )

    def points(self, seats: int, of_seats: slice) -> NDArray[np.float64]:
        """What these seats took of each game's one point, which its winners share."""
        won = (np.arange(1 << seats)[:, None] >> np.arange(seats)) & 1
        shares = won[1:, of_seats].sum(axis=1) / won[1:].sum(axis=1)
        return shares[self.winners - 1]

    def drawn(self, seats: int) -> float:
        return float(np.mean(self.winners == (1 << seats) - 1))


@dataclass(frozen=True)
class Referee:
    """In a task, it stands for the class `Played`."""

    seats: int
    scores: tuple[str, ...]
    is_won_on_score: bool

    def of(self, outcomes: Outcomes) -> Played:
        scores = np.array([outcomes.metric(name) for name in self.scores])
        winners = outcomes.winners
        if self.is_won_on_score or winners is None:
            winners = (1 << np.arange(self.seats)) @ (scores == scores.max(axis=0))
        winners = np.where(winners == 0, (1 << self.seats) - 1, winners)
        leads = np.empty(0)
        if self.scores:
            with np.errstate(over="ignore", invalid="ignore"):  # such leads are never averaged
                leads = scores[0::2].mean(axis=0) - scores[1::2].mean(axis=0)
        return Played(Counts.of(outcomes), winners.astype(np.uint8), leads)
