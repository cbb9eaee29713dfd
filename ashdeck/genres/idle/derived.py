"""Puts the milestones in the order in which they are reached, and adds up their bonuses."""

from ashdeck.genres.idle.kernel import CEILING, Values
from ashdeck.machine.jit import compiled


@compiled
def derive(values: Values) -> None:
    count, thresholds, rewards = values.milestones_rows, values.thresholds, values.rewards
    for row in range(count):
        gold, place = values.milestones_amount[row], row
        for _ in range(values.milestones_zeros[row]):
            gold *= 10
        while place and thresholds[place - 1] > gold:  # equal ones keep their rows' order
            thresholds[place], rewards[place + 1] = thresholds[place - 1], rewards[place]
            place -= 1
        thresholds[place], rewards[place + 1] = gold, values.milestones_bonus_permille[row]
    values.goal, thresholds[count], rewards[0] = thresholds[count - 1], CEILING, 1000
    for place in range(count):
        rewards[place + 1] += rewards[place]
