"""Small solvers, and a way to play a real sheet by their answers."""

import copy
import functools
import itertools

import numba
import numpy as np

from ashdeck.machine.driver import PLAYING
from ashdeck.sheets.compiler.buffers import PLAYER


def slot(match, name):
    """Where a variable, or the first place of a list, lies in the state."""
    index = [variable.name for variable in match.book.variables].index(name)
    return match.position.layout.variables[index]


def after(match, move):
    """A copy of the match, one move on."""
    other = copy.copy(match)
    other.buffer = match.buffer.copy()
    other.position = match.machine.position(other.buffer, match.spec)
    match.machine.kernel.step(other.buffer, other.values, move)
    return other


@numba.njit(inline="always")
def _follow(kernel, state, values, memory, job):
    games, places, weights, first_seat, policy = job
    wins = 0
    for seed in range(games):
        kernel.reset(state, values, seed)
        while kernel.result(state, values) == PLAYING:
            seat, key = max(state[PLAYER] - first_seat, 0), 0
            for index, place in enumerate(places):
                key += state[place] * weights[seat, index]
            kernel.step(state, values, policy[key])
        wins += kernel.result(state, values) == 1
    return wins


def wins_by_policy(match, games, places, weights, policy):
    """The move is `policy` at the sum of the state's `places`, by the acting seat's `weights`."""
    first_seat = match.position.layout.first_seat
    job = games, np.array(places), np.array(weights), first_seat, policy.ravel()
    return match.machine.kernel.bind(_follow)(*match.machine.buffers(match.spec), job)


@numba.njit
def solved_pig(goal):
    """The first seat's chance, and whether to hold, by (own points, the other's, the pot)."""
    chances, holds = np.ones((goal, goal, goal + 6)), np.zeros((goal, goal, goal), np.bool_)
    for high in range(goal - 1, -1, -1):
        for low in range(high, -1, -1):
            for _ in range(60):
                for own, other in (high, low), (low, high):
                    for pot in range(goal - own - 1, -1, -1):
                        later = chances[own, other, pot + 2 : pot + 7].sum()
                        roll = (1 - chances[other, own, 0] + later) / 6
                        hold = 1 - chances[other, own + pot, 0] if pot else 0
                        chances[own, other, pot] = max(roll, hold)
                        holds[own, other, pot] = hold > roll
    return chances[0, 0, 0], holds


def solved_box():
    """The chance to shut it, and the tile to flip, by (the shut tiles as bits, what is left)."""
    flips = np.zeros((512, 13), np.int64)

    @functools.cache
    def chance(shut, left):
        if shut == 511:
            return float(left == 0)
        if left == 0:
            return sum((6 - abs(7 - roll)) * chance(shut, roll) for roll in range(2, 13)) / 36
        tiles = [n for n in range(1, min(left, 9) + 1) if not shut >> n - 1 & 1]
        options = ((chance(shut | 1 << n - 1, left - n), n) for n in tiles)
        best, flips[shut, left] = max(options, default=(0, 0))
        return best

    return chance(0, 0), flips


_KEEPS = [k for n in range(6) for k in itertools.combinations_with_replacement(range(1, 7), n)]
ROLLS = _KEEPS[210:]


def solved_yahtzee(points):
    """The best mean score, from `points[is a joker, roll, box]`."""
    index = {keep: number for number, keep in enumerate(_KEEPS)}
    more = [[index[tuple(sorted((*k, face)))] for face in range(1, 7)] for k in _KEEPS[:210]]
    fewer = [[index[k[:n] + k[n + 1 :]] for n in range(5)] for k in _KEEPS]
    alike = [roll[0] if roll[0] == roll[4] else 0 for roll in ROLLS]
    return _best_yahtzee(points, np.array(more), np.array(fewer), np.array(alike))


@numba.njit(fastmath=True)
def _best_yahtzee(points, more, fewer, alike):
    """Backwards over the filled boxes. The last axis is the upper total, up to 63."""
    ahead, worth = np.zeros((8192, 2, 64)), np.zeros((462, 64))
    for filled in range(8190, -1, -1):
        for has_fifty in range(1 + (filled >> 11 & 1)):
            for roll, face in enumerate(alike):
                joker = filled >> 11 & filled >> face - 1 & 1 if face else 0
                best = worth[210 + roll]
                best[:] = 0
                for box in range(13):
                    if filled >> box & 1:
                        continue
                    gain = points[joker, roll, box]
                    later = ahead[filled | 1 << box, int(has_fifty or (box == 11 and gain > 0))]
                    rise = gain if box < 6 else 0
                    gain += 100 * has_fifty if face else 0
                    for upper in range(63 - rise):
                        best[upper] = max(best[upper], gain + later[np.uint64(upper + rise)])
                    for upper in range(63 - rise, 64):
                        best[upper] = max(best[upper], gain + later[63] + 35 * (upper < 63))
            for throw in range(3):
                for keep in range(209, -1, -1):
                    worth[keep] = 0
                    for larger in more[keep]:
                        for upper in range(64):
                            worth[keep, upper] += worth[larger, upper] / 6
                for keep in range(1, 462 if throw < 2 else 0):
                    for smaller in fewer[keep]:
                        for upper in range(64):
                            worth[keep, upper] = max(worth[keep, upper], worth[smaller, upper])
            for upper in range(64):
                ahead[filled, has_fifty, upper] = worth[0, upper]
    return ahead[0, 0, 0]
