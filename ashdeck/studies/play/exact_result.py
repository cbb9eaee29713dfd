"""The exact chances of one tuning, and how they are told."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ashdeck.core.bot_values import who_plays
from ashdeck.core.findings import Figure, Findings, Scale, bars_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.lineup import PERFECT
from ashdeck.core.outcomes import Result
from ashdeck.core.wording import and_list, counted, significant
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.sheets.solving.pile_uses import PileUses
from ashdeck.sheets.solving.solver import BestPlay, Chances
from ashdeck.studies.measure_names import capitalised, mean_name, seat_scores
from ashdeck.studies.only_score import stand_in_notice

METHOD = (
    "No game is sampled. Every position that play can reach is listed, with each way that the "
    "dice and cards can fall, and the chances are added up. So there is no interval and no band: "
    "a simulation would come ever closer to these numbers as it played more games.\n\n"
    "Best play takes the move with the best chance in every position, counting a draw as half a "
    "win, or the move with the best mean score if that is the aim. It knows every variable and "
    "what each pile holds, but not the order of a shuffled deck."
)
NO_TRAPS = (
    f"The bot {PERFECT} expects the best reply and sets no traps, so another bot may do better "
    "against a rival who makes mistakes."
)
_DIGITS, _ROUNDING = 7, 1e-11


def exact_percent(share: float, digits: int = _DIGITS) -> str:
    """100% only if it is."""
    if (text := significant(100 * share, digits)) == "100" and share < 1:
        return f"over {100 - 10.0 ** (2 - digits):.{digits}g}%"
    return f"{text}%"


def exact_number(mean: float, digits: int = _DIGITS) -> str:
    """Gains and losses that cancel leave a last digit, which is not shown."""
    digits = max(digits, len(f"{abs(mean):.0f}")) if abs(mean) < 1 / _ROUNDING else digits
    return significant(0 if abs(mean) < _ROUNDING else mean, digits).replace("-", "−", mean < 0)


@dataclass(frozen=True)
class Exact:
    """Chances are the first seat's, and `rate`, `draws`, `losses` and `timeouts` add up to 1."""

    game: Game
    rate: float
    draws: float
    losses: float
    timeouts: float
    means: Mapping[str, float]
    """By metric. `notes` says why any is missing."""
    endings: Mapping[str, float]
    """The chance of each named ending."""
    states: int
    """The different positions, those that end a game included."""
    notes: tuple[str, ...] = ()
    work: int = field(default=0, repr=False)
    """In steps, which every machine counts alike."""

    @classmethod
    def of(cls, game: Game, found: Chances, best: BestPlay | None) -> "Exact":
        results = (found.results[r] for r in (Result.WIN, Result.DRAW, Result.LOSS, Result.TIMEOUT))
        rate, draws, losses, timeouts = results
        states, work = (best or found).states, found.work + (best.work if best else 0)
        notes = tuple(_notes(game, found, best))
        means, endings = dict(found.means), dict(found.endings)
        return cls(game, rate, draws, losses, timeouts, means, endings, states, notes, work)

    @property
    def metric(self) -> str | None:
        """The mean that leads the answer in place of the win rate, if one does."""
        info = self.game.info
        if info.has_only_score or (info.playable and self.game.lineup.is_for_score):
            return info.score or info.length
        return None

    def __str__(self) -> str:
        info, metric = self.game.info, self.metric
        if metric and metric in self.means:
            whose = "the first seat's" if metric in seat_scores(info) else "the"
            told = f"{whose} {mean_name(info, metric)} is {exact_number(self.means[metric])}"
        else:
            told = self._results()
        return capitalised(f"{played_by(self.game)}{told}.")

    def _results(self) -> str:
        has_rival = self.game.info.seats > 1
        if self.draws == 1 or self.timeouts == 1:
            return f"every game {'is drawn' if self.draws == 1 else 'runs out of turns'}"
        if self.game.info.has_only_score:
            return f"{exact_percent(self.timeouts)} of games run out of turns"
        others = {"are drawn": self.draws, "run out of turns": self.timeouts}
        parts = [f"{exact_percent(self.rate)} of games are won{' by the first seat' * has_rival}"]
        parts += [f"{exact_percent(share)} {verb}" for verb, share in others.items() if share]
        return and_list(parts)

    def _shares(self) -> dict[str, float]:
        info, shares = self.game.info, (self.rate, self.losses, self.draws, self.timeouts)
        results = zip((Result.WIN, Result.LOSS, Result.DRAW, Result.TIMEOUT), shares, strict=True)
        return {info.ending(r): share for r, share in results if share or r in info.endings}

    def _rows(self) -> Iterator[tuple[str, str, str, float]]:
        for label, share in self._shares().items():
            yield "result", label, label, share
        for name, share in self.endings.items():
            yield "ending", name, f"Ending: {name}", share
        for name, mean in self.means.items():
            yield "mean", name, f"{self.game.info.metric_label(name)} (mean)", mean

    def to_frame(self) -> DataFrame:
        """A row for each result, named ending and mean."""
        rows = [(kind, name, value) for kind, name, _, value in self._rows()]
        return DataFrame(rows, columns=["kind", "name", "value"])

    def findings(self) -> Findings:
        rows = [
            (label, exact_number(value) if kind == "mean" else exact_percent(value))
            for kind, _, label, value in self._rows()
        ]
        bars = [(share, label) for label, share in self._shares().items()]
        return Findings(
            sentence=str(self),
            figures=(Figure("States", f"{self.states:,}", "different positions"),),
            plots=(bars_plot("How games end", bars, Scale("Exact chance", "percent")),),
            table=DataFrame(rows, columns=["What", "Exactly"]),
            notes=self.notes,
            method=METHOD,
        )

    def numbers(self) -> dict[str, Any]:
        keys = "rate", "draws", "losses", "timeouts", "means", "endings", "states"
        return {key: getattr(self, key) for key in keys}

    def to_document(self) -> dict[str, Any]:
        return self.numbers() | {"bot": who_plays(self.game), "notes": self.notes}


