"""Which moves are dominant or dead, in words, a chart and a table."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import and_list, counted, listed, percent, round_percent
from ashdeck.engine.tallies import Counts
from ashdeck.studies.measure_names import capitalised
from ashdeck.studies.play import moves_judging as limits
from ashdeck.studies.play.moves_judging import MoveUse, Verdict

MOST_DRAWN = 24
_FINE_WIDTH = 0.05
_MOST_NAMED, _MOST_NOTED = 3, 8
_TOP: dict[Verdict, str] = {
    "dominant": "always picks {}",
    "nearly dominant": "nearly always picks {}",
}
_BOTTOM: dict[Verdict, str] = {
    "dead": "never picks {}",
    "nearly dead": "hardly ever picks {}",
    "last resort": "picks {} only when nothing else is legal",
}
_OTHER = "Neither, or not known"
_SERIES: dict[Verdict, str] = {
    "dead": "Dead, or nearly",
    "nearly dead": "Dead, or nearly",
    "dominant": "Dominant, or nearly",
    "nearly dominant": "Dominant, or nearly",
}


@dataclass(frozen=True, kw_only=True)
class Moves:
    moves: tuple[MoveUse, ...]
    played_by: str
    """To go inside a sentence."""
    bot: str
    playouts: int | None
    unusable: tuple[str, ...] = ()
    """The things with which no move at all was ever legal."""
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
        top, bottom = self._claim(_TOP), self._claim(_BOTTOM)
        if not (top or bottom):
            return f"No move is clearly dominant or dead in {games} by {player}.{self._extremes()}"
        rest = "" if top and bottom else f" No move is clearly {'dead' if top else 'dominant'}."
        claims = ", and ".join(filter(None, (top, bottom)))
        return f"Given the choice in {games}, {player} {claims}.{rest}"

    def _claim(self, wordings: dict[Verdict, str]) -> str:
        """The strongest that can be made."""
        for verdict, wording in wordings.items():
            if names := [f"“{name}”" for name in self.named(verdict)]:
                is_long = len(names) > _MOST_NAMED
                return wording.format(
                    listed(names, most=_MOST_NAMED) if is_long else and_list(names)
                )
        return ""

    def _extremes(self) -> str:
        """Only if the two are told apart by more than chance."""
        rows = [row for row in self._rated if row.verdict == "sometimes"]
        most = max(rows, key=lambda row: row.low or 0, default=None)
        least = min(rows, key=lambda row: row.high or 0, default=None)
        if not (most and least) or (most.low or 0) <= (least.high or 0):
            return ""
        return (
            f" It picks “{most.move}” at {_share(most, most.rate)} of its chances, "
            f"and “{least.move}” at {_share(least, least.rate)}."
        )

    def findings(self) -> Findings:
        if not self.moves:
            return Findings(sentence=str(self))
        notes = []
        never = self.named("never legal")
        if len(never) > _MOST_NOTED and self.unusable:
            things = listed(self.unusable, most=_MOST_NOTED)
            notes.append(f"No move was ever legal with {things}. The table ends with the others.")
        elif never:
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
        detail = f"and {more:,} nearly so" if more else f"of {len(self._rated):,} on offer"
        return Figure(label, f"{len(self.named(wholly)):,}", detail)

    def _plot(self) -> Plot:
        """Of many moves: those that the sentence names, and then the clearest extremes."""
        sentence, rated = str(self), self._rated

        def interest(row: MoveUse) -> tuple[bool, bool, float]:
            extreme = max(row.low or 0, 1 - (row.high or 0))
            return f"“{row.move}”" in sentence, row.verdict in _TOP | _BOTTOM, extreme

        drawn = set(sorted(rated, key=interest, reverse=True)[:MOST_DRAWN])
        title = "How often each move is picked when it could be"
        if len(drawn) < len(rated):
            title += f": the {len(drawn)} most one-sided of {len(rated):,}"
        rows = [
            (
                f"{row.move} (early)" if row.verdict == "ends the turn" else row.move,
                row.rate,
                row.low,
                row.high,
                kind,
            )
            for row in rated
            if row in drawn
            for kind in [_SERIES.get(row.verdict, _OTHER)]
        ]
        data = DataFrame(rows, columns=["y", "x", "low", "high", "series"])
        kinds = [_OTHER, *dict.fromkeys(_SERIES.values())]
        data["series"] = data["series"].astype("category").cat.set_categories(kinds)
        data = data if self.named(*_SERIES) else data.drop(columns="series")
        return Plot("interval", title, data, x=Scale("Share of its chances", "percent", (0, 1)))

    def _method(self) -> str:
        sure = round_percent(limits.SURE)
        return (
            f"{capitalised(self.played_by)} made {counted(self.decisions, 'choice')} in "
            f"{counted(self.counts.games, 'game')}. A move has a chance when it is legal beside a "
            "different one, and the chance is taken if the move is made at any time in that turn. "
            f"A turn is {self.turn_told}. The move that ends a turn is neither dominant nor dead: "
            f"its share is of the decisions at which the turn could have gone on. "
            f"The {round_percent(self.confidence)} intervals count games, since the "
            "choices of one game hang together. A dominant move was taken at every chance, and a "
            f"dead one was never made; either needs an interval within {sure} of that end. Nearly "
            f"dominant is {round_percent(limits.NEARLY_ALWAYS)} or more, with no chance passed in "
            f"most games. Nearly dead is {round_percent(limits.NEARLY_NEVER)} or less, in at most "
            f"{round_percent(limits.FEW_GAMES_TAKEN)} of the games. A last resort was made "
            "only when nothing else was legal."
        )


def _share(row: MoveUse, rate: float | None) -> str:
    """Tenths are shown only where the sample can bear them."""
    is_fine = (row.high or 0) - (row.low or 0) < _FINE_WIDTH and rate not in (0, 1)
    return percent(rate or 0, int(is_fine))


def _table_row(row: MoveUse) -> dict[str, object]:
    verdict = "Only ever forced" if row.verdict == "forced" else capitalised(row.verdict)
    rate, low, high = (_share(row, end) for end in (row.rate, row.low, row.high))
    return {
        "Move": row.move,
        "Verdict": verdict,
        "Picked": f"{rate} ({low} to {high})" if row.chances else "",
        "Chances": row.chances,
        "Taken": row.taken,
        "Of those, later in the turn": row.later,
        "Games": row.games,
    }
