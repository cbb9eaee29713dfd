"""What a prototype asks the auto-battler's kernel, to show it to the player."""

from ashdeck.genres.autobattler.kernel import enemy_range, interest_on
from ashdeck.genres.autobattler.layout import State, Values
from ashdeck.machine.jit import inlined


@inlined
def enemy_bound(state: State, values: Values, is_most: int) -> int:
    least, most = enemy_range(values, state.round_number)
    return most if is_most else least


@inlined
def interest(state: State, values: Values) -> int:
    return interest_on(values, state.gold)
