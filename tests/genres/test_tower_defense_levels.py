"""Groups, splitting, effects and maps, in positions worked out by hand."""

import os
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

import ashdeck
from ashdeck.checks.limits import extremes
from ashdeck.core.errors import InputError
from ashdeck.core.scene import Text
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.presets import builtin
from ashdeck.genres.tower_defense import sprites
from ashdeck.genres.tower_defense.genre import FULL, GENRE
from ashdeck.genres.tower_defense.limits import MAX_WORK
from ashdeck.genres.tower_defense.rosters import wave_hp
from ashdeck.studies.balance.removals import without_row
from ashdeck.studies.tuning.axis import live_paths
from benchmarks.levels_towers import level
from tests.genres.test_tower_defense import BASE, defended, duel, played, win_rate
from tests.genres.test_tower_defense_ticks import scripted

pytestmark = pytest.mark.slow
CROSSROADS = builtin("tower-defense", "crossroads")


def rows(columns, *cells):
    names = columns.split()
    return [{"name": f"r{n}", **dict(zip(names, row, strict=True))} for n, row in enumerate(cells)]


def nested(*groups, **params):
    """A shell of 10 HP leaves two husks and a seed, and each husk leaves three seeds."""
    tables = {
        "waves": [],
        "enemies": rows("name hp", ("shell", 10), ("husk", 4), ("seed", 1)),
        "splits": rows(
            "enemy leaves count", ("shell", "husk", 2), ("shell", "seed", 1), ("husk", "seed", 3)
        ),
        "groups": rows("wave enemy count end", *groups),
    }
    return duel(tower={"reload": 10}, startLives=1000, **params).with_tables(tables)


def mapped(game, corners, *spots):
    return game.with_tables({"paths": rows("path x y", *corners), "spots": rows("x y", *spots)})


@pytest.mark.parametrize(
    ("enemy", "tower", "dealt"),
    [
        ({"flying": "yes"}, {}, 0),
        ({"flying": "yes"}, {"hits": "air"}, 50),
        ({}, {"hits": "air"}, 0),
        ({"hidden": "yes"}, {"hits": "both"}, 0),
        ({"hidden": "yes"}, {"seesHidden": "yes"}, 50),
        ({}, {"slow": 50}, 90),  # 8 seconds in range, not 4
        ({}, {"slow": 50, "slowTime": 50}, 60),  # three quarters of a cell a second
        ({"armor": 99}, {"burn": 7, "burnTime": 2}, 5 + 7 * 6),  # on seconds 4 to 9
    ],
)
def test_damage_to_one_passing_enemy(enemy, tower, dealt):
    assert defended(duel(enemy=enemy, tower=tower))["dealt"] == dealt


def test_a_shot_pierces_so_many_more():
    pack = {"count": 4, "gap": 0}
    assert [defended(duel(wave=pack, tower={"pierce": n}))["dealt"] for n in (1, 9)] == [100, 200]


def test_a_waves_hp_holds_all_that_is_left_and_only_those_that_enter_gain_the_step():
    game = nested((1, "shell", 2, 900), (2, "husk", 5, 0), waveCount=3, waveHpStep=6)
    assert wave_hp(game.spec) == [2 * 25, 5 * (7 + 6), 2 * (25 + 12)]
    for defense in [], ["build 0 bow"]:
        match = played(game, *defense, "wave", "wave", "wave")
        assert match.buffer.spawned_hp == sum(wave_hp(game.spec))
    assert match.state()["kills"] == 2 * 10 + 5 * 4 + 2 * 10


def test_range_is_measured_across_the_map_and_splash_reaches_another_path():
    hairpin = ("A", 0, 0), ("A", 100, 0), ("A", 100, 24), ("A", 0, 24)
    assert defended(mapped(duel(), hairpin, (50, 12)))["dealt"] == 80  # twice 3.2 cells
    lanes = ("A", 0, 0), ("A", 100, 0), ("B", 0, 30), ("B", 100, 30)
    for splash, dealt in (29, 50), (30, 100):
        game = duel(wave={"count": 2, "gap": 0}, tower={"splash": splash})
        assert defended(mapped(game, lanes, (50, 0)))["dealt"] == dealt


def test_each_upgrade_row_is_a_level_and_keeps_what_it_leaves_empty():
    upgrades = [
        {"name": "far", "tower": "bow", "cost": 5, "range": 30, "seesHidden": "yes"},
        {"name": "hard", "tower": "bow", "cost": 7, "damage": 12},
    ]
    game = duel(enemy={"hidden": "yes"}, maxLevel=9).with_tables({"upgrades": upgrades})
    match = played(game, "build 0 bow")
    assert match.describe("upgrade 0") == "Upgrade bow at mid to level 2 for 5 gold (sees hidden)"
    match = played(game, "build 0 bow", *["upgrade 0"] * 3)
    assert (match.state()["levels"], match.state()["gold"]) == ([3], 160 - 62)
    match.step("wave")
    assert match.state()["dealt"] == 7 * 12
    assert "Raise it to 3" in game.with_values(maxLevel=2).warnings()[0]


