import numpy as np
import pytest

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Box, Line, Text
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.presets import builtin
from ashdeck.genres.tower_defense.genre import GENRE
from ashdeck.machine.buffers import copy_buffer
from tests.genres.test_tower_defense_ticks import scripted

BASE = builtin("tower-defense")


def duel(*, enemy=(), tower=(), wave=(), **params):
    """One tower that covers cells 3 to 7 of 10, and enemies that walk a cell a second."""
    tables = {
        "waves": [{"name": "only", "count": 1, **dict(wave)}],
        "enemies": [{"name": "grunt", "hp": 100, "speed": 100, **dict(enemy)}],
        "towers": [{"name": "bow", "cost": 50, "damage": 10, "range": 20, **dict(tower)}],
        "slots": [{"name": "mid", "position": 50, "offset": 0}],
    }
    still = {"jitterPermille": 0, "spawnJitterPermille": 0, "pathLength": 10, "waveCount": 1}
    return BASE.with_tables(tables).with_values(still | params)


def played(game, *actions):
    match = game.start(1)
    for action in actions:
        match.step(action)
        assert all(match.invariants().values())
    return match


def defended(game):
    return played(game, "build 0 bow", "wave").state()


def win_rate(game, games):
    return game.simulator.play(game.spec, game.bot, Seeds.sample(games).array()).won.mean()


@pytest.mark.parametrize(
    ("game", "dealt"),
    [
        (duel(), 50),  # shots at 3, 4, 5, 6 and 7 seconds
        (duel(enemy={"speed": 200}), 30),
        (duel(enemy={"armor": 4}), 30),
        (duel(enemy={"armor": 99}), 5),
        (duel(enemy={"hp": 25}), 25),
        (duel(tower={"reload": 150}), 30),
        (duel().with_values({"slots.mid.offset": 1.2}), 40),  # a 1.2, 1.6, 2 triangle
        (duel().with_values({"slots.mid.offset": 2.1}), 0),
        (duel(wave={"count": 3, "gap": 0}), 50),
        (duel(wave={"count": 3, "gap": 0}, tower={"splash": 1}), 150),
    ],
)
def test_damage_to_passing_enemies(game, dealt):
    assert defended(game)["dealt"] == dealt


@pytest.mark.parametrize(
    ("targeting", "left"), [("first", [50, 90]), ("strongest", [70, 70]), ("nearest", [70, 70])]
)
def test_targeting_shares_six_shots_between_two_enemies(targeting, left):
    game = duel(wave={"count": 2}, tower={"targeting": targeting})
    assert played(game, "build 0 bow", "wave").buffer.enemy_hp[:2].tolist() == left


def test_an_upgrade_adds_damage_and_each_costs_more():
    match = played(duel(startGold=200, enemy={"hp": 999}), "build 0 bow", *["upgrade 0"] * 2)
    assert match.state()["gold"] == 200 - 50 - 40 - 80
    assert match.legal_actions() == ["wave"]
    assert match.describe("upgrade 0") == "Nothing: bow at mid is at the highest level"
    match.step("wave")
    assert match.state()["dealt"] == 5 * 22


def test_kills_and_survival_pay():
    state = defended(duel(enemy={"hp": 10, "bounty": 7}, bountyPercent=150, waveReward=20))
    assert (state["kills"], state["earned"], state["lives"]) == (1, 30, 10)


def test_waves_repeat_and_grow_until_the_lives_are_gone():
    game = duel(enemy={"damage": 4}, waveCount=5, waveHpStep=7)
    match = played(game, "wave", "wave", "wave")
    assert (match.result, match.state()["leakedHp"]) == (Result.LOSS, 100 + 107 + 114)
    outcomes = GENRE.play(scripted(game, "wave").spec, "script", np.array([1]))
    assert outcomes.metrics["margin"].tolist() == [10 - 12 - 2]


def test_illegal_actions_do_nothing():
    match = played(duel(startGold=60), "upgrade 0", "build 0 bow")
    before = copy_buffer(match.buffer)
    for action in 1, 2, 3, 999, -1, -999:
        GENRE.kernel.step(match.buffer, match.values, action)
    assert match.buffer == before
    assert match.describe("build 0 bow") == "Nothing: mid is taken"
    assert match.describe("upgrade 0") == "Nothing: the upgrade costs 40 gold"


