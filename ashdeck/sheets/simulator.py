"""A rule sheet behind the game protocols."""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError, shown
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.info import PLAIN_ENDINGS, GameInfo, Metric
from ashdeck.core.outcomes import Failure, Result
from ashdeck.core.scene import Scene
from ashdeck.core.spec import Spec
from ashdeck.core.wording import counted
from ashdeck.machine.buffers import Array, Scratch
from ashdeck.machine.driver import ERROR, Batch
from ashdeck.machine.machine import Machine
from ashdeck.machine.match import KernelMatch
from ashdeck.machine.native import KERNEL, Values
from ashdeck.sheets.compiler.buffers import PLAYED, RESULT, VARIABLES, Layout
from ashdeck.sheets.compiler.kernel import cached_kernel, kernel_for
from ashdeck.sheets.documents import GAME, rule_document
from ashdeck.sheets.faults import fault_error
from ashdeck.sheets.findings import Finding
from ashdeck.sheets.language.rulebook import RANDOM_BOT_NAME, TURN_LIMIT, Rulebook
from ashdeck.sheets.lint.reach import reach_findings
from ashdeck.sheets.steps import draw, last_step

NEXT_TURN = "next"
"""The one action of a sheet that has no choices."""
_SCRATCH = Scratch()
_SEMANTICS = 1
"""Moves whenever the same sheet and seed could play differently."""


class RuleMatch(KernelMatch):
    """It keeps each turn in `steps`: one that fails, as far as it got."""

    def __init__(self, simulator: "RuleSimulator", spec: Spec, bot: str, seed: int) -> None:
        super().__init__(simulator, spec, bot, seed)
        self.book = simulator.book
        self.steps = [last_step(self.book, self.buffer)]

    def step(self, action: str) -> None:
        try:
            super().step(action)
        finally:
            if self._steps == len(self.steps):  # else the action was refused
                self.steps.append(last_step(self.book, self.buffer))

    def to_frame(self) -> DataFrame:
        """One row for each rule that has fired so far."""
        rows = [
            (step.turn, step.action, rule.number, rule.trigger, rule.condition, rule.effect)
            for step in self.steps
            for rule in step.fired
        ]
        return DataFrame(rows, columns=["turn", "action", "rule", "trigger", "condition", "effect"])


class RuleSimulator(Machine):
    """Holds plain data only, so it pickles; each process compiles its own kernel."""

    kernel = KERNEL

    def __init__(self, book: Rulebook, doubts: tuple[Finding, ...] = ()) -> None:
        self.book, self.doubts = book, doubts
        self.info, self._layout = _info(book), Layout(book.program)

    @property
    def ready(self) -> bool:
        return cached_kernel(self.book.program) is not None

    def prepare(self, spec: Spec) -> None:
        kernel_for(self.book.program)

    def check(self, spec: Spec) -> None:
        if spec.script:
            raise InputError("strategy is a script, but a rule sheet is played by bots. Name one.")

    def buffers(self, spec: Spec) -> tuple[Array, Values, Array]:
        values = Values(self.book.packed(spec), kernel_for(self.book.program, traced=True).code)
        return np.zeros(self._layout.size, np.int64), values, np.zeros(1, np.int64)

    def run(self, spec: Spec, batch: Batch) -> None:
        kernel_for(self.book.program).play(self.book.packed(spec, _SCRATCH.join), batch)

    def failure(self, spec: Spec, bot: str, seed: int) -> Failure:
        state, _ = self._traced(spec, bot, np.array([seed]))
        raise fault_error(self.book, spec, state, bot, seed)

    def firings(self, spec: Spec, bot: str, seeds: NDArray[np.int64]) -> Array:
        """How often each rule (a row) fires in each game. The first that fails raises its error."""
        _, batch = self._traced(spec, bot, seeds)
        if len(failed := seeds[batch.results == ERROR]):
            self.failure(spec, bot, int(failed[0]))
        return batch.table[len(self.info.metrics) :]

    def _traced(self, spec: Spec, bot: str, seeds: Array) -> tuple[Array, Batch]:
        rows = len(self.info.metrics) + len(self.book.rules)
        batch = Batch.empty(self.bot(spec, bot), seeds, (self.step_limit(spec),), rows)
        return kernel_for(self.book.program, traced=True).play(self.book.packed(spec), batch), batch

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
        return RuleMatch(self, spec, bot, seed)

    def actions(self, spec: Spec) -> tuple[str, ...]:
        return self.book.actions or (NEXT_TURN,)

    def check_move(self, state: Array, action: str | None) -> None:
        if state[RESULT]:
            raise InputError(f"The game ended on turn {state[PLAYED]}. Start a new game.")
        flags = dict(zip(self.book.actions, state[self._layout.legal :], strict=False))
        if action in flags and not flags[action]:
            raise InputError(
                f"{shown(action)} is not legal on turn {state[PLAYED] + 1}. "
                f"Choose from: {', '.join(name for name in flags if flags[name])}."
            )

    def check_state(self, state: Array, spec: Spec, bot: str, seed: int) -> None:
        if state[RESULT] == ERROR:
            raise fault_error(self.book, spec, state, bot, seed)

    def view(self, state: Array, values: Values, spec: Spec) -> dict[str, Any]:
        numbers = *state[VARIABLES : self._layout.fired].tolist(), int(state[PLAYED])
        return {metric.name: n for metric, n in zip(self.info.metrics, numbers, strict=True)}

    def invariants_of(self, state: Array, values: Values, spec: Spec) -> dict[str, bool]:
        pairs = zip(self.book.invariants, state[self._layout.broken :], strict=False)
        return {text: not broken for (text, _), broken in pairs}

    def digest_of(self, state: Array, values: Values, spec: Spec) -> dict[str, Any]:
        result = Result(state[RESULT]) if state[RESULT] else None
        return self.book.digest(result, self.view(state, values, spec))

    def describe(self, state: Array, values: Values, spec: Spec, action: int) -> str:
        if not self.book.actions:
            return "Play the next turn"
        name = self.book.actions[action]
        rule = next(rule for rule in self.book.rules if rule.trigger == f"action:{name}")
        return f"{name}: {detail}" if (detail := rule.note or rule.effect) else name

    def scene(self, state: Array, values: Values, spec: Spec) -> Scene:
        return draw(self.book, last_step(self.book, state))


def rulebook_of(game: Game) -> Rulebook | None:
    """The rules as they were written, if the game is a sheet."""
    return game.simulator.book if isinstance(game.simulator, RuleSimulator) else None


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
