"""A game's mechanics, each with the spec fields that drive it and the invariants that guard it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ashdeck.core.findings import Figure, Findings, Scale, bars_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import counted, number
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.sheets.language.program import RANDOM, Node
from ashdeck.sheets.language.rulebook import Rulebook
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.studies.following import suited_games, thinks
from ashdeck.studies.study import Study

DEFAULT_GAMES = 10
MAX_POSITIONS = 2000
_METHOD = """\
A built-in game declares its mechanics. In a rule sheet each rule is one: it is driven by the \
parameters and columns that it reads, directly or as the starting value of a variable, and guarded \
by the invariants that read what it changes. A plug-in's code cannot be looked into, so it counts \
as one mechanic.

An invariant is something that must be true in every position. The bot plays a few games one \
action at a time, and each invariant that the spec lists is checked after every action."""

_VARIABLES = ("state", "field", "item", "list")


@dataclass(frozen=True)
class Part:
    """One mechanic."""

    name: str
    help: str
    fields: tuple[str, ...]
    """Parameters, and table columns as table.column."""
    invariants: tuple[str, ...]
    random: bool | None
    """None if that cannot be known."""


@dataclass(frozen=True)
class Anatomy:
    title: str
    mechanics: tuple[Part, ...]
    values: dict[str, str]
    """Each parameter's value as tuned."""
    meanings: dict[str, str]
    """What each invariant says."""
    checked: tuple[str, ...]
    """The invariants that the spec lists."""
    broken: dict[str, tuple[int, int]]
    """The seed, and the number of actions, at which an invariant first failed."""
    games: int
    positions: int
    notes: tuple[str, ...]

    def to_frame(self) -> DataFrame:
        """One row a mechanic."""
        return DataFrame(
            {
                "Mechanic": part.name + " (luck)" * bool(part.random),
                "What it does": part.help,
                "Driven by": ", ".join(
                    f"{name} = {self.values[name]}" if name in self.values else name
                    for name in part.fields
                )
                or "nothing in the spec",
                "Guarded by": " ".join(map(self._worded, part.invariants)) or "nothing",
                "Check": self._verdict(part),
            }
            for part in self.mechanics
        )

    def findings(self) -> Findings:
        parts = self.mechanics
        fields = {name for part in parts for name in part.fields}
        guarded = sum(any(name in self.checked for name in part.invariants) for part in parts)
        sentence = f"{self.title} has {counted(len(parts), 'mechanic')}, "
        sentence += f"driven by {counted(len(fields), 'field')} of its spec"
        if self.broken:
            name, (seed, actions) = next(iter(self.broken.items()))
            sentence += f"; {name} broke on seed {seed}, after {counted(actions, 'action')}."
        elif self.positions:
            sentence += f"; every invariant held in {counted(self.positions, 'position')}."
        else:
            sentence += "; no invariant guards it."
        ranked = sorted(parts, key=lambda part: -len(part.fields))
        bars = [(len(part.fields), part.name) for part in ranked]
        size = Scale("Parameters and table columns")
        lucky = sum(bool(part.random) for part in parts)
        return Findings(
            sentence=sentence,
            figures=(
                Figure(
                    "Mechanics",
                    str(len(parts)),
                    "" if parts[0].random is None else f"{lucky} with luck",
                ),
                Figure(
                    "Fields that drive them",
                    str(len(fields)),
                    f"{counted(len(fields & set(self.values)), 'parameter')} among them",
                ),
                Figure("Guarded", f"{guarded} of {len(parts)}", f"{len(self.broken)} broken"),
            ),
            plots=(bars_plot("How much of the spec drives each mechanic", bars, size),),
            table=self.to_frame(),
            notes=self.notes,
            method=_METHOD,
            games=self.games or None,
        )

    def _worded(self, invariant: str) -> str:
        meaning = self.meanings.get(invariant, invariant)
        return f"{invariant}." if meaning == invariant else f"{invariant}: {meaning}"

    def _verdict(self, part: Part) -> str:
        if any(name in self.broken for name in part.invariants):
            return "✗\u00a0Broken"
        return "✓\u00a0Held" if set(part.invariants) & set(self.checked) else "Not checked"


