"""What the strategies study found, as a sentence, figures, charts and a table."""

from dataclasses import dataclass

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import Percentage
from ashdeck.core.wording import and_list, choices_text, counted, number, percent, round_percent
from ashdeck.engine.tallies import Counts
from ashdeck.stats.rates import rate_text
from ashdeck.studies.insight import strategy_games
from ashdeck.studies.insight.duels import Duel
from ashdeck.studies.insight.ranking import Lead, score_text
from ashdeck.studies.insight.strategies import MAX_SEEDS, SELF_PLAY, ScoreMatrix, Strategy

_SHOWN_SEEDS = 12
_METHOD = """\
Every bot plays the same seeds. On a seed, a win beats any other ending; between two wins, or two \
games not won, the higher score is better. The score is: {score}.

The bots are ranked by their mean score, unless a game that was not won ever scores as much as a \
win on the same seed: then by their wins, and by score among bots that win the same seeds. A bot \
is called best only if its lead over each other bot, taken seed by seed, has a 95% interval above \
zero: Tango's for wins, and the paired t for scores.

One bot dominates another weakly if it never does worse and at least once does better, and \
strictly if it always does better. That is about these seeds: more of them can overturn it.

An outcome is an ending together with its score. A variety of 8 means that the outcomes are as \
varied as 8 equally likely ones, and 1 that they are all the same. Entropy says the same in bits: \
one for each doubling.

The curve counts the seeds on which one bot does better than the other. A tie counts for neither: \
two bots that both lose with nothing left are often tied. The bands are 95% Wilson intervals."""


