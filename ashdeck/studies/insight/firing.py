"""How often each rule of a sheet fires."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.sheets.language.rulebook import RuleText
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.studies.following import thinks

_CHUNK_GAMES = 4096
_CHUNK_RULE_TESTS = 200_000_000
"""The most work between two calls of `progress`, should every game run to its turn limit."""


@dataclass(frozen=True)
class Firing:
    rule: RuleText
    times: int
    """Over all games."""
    games: int
    """The games in which it fired at least once."""


@dataclass(frozen=True)
class Firings:
    bot: str
    games: int
    rules: tuple[Firing, ...]

    @property
    def silent(self) -> tuple[RuleText, ...]:
        """The rules that never fired."""
        return tuple(firing.rule for firing in self.rules if not firing.times)

    def __str__(self) -> str:
        sample = f"in {counted(self.games, 'game')} by the {self.bot} bot"
        if not self.silent:
            return f"Every rule fired at least once {sample}."
        numbers = ", ".join(str(rule.number) for rule in self.silent)
        return f"{'Rule' if len(self.silent) == 1 else 'Rules'} {numbers} never fired {sample}."

    def to_frame(self) -> DataFrame:
        """One row a rule. `share` is of the games in which it fired."""
        return DataFrame(
            {
                "rule": firing.rule.number,
                "cell": firing.rule.cell.address,
                "trigger": firing.rule.trigger,
                "condition": firing.rule.condition,
                "effect": firing.rule.effect,
                "note": firing.rule.note,
                "times": firing.times,
                "per_game": firing.times / self.games,
                "games": firing.games,
                "share": firing.games / self.games,
            }
            for firing in self.rules
        )


def rule_firings(
    game: Game,
    *,
    games: int | Seeds | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Firings:
    """Count the firings in a sample. `progress` gets games done and in all; raising stops it."""
    simulator = rule_simulator(game)
    rules = simulator.book.rules
    seeds = Seeds.of(games, game.default_games)
    affordable = _CHUNK_RULE_TESTS // (simulator.step_limit(game.spec) * len(rules))
    chunk = 1 if thinks(game) else max(1, min(_CHUNK_GAMES, affordable))
    times, fired_in = np.zeros((2, len(rules)), np.int64)
    for start in range(0, seeds.count, chunk):
        stop = min(start + chunk, seeds.count)
        play = partial(simulator.firings, game.spec, game.bot, seeds.array(start, stop))
        counts = (
            Runner(progress=progress).call(play, start, seeds.count) if thinks(game) else play()
        )
        times += counts.sum(axis=1)
        fired_in += np.count_nonzero(counts, axis=1)
        if progress:
            progress(stop, seeds.count)
    firings = map(Firing, rules, times.tolist(), fired_in.tolist())
    return Firings(game.bot, seeds.count, tuple(firings))
