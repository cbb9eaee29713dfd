"""Gives `match3.scene` a level's board and goals."""

from ashdeck.core.scene import Scene
from ashdeck.core.spec import Spec
from ashdeck.genres.match3.codes import GOAL_KINDS, goal_label
from ashdeck.genres.match3.levels.buffers import State, Values
from ashdeck.genres.match3.levels.kernel import legal
from ashdeck.genres.match3.levels.reading import cells_of
from ashdeck.genres.match3.scene import Goal, offered, picture
from ashdeck.genres.match3.sprites import GOAL_SPRITES


def draw(state: State, values: Values, spec: Spec) -> Scene:
    goals = []
    for goal in range(values.goals):
        kind = GOAL_KINDS[values.goal_kind[goal]]
        need = int(values.goal_need[goal] + values.goal_grows[goal] * state.grown)
        done = need - int(state.goal_left[goal])
        goals.append(Goal(goal_label(kind), done, need, GOAL_SPRITES[kind]))
    return picture(state, values, cells_of(state, values), offered(legal, state, values), goals)
