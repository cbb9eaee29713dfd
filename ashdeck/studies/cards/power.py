"""The audit by copy: it ranks the rows, counts their use, and if asked finds pairs and a fix."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.bots.thinking_machine import ThinkingMachine
from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.findings import Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.outcomes import Outcomes
from ashdeck.core.such_games import SuchGame, Telling, Wanted, where
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds, fresh_seeds
from ashdeck.engine.tallies import Counts
from ashdeck.stats.rates import Rate
from ashdeck.studies.cards.copies import Copies
from ashdeck.studies.cards.experiment import Experiment
from ashdeck.studies.cards.fixes import Fixes, find_fixes
from ashdeck.studies.cards.pairs import Pairs, find_pairs
from ashdeck.studies.cards.shortlist import USUAL_GAMES, quick_players, shortlist
from ashdeck.studies.cards.usage import Usage, count_usage
from ashdeck.studies.cards.worth import Ranking, Worth
from ashdeck.studies.measures.fallback import score_measure
from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice
from ashdeck.studies.variants import Standing, affordable_games, variant_counts

STEPS = 5 * 10**9
"""In all the games of a ranking of the usual size."""
_FEWEST_GAMES, _WATCHED = 200, 3
_SCRIPTED = "The script is repeated as it is, so it makes no use of the copy. Choose another bot."
NOT_COUNTED = "No move that can be followed plays or buys these rows, so their use is not counted."


@dataclass(frozen=True)
class CardPower:
    game: Game
    table: str
    worth: Ranking = field(repr=False)
    left_out: tuple[str, ...]
    """Why each row that could not be given a copy has no result."""
    counts: Counts = field(repr=False)
    fallback: Ranking | None = field(default=None, repr=False)
    """By the score, if the win rate is stuck and no copy clearly moves it. The rest follows it."""
    usage: Usage | None = field(default=None, repr=False)
    pairs: Pairs | None = field(default=None, repr=False)
    fixes: Fixes | None = field(default=None, repr=False)

    @property
    def ranking(self) -> tuple[Worth, ...]:
        return self.worth.rows

    @property
    def win_rate(self) -> Rate:
        return self.worth.standing.win_rate

    @property
    def leading(self) -> Ranking:
        return self.fallback or self.worth

    def __str__(self) -> str:
        notice, parts = self.leading.standing.told(""), (self.pairs, self.fixes)
        more = (str(part).removeprefix(notice).strip() for part in parts if part)
        return " ".join([str(self.leading), *more])

    def to_frame(self) -> DataFrame:
        """One row for each row of the table."""
        return DataFrame(map(vars, self.ranking))

    def to_document(self) -> dict[str, Any]:
        def ranked(ranking: Ranking) -> dict[str, Any]:
            outliers = [row.name for row in ranking.outliers]
            return ranking.standing.to_document() | {"ranking": ranking.rows, "outliers": outliers}

        found = {"table": self.table, "by": "copy", "copy": self.worth.meaning} | ranked(self.worth)
        found |= {"usage": self.usage, "pairs": self.pairs, "fixes": self.fixes}
        found |= {"notes": self.left_out}
        if self.worth.shortlist:
            found |= {"shortlist": self.worth.shortlist}
        return found | ({"fallback": ranked(self.fallback)} if self.fallback else {})

    def findings(self) -> Findings:
        found, ranking = self.leading.findings(), self.leading
        scripted = _SCRIPTED if self.game.bot == SCRIPT_BOT else None
        names = dict.fromkeys(row.name for row in (ranking.rows[0], *ranking.outliers))
        links = filter(None, map(self.usage.link, names)) if self.usage else ()
        uncounted = [] if self.usage or ranking.shortlist else [NOT_COUNTED]
        return replace(
            found,
            warnings=(*filter(None, [scripted, failure_notice(self.counts)]),),
            notes=(*found.notes, *self.left_out, *uncounted),
            table_games=self._games_of_rows(),
            replays=tuple(links)[:_WATCHED],
            games=self.counts.games,
        )

    def usage_findings(self) -> Findings:
        if not self.usage:
            return Findings(sentence=NOT_COUNTED)
        return replace(self.usage.findings(), table_games=self._games_of_rows())

    def parts(self) -> list[Findings]:
        """All that was found, in the order of reading."""
        found = [self.findings(), *([self.usage_findings()] if self.usage else [])]
        if self.pairs:
            games = {game.label: game for game in self._games_of_rows()}
            pairs = enumerate(self.pairs.finalists)
            shown = (replace(games[n], row=row) for row, p in pairs for n in p.names if n in games)
            found.append(replace(self.pairs.findings(), table_games=tuple(shown)))
        return found + ([self.fixes.findings()] if self.fixes else [])

    def _games_of_rows(self) -> tuple[SuchGame, ...]:
        """Both tables list the rows in the same order."""
        return tuple(
            SuchGame(
                use.name, _Used(f"{use.name} is {use.verb} at step {use.step:,}"), one, row=row
            )
            for row, use in enumerate(self.usage.rows if self.usage else ())
            if use.seed
            for one in [Seeds.between(use.seed, use.seed)]
        )


@dataclass(frozen=True)
class _Used(Wanted):
    """Counting has found the game already, so its sample is that one seed."""

    reason: str

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        return where(np.ones(len(sides[-1].seeds), np.bool_))

    def told(self, say: Telling, *sides: Outcomes) -> str:
        return self.reason


def usual_games(game: Game, table: str, steps: int = STEPS) -> int:
    """Games a row. Steps are counted, not timed, so every machine plays as many."""
    rows, games = len(game.spec.rows(table)), game.default_games
    if isinstance(game.simulator, ThinkingMachine):
        affordable = int(steps / (rows * max(game.simulator.effort(game.spec)[1], 1)))
        games = min(games, max(int(float(f"{affordable:.1g}")), _FEWEST_GAMES))
    return affordable_games(game, games, rows)


def card_power(
    game: Game,
    table: str | None,
    *,
    pairs: bool,
    fix: bool,
    row: str | None,
    top: int | None,
    metric: str | None,
    games: int | Seeds | None,
    confidence: float,
    runner: Runner,
) -> CardPower:
    copies = Copies.of(game, table)
    if row is not None and row not in copies.names:
        raise unknown_name(f"row of {copies.table} called", row, copies.names)
    usual = usual_games(game, copies.table) if games is None else 1
    seeds = Seeds.of(games, max(usual, USUAL_GAMES) if top else usual)
    standing = Standing.of(game, metric, seeds, confidence, runner)
    experiment = Experiment(copies, standing.measure, seeds, confidence, runner)
    picked = None
    if top:
        size = usual_games(quick_players(game)[0], copies.table, STEPS // 2)
        others = fresh_seeds(Seeds.sample(size, stream=seeds.stream or 1))
        picked = shortlist(replace(experiment, seeds=others), metric, top)
    rank, names = partial(Ranking.of, shortlist=picked), picked.names if picked else copies.names
    # Several copies may each win every game, and then the score says which is strongest.
    scores = filter(None, [score_measure(game) if standing.measure.is_win_rate else None])
    (played, *by_score), refused = experiment.played([(name,) for name in names], *scores)
    left_out = tuple(f"Left out one more {name}. {why}" for (name,), why in refused.items())
    worth, counts = rank(copies, standing, played, *by_score), variant_counts(played)
    if not worth.rows:
        raise InputError(left_out[0]) if left_out else NoGameFinished(counts)
    if row is not None and (row,) in refused:
        raise InputError(f"{row} cannot be given one more copy. {refused[row,]}")
    found = CardPower(game, copies.table, worth, left_out, counts)
    if standing.score and not worth.is_moved:
        found = replace(found, fallback=rank(copies, standing.by_score(), by_score[0]))
    if picked:
        return found
    leading = found.leading
    experiment = replace(experiment, measure=leading.standing.measure)
    order = [each.name for each in leading.rows]
    return replace(
        found,
        usage=count_usage(leading.standing, copies.table, order, seeds, runner),
        pairs=find_pairs(experiment, leading, row) if pairs else None,
        fixes=find_fixes(experiment, leading, row) if fix else None,
    )
