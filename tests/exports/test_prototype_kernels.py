"""The prototypes' games under Node against Python's, and the deckbuilder against a plain copy."""

import contextlib
import json
import random
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from ashdeck.checks import chain
from ashdeck.core.digest import digest_text
from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.exports.prototype import page, runtimes
from ashdeck.exports.prototype.runtimes import ScriptedGame, play_under_node
from ashdeck.genres.deckbuilder.genre import ACTIONS
from ashdeck.genres.deckbuilder.info import EFFECTS, INFO
from ashdeck.workspace.loading import load
from tests.exports.programs import needed
from tests.genres import match3_levels

NAMES = ["<b>x</b>", "</script>", "火球", "__proto__", 'a "b" \\', "=1+1", "jab", "🗡"]
CARD_RANGES = {
    "damage": 14, "block": 9, "hits": 4, "draw": 3, "energy": 2, "heal": 8, "poison": 5,
    "vulnerable": 3, "weak": 3, "strength": 3, "exhaust": 1,
}  # fmt: skip
INTENT_RANGES = {
    "attack": 9, "attackPercent": 150, "hits": 3, "block": 9, "strength": 3, "vulnerable": 3,
    "weak": 3,
}  # fmt: skip


@pytest.fixture
def node():
    return needed(runtimes.node_path(), "Node")


def some(rng, ranges, scale):
    scaled = ("damage", "block", "heal", "attack")
    return {
        name: rng.randint(1, most) * (scale if name in scaled else 1)
        for name, most in ranges.items()
        if rng.random() < 0.35
    }


def random_deckbuilder(rng, base):
    scale = rng.choice([1, 1, 1, 8000])
    cards = [
        {"name": name, "cost": rng.randint(0, 2), "count": rng.randint(0, 4)}
        | {"rewardWeight": rng.randint(0, 3), "damage": rng.randint(0, 5) * scale}
        | some(rng, CARD_RANGES, scale)
        for name in rng.sample(NAMES, rng.randint(1, len(NAMES)))
    ]
    enemies = [
        {"name": name, "hp": rng.randint(0, 30) * scale, "hpPercent": rng.choice([0, 35, 110])}
        for name in rng.sample(NAMES, rng.randint(0, 4))
    ]
    intents = [
        {"name": f"move {n}", "enemy": rng.choice(enemies)["name"]}
        | some(rng, INTENT_RANGES, scale)
        for n in range(rng.randint(0, 3 * len(enemies)))
    ]
    return base.with_tables({"cards": cards, "enemies": enemies, "intents": intents}).with_values(
        energyMax=rng.randint(0, 5),
        handSize=rng.randint(0, 8),
        playerHp=rng.randint(1, 90) * scale,
        enemyHp=rng.randint(1, 60) * scale,
        enemyAttack=rng.randint(0, 12) * scale,
        turnLimit=rng.randint(1, 9),
        punishHp=rng.randint(0, 30) * scale,
        enemyFirst=rng.randint(0, 1),
        playLimit=rng.choice([1, 3, 20]),
        handLimit=rng.choice([2, 6, 20]),
        vulnerablePercent=rng.randint(0, 300),
        weakPercent=rng.randint(0, 100),
        rewardChoices=rng.randint(0, 5),
        restHeal=rng.randint(0, 20) * scale,
    )