def test_a_spec_gets_the_quick_kernel_only_while_that_can_play_it():
    slowed = BASE.with_values({"towers.archer.slow": 5})
    assert (slowed.simulator, slowed.reset().simulator) == (FULL, GENRE)
    assert duel(wave={"count": 201}).simulator is FULL
    long_fight = duel(enemy={"hp": 10**6, "speed": 1}, tower={"reload": 1}, wave={"count": 200})
    assert long_fight.simulator is FULL
    gifted = GENRE.with_gifts(BASE.spec, (1,)).suited_to(CROSSROADS.spec)
    assert gifted.start(CROSSROADS.spec, "skilled", 1).state()["towers"] == ["cannon"]


def test_deriving_again_forgets_the_earlier_values():
    values = FULL.pack(CROSSROADS.spec)
    changes = {
        "maxLevel": 2,
        "groups.wave10a.wave": 3,
        "paths.a2.x": 0,
        "splits.blob-drops.count": 5,
    }
    changed = CROSSROADS.with_values(changes | {"enemies.grunt.weight": 0}).spec
    packed = FULL.underived(changed)
    for name in packed.dtype.names[packed.dtype.names.index("wave_hp_step") :]:
        values[name] = packed[name]
    FULL.derivation(values)
    state, _, memory = FULL.buffers(changed)
    batch = FULL.new_batch(changed, "expert", range(1, 9))
    FULL.kernel.play(state, values, memory, batch)
    assert np.array_equal(batch.table, FULL.played(changed, "expert", batch.seeds).table)


def test_circles_and_sizes_beyond_the_limits_are_refused():
    game = nested((1, "shell", 2, 0))
    circle = [*game.spec.rows("splits"), {"name": "back", "enemy": "seed", "leaves": "husk"}]
    with pytest.raises(
        InputError,
        match=r"(husk\W+leaves\W+seed\W+leaves\W+husk|seed\W+leaves\W+husk\W+leaves\W+seed)",
    ):
        game.with_tables({"splits": circle})
    with pytest.raises(InputError, match="Wave 1 could hold 2,020,400 enemies"):
        game.with_values({"splits.r0.count": 100, "splits.r2.count": 100, "groups.r0.count": 200})
    with pytest.raises(InputError, match="at most 9 rows"):
        game.with_tables({"upgrades": rows("tower cost", *[("bow", 1)] * 10)})


def test_a_crowd_or_a_fight_beyond_the_limits_fails_with_its_reason():
    crowd = nested(*[(1, "seed", 4000, 0)] * 3)
    [failure] = FULL.play(crowd.spec, "skilled", np.array([1])).failures
    assert "Wave 1 had more than 10,000 enemies on the map" in failure.message
    with pytest.raises(InputError, match="more than 10,000 enemies"):
        ashdeck.lab(crowd, "waves", games=2)
    played = []
    with pytest.raises(ashdeck.AshdeckError, match="more than 10,000 enemies"):
        ashdeck.simulate(
            crowd, games=20, runner=ashdeck.Runner(progress=lambda n, _: played.append(n))
        )
    assert not any(played)  # it gives up on the first few
    match = CROSSROADS.start(1)
    match.buffer.work = MAX_WORK
    match.step("wave")
    assert "500,000,000 steps" in FULL.explain_error(match.buffer, match.values, match.spec)


@pytest.mark.parametrize(
    ("game", "warning"),
    [
        (duel(enemy={"flying": "yes"}), "No tower can hit .grunt"),
        (nested((1, "husk", 1, 0)), "No wave can spawn .shell.. Give the enemy a group"),
        (nested((2, "shell", 1, 0), waveCount=2), "No enemy comes in wave 1"),
        (nested((1, "shell", 1, 0), (7, "seed", 1, 0)), "go on to wave 7"),
        (nested((1, "shell", 1, 100)).with_values({"groups.r0.start": 2}), "ends before it starts"),
        (mapped(duel(), [("A", 0, 0), ("A", 9, 0)]), "The map is not used until"),
        (mapped(duel(), [("A", 0, 0), ("A", 9, 0), ("C", 5, 5)], (1, 1)), "Path C has only one"),
        (mapped(duel(), [("A", 0, 0), ("A", 9, 0)], (0, 21)), "Move the slot nearer"),
        (CROSSROADS.with_tables({"spots": []}), "The map has no slot"),
        (CROSSROADS.with_tables({"paths": CROSSROADS.spec.rows("paths")[:10]}), "map lacks"),
    ],
)
def test_what_is_probably_not_meant_is_played_with_one_warning(game, warning):
    [told] = game.warnings()
    assert re.search(warning, told)
    assert not game.simulator.play(game.spec, "expert", np.array([1])).failures
    assert played(game, "wave").scene().shapes


