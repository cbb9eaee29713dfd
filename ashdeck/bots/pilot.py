"""Sets search up by itself: a short trial of the game's own bots finds the one to play out with."""

import hashlib
import math
import threading
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from ashdeck.bots.mind import KINDS, NO_ROW
from ashdeck.bots.outline import Outline
from ashdeck.bots.thinker import Method, Seat, Thinker
from ashdeck.core.info import GameInfo
from ashdeck.machine.driver import DRAW, ERROR, LENIENT, LOSS, WIN

RANDOM = "random"
FIRST_SEED = 1_900_000_001
NEARLY_AS_GOOD = 0.01
"""Bots within this share of points of the best are told apart by their scores."""
BEAT_GAMES = 8
_KNOWN: LRUCache[bytes, Method] = LRUCache(1024)
_LOCK = threading.Lock()


class _Trial(NamedTuple):
    points: float
    score: float


def method_for(info: GameInfo, outline: Outline, games: int, *, is_for_score: bool) -> Method:
    """The trial has that many games a bot, on seeds of its own."""
    about = ascii((info.name, info.version, games, is_for_score)).encode()
    key = hashlib.blake2b(about + outline.values.numbers.tobytes()).digest()
    with _LOCK:
        known = _KNOWN.get(key)
    if known is None:
        known = _method(info, outline, games, is_for_score)
        with _LOCK:
            _KNOWN[key] = known
    return known


def _method(info: GameInfo, outline: Outline, games: int, is_for_score: bool) -> Method:
    """With only chance to play out with, or against an opponent and no luck, a tree is needed."""
    at_random = list(info.bots).index(RANDOM)
    if outline.is_pure_skill and info.seats > 1:
        return Method(at_random, uses_tree=True, is_for_score=is_for_score)
    usual = list(info.bots).index(info.default_bot)
    trials = {style: _trial(outline, style, usual, games) for style in range(len(info.bots))}
    sound = {style: trial for style, trial in trials.items() if trial} or {at_random: _Trial(0, 0)}
    enough = -1 if is_for_score else max(t.points for t in sound.values()) - NEARLY_AS_GOOD
    good = [style for style, trial in sound.items() if trial.points >= enough]
    best = max(good, key=lambda style: (sound[style].score, sound[style].points))
    return Method(best, best == at_random, _beat(outline, best), is_for_score)


def _trial(outline: Outline, style: int, usual: int, games: int) -> _Trial | None:
    """In each of the first two seats, against the usual bot. None if a game fails."""
    seats, points, scores = len(outline.score_rows), [], []
    for seat in range(min(seats, 2)):
        lineup = [Seat((style if at == seat else usual) | LENIENT) for at in range(seats)]
        thinker = Thinker(outline, lineup)
        for count in 2, games:  # a game that fails may take long to do so
            batch, _ = thinker.play(np.arange(count) + FIRST_SEED)
            if (batch.results == ERROR).any():
                return None
        if seats == 1:
            points.append((batch.results == WIN) + (batch.results == DRAW) / 2)
        else:
            is_decided = np.isin(batch.results, (WIN, LOSS))
            points.append(np.where(is_decided, batch.table[outline.winners_row] >> seat & 1, 0.5))
        if (row := outline.score_rows[seat]) != NO_ROW:
            scores += batch.table[row].view("f8" if outline.is_score_real else "i8").tolist()
    return _Trial(float(np.mean(points)), math.fsum(score / len(scores) for score in scores))


def _beat(outline: Outline, style: int) -> int:
    """The kind of action that comes most nearly as often in every game, and at least twice."""
    if not outline.kind_mask:
        return -1
    thinker = Thinker(outline, [Seat(style | LENIENT)] * len(outline.score_rows))
    games = (thinker.moves(FIRST_SEED + game) for game in range(BEAT_GAMES))
    counts = np.array([np.bincount(m & outline.kind_mask & KINDS - 1, None, KINDS) for m in games])
    totals, squares = counts.sum(axis=0).tolist(), (counts**2).sum(axis=0).tolist()
    kinds = [kind for kind in range(KINDS) if totals[kind] >= 2 * BEAT_GAMES]
    return min(kinds, key=lambda k: (squares[k] / totals[k] ** 2, totals[k]), default=-1)
