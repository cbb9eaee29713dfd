"""Jumping from event to event must equal the obvious loop over every tick, in both kernels."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from ashdeck.engine.seeds import Seeds
from ashdeck.genres.presets import builtin
from ashdeck.genres.tower_defense.aftermath import fates
from ashdeck.genres.tower_defense.full import watching
from ashdeck.genres.tower_defense.full.layout import Field
from ashdeck.genres.tower_defense.genre import FULL, GENRE
from ashdeck.genres.tower_defense.rosters import full_rows
from ashdeck.machine import uncompiled
from ashdeck.machine.buffers import copy_buffer, new_buffer
from tests.genres.plain_tower_defense import PlainGame

BASE = builtin("tower-defense")


def scripted(game, *script):
    return game.with_spec(replace(game.spec, strategy=script)).with_bot("script")


def generated(seed, *, is_full=True):
    """A small level with quick enemies. Round numbers make for ties, and for hits at corners."""
    draw = random.Random(seed)

    def cell(among):
        return draw.randint(*among) if isinstance(among, tuple) else draw.choice(among)

    def rows(least, most, **columns):
        return [
            {"name": f"n{n}", **{name: cell(among) for name, among in columns.items()}}
            for n in range(draw.randint(least, most))
        ]

    kinds, rarely = ["n0", "n1", "n2", "n3"], ["no", "no", "no", "yes"]
    shots = {"damage": (1, 40), "range": (5, 50), "reload": (1, 40), "splash": [0, 0, 5, 20]}
    traits, speeds = {}, [250, 500, 1000, draw.randint(300, 3000)]
    if is_full:
        traits = {"flying": rarely, "hidden": rarely}
        shots |= {"pierce": [0, 0, 1, 3], "slow": [0, 0, 30, 55, 100], "slowTime": (1, 60)}
        shots |= {"burn": [0, 0, 4, 15], "burnTime": (1, 2), "seesHidden": ["no", "yes"]}
        shots |= {"hits": ["ground", "air", "both", "both"]}
    targeting = ["first", "strongest", "nearest"]
    tables = {
        "waves": rows(1, 2, count=(3, 8), gap=(0, 30), kinds=(1, 5), leader=["", "n0"]),
        "enemies": rows(4, 4, hp=(5, 90), speed=speeds, armor=(0, 8), weight=(1, 3), **traits),
        "towers": rows(3, 3, cost=(0, 40), targeting=targeting, **shots),
        "slots": rows(1, 5, position=(0, 100), offset=(0, 12)),
    }
    if is_full:
        place = [0, 10, 20, 30, 40, 60, draw.randint(0, 60)]
        when = {"wave": (1, 3), "start": (0, 80), "end": (0, 200)}
        splits = rows(0, 5, enemy=kinds, leaves=kinds, count=(1, 2))
        tables |= {
            "waves": tables["waves"][: draw.randint(0, 2)],
            "groups": rows(1, 5, enemy=kinds, count=(1, 6), path=["", *"ABC"], **when),
            "splits": [split for split in splits if split["enemy"] < split["leaves"]],
            "upgrades": rows(0, 4, tower=kinds[:2], cost=(0, 30), **shots),
            "paths": rows(0, 9, path=[*"AABC"], x=place, y=place),
            "spots": rows(0, 6, x=place, y=place),
        }
        for upgrade in tables["upgrades"]:
            for column in draw.sample(list(shots), 6):
                del upgrade[column]
    params = {"pathLength": (2, 10), "jitterPermille": (0, 1000), "spawnJitterPermille": (0, 1000)}
    params |= {"waveHpStep": (0, 9), "maxLevel": (1, 4), "bountyPercent": (0, 150)}
    values = {name: cell(among) for name, among in params.items()}
    return BASE.with_values(values, waveCount=3, startLives=40).with_tables(tables)


def twin_of(game, seed):
    tables = {schema.name: full_rows(game.spec, schema) for schema in game.info.tables}
    return PlainGame(game.spec.params, tables, seed)


def differences(game, seed, twin=None):
    """Play random purchases, legal or not, and waves, and yield what differs after each wave."""
    match, twin, draw = game.start(seed), twin or twin_of(game, seed), random.Random(seed)
    purchases, names = game.simulator.actions(game.spec)[1:], game.spec.names("enemies")
    while not match.result:
        for action in [*draw.choices(purchases, k=8), "wave"]:
            match.step(action)
            twin.step(action)
        state = match.buffer
        kills, leaks = (
            Counter(dict(zip(names, n, strict=True))) for n in fates(state, match.values)
        )
        found = kills, leaks, Counter(dict(enumerate(state.tower_dealt))), state.leaked_hp
        if found != (twin.kills, twin.leaks, twin.dealt, twin.leaked_hp):
            yield f"the fight of wave {state.wave}"
        if (state.gold, state.lives) != (twin.gold, twin.lives):
            yield f"gold or lives after wave {state.wave}"
        yield from (name for name, holds in match.invariants().items() if not holds)


def test_the_quick_kernel_equals_its_plain_twin():
    for seed in range(1, 21):
        game = generated(seed, is_full=False)
        assert game.simulator is GENRE
        assert not list(differences(game, seed)), seed


@pytest.mark.slow
def test_the_full_kernel_equals_its_plain_twin():
    for seed in range(1, 81):
        game = generated(seed)
        assert game.simulator is FULL
        assert not list(differences(game, seed)), seed


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["afflict", "left_by"])
def test_a_twin_without_a_rule_is_told_apart(rule):
    def differs(seed):
        twin = twin_of(game := generated(seed), seed)
        setattr(twin, rule, lambda *_: [])
        return any(differences(game, seed, twin))

    assert any(map(differs, range(1, 10)))


@pytest.mark.slow
def test_the_full_kernel_plays_the_quick_kernels_games_with_the_same_bots():
    presets = [builtin("tower-defense", preset) for preset in ("base", "boss", "swarm")]
    seeds = Seeds.sample(20).array()
    for game in presets + [generated(seed, is_full=False) for seed in range(20)]:
        for bot in game.bots:
            quick, full = (genre.play(game.spec, bot, seeds).metrics for genre in (GENRE, FULL))
            assert all(np.array_equal(quick[name], full[name]) for name in quick)
            assert GENRE.digest(game.spec, bot, 7) == FULL.digest(game.spec, bot, 7)


@pytest.mark.slow
def test_a_watched_wave_shows_each_enemy_where_the_twin_has_it():
    """It runs uncompiled here, and compiled in the prototype's tests."""
    watch = partial(uncompiled.run, watching.watch)
    field, frame, compared = new_buffer(Field), new_buffer(watching.Frame), 0
    for seed in range(1, 9):
        match, twin = (game := generated(seed)).start(seed), twin_of(game, seed)
        for action in match.legal_actions()[:0:-2]:
            match.step(action)
            twin.step(action)
        state, film = copy_buffer(match.buffer), twin.step("wave")
        for tick in range(0, len(film), 7):
            assert watch(state, match.values, field, frame, tick) == (tick < len(film) - 1)
            shown = zip(frame.serial[: frame.count], frame.hp, frame.x, frame.y, strict=False)
            walking = [(n, hp, *path.point(at)) for n, hp, path, at in film[tick] if path.legs]
            assert sorted(shown) == walking
            compared += len(walking)
        assert not watch(state, match.values, field, frame, len(film))
        match.step("wave")
        assert state.dealt == match.buffer.dealt
    assert compared > 300