def test_crossroads_is_contested_and_orders_the_bots():
    rates = [win_rate(CROSSROADS.with_bot(bot), 300) for bot in list(CROSSROADS.bots)[:4]]
    assert np.diff(rates).min() > 0.08
    assert 0.35 < rates[2] < 0.75
    assert CROSSROADS.warnings() == []


@pytest.mark.parametrize("bot", ["skilled", "expert"])
def test_bots_choose_the_slot_that_covers_most_and_prepare_for_the_air(bot):
    towers = rows("name cost damage hits", ("gun", 50, 30, "ground"), ("flak", 50, 20, "air"))
    tables = {
        "enemies": rows("name hp flying", ("ant", 30, "no"), ("bee", 30, "yes")),
        "groups": rows("wave enemy count end", (1, "ant", 3, 600), (2, "bee", 8, 900)),
    }
    hairpin = ("A", 0, 0), ("A", 100, 0), ("A", 100, 24), ("A", 0, 24)
    game = duel(startGold=50, waveCount=2).with_tables(tables | {"towers": towers})
    game = mapped(game, hairpin, (20, 40), (60, 12), (20, 45)).with_bot(bot)
    assert game.with_values(waveCount=1).start().bot_action() == "build 1 gun"
    assert game.start().bot_action() == "build 1 flak"


def test_a_bot_saves_for_a_better_tower_only_while_it_is_safe():
    towers = rows("name cost damage", ("sling", 50, 10), ("gun", 80, 90))

    def second_move(first_wave):
        groups = rows("wave enemy count end", (1, "grunt", first_wave, 300), (2, "grunt", 30, 900))
        game = duel(enemy={"hp": 20}, startGold=140, waveCount=2, maxLevel=1)
        slots = rows("position", (30,), (70,))
        match = game.with_tables({"towers": towers, "groups": groups, "slots": slots}).start()
        match.step(match.bot_action())
        return match.bot_action()

    assert (second_move(2), second_move(60)) == ("wave", "build 1 sling")


def test_in_a_long_game_the_expert_keeps_a_scarce_slot_for_a_strong_tower():
    towers = rows("name cost damage", ("sling", 30, 10), ("gun", 300, 60))
    game = duel(enemy={"hp": 15}, startGold=60, maxLevel=1, waveHpStep=2).with_bot("expert")
    groups, slots = rows("wave enemy count", (1, "grunt", 1)), rows("position", (30,), (70,))
    game = game.with_tables({"towers": towers, "groups": groups, "slots": slots})

    def second_move(waves):
        match = game.with_values(waveCount=waves).start()
        match.step(match.bot_action())
        return match.bot_action()

    assert (second_move(10), second_move(40)) == ("build 1 sling", "wave")


def test_search_plays_a_map_at_least_as_well_as_its_playout_bot():
    game, seeds = CROSSROADS.with_values(waveCount=3, waveHpStep=60), Seeds.sample(3).array()
    searching = game.with_bot("search").with_values({"bot.playouts": 30})
    own, found = (FULL.play(g.spec, g.bot, seeds) for g in (game, searching))
    assert not found.failures
    assert found.metrics["margin"].sum() >= own.metrics["margin"].sum()