def anatomy(
    game: Game, *, games: int | Seeds | None = None, runner: Runner | None = None
) -> Anatomy:
    """List the mechanics, and check their invariants at every step of a few games."""
    usual = suited_games(game, DEFAULT_GAMES)
    runner, seeds, notes = runner or Runner(), Seeds.of(games, usual), []
    checked = game.spec.invariants if game.simulator.can_step else ()
    broken: dict[str, tuple[int, int]] = {}
    played = positions = 0
    for seed in seeds.head(MAX_POSITIONS).array().tolist() if checked else ():
        if positions >= MAX_POSITIONS:
            break
        match, played = game.start(seed), played + 1
        for actions in range(MAX_POSITIONS - positions):
            runner.report(played - 1, seeds.count)
            positions += 1
            for name, holds in match.invariants().items():
                if not holds:
                    broken.setdefault(name, (seed, actions))
            if match.result:
                break
            choose = match.bot_action
            match.step(runner.call(choose, played - 1, seeds.count) if thinks(game) else choose())
    if positions >= MAX_POSITIONS and games is not None:
        notes.append(f"Checked the first {MAX_POSITIONS:,} positions, this study's budget.")
    return Anatomy(
        title=game.info.title,
        mechanics=_mechanics(game),
        values={param.name: number(game.value(param.name)) for param in game.info.params},
        meanings=dict(game.info.invariants),
        checked=checked,
        broken=broken,
        games=played,
        positions=positions,
        notes=tuple(notes),
    )


def _mechanics(game: Game) -> tuple[Part, ...]:
    info = game.info
    if book := rulebook_of(game):
        return _rules(book)
    if not info.mechanics:
        return (
            Part("The game's code", info.summary, tuple(p.name for p in info.params), (), None),
        )
    return tuple(Part(m.name, m.help, m.fields, (m.invariant,), m.random) for m in info.mechanics)


def _rules(book: Rulebook) -> tuple[Part, ...]:
    program, parts = book.program, []
    rules = {rule.number + 1: rule for rule in program.all_rules()}
    for text in book.rules:
        rule = rules.get(text.number)
        nodes = list(program.reached((rule.condition.node, rule.effect.node) if rule else ()))
        places = [node.args[0] for node in nodes if node.op == "set"]
        changed = _read(_VARIABLES, places)
        # A plain assignment does not read its variable, so that variable's start drives nothing.
        read = Counter(n.value for n in nodes if n.op in _VARIABLES)
        read -= Counter(n.value for n in places if n.op == "state")
        starts = [start.node for index in read if (start := program.variables[index].start)]
        drivers = [*nodes, *program.reached(starts)]
        fields = [book.params[index].name for index in _read(("param",), drivers)]
        columns = (book.columns[index] for index in _read(("lookup", "column"), drivers))
        fields += [f"{column.table}.{column.name}" for column in columns if column.kind.is_number]
        guards = [
            condition
            for (condition, _), formula in zip(book.invariants, program.invariants, strict=True)
            if {*changed} & {*_read(_VARIABLES, program.reached([formula.node]))}
        ]
        random = any(node.op in (*RANDOM, "shuffle") for node in nodes)
        told = f"On {text.trigger.removeprefix('on:')}, {text}"
        told += f" ({text.note})" if text.note else ""
        parts.append(Part(f"Rule {text.number}", told, tuple(fields), tuple(guards), random))
    return tuple(parts)


def _read(ops: tuple[str, ...], nodes: Iterable[Node]) -> list[int]:
    """The indices of the parameters, variables or columns among the nodes."""
    return sorted({node.value for node in nodes if node.op in ops})


ANATOMY = Study(
    "anatomy", "Anatomy", "What are the mechanics, what drives each, and what guards it?", anatomy
)
