"""What search would do at one step of a replay, and what each move's chances are."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ashdeck.bots.advice import Prospect
from ashdeck.core.errors import InputError, shown
from ashdeck.core.findings import Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.lineup import FOR_SCORE, FOR_WINS, PLAYOUTS, bot_value
from ashdeck.core.terms import Term
from ashdeck.core.wording import counted, percent
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import PLAYING
from ashdeck.replays.adviser import Adviser, checked_aim
from ashdeck.replays.leads import CONFIDENCE, Estimate, Sums, amount, lead, results, span, with_unit
from ashdeck.replays.replay import Replay
from ashdeck.replays.words import metric_term
from ashdeck.sheets.matches import RuleMatch
from ashdeck.stats.rates import wilson_limits, z_value

ADVICE_KEY, PLAYOUTS_KEY, AIM_KEY = "replay.advice", "replay.playouts", "replay.aim"
"""The fields of a link that opens Replay with search's opinion."""
MOST_MOVES = 12
_WEIGHING = 8
"""The chances take this many times the playouts of the choice."""
_FEWEST_WORLDS = 30
_ROLES = "Search's move", "The move made", "Other moves"
_PROOFS = {1.0: "a forced win", 0.5: "a draw with best play", 0.0: "a forced loss"}


@dataclass(frozen=True, kw_only=True)
class Option:
    """One move, standing for all that do the same."""

    name: str
    is_choice: bool
    is_made: bool
    playouts: int
    worth: Estimate | None
    """Its share of wins with a draw as a half, or its mean score. None if it was not tried."""
    shortfall: Estimate | None = None
    """How far it is behind search's move, on the same luck."""
    score: float | None = None
    is_proven: bool = False

    @property
    def role(self) -> str:
        return _ROLES[0 if self.is_choice else 1 if self.is_made else 2]

    @property
    def label(self) -> str:
        """The marks come first, where no long name can push them out of a chart."""
        marks = [mark for mark, has in (("search", self.is_choice), ("made", self.is_made)) if has]
        return f"[{', '.join(marks)}] {self.name}" if marks else self.name


