"""A rule sheet behind the game protocols."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.bots.mind import NO_ROW
from ashdeck.bots.outline import Outline
from ashdeck.bots.policy import Policy
from ashdeck.bots.thinking_machine import ThinkingMachine
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.info import PLAIN_ENDINGS, GameInfo, Metric
from ashdeck.core.lineup import PERFECT
from ashdeck.core.outcomes import Failure, Outcomes, Result
from ashdeck.core.scene import Scene
from ashdeck.core.seats import PLAYERS
from ashdeck.core.spec import FrozenDict, Spec
from ashdeck.core.wording import counted
from ashdeck.machine.buffers import Array, Scratch
from ashdeck.machine.driver import ERROR, Batch
from ashdeck.machine.machine import Machine
from ashdeck.machine.native import KERNEL, Values
from ashdeck.sheets import limits
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Layout
from ashdeck.sheets.compiler.kernel import cached_kernel, kernel_for
from ashdeck.sheets.compiler.moves import idle_move
from ashdeck.sheets.compiler.packing import packed, thing_rows
from ashdeck.sheets.compiler.probes import is_pure_skill
from ashdeck.sheets.documents import GAME
from ashdeck.sheets.faults import RuleError, fault_error
from ashdeck.sheets.findings import Finding
from ashdeck.sheets.happenings import Happenings
from ashdeck.sheets.language.kinds import TEXT
from ashdeck.sheets.language.rulebook import RANDOM_BOT_NAME, TURN_LIMIT, Rulebook
from ashdeck.sheets.lint.reach import reach_findings
from ashdeck.sheets.matches import RuleMatch
from ashdeck.sheets.positions import NEXT_TURN, Position, number_from, texts_by_id
from ashdeck.sheets.solving.solver import Solver
from ashdeck.sheets.spec_writing import rule_document
from ashdeck.sheets.tabletop import draw
from ashdeck.sheets.versions import version_of

_SCRATCH = Scratch()
_SAMPLE_BY_STEPS = ((250_000, Machine.default_games), (2_500_000, 1000), (np.inf, 100))
_UNCOUNTED_STEPS = 20
"""In a turn, which a classic sheet does not count at all."""
_WEIGHED_SEEDS = range(1, 9)


class RuleSimulator(ThinkingMachine):
    """Holds plain data only, so it pickles; each process compiles its own kernel."""

    kernel = KERNEL
    ready_made_bots = FrozenDict(
        {
            **ThinkingMachine.ready_made_bots,
            PERFECT: "Best play, worked out exactly. For small games.",
        }
    )

    def __init__(self, book: Rulebook, doubts: tuple[Finding, ...] = ()) -> None:
        self.book, self.doubts = book, doubts
        self.info, self.layout = _info(book), Layout(book.program)
        metrics = [each for each in book.readings if each.is_metric]
        others = [each for each in book.readings if not each.is_metric]
        self.measured = (*metrics, None, *others)
        """The reading in each row that the kernel measures. None stands for the turns."""
        self.rows = len(self.measured) + (0 if book.program.is_classic else 2)

    @cached_property
    def default_games(self) -> int:  # type: ignore[override]
        """Fewer for long games. Steps are counted, not timed, so every machine agrees."""
        if self.book.program.is_classic:
            return Machine.default_games
        steps = self._usual_game(self.info.default_bot)[1]
        return next(games for most, games in _SAMPLE_BY_STEPS if steps <= most)

    def effort(self, spec: Spec) -> tuple[float, float]:
        return self._effort

    @cached_property
    def _effort(self) -> tuple[float, float]:
        is_by_tree = self._is_pure_skill and self.info.seats > 1
        turns, steps = self._usual_game(RANDOM_BOT_NAME if is_by_tree else self.info.default_bot)
        steps = 0 if self.book.program.is_classic else steps
        return (turns if self.book.actions else 0), steps + turns * _UNCOUNTED_STEPS

    def _usual_game(self, bot: str) -> tuple[float, float]:
        """Its turns and steps."""
        spec = replace(self.book.spec, bot_values={})
        try:
            games = [self._played(spec, bot, np.array([s]), traced=False) for s in _WEIGHED_SEEDS]
        except RuleError:  # the study that follows reports it
            return 0, 0
        turns = float(np.mean([batch.table[self.measured.index(None)] for _, batch in games]))
        return turns, float(np.mean([steps for steps, _ in games]))

    def outline(self, spec: Spec) -> Outline:
        program, layout = self.book.program, self.layout
        kernel, scores = kernel_for(program, stepped=True), self._score_rows
        score = None if scores[0] == NO_ROW else self.measured[scores[0]]
        return Outline(
            values=Values(packed(self.book, spec), kernel.code),
            probes=kernel.probes,
            state_size=layout.size,
            memory_size=layout.memory_size,
            kept_memory=slots.MOVES,
            most_moves=limits.MAX_MOVES,
            step_limit=self.step_limit(spec),
            measures=self.rows,
            score_rows=scores,
            is_score_real=bool(score and score.kind.is_real),
            winners_row=self.rows - 1,
            kind_mask=0 if self._is_pure_skill else 2**layout.action_bits - 1,
            is_pure_skill=self._is_pure_skill,
        )

    def policy(self, spec: Spec, *, is_for_score: bool) -> Policy | None:
        if not self.book.actions:
            return None
        return Solver(self.book, self.info, spec).best_play(is_for_score=is_for_score).policy

    @cached_property
    def _is_pure_skill(self) -> bool:
        return is_pure_skill(self.book.program)

    @cached_property
    def _score_rows(self) -> tuple[int, ...]:
        """A score that the seats do not each have is the first seat's."""
        names, seats = [metric.name for metric in self.info.metrics], range(self.info.seats)
        first = names.index(self.info.score) if self.info.score else NO_ROW
        reading = None if first == NO_ROW else self.measured[first]
        if reading and reading.seat is not None:
            return tuple(first - reading.seat + seat for seat in seats)
        return tuple(NO_ROW if seat else first for seat in seats)

    @property
    def slow(self) -> bool:  # type: ignore[override]
        return self.default_games < Machine.default_games

    @property
    def ready(self) -> bool:
        return cached_kernel(self.book.program) is not None

    def prepare(self, spec: Spec) -> None:
        kernel_for(self.book.program)

    def check(self, spec: Spec) -> None:
        if spec.script:
            raise InputError("strategy is a script, but a rule sheet is played by bots. Name one.")
        for name in self.book.seat_params:
            if spec.params[name] >= (rows := len(spec.rows(PLAYERS))):
                raise InputError(
                    f"{name} is {spec.params[name]}, but {PLAYERS} has {counted(rows, 'row')}. "
                    f"Choose a row from 0 to {rows - 1}."
                )
        if (rows := sum(thing_rows(self.book, spec))) > limits.MAX_THING_ROWS:
            raise InputError(
                f"The tables of things have {rows:,} rows. Keep them to {limits.MAX_THING_ROWS:,}."
            )

    def position(self, state: Array, spec: Spec) -> Position:
        """Of a traced state."""
        return Position(self.book, spec, state, self.layout)

    def buffers(self, spec: Spec) -> tuple[Array, Values, Array]:
        values = Values(packed(self.book, spec), kernel_for(self.book.program, traced=True).code)
        sizes = self.layout.size, self.layout.memory_size
        return np.zeros(sizes[0], np.int64), values, np.zeros(sizes[1], np.int64)

    def run(self, spec: Spec, batch: Batch) -> None:
        kernel_for(self.book.program).play(packed(self.book, spec, _SCRATCH.join), batch)

    def _played(self, spec: Spec, bot: str, seeds: Array, *, traced: bool) -> tuple[int, Batch]:
        """The last game's steps, and all that can be measured. The first game that fails raises."""
        rows = self.rows + (len(self.book.rules) if traced else 0)
        if is_plain := self.is_plain(spec, bot):
            batch = Batch.empty(self.bot(spec, bot), seeds, (self.step_limit(spec),), rows)
            values = packed(self.book, spec, _SCRATCH.join)
            state, memory = kernel_for(self.book.program, traced=traced).play(values, batch)
        else:
            thinker = self.thinker(spec, bot, self.buffers(spec)[1] if traced else None)
            (batch, state), memory = thinker.play(seeds, rows), thinker.mind.memory
        if len(seeds) and batch.results.max() == ERROR:
            seed = int(seeds[np.argmax(batch.results == ERROR)])
            if traced and (is_plain or len(seeds) == 1):  # a thinker plays on past a fault
                raise fault_error(self.position(state, spec), bot, seed)
            self.failure(spec, bot, seed)
        left = int(state[slots.STEPS_LEFT]) + int(memory[slots.STEPS_LEFT])
        return 2 * limits.MAX_STEPS - left, batch

    def trial_steps(self, spec: Spec, bot: str, seeds: Array) -> int:
        """About how many steps these games take, with the bot's. The first that fails raises."""
        return self._played(spec, bot, seeds, traced=True)[0] * len(seeds)

    def play(self, spec: Spec, bot: str, seeds: NDArray[np.int64]) -> Outcomes:
        _, batch = self._played(spec, bot, seeds, traced=False)
        rows = zip(self.info.metrics, self.measured, batch.table, strict=False)
        metrics = {
            metric.name: row.view(np.float64) if reading and reading.kind.is_real else row
            for metric, reading, row in rows
        }
        endings = batch.table[-2] if self.book.endings else None
        winners = batch.table[-1] if self.info.seats > 1 else None
        return Outcomes(seeds, batch.results, metrics, endings=endings, winners=winners)

    def failure(self, spec: Spec, bot: str, seed: int) -> Failure:
        self._played(spec, bot, np.array([seed]), traced=True)
        raise AssertionError(f"Seed {seed} fails in a batch, and not when it is traced.")

    def firings(self, spec: Spec, bot: str, seeds: NDArray[np.int64]) -> Array:
        """How often each rule (a row) fires in each game. The first that fails raises its error."""
        return self._played(spec, bot, seeds, traced=True)[1].table[self.rows :]

    def digest(self, spec: Spec, bot: str, seed: int) -> dict[str, Any]:
        _, batch = self._played(spec, bot, np.array([seed], np.int64), traced=False)
        column = batch.table[:, 0].tolist()
        texts = texts_by_id(self.book, spec) if TEXT in (r.kind for r in self.book.readings) else {}
        values = {
            each.metric.name: texts[bits] if each.kind == TEXT else number_from(each.kind, bits)
            for each, bits in zip(self.measured, column, strict=False)
            if each
        }
        turns, ending = column[self.measured.index(None)], column[-2] if self.book.endings else 0
        return self._digest(values, turns, batch.results[0], ending)

    def digest_of(self, state: Array, values: Values, spec: Spec) -> dict[str, Any]:
        facts = (int(state[slot]) for slot in (slots.PLAYED, slots.RESULT, slots.ENDING))
        return self._digest(self.position(state, spec).readings(), *facts)

    def _digest(self, values: dict[str, Any], turns: int, result: int, ending: int) -> Any:
        shown = (r for r in self.book.readings if r.is_metric or (r.is_shown and r.kind == TEXT))
        found = {each.metric.name: values[each.metric.name] for each in shown}
        own = {"result": Result(result).name.lower() if result else None}
        own |= {"ending": self.book.endings[ending - 1]} if ending else {}
        found |= {f"game {key}" if key in found else key: value for key, value in own.items()}
        return dict(sorted({**found, self.book.turns_name: turns}.items()))

    def document(self, spec: Spec) -> dict[str, Any]:
        return rule_document(self.book, spec)

    def warnings(self, spec: Spec) -> list[str]:
        return [str(finding) for finding in (*self.doubts, *reach_findings(self.book, spec))]

    def step_limit(self, spec: Spec) -> int:
        turns: int = spec.params[TURN_LIMIT]
        return (turns + 1) * (limits.MAX_CHOICES + 1) if self.book.program.asks else turns

    def start(self, spec: Spec, bot: str, seed: int) -> RuleMatch:
        return RuleMatch(self, spec, bot, seed)

    def actions(self, spec: Spec) -> tuple[str, ...]:
        """Without their arguments. A match names its moves in full."""
        is_idle = idle_move(self.book.program) is not None
        return (*self.book.actions, NEXT_TURN) if is_idle else self.book.actions

    def check_state(self, state: Array, spec: Spec, bot: str, seed: int) -> None:
        if state[slots.RESULT] == ERROR:
            raise fault_error(self.position(state, spec), bot, seed)

    def view(self, state: Array, values: Values, spec: Spec) -> dict[str, Any]:
        return self.position(state, spec).view()

    def seen(self, state: Array, values: Values, spec: Spec, seat: int) -> dict[str, Any]:
        return self.position(state, spec).view(seat)

    def invariants_of(self, state: Array, values: Values, spec: Spec) -> dict[str, bool]:
        pairs = zip(self.book.invariants, state[self.layout.broken :], strict=False)
        return {text: not broken for (text, _), broken in pairs}

    def scene(self, state: Array, values: Values, spec: Spec) -> Scene:
        return draw(Happenings(self.position(state, spec), None))


