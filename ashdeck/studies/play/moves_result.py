"""Which moves are dominant or dead, in words, a chart and a table."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ashdeck.core.findings import Figure, Findings, Plot, Scale, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import abridged, and_list, counted, listed, percent, round_percent
from ashdeck.engine.tallies import Counts
from ashdeck.studies.measure_names import capitalised
from ashdeck.studies.play import moves_judging as limits
from ashdeck.studies.play.moves_judging import MoveUse, Verdict

MOST_DRAWN = 24
_MOST_NAMED, _MOST_NOTED = 3, 8
_FLAGGED: tuple[Verdict, ...] = "dominant", "nearly dominant", "dead", "nearly dead"
_CLAIMS = "always picks", "nearly always picks", "never picks", "hardly ever picks"
_EXPLAINED: dict[Verdict, str] = {
    "last resort": "Only when nothing else is legal",
    "forced": "Only ever forced",
}


@dataclass(frozen=True, kw_only=True)
class Moves:
    moves: tuple[MoveUse, ...]
    played_by: str
    """To go inside a sentence."""
    bot: str
    playouts: int | None
    decisions: int
    turn_told: str
    confidence: float
    counts: Counts = field(repr=False)
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def named(self, *verdicts: Verdict) -> list[str]:
        """With the best attested first."""
        rows = [row for row in self.moves if row.verdict in verdicts]
        return [row.move for row in sorted(rows, key=lambda row: -row.games)]

    @property
    def _rated(self) -> list[MoveUse]:
        return [row for row in self.moves if row.chances]

    def __str__(self) -> str:
        games, player = counted(self.counts.games, "game"), self.played_by
        if not self._rated:
            sample = f" in {games}" if self.counts.games else ""
            return f"There was no choice between moves{sample}, so none is dominant or dead."
        claims = [
            f"{claim} {and_list(abridged([f'“{name}”' for name in names], _MOST_NAMED))}"
            for verdict, claim in zip(_FLAGGED, _CLAIMS, strict=True)
            if (names := self.named(verdict))
        ]
        if not claims:
            return f"No move is clearly dominant or dead in {games} by {player}.{self._extremes()}"
        if not self.named("dominant", "nearly dominant"):
            rest = " No move is clearly dominant."
        else:
            rest = "" if self.named("dead", "nearly dead") else " No move is clearly dead."
        return f"Given the choice in {games}, {player} {'; it '.join(claims)}.{rest}"

    def _extremes(self) -> str:
        """Only if the two are told apart by more than chance."""
        rows = [row for row in self._rated if row.verdict == "sometimes" and not row.ends_turn]
        most = max(rows, key=lambda row: row.low or 0, default=None)
        least = min(rows, key=lambda row: row.high or 0, default=None)
        if not (most and least) or (most.low or 0) <= (least.high or 0):
            return ""
        return (
            f" It picks “{most.move}” at {_share(most.rate)} of its chances, "
            f"and “{least.move}” at {_share(least.rate)}."
        )

    def findings(self) -> Findings:
        if not self.moves:
            return Findings(sentence=str(self))
        notes = []
        if never := self.named("never legal"):
            notes.append(f"Never legal in these games: {listed(never, most=_MOST_NOTED)}.")
        if few := self.named("too few chances"):
            notes.append(
                "Always or never picked, but in too few games to judge: "
                f"{listed(few, most=_MOST_NOTED)}. Play more games."
            )
        return Findings(
            sentence=str(self),
            figures=(
                self._figure("Dominant moves", "dominant", "nearly dominant"),
                self._figure("Dead moves", "dead", "nearly dead"),
                Figure("Never legal", f"{len(never):,}", f"of {counted(len(self.moves), 'move')}"),
            ),
            plots=(self._plot(),) if self._rated else (),
            table=DataFrame(map(_table_row, self.moves)),
            warnings=self.warnings,
            notes=(*notes, *self.notes),
            method=self._method(),
            games=self.counts.games,
        )

    def to_frame(self) -> DataFrame:
        """One row a move."""
        return DataFrame(map(asdict, self.moves))

    def to_document(self) -> dict[str, Any]:
        return {
            "sentence": str(self),
            "bot": self.bot,
            "playouts": self.playouts,
            "dominant": self.named("dominant"),
            "dead": self.named("dead"),
            "never_legal": self.named("never legal"),
            "moves": self.moves,
            "decisions": self.decisions,
            "games": self.counts.games,
            "notes": (*self.warnings, *self.notes),
        }

    def _figure(self, label: str, wholly: Verdict, nearly: Verdict) -> Figure:
        more = len(self.named(nearly))
        detail = f"and {more:,} nearly so" if more else f"of {len(self._rated):,} with a chance"
        return Figure(label, f"{len(self.named(wholly)):,}", detail)

    def _plot(self) -> Plot:
        """Of many moves: those that the sentence names, and then the clearest extremes."""
        sentence, rated = str(self), self._rated

        def interest(row: MoveUse) -> tuple[bool, bool, float]:
            extreme = max(row.low or 0, 1 - (row.high or 0))
            return f"“{row.move}”" in sentence, row.verdict in _FLAGGED, extreme

        drawn = set(sorted(rated, key=interest, reverse=True)[:MOST_DRAWN])
        title = "How often each move is picked when it could be"
        if len(drawn) < len(rated):
            title += f": the {len(drawn)} most one-sided of {len(rated):,}"
        rows = [(row.move, row.rate, row.low, row.high) for row in rated if row in drawn]
        return intervals_plot(title, rows, Scale("Share of its chances", "percent", (0, 1)))

    def _method(self) -> str:
        sure = round_percent(limits.SURE)
        return (
            f"{capitalised(self.played_by)} made {counted(self.decisions, 'choice')} in "
            f"{counted(self.counts.games, 'game')}. A move has a chance when it is legal beside a "
            "different one, and the chance is taken if the move is made at any time in that turn. "
            f"A turn is {self.turn_told}. The move that ends a turn is judged at each decision "
            f"instead. The {round_percent(self.confidence)} intervals count games, since the "
            "choices of one game hang together. A dominant move was taken at every chance, and a "
            f"dead one was never made; either needs an interval within {sure} of that end. Nearly "
            f"dominant is {round_percent(limits.NEARLY_ALWAYS)} or more, with no chance passed in "
            f"most games. Nearly dead is {round_percent(limits.NEARLY_NEVER)} or less, in at most "
            f"{round_percent(limits.FEW_GAMES_TAKEN)} of the games."
        )


def _share(rate: float | None) -> str:
    return "" if rate is None else percent(rate, 0)


def _table_row(row: MoveUse) -> dict[str, object]:
    verdict = _EXPLAINED.get(row.verdict, capitalised(row.verdict))
    return {
        "Move": row.move,
        "Verdict": "Ends the turn" if row.ends_turn and row.verdict == "sometimes" else verdict,
        "Picked": row.chances
        and f"{_share(row.rate)} ({_share(row.low)} to {_share(row.high)})"
        or "",
        "Chances": row.chances,
        "Taken": row.taken,
        "Later in the turn": row.later,
        "Games": row.games,
    }