@dataclass(frozen=True, kw_only=True)
class Opinion:
    seat: int | None
    """The one that acts, from 0, in a game of several."""
    options: tuple[Option, ...]
    """The best first."""
    moves: int
    """How many different ones there are. Of many, the poorest are not among the options."""
    aim: str
    is_foregone: bool
    """True if every playout had the same result, so that the score took the place of wins."""
    score_label: str | None
    playouts: int
    plays_on: str | None
    """Who finished the imagined games, in words. None if their later moves were searched too."""

    @property
    def choice(self) -> Option:
        return next(option for option in self.options if option.is_choice)

    @property
    def made(self) -> Option | None:
        return next((option for option in self.options if option.is_made), None)

    @property
    def measure(self) -> str:
        return f"Mean {self.score_label}" if self.aim == FOR_SCORE else "Chance to win"

    def __str__(self) -> str:
        choice, made = self.choice, self.made
        who = "" if self.seat is None else f" for seat {self.seat + 1}"
        if self.moves == 1 and made in (None, choice):
            return f"There is only one move{who} here: “{choice.name}”."
        too = " too" if made is choice else ""
        first = f"Search would choose “{choice.name}”{who}{too} ({self._told(choice)})."
        if made is None or made is choice:
            return first
        return (
            f"{first} The move made next was “{made.name}” ({self._told(made)}){self._gap(made)}."
        )

    def _told(self, option: Option) -> str:
        if option.worth is None:
            return "not tried"
        if self.aim == FOR_SCORE:
            return f"{self.score_label}: about {amount(option.worth.mean, self.aim)}"
        if option.is_proven:
            return _PROOFS[option.worth.mean]
        guess = "" if self.plays_on else ", by its estimate"
        return f"about {percent(option.worth.mean, 0)} to win{guess}"

    def _gap(self, made: Option) -> str:
        if (gap := made.shortfall) is None:
            return ""
        if gap.low > 0:
            return f", which costs {with_unit(gap.mean, self.aim)} ({span(gap, self.aim)})"
        if gap.high < 0:
            return ", which does better in these further playouts"
        return ", which these playouts cannot tell from it"

    @property
    def meaning(self) -> str:
        """Who plays on afterwards, and how far the numbers can be trusted."""
        what = "means" if self.aim == FOR_SCORE else "chances"
        halves = "" if self.aim == FOR_SCORE else " A draw counts as half a win."
        if self.is_foregone:
            halves = " Every playout had the same result, so the score tells the moves apart."
        left_out = self.moves - len(self.options)
        more = f" Left out: {counted(left_out, 'other move')}." if left_out > 0 else ""
        if self.plays_on is None:
            return (
                f"The {what} are search's own estimates from {counted(self.playouts, 'playout')}, "
                "in which it chose the next few moves and the rest were random. They rank the "
                "moves, and their ranges are rough. A proven result holds against any play."
                f"{halves}{more}"
            )
        return (
            f"The {what} hold if {self.plays_on} after the move. Each move "
            f"was played out {self.choice.playouts:,} times on the same fresh luck, with all that "
            f"the player cannot see dealt again. Ranges are 95% intervals.{halves}{more}"
        )

    def plot(self) -> Plot:
        tried = [(option, option.worth) for option in self.options if option.worth]
        rows = [(o.label, w.mean, _finite(w.low), _finite(w.high), o.role) for o, w in tried]
        data = DataFrame(rows, columns=["y", "x", "low", "high", "series"])
        data["series"] = data["series"].astype("category").cat.set_categories(_ROLES)
        scale = Scale(self.measure, "number" if self.aim == FOR_SCORE else "percent")
        return Plot("interval", "What each move leads to", data, x=scale)

    def to_frame(self) -> DataFrame:
        """A row a move, as a designer should read it."""
        behind = "Behind search's move" + ("" if self.aim == FOR_SCORE else " (points)")
        rows = [
            {
                "Move": option.label,
                self.measure: self._cell(option),
                behind: gap and f"{amount(gap.mean, self.aim)} ({span(gap, self.aim)})",
                f"Mean {self.score_label} ": None
                if option.score is None or self.aim == FOR_SCORE
                else amount(option.score, FOR_SCORE),
                "Playouts": f"{option.playouts:,}",
            }
            for option in self.options
            for gap in [option.shortfall]
        ]
        return DataFrame(rows).dropna(axis=1, how="all").fillna("").rename(columns=str.strip)

    def _cell(self, option: Option) -> str:
        if (worth := option.worth) is None or (option.is_proven and self.aim == FOR_WINS):
            return self._told(option).capitalize()
        if self.aim == FOR_WINS:
            return f"{percent(worth.mean, 0)} ({percent(worth.low, 0)} to {percent(worth.high, 0)})"
        mean = amount(worth.mean, self.aim)
        return f"{mean} ({span(worth, self.aim)})" if math.isfinite(worth.low) else mean


def usual_playouts(game: Game) -> int:
    return bot_value(game.spec, PLAYOUTS)