def rulebook_of(game: Game) -> Rulebook | None:
    """The rules as they were written, if the game is a sheet."""
    return game.simulator.book if isinstance(game.simulator, RuleSimulator) else None


def rule_simulator(game: Game) -> RuleSimulator:
    if not isinstance(game.simulator, RuleSimulator):
        raise InputError(f"{game.info.title} is not a rule sheet. Choose one that is.")
    return game.simulator


def _told_line(line: Any) -> str:
    condition = f" if {line['condition']}" if "condition" in line else ""
    return line["action"] + condition + (f", by {line['prefer']}" if "prefer" in line else "")


def _info(book: Rulebook) -> GameInfo:
    bots = {name: "; else ".join(map(_told_line, lines)) for name, lines in book.bots.items()}
    at_random = "Takes any legal action." if book.actions else "This game has no choices to make."
    metrics = (*book.state, Metric(book.turns_name, "Turns"))
    names = [metric.name for metric in metrics]
    score, length = (book.metric_name(book.about.get(key)) for key in ("score", "length"))
    score = score or next((name for name in ("score", "score_1") if name in names), None)
    results = book.program.endings | (set() if book.has_only_score else {Result.WIN, Result.LOSS})
    words = PLAIN_ENDINGS | ({Result.DRAW: "Ended"} if book.has_only_score else {})
    return GameInfo(
        name=GAME,
        title=book.about.get("title", book.spec.id),
        summary=book.about.get("summary", f"A sheet of {counted(len(book.rules), 'rule')}."),
        version=version_of(book),
        params=book.params,
        tables=book.tables,
        bots=bots | {RANDOM_BOT_NAME: at_random},
        default_bot=next(iter(bots), RANDOM_BOT_NAME),
        metrics=metrics,
        score=score if score in names else None,
        length=length if length in names else book.turns_name,
        axes=tuple(param.name for param in book.params if param.name not in book.seat_params)[:2],
        endings={result: words[result] for result in Result if result in results},
        invariants={text: note or text for text, note in book.invariants},
        playable=bool(book.actions),
        ending_names=book.endings,
        seats=book.program.seats,
        seat_params=book.seat_params,
        has_only_score=book.has_only_score,
    )