def played_by(game: Game, *, may_slip: bool = False) -> str:
    """To start a sentence, with its comma. Empty for a game without choices."""
    lineup = game.lineup
    if not game.info.playable:
        return ""
    if _is_best_play(game) and not may_slip:
        is_aim_chosen = lineup.is_for_score and not game.info.has_only_score
        return f"With best play{' for the score' * is_aim_chosen}, "
    return f"With {'the bot ' * (len(set(lineup.players)) == 1)}{who_plays(game)}, "


def _is_best_play(game: Game) -> bool:
    lineup = game.lineup
    return all(each.bot in lineup.ready_made and not each.mistakes for each in lineup.players)


def _notes(game: Game, found: Chances, best: BestPlay | None) -> Iterator[str]:
    info, limit = game.info, counted(game.spec.params[TURN_LIMIT], "turn")
    if found.is_endless:
        yield (
            f"Some games go round in circles until the limit of {limit}, so no mean is given. "
            f"Lower {TURN_LIMIT} to get them."
        )
    elif found.ignores_limit:
        yield "The turn limit is left out, since at most one game in a billion would meet it."
    elif best and best.ignores_limit:
        yield "Best play is worked out as if there were no turn limit."
    if found.means and found.left_out:
        yield f"Left out the mean of {and_list(found.left_out)}, which would take too many states."
    if notice := stand_in_notice(info):
        yield notice
    if not best:
        return
    if info.seats > 1 and not _is_best_play(game):
        yield NO_TRAPS
    if len(best.purpose.score) > 1:
        yield "Each seat plays for its own score less the other's."
    elif best.purpose.score and info.seats > 1:
        yield "The first seat plays for a high score, and the second for a low one."
    book = rule_simulator(game).book
    uses = PileUses(book.program, ())
    if decks := [list(book.piles)[index] for index in sorted(uses.bags - uses.hidden)]:
        yield (
            f"Best play does not know the order of {and_list(decks)} after a shuffle, although "
            "the sheet lets all see it. Set its seen to none, and no other bot will."
        )