def test_the_largest_levels_of_both_kernels_overrun_no_array():
    """The limits of each number on a map are in `ashdeck verify --checklist`."""
    zigzag = [("ABCD"[n % 4], 1000 * (n // 4 % 2), 440 + n) for n in range(128)]
    groups = [(100, "slime", 1, 0)] * 1990 + [(1, "slime", 1, 0)] * 10
    tables = {"groups": rows("wave enemy count end", *groups)}
    largest = mapped(CROSSROADS.with_tables(tables), zigzag, *[(24 * n, 500) for n in range(40)])
    values = {"towers.cannon.range": 20}
    largest = largest.with_values(values, waveCount=1, startGold=10**6)
    largest = scripted(largest, *(f"build {slot} cannon" for slot in range(40)), "wave")
    crowd = nested(*[(1, "seed", 5000, 0)] * 2, startGold=50, maxLevel=1)
    blast = {"towers.bow.splash": 100, "towers.bow.pierce": 100, "towers.bow.burn": 1}
    crowd = crowd.with_values({"enemies.seed.speed": 50})
    fullest_quick = duel(wave={"count": 200}, enemy={"hp": 1}).with_tables(
        {"slots": rows("position", *[(50,)] * 16)}
    )
    assert fullest_quick.simulator is GENRE
    plays = [
        (largest, "script"),
        (crowd.with_values(blast), "skilled"),
        (fullest_quick, "casual"),
        *(
            (game, game.bot)
            for _, game in extremes(builtin("tower-defense"))
            if game.simulator is GENRE
        ),
    ]
    code = (
        "import pickle, sys\nfor g, bot in pickle.load(sys.stdin.buffer): g.with_bot(bot).digest()"
    )
    done = subprocess.run(
        [sys.executable, "-c", code],
        input=pickle.dumps(plays),
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "0"},
        capture_output=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr.decode()[-2000:]


def test_a_hundred_waves_of_a_thousand_at_forty_slots_are_played_to_the_end():
    outcomes = FULL.play(
        (game := level(enemies=1000, slots=40, hp=20, waves=100)).spec, "skilled", np.array([1])
    )
    assert (outcomes.won.all(), outcomes.metrics["waves"][0]) == (True, 100)
    assert outcomes.metrics["kills"][0] > 100 * 1000
    assert all(played(game, "build 39 torch", "wave").invariants().values())


def test_work_grows_in_line_with_enemies_and_with_towers():
    def work(enemies, slots):
        game = level(enemies=enemies, slots=slots, hp=2000, waves=1)
        return played(game, *game.spec.script).buffer.work

    assert work(1000, 40) < 12 * min(work(100, 40), work(1000, 4))


@pytest.mark.parametrize(
    ("invariant", "field", "place"),
    [
        ("enemiesConserved", "kind_leaks", 0),
        ("killsInRange", "fell", 0),
        ("killsInRange", "kind_kills", 6),
    ],
)
def test_the_full_kernels_invariants_fail_on_a_corrupted_state(invariant, field, place):
    match = played(CROSSROADS, "build 7 cannon", "build 9 cannon", "wave")
    counts = match.buffer[field]
    counts[counts.argmax()] -= counts.any()
    counts[place] += 1
    assert not match.invariants()[invariant]


def test_replay_draws_and_names_every_element():
    game = CROSSROADS.with_values(startGold=9000, waveHpStep=0, startLives=999)
    builds = [f"build {slot} {kind}" for slot, kind in enumerate(game.spec.names("towers"))]
    match, texts, told = played(game, *builds, "upgrade 0"), set(), set()
    while not match.result:
        texts |= {shape.text for shape in match.scene().shapes if isinstance(shape, Text)}
        told.add(match.describe("wave"))
        match.step("wave")
    assert "Start wave 2 (6 grunt and 4 runner)" in told
    assert {"7 bat: flying", "5 shade: hidden", "2 wagon: leaves 3 grunt and 2 bat"} <= texts
    assert {
        "archer: hits air too, sees hidden",
        "ballista: pierces 1",
        "A",
        "keep",
    } <= texts
    assert any(text.startswith("torch: burns 11 HP/s for 3 s") for text in texts)
    assert any("slows 40% for 2 s" in text for text in texts)
    assert len(set(sprites.SPRITES.values())) == len(sprites.SPRITES)


def test_numbers_that_do_nothing_get_no_slider():
    idle = set(CROSSROADS.paths()) - set(live_paths(CROSSROADS))
    assert {"pathLength", "towers.archer.upgradeCost", "towers.archer.burnTime"} <= idle
    seeds = Seeds.sample(4).array()
    changed = CROSSROADS.with_values({path: CROSSROADS.value(path) + 1 for path in idle})
    before, after = (FULL.played(game.spec, "expert", seeds) for game in (CROSSROADS, changed))
    assert np.array_equal(before.table, after.table)
    assert "towers.archer.slow" not in live_paths(BASE)
    assert "towers.cannon.slow" in live_paths(BASE.with_values({"towers.archer.slow": 5}))


def test_the_audit_removes_a_tower_with_its_upgrades():
    left = without_row("towers", "archer", CROSSROADS).spec
    assert left.names("upgrades")[0] == "cannon2"


def test_a_campaign_on_a_map_is_solved(tmp_path):
    (levels := tmp_path / "levels.csv").write_text("level,target,waveCount\nfirst,0.55,10\n")
    found = ashdeck.campaign(CROSSROADS, levels, solve="waveHpStep=0:30", games=100)
    assert found.to_document()["levels"][0]["value"] == 12
