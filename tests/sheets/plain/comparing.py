"""Holds the compiled game equal to the plain one: in batches, and step by step."""

import contextlib
import re
import sys
from collections import Counter

import numpy as np

from ashdeck.core.outcomes import Result
from ashdeck.sheets.faults import RuleError
from tests.sheets.plain.arithmetic import Fault
from tests.sheets.plain.formulas import OutOfPatience
from tests.sheets.plain.kinds import Kinds
from tests.sheets.plain.match import PlainMatch
from tests.sheets.plain.parsed import Parsed


def compare(game, seeds, *, patience=30_000):
    """Counts how the games of all bots ended. `patience` is how many terms one may work out."""
    kinds, endings = Kinds(Parsed(game)), Counter()
    dead = {*map(int, re.findall(r"Rule (\d+) can never fire", " ".join(game.warnings())))}
    with _deep_stack():
        for bot in game.bots:
            finished = {}
            for seed in seeds:
                with contextlib.suppress(OutOfPatience):
                    _step_through(game, PlainMatch(kinds, bot, seed, patience), seed)
                plain = PlainMatch(kinds, bot, seed, patience)
                try:
                    endings[_play_through(game, plain, seed)] += 1
                except OutOfPatience:
                    endings["too long"] += 1
                else:
                    finished |= {seed: plain} if plain.result else {}
                assert not dead.intersection(plain.fired), (bot, seed, dead)
            _compare_batch(game, bot, finished)
    return endings


@contextlib.contextmanager
def _deep_stack():
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(20_000)
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


def _both(plain, seed, expected, found):
    """What both give; or, if both fail alike, the fault."""
    try:
        wanted = expected()
    except Fault as fault:
        plain.result, message = None, "no fault"
        try:
            found()
        except RuleError as error:
            message = str(error)
        owner = "" if "chain" in str(fault) else plain.owner
        for part in str(fault), owner, f"On turn {plain.turn} ", f"seed {seed}":
            assert part in message, (plain.bot, seed, part, message)
        return fault
    return wanted, found()


def _play_through(game, plain, seed):
    def played():
        plain.start()
        while not plain.result:
            plain.step(plain.bot_move())
        return plain.digest()

    pair = _both(plain, seed, played, lambda: game.simulator.digest(game.spec, plain.bot, seed))
    if isinstance(pair, Fault):
        return re.sub(r" -?\d.*", "", str(pair))
    _assert_equal(*pair, (plain.bot, seed))
    return plain.result


def _compare_batch(game, bot, finished):
    """In one state, so a game that leaves something behind spoils the next."""
    seeds, plains = np.array([*finished], np.int64), finished.values()
    outcomes = game.simulator.play(game.spec, bot, seeds)
    assert [Result(code).name.lower() for code in outcomes.results] == [p.result for p in plains]
    for name, column in outcomes.metrics.items():
        assert column.tolist() == [plain.digest()[name] for plain in plains], (bot, name)
    if outcomes.winners is not None:
        assert outcomes.winners.tolist() == [plain.winners for plain in plains]
    for firings, plain in zip(game.simulator.firings(game.spec, bot, seeds).T, plains, strict=True):
        assert +Counter(dict(enumerate(firings.tolist(), 1))) == Counter(plain.fired)


def _step_through(game, plain, seed):
    pair = _both(plain, seed, plain.start, lambda: game.simulator.start(game.spec, plain.bot, seed))
    if isinstance(pair, Fault):
        return
    match = pair[1]
    while True:
        where = plain.bot, seed, plain.turn
        _compare_positions(plain, match.position, where)
        if plain.result:
            _assert_equal(plain.digest(), match.digest(), where)
            return
        if isinstance(pair := _both(plain, seed, plain.legal_moves, match.legal_actions), Fault):
            return
        assert [*dict.fromkeys(map(plain.name_of, pair[0]))] == pair[1], where
        if isinstance(pair := _both(plain, seed, plain.bot_move, match.bot_action), Fault):
            return
        move, name = pair
        assert plain.name_of(move) == name, where
        steps = (lambda move=move: plain.step(move)), (lambda name=name: match.step(name))
        if isinstance(_both(plain, seed, *steps), Fault):
            return


def _compare_positions(plain, position, where):
    values = {name: plain.told(value) for _, name, value in plain.owned(plain.sheet.variables)}
    found = position.readings() | position.lists()
    _assert_equal(values, {name: found[name] for name in values}, where)
    assert not plain.seats or plain.seats[position.seat] is plain.player, where
    piles = {pile.key: position.things(pile) for pile in position.piles.values()}
    for _, name, things in plain.owned(plain.sheet.piles):
        assert plain.told(things) == [*map(position.name, piles[name])], (*where, name)
        for thing, record in zip(things, piles[name], strict=True):
            fields = position.fields(record)
            _assert_equal({key: plain.told(thing.fields[key]) for key in fields}, fields, where)


def _assert_equal(expected, found, where):
    pairs = {name: (expected.get(name), found.get(name)) for name in expected | found}
    assert expected == found, (where, {name: p for name, p in pairs.items() if p[0] != p[1]})
