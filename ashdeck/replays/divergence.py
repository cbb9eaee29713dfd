"""Two tunings side by side on one seed, and the step at which they part."""

from dataclasses import dataclass
from itertools import islice

from ashdeck.core.errors import InputError
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import listed
from ashdeck.replays.moments import Moment, differing_fields, value_text
from ashdeck.replays.replay import Replay, replay
from ashdeck.replays.words import Words, differences


@dataclass(frozen=True, kw_only=True)
class Divergence:
    """Where two tunings part ways on one seed."""

    a: Replay
    b: Replay
    step: int | None
    """The first step at which the action, the state or the result differs. None if none does."""
    fields: tuple[str, ...]
    """The state fields that differ at that step."""
    action_step: int | None
    """The first step at which the two take different actions, or only one of them goes on."""

    @property
    def steps(self) -> int:
        return max(self.a.steps, self.b.steps)

    def at(self, step: int) -> tuple[Moment, Moment]:
        """A game that has ended stays on its last step."""
        return self.a.at(min(step, self.a.steps)), self.b.at(min(step, self.b.steps))

    def to_frame(self, step: int | None = None) -> DataFrame:
        """The fields that differ at `step`, by default at the first difference."""
        a, b = (moment.state for moment in self.at((self.step or 0) if step is None else step))
        rows = [(n, value_text(a.get(n)), value_text(b.get(n))) for n in differing_fields(a, b)]
        return DataFrame(rows, columns=["field", "A", "B"])

    def differences(self, step: int) -> DataFrame:
        """`to_frame`, in the designer's words and units."""
        a, b = self.at(step)
        return differences(self.a.words, a.state, self.b.words, b.state)

    @property
    def in_words(self) -> str:
        """What differs at the first difference."""
        if self.step == self.action_step:
            return "the action"
        terms = Words({**self.a.words.terms, **self.b.words.terms}, self.b.game.spec)
        fields = terms.listed(self.fields) or self.fields
        return listed([f"“{terms.term(name).label}”" for name in fields]) or "the result"

    def __str__(self) -> str:
        if self.step is None:
            return f"On seed {self.a.seed}, A and B play exactly the same game."
        when = f"first differ at step {self.step:,}" if self.step else "differ from the start"
        return f"On seed {self.a.seed}, A and B {when}, in {self.in_words}."


def first_difference(a: Game, b: Game, *, seed: int | None = None) -> Divergence:
    """Where two tunings of one game part, on the same seed and each with its own bot.

    Args:
        a: One tuning.
        b: The other.
        seed: By default, that of B's spec.

    >>> import ashdeck
    >>> game = ashdeck.load("deckbuilder")
    >>> ashdeck.first_difference(game, game.with_values(enemyHp=60)).fields
    ('enemyHp',)
    """
    if a.info.name != b.info.name:
        raise InputError(
            f"A is {a.info.title} and B is {b.info.title}. Choose two tunings of one game."
        )
    second = replay(b, seed=seed)
    first = replay(a, seed=second.seed)
    shared = min(first.steps, second.steps)
    action_step = next(
        (n + 1 for n in range(shared) if first.actions[n] != second.actions[n]),
        None if first.steps == second.steps else shared + 1,
    )
    step, fields = action_step, tuple[str, ...]()
    pairs = islice(zip(first.states(), second.states(), strict=False), (step or shared) + 1)
    has_two_kernels = a.simulator.suited_to(b.spec) is not a.simulator
    for index, (one, other) in enumerate(pairs):
        if has_two_kernels:  # the fields that only the fuller one has are no difference in play
            names = [name for name in one if name in other]
            one, other = ({name: state[name] for name in names} for state in (one, other))
        if one != other:
            step, fields = index, differing_fields(one, other)
            break
    if step is None and first.result != second.result:
        step = shared
    return Divergence(a=first, b=second, step=step, fields=fields, action_step=action_step)
