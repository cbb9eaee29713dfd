"""A rule sheet behind the game protocols."""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.info import PLAIN_ENDINGS, GameInfo, Metric
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.simulator import Simulator
from ashdeck.core.spec import Spec
from ashdeck.core.wording import counted
from ashdeck.sheets.compiler.kernel import Batch, cached_kernel, kernel_for
from ashdeck.sheets.documents import GAME, rule_document
from ashdeck.sheets.findings import Finding
from ashdeck.sheets.language.rulebook import RANDOM_BOT_NAME, TURN_LIMIT, Rulebook
from ashdeck.sheets.lint.reach import reach_findings
from ashdeck.sheets.match import RuleMatch, fault_error

_SEMANTICS = 1
"""Moves whenever the same sheet and seed could play differently."""


class RuleSimulator(Simulator):
    """Holds plain data only, so it pickles; each process compiles its own kernel."""

    can_step = True

    def __init__(self, book: Rulebook, doubts: tuple[Finding, ...] = ()) -> None:
        self.book, self.doubts = book, doubts
        self.info = _info(book)

    @property
    def ready(self) -> bool:
        return cached_kernel(self.book.program) is not None

    def prepare(self, spec: Spec) -> None:
        kernel_for(self.book.program)

    def check(self, spec: Spec) -> None:
        if spec.script:
            raise InputError("strategy is a script, but a rule sheet is played by bots. Name one.")

    def batch(self, spec: Spec, bot: str, seeds: NDArray[np.int64], *, traced: bool) -> Batch:
        """Play `seeds`, or raise `RuleError` for the first that fails."""
        kernel = kernel_for(self.book.program, traced=traced)
        batch = kernel.play(self.book.packed(spec), self.book.bot_index(bot), seeds)
        if batch.finished < len(seeds):
            failed = seeds[batch.finished :][:1]
            if not traced:  # only a traced kernel says what went wrong
                self.batch(spec, bot, failed, traced=True)
            raise fault_error(self.book, spec, batch.record, bot, int(failed[0]))
        return batch

    def play(self, spec: Spec, bot: str, seeds: NDArray[np.int64]) -> Outcomes:
        batch = self.batch(spec, bot, seeds, traced=False)
        turns, *state = batch.columns
        names = [metric.name for metric in self.info.metrics]
        return Outcomes(seeds, batch.results, dict(zip(names, [*state, turns], strict=True)))

    def digest(self, spec: Spec, bot: str, seed: int) -> dict[str, Any]:
        outcomes = self.play(spec, bot, np.array([seed], np.int64))
        metrics = {name: int(column[0]) for name, column in outcomes.metrics.items()}
        return self.book.digest(Result(outcomes.results[0]), metrics)

    def document(self, spec: Spec) -> dict[str, Any]:
        return rule_document(self.book, spec)

    def warnings(self, spec: Spec) -> list[str]:
        return [str(finding) for finding in (*self.doubts, *reach_findings(self.book, spec))]

    def step_limit(self, spec: Spec) -> int:
        return spec.params[TURN_LIMIT]

    def start(self, spec: Spec, bot: str, seed: int) -> RuleMatch:
        return RuleMatch(self.book, spec, bot, seed)


def rule_simulator(game: Game) -> RuleSimulator:
    if not isinstance(game.simulator, RuleSimulator):
        raise InputError(f"{game.info.title} is not a rule sheet. Choose one that is.")
    return game.simulator


def _info(book: Rulebook) -> GameInfo:
    bots = {
        name: "; else ".join(
            line["action"] + (f" if {line['condition']}" if "condition" in line else "")
            for line in lines
        )
        for name, lines in book.bots.items()
    }
    at_random = "Takes any legal action." if book.actions else "This game has no choices to make."
    state = [variable.name for variable in book.state]
    params = [param.name for param in book.params]
    # Cached results are read by name, so names are part of the version.
    structure = (_SEMANTICS, book.program.key, params, state, book.columns, list(bots))
    endings = {rule.ending for rule in book.program.rules} | {Result.WIN, Result.LOSS}
    return GameInfo(
        name=GAME,
        title=book.about.get("title", book.spec.id),
        summary=book.about.get("summary", f"A sheet of {counted(len(book.rules), 'rule')}."),
        version=hashlib.blake2b(ascii(structure).encode(), digest_size=8).hexdigest(),
        params=book.params,
        tables=book.tables,
        bots=bots | {RANDOM_BOT_NAME: at_random},
        default_bot=next(iter(bots), RANDOM_BOT_NAME),
        metrics=(*book.state, Metric(book.turns_name, "Turns")),
        score=book.about.get("score", "score" if "score" in state else None),
        length=book.turns_name,
        axes=tuple(params[:2]),
        endings={result: PLAIN_ENDINGS[result] for result in Result if result in endings},
        invariants={text: note or text for text, note in book.invariants},
        playable=bool(book.actions),
    )