def random_merge(rng, base):
    below = rng.choice([3, 100, 9000])
    return base.with_values(
        slots=rng.choice([1, 2, 5, 9, 16, 36]),
        steps=rng.randint(1, 90),
        targetGold=rng.randint(0, 200),
        maxSpawnTier=rng.randint(1, 12),
        goldBase=rng.choice([0, 3, 999_999]),
        goldNum=rng.randint(below // 2, below + below // 9),
        goldDen=below,
        maxTier=rng.randint(2, 20),
    )


def retuned(rng, name, presets):
    """A preset with some of its numbers anywhere on their sliders."""
    game = load(name, preset=rng.choice(presets))
    for path in rng.sample(game.paths(), 6):
        param = game.param(path)
        with contextlib.suppress(InputError):
            stored = rng.randint(*(param.slider or (param.low, param.high)))
            game = game.with_values({path: param.to_shown(stored)})
    return game


def random_play(rng, game):
    """A case of mostly legal actions, cut short one time in four, and how Python ends it."""
    seed = rng.choice([1, MAX_SEED, *(rng.randint(1, MAX_SEED) for _ in range(8))])
    match, actions = game.start(seed), []
    every = game.simulator.actions(game.spec)
    skill = rng.choice([0, 0.9, 1])
    stop = rng.randint(0, 20) if rng.random() < 0.25 else None
    while not match.result and len(actions) != stop:
        legal = match.legal_actions()
        pool = rng.choices([every, legal, legal[:-1] or legal], weights=[1, 2, 7])[0]
        actions.append(match.bot_action() if rng.random() < skill else rng.choice(pool))
        match.step(actions[-1])
    result = match.result and match.result.name.lower()
    ending = {"steps": len(actions), "result": result, "state": match.state()}
    return ScriptedGame(game, seed, actions), ending | {"digest": digest_text(match.digest())}


def agreed_endings(node, games, rng):
    cases, expected = zip(*(random_play(rng, game) for game in games), strict=True)
    for case, got, wanted in zip(cases, play_under_node(cases, node=node), expected, strict=True):
        assert got == wanted, (case.game.spec, case.seed, case.actions)
    return expected


def every_field_is_used(endings):
    used = {field for ending in endings for field, value in ending["state"].items() if value}
    return used == {field for ending in endings for field in ending["state"]}


def plain_endings(node, cases):
    def defaults(declared):
        return {item.name: item.default for item in declared if item.default is not None}

    rows = {table.name: defaults(table.columns) for table in INFO.tables}
    shared = {"defaults": {"params": defaults(INFO.params), "rows": rows}}
    given = [
        {"setup": shared | {"spec": game.to_document()}, "seed": seed, "actions": actions}
        for game, seed, actions in cases
    ]
    command = [node, str(Path(__file__).with_name("plain_deckbuilder.js"))]
    done = subprocess.run(
        command, input=json.dumps(given), capture_output=True, encoding="utf-8", check=True
    )
    return json.loads(done.stdout)


def test_the_deckbuilder_equals_a_plain_copy_on_random_specs_with_every_effect(node):
    assert {effect.name for effect in EFFECTS} <= set(CARD_RANGES)
    rng, base = random.Random(1), load("deckbuilder")
    games = [random_deckbuilder(rng, base) for _ in range(500)]
    games += [load("deckbuilder", preset="run")] * 20
    cases, endings = zip(*(random_play(rng, game) for game in games), strict=True)
    for case, got, wanted in zip(cases, plain_endings(node, cases), endings, strict=True):
        assert got == {"result": wanted["result"], "state": wanted["state"], "conserved": True}, (
            case
        )
    assert min(Counter(ending["result"] for ending in endings).values()) > 20
    assert {ending["result"] for ending in endings} == {"win", "loss", "timeout", None}
    assert every_field_is_used(endings)


def test_deckbuilders_agree_on_random_specs(node):
    rng, base = random.Random(3), load("deckbuilder")
    games = [random_deckbuilder(rng, base) for _ in range(100)]
    assert every_field_is_used(agreed_endings(node, games, rng))


@pytest.mark.parametrize(
    ("name", "presets"),
    [("platformer", [None]), ("autobattler", [None]), ("tower-defense", [None, "crossroads"])],
)
def test_retuned_games_agree(node, name, presets):
    rng = random.Random(4)
    endings = agreed_endings(node, [retuned(rng, name, presets) for _ in range(30)], rng)
    assert {"win", "loss", None} <= {ending["result"] for ending in endings}


def test_idle_games_agree_beyond_the_whole_numbers_of_a_double(node):
    rng = random.Random(5)
    goal = [{"name": "__proto__", "amount": 9000, "zeros": 15, "bonusPermille": 0}]
    rich = load("idle").with_tables({"milestones": goal}).with_values(prestigePermille=0)
    games = [retuned(rng, "idle", [None]) for _ in range(12)]
    games += [rich.with_values(baseIncome=10**15 - n, ticks=200, buysPerTick=2) for n in range(6)]
    endings = agreed_endings(node, games, rng)
    assert any(float(e["state"]["dealt"]) != e["state"]["dealt"] for e in endings)
    assert {"win", "timeout"} <= {ending["result"] for ending in endings}


def test_plain_boards_and_generated_levels_agree(node):
    rng = random.Random(6)
    games = [retuned(rng, "match3", [None]) for _ in range(10)]
    endings = agreed_endings(node, games + [match3_levels.generated(n) for n in range(40)], rng)
    assert every_field_is_used(endings)
    assert {"goalsLeft" in ending["state"] for ending in endings} == {True, False}


def test_merge_games_agree_on_random_specs(node):
    rng, base = random.Random(2), load("merge")
    endings = agreed_endings(node, [random_merge(rng, base) for _ in range(60)], rng)
    assert {ending["result"] for ending in endings} == {"win", "loss", "timeout", None}
    assert any(ending["state"]["refused"] for ending in endings)


def test_the_kernel_knows_exactly_the_games_actions(node):
    game = load("deckbuilder")
    tried = [*ACTIONS, "play 20", "play 01", "take 5", "End", ""]
    endings = play_under_node([ScriptedGame(game, 1, [action]) for action in tried], node=node)
    assert [ending["steps"] for ending in endings] == [1] * len(ACTIONS) + [0] * 5


def test_a_change_of_energy_moves_python_node_and_the_browser_alike(node):
    needed(runtimes.chromium_path(), "Chromium")
    result = chain.check_chain()
    assert result.passed, result.evidence
    assert "Python, Node and Chromium agree" in result.evidence


def test_the_chain_fails_on_a_prototype_that_ignores_the_spec(node, monkeypatch):
    monkeypatch.setattr(runtimes, "part_of", lambda game: page.part_of(load("deckbuilder")))
    monkeypatch.setattr(runtimes, "chromium_path", lambda: None)
    result = chain.check_chain()
    assert result.passed is False
    assert result.evidence.startswith("After energyMax 3 → 1, Node gives")


def test_the_chain_claims_nothing_that_it_did_not_show(monkeypatch):
    monkeypatch.setattr(runtimes, "chromium_path", lambda: None)
    monkeypatch.setattr(runtimes, "node_path", lambda: None)
    assert chain.check_chain().passed is None
    assert "Node and Chromium" in chain.check_chain().evidence
    assert chain.check_chain(path="rewardGold", value=1).passed is False
    with pytest.raises(InputError, match="energyMax"):
        chain.check_chain(path="energyMaks")