@dataclass(frozen=True)
class Strategies:
    matrix: ScoreMatrix
    duel: Duel | None
    """None for a game with one bot, or with no parameter."""
    along: str | None
    """The caption of the duel's parameter."""
    current: Number | None
    score_help: str
    """What the score means, if its label does not say."""

    @property
    def counts(self) -> Counts:
        return self.matrix.counts + (self.duel.counts if self.duel else Counts())

    def to_frame(self) -> DataFrame:
        """The score matrix."""
        return self.matrix.to_frame()

    def findings(self) -> Findings:
        matrix, duel = self.matrix, self.duel
        standing, total = len(matrix.non_dominated), len(matrix.strategies)
        figures = [
            *([self._best()] if total > 1 else []),
            Figure(
                "Not dominated",
                percent(matrix.non_dominated_share, 0),
                f"{standing} of {counted(total, 'bot')}",
            ),
            variety_figure(matrix.entropy),
        ]
        plots = [self._gaps(lead) for lead in matrix.ranking.leads if total > 1]
        if duel:
            found = duel.boundary
            where = (number(found.value), found.range_text) if found else ("None", "in this range")
            figures.append(Figure("Boundary", *where))
            plots.append(self._curve(duel))
        plots += [*[self._head_to_head()] * (total > 1), self._scores()]
        plots += [self._endings()] if matrix.strategies[0].endings else []
        meaning = (
            f"A bot is dominated if another does as well on all {len(matrix.seeds):,} seeds, "
            "and better on some."
        )
        named = "" if matrix.score.lower() == "score" else f"The score is {matrix.score}."
        score = filter(None, [f"{named} {self.score_help}".strip()])
        notes = *self._cautions(), *score, meaning, *matrix.notes, *(duel.notes if duel else ())
        sentence = f"{matrix} {duel}" if duel else str(matrix)
        if SELF_PLAY in notes:  # alone, the ranking would read as a tournament's
            sentence = f"{SELF_PLAY} {sentence}"
        return Findings(
            sentence=sentence,
            figures=tuple(figures),
            plots=tuple(plots),
            table=self._table(),
            table_games=strategy_games.of_bots(matrix),
            notes=tuple(note for note in dict.fromkeys(notes) if note != SELF_PLAY),
            method=_METHOD.format(score=matrix.score),
            games=self.counts.games,
        )

    def _best(self) -> Figure:
        lead = self.matrix.ranking.leads[-1]
        label = "Most wins" if lead.measure == "wins" else "Best mean score"
        if len(self.matrix.ranking.leads) > 1:
            label = "Best by wins, then score"
        if best := self.matrix.ranking.best:
            return Figure(label, best, f"by {lead.lead_text(lead.gaps[1])}")
        verdict = "A tie" if lead.is_settled else "Undecided"
        return Figure(label, verdict, and_list(lead.contenders))

    def _cautions(self) -> list[str]:
        ranking, seeds, told = self.matrix.ranking, len(self.matrix.seeds), []
        if ranking.upsets:
            told.append(
                f"Wins come first: on {ranking.upsets:,} of {counted(seeds, 'seed')}, a bot that "
                f"did not win has as much “{self.matrix.score}” as one that did, or more."
            )
        if not ranking.leads[-1].is_settled:
            more = f" Play more games, up to {MAX_SEEDS:,}." if seeds < MAX_SEEDS else ""
            told.append(f"Too few seeds to tell the leading bots apart: {seeds:,}.{more}")
        return told

    def _gaps(self, lead: Lead) -> Plot:
        top, by_wins = lead.gaps[0].bot, lead.measure == "wins"
        rows = [(gap.bot, gap.behind, gap.high, gap.low) for gap in lead.gaps]
        behind = DataFrame(rows, columns=["y", "x", "low", "high"]).set_index("y").astype(float)
        in_points = Scale(f"Win rate minus that of {top}, in points", "points")
        return Plot(
            "interval",
            f"Each bot's {'win rate' if by_wins else 'mean score'} against {top}, seed by seed",
            (0 - behind).reset_index(),
            x=in_points if by_wins else Scale(f"{self.matrix.score} minus that of {top}"),
            y=Scale("Bot", "text"),
            markers=(Marker("x", 0, f"level with {top}"),),
            games=strategy_games.of_gaps(self.matrix, [gap.bot for gap in lead.gaps]),
        )

    def _curve(self, duel: Duel) -> Plot:
        lines = {
            f"{duel.first} is ahead": duel.points,
            f"{duel.second} is ahead": duel.behind,
            "tied": duel.tied,
        }
        data = DataFrame(
            {
                "x": point.value,
                "y": point.rate,
                "low": point.low,
                "high": point.high,
                "series": name,
            }
            for name, points in lines.items()
            for point in points
        )
        is_percent = isinstance(self.current, Percentage)
        markers = [Marker("y", duel.threshold, round_percent(duel.threshold))]
        markers += [Marker("x", b.value, f"boundary {number(b.value)}") for b in duel.boundaries]
        if self.current is not None and data["x"].min() <= self.current <= data["x"].max():
            markers.append(Marker("x", self.current, "you"))
        return Plot(
            "line",
            f"{duel.first} against {duel.second}",
            data,
            x=Scale(self.along or duel.path, "percent" if is_percent else "number"),
            y=Scale("Share of seeds", "percent", (0, 1)),
            markers=tuple(markers),
        )

    def _head_to_head(self) -> Plot:
        rows, seeds = self.matrix.strategies, len(self.matrix.seeds)
        data = DataFrame(
            {
                "x": other.bot,
                "y": row.bot,
                "value": 100 * ahead / seeds,
                "label": "" if other is row else percent(ahead / seeds, 0),
            }
            for row in rows
            for other, ahead in zip(rows, row.beats, strict=True)
        )
        data = data.assign(value=data["value"].where(data["x"] != data["y"]))
        return Plot(
            "heatmap",
            "Share of seeds on which the row's bot beats the column's",
            data,
            x=Scale("Against", "text"),
            y=Scale("Bot", "text"),
            value=Scale("Ahead on (%)", domain=(0, 100)),
            games=strategy_games.of_pairs(self.matrix),
        )

    def _scores(self) -> Plot:
        matrix = self.matrix
        data = DataFrame(
            {"x": str(place), "y": row.bot, "value": score, "label": _short(score)}
            for row in matrix.strategies
            for place, score in enumerate(row.scores[:_SHOWN_SEEDS], 1)
        )
        shown = f"first {min(_SHOWN_SEEDS, len(matrix.seeds))} of {len(matrix.seeds):,} seeds"
        return Plot(
            "heatmap",
            f"{matrix.score} on the {shown}",
            data,
            x=Scale("Place of the seed in the sample", "text"),
            y=Scale("Bot", "text"),
            value=Scale("Score"),
            games=strategy_games.of_seeds(matrix, _SHOWN_SEEDS),
        )

    def _endings(self) -> Plot:
        data = DataFrame(
            {"y": end.label, "x": end.share, "low": end.low, "high": end.high, "series": row.bot}
            for row in self.matrix.strategies
            for end in row.endings
            if end.games
        )
        shares = Scale("Share of games", "percent", (0, 1))
        games = strategy_games.of_endings(self.matrix)
        return Plot("bar", "How each bot's games end", data, x=shares, games=games)

    def _table(self) -> DataFrame:
        strict = {(pair.better, pair.worse) for pair in self.matrix.pairs if pair.strict}
        table = DataFrame(
            {
                "Bot": row.bot,
                "Mean score": _mean_text(row),
                "Win rate": rate_text(row.win_rate),
                "Entropy (bits)": row.entropy / 1000,
                "Dominated by": ", ".join(
                    f"{bot} ({'strictly' if (bot, row.bot) in strict else 'weakly'})"
                    for bot in row.dominated_by
                )
                or "none",
            }
            for row in self.matrix.strategies
        )
        return table.drop(columns="Win rate") if self.matrix.has_only_score else table


def variety_figure(millibits: int) -> Figure:
    detail = f"1 if all end alike; entropy {millibits / 1000:.2f} bits"
    return Figure("Variety of outcomes", choices_text(millibits), detail)


def _mean_text(row: Strategy) -> str:
    low, high = row.mean_range.low, row.mean_range.high
    span = "" if low is None or high is None else f" ({score_text(low)} to {score_text(high)})"
    return score_text(row.mean) + span


def _short(score: Number) -> str:
    """Narrow enough for a cell."""
    if abs(score) >= 1e6:
        return f"{score:.1e}"
    return f"{score:,.0f}" if abs(score) >= 1000 else f"{score:.4g}"