def test_spawns_depend_on_the_seed_and_not_on_the_defense():
    def spawns(seed, *actions):
        match = BASE.start(seed)
        for action in (*actions, "wave", "wave"):
            match.step(action)
        return match.buffer.enemy_kind[:6].tolist(), match.buffer.enemy_spawn[:6].tolist()

    assert spawns(7) == spawns(7, "build 1 cannon") != spawns(8)


@pytest.mark.parametrize("games", [200, 1000, 10_000])
def test_the_win_rate_first_falls_below_half_at_14(games):
    assert win_rate(BASE.with_values(waveHpStep=13), games) > 0.55
    assert win_rate(BASE.with_values(waveHpStep=14), games) < 0.45


def test_the_curve_falls_smoothly():
    rates = np.array([win_rate(BASE.with_values(waveHpStep=step), 500) for step in range(20)])
    assert rates[:14].min() > 0.5
    assert ((rates > 0.1) & (rates < 0.9)).sum() >= 4
    assert -0.25 < np.diff(rates).min() <= np.diff(rates).max() <= 0


def test_skill_orders_the_bots():
    rates = [win_rate(BASE.with_bot(bot), 1000) for bot in list(BASE.bots)[:4]]
    assert np.diff(rates).min() > 0.08


def test_sixteen_neighbouring_seeds_end_differently():
    assert len({BASE.digest(case.seed) for case in GENRE.gate_cases(BASE.spec)}) == 16


@pytest.mark.parametrize("preset", ["base", "boss", "swarm"])
def test_presets_are_contested_and_raise_no_warning(preset):
    game = builtin("tower-defense", preset)
    assert 0.35 < win_rate(game, 500) < 0.75
    assert game.warnings() == []


def test_enemies_need_only_a_name_and_hp():
    game = BASE.with_tables({"enemies": [{"name": f"imp{n}", "hp": 3} for n in range(8)]})
    assert win_rate(game, 50) > 0.9
    assert game.warnings() == []
    assert "imp7" in game.with_values({"waves.wave8.kinds": 7}).warnings()[0]


@pytest.mark.parametrize("enemy", BASE.spec.names("enemies"))
def test_a_tougher_enemy_makes_a_harder_game(enemy):
    path = f"enemies.{enemy}.hp"
    assert win_rate(BASE.with_values({path: 2 * BASE.value(path)}), 300) < win_rate(BASE, 300)


def test_warnings_name_a_useless_slot_and_an_empty_purse():
    slot, purse = duel(startGold=0).with_values({"slots.mid.offset": 5}).warnings()
    assert "mid" in slot
    assert "startGold" in purse


def test_specs_that_cannot_be_played_are_refused():
    with pytest.raises(InputError, match="Every weight"):
        duel(enemy={"weight": 0})
    with pytest.raises(InputError, match="never starts a wave"):
        scripted(BASE, "upgrade 0")
    for table, remedy in ("waves", "Give one of them a row"), ("slots", "Add a slot"):
        with pytest.raises(InputError, match=remedy):
            BASE.with_tables({table: []})


@pytest.mark.parametrize(
    ("invariant", "field"),
    [
        ("enemiesConserved", "kills"),
        ("waveInRange", "wave"),
        ("killsInRange", "enemy_fell"),
        ("damageConserved", "dealt"),
        ("goldConserved", "gold"),
        ("levelsInRange", "purchases"),
        ("livesMatchLeaks", "lives"),
    ],
)
def test_each_invariant_fails_on_a_corrupted_state(invariant, field):
    match = played(duel(enemy={"hp": 10}), "build 0 bow", "wave")
    match.buffer[field] -= 2  # the kill was at the very edge of the tower's range
    assert not match.invariants()[invariant]


def test_the_scene_keeps_a_crowded_map_inside_the_picture():
    slots = [{"name": f"a long name {n}", "position": 100} for n in range(16)]
    game = BASE.with_tables({"slots": slots})
    scene = played(game, "build 3 sniper", "wave").scene()
    assert {"sniper", "Next: wave 2"} <= {s.text for s in scene.shapes if isinstance(s, Text)}
    boxes = [shape for shape in scene.shapes if isinstance(shape, Box)]
    assert all(0 <= box.x <= scene.width - box.width for box in boxes)
    slots = [s for s in scene.shapes if isinstance(s, Line) and s.stroke == "muted"]
    assert len({slot.points for slot in slots}) == 15