def opinion_at(
    played: Replay,
    step: int,
    *,
    viewer: int | None = None,
    playouts: int | None = None,
    aim: str | None = None,
) -> Opinion:
    """For the move after `step`. A `viewer`, a seat from 0, is told nothing that it cannot see."""
    game, aim = played.game, checked_aim(played.game, aim)
    playouts = usual_playouts(game) if playouts is None else PLAYOUTS.to_stored(playouts)
    if not 0 <= step <= played.last_step:
        raise InputError(f"The step is {shown(step)}. Use one from 0 to {played.last_step:,}.")
    adviser = Adviser(game, played.seed, playouts, aim)
    for action in played.actions[:step]:
        adviser.take(adviser.move_of(action))
    if adviser.result != PLAYING or (played.is_faulty and step >= played.steps):
        raise InputError("The game stops here. Step back to ask about a move.")
    seat, match = adviser.seat, adviser.match
    has_secrets = isinstance(match, RuleMatch) and match.position.hides_from(viewer)
    if has_secrets and viewer != seat:
        raise InputError(
            f"Seat {seat + 1} acts here, and advice could give away what only it can see. "
            "Step to a move of your own, or show what is hidden."
        )
    if aim == FOR_SCORE and not adviser.score_label(seat):
        raise InputError(f"Seat {seat + 1} acts here, and only the first seat has a score.")

    advice = adviser.advice()
    made = adviser.move_of(played.actions[step]) if step < played.steps else None
    tried = {adviser.likeness(p.move): p for p in advice.prospects}
    ranked = sorted(advice.prospects, key=partial(_merit, aim=aim), reverse=True)
    marked = [advice.choice] if made is None else [made, advice.choice]
    moves: dict[int, int] = {}
    for move in (*marked, *(prospect.move for prospect in ranked)):
        if len(moves) < MOST_MOVES:
            moves.setdefault(adviser.likeness(move), move)
    chosen, taken = (
        adviser.likeness(advice.choice),
        None if made is None else adviser.likeness(made),
    )
    is_foregone = False
    if adviser.searches_on:
        numbers = {like: _from_tree(tried.get(like), aim) for like in moves}
    else:
        worlds = max(_WEIGHING * playouts // max(len(moves), 2), _FEWEST_WORLDS)
        ends = {like: adviser.ends(move, worlds, "opinion") for like, move in moves.items()}
        has_score = adviser.score_label(seat) is not None
        points = np.concatenate([results(each, FOR_WINS) for each in ends.values()])
        if is_foregone := has_score and aim == FOR_WINS and bool((points == points[0]).all()):
            aim = FOR_SCORE
        numbers = {like: _from_ends(ends[like], ends[chosen], aim, has_score) for like in moves}
    options = [
        Option(
            name=adviser.name(move),
            is_choice=like == chosen,
            is_made=like == taken,
            **numbers[like],
        )
        for like, move in moves.items()
    ]
    options.sort(key=lambda o: (o.worth.mean if o.worth else -math.inf, o.is_choice), reverse=True)
    label = adviser.score_label(seat)
    if (term := metric_term(game, game.info.margin or "")).decimals:
        label, options = f"{label} ({term.unit})", [_in_unit(o, term, aim) for o in options]
    return Opinion(
        seat=seat if game.info.seats > 1 else None,
        options=tuple(options),
        moves=adviser.distinct_moves(),
        aim=aim,
        is_foregone=is_foregone,
        score_label=label,
        playouts=playouts,
        plays_on=None if adviser.searches_on else adviser.plays_on(seat),
    )


def _in_unit(option: Option, term: Term, aim: str) -> Option:
    def scaled(found: Estimate | None) -> Estimate | None:
        if found is None or aim != FOR_SCORE:
            return found
        return Estimate(*map(term.to_shown, (found.mean, found.low, found.high)))

    score = option.score and term.to_shown(option.score)
    return replace(
        option, worth=scaled(option.worth), shortfall=scaled(option.shortfall), score=score
    )


def _merit(prospect: Prospect, aim: str) -> tuple[float, float]:
    return 0 if aim == FOR_SCORE else prospect.points, prospect.score or 0


def _chance(points: float, playouts: int) -> Estimate:
    """Draws only narrow the spread, so Wilson's interval is wide enough."""
    return Estimate(points, *wilson_limits(points, playouts, z_value(CONFIDENCE)))


def _from_tree(prospect: Prospect | None, aim: str) -> dict:
    if prospect is None:
        return {"playouts": 0, "worth": None}
    mean = (prospect.score or 0) if aim == FOR_SCORE else prospect.points
    if prospect.is_proven:
        worth = Estimate(mean, mean, mean)
    elif aim == FOR_SCORE:
        worth = Estimate(mean, -math.inf, math.inf)
    else:
        worth = _chance(mean, prospect.playouts)
    told = {"playouts": prospect.playouts, "score": prospect.score}
    return told | {"worth": worth, "is_proven": prospect.is_proven}


def _from_ends(ends: Array, of_choice: Array, aim: str, has_score: bool) -> dict:
    sums, gap = Sums.of(results(ends, aim)), lead(of_choice, ends, aim)
    if not sums.count:
        return {"playouts": 0, "worth": None}
    mean = float(np.clip(sums.mean, 0, 1))
    return {
        "playouts": sums.count,
        "worth": sums.estimate(aim) if aim == FOR_SCORE else _chance(mean, sums.count),
        "shortfall": gap.estimate(aim) if gap.count and ends is not of_choice else None,
        "score": Sums.of(results(ends, FOR_SCORE)).mean if has_score else None,
    }


def _finite(value: float) -> float:
    return value if math.isfinite(value) else math.nan
