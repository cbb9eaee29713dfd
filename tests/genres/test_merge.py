import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Text
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.merge.genre import payouts
from ashdeck.genres.merge.kernel import REFUSALS
from ashdeck.genres.merge.scene import REFUSAL_REASONS
from ashdeck.workspace.loading import from_document, load


def played(game, seed=None):
    match = game.start(seed)
    while not match.result:
        match.step(match.bot_action())
    return match


def position(tiers, bot="auto", **values):
    """A game whose board starts with `tiers`, as if they had been spawned."""
    match = load("merge", bot=bot, values=values).start()
    state = match.buffer
    state.board[: len(tiers)] = tiers
    state.spawns = state.step = sum(tier > 0 for tier in tiers)
    state.spawned_worth = sum(2 ** (tier - 1) for tier in tiers if tier)
    state.highest_tier = max(tiers)
    return match


def test_the_first_draws_and_the_tiers_they_spawn():
    match, draws = load("merge").start(), []
    for _ in range(5):
        match.step("spawn")
        draws.append(match.state()["rng"])
    assert draws == [1891695331, 1516053222, 1468488973, 3014056712, 989151943]
    assert match.state()["board"][:6] == [draw % 3 + 1 for draw in draws] + [0]


def test_gold_by_tier_is_rounded_once():
    assert payouts(load("merge").spec) == [3, 4, 6, 9, 13, 19, 27, 40]


def test_forty_steps_of_auto_play():
    game = load("merge")
    match = played(game.with_bot(game.strategy_bot))
    state = match.state()
    assert (state["merges"], state["spawns"], state["gold"]) == (18, 22, 156)
    assert state["rng"] == 1572248650
    assert (match.result, match.digest()["dealt"]) == (Result.WIN, 156)


def test_left_to_run_it_jams():
    state = played(load("merge", bot="auto", values={"steps": 5000})).state()
    assert (state["merges"], state["spawns"], state["gold"]) == (529, 545, 5252)
    assert state["freeSlots"] == 0


def test_a_merge_empties_the_source_and_pays_for_the_new_tier():
    match = position([3, 1, 3])
    assert match.legal_actions() == ["spawn", "merge 0 2", "merge 2 0"]
    assert match.describe("merge 2 0") == "Merge slot 2 into slot 0: tier 4, 9 gold"
    match.step("merge 2 0")
    assert (match.state()["board"][:3], match.state()["gold"]) == ([4, 1, 0], 9)
    assert all(match.invariants().values())


def test_a_spawn_fills_the_first_empty_slot():
    match = position([5, 0, 6])
    match.step("spawn")
    assert match.state()["board"][:4] == [5, 1891695331 % 3 + 1, 6, 0]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("merge 0 0", "sameSlot"),
        ("merge 9 9", "sameSlot"),
        ("merge 0 9", "empty"),
        ("merge 9 0", "empty"),
        ("merge 9 10", "empty"),
        ("merge 0 2", "mismatch"),
        ("merge 0 1", "maxTier"),
    ],
)
def test_refusals_come_in_order_and_cost_only_the_step(action, reason):
    match = position([8, 8, 1])
    before = match.state()
    assert REFUSAL_REASONS[REFUSALS.index(reason)] in match.describe(action)
    match.step(action)
    assert REFUSALS[match.buffer.refusal] == reason
    assert match.state() == before | {"step": 4, "stepsLeft": 36, "refused": 1}


def test_a_spawn_on_a_full_board_still_draws():
    match = position([1, 1, 2], slots=3)
    assert "spawn" not in match.legal_actions()
    assert "is full" in match.describe("spawn")
    match.step("spawn")
    assert (match.state()["rng"], match.state()["board"]) == (1891695331, [1, 1, 2])
    assert match.result is None


@pytest.mark.parametrize(("target", "result"), [(0, Result.WIN), (1, Result.LOSS)])
def test_a_jam_ends_the_game(target, result):
    match = position([8, 8], slots=3, targetGold=target)
    match.step("spawn")
    assert match.result == result


@pytest.mark.parametrize(("target", "result"), [(1, Result.WIN), (157, Result.TIMEOUT)])
def test_play_goes_on_past_the_target(target, result):
    match = played(load("merge", bot="auto", values={"targetGold": target}))
    assert (match.result, match.state()["gold"]) == (result, 156)


def test_auto_play_merges_the_earlier_into_the_first_repeat():
    assert position([8, 3, 8, 1, 1, 3]).bot_action() == "merge 3 4"


@pytest.mark.parametrize("bot", ["casual", "skilled", "expert"])
def test_the_better_bots_take_a_winning_last_step(bot):
    match = position([1, 1, 5, 5], bot, steps=5, targetGold=19)
    match.step(match.bot_action())
    assert match.result == Result.WIN


def test_only_the_expert_gambles_on_a_spawn_when_its_merges_fall_short():
    # Two merges pay 8 at most. A spawned tier 4 would pair with the one on the board, for 13.
    values = {"steps": 7, "targetGold": 13, "maxSpawnTier": 4}
    assert position([1, 1, 1, 1, 4], "skilled", **values).bot_action() == "merge 1 0"
    assert position([1, 1, 1, 1, 4], "expert", **values).bot_action() == "spawn"


def test_skill_orders_the_bots():
    game, seeds = load("merge"), Seeds.sample(10_000).array()
    bots = "random", "casual", "skilled", "expert"
    rates = [game.simulator.play(game.spec, bot, seeds).won.mean() for bot in bots]
    assert all(worse + 0.02 < better for worse, better in itertools.pairwise(rates))
    assert 0.35 < rates[2] < 0.75


@pytest.mark.parametrize("highest", range(1, 9))
def test_it_warns_exactly_when_spawns_rotate(highest):
    game = load("merge", values={"maxSpawnTier": highest, "slots": 36})
    match = game.start()
    for _ in range(32):
        match.step("spawn")
    spawned = match.state()["board"][:32]
    rotates = highest > 1 and spawned[highest:] == spawned[:-highest]
    assert rotates == (highest in (2, 4, 8))
    assert ["rotation" in warning for warning in game.warnings()] == [True] * rotates


def test_it_warns_of_spawns_above_the_top_tier():
    [warning] = load("merge", values={"maxSpawnTier": 5, "maxTier": 3}).warnings()
    assert "can never merge" in warning


def test_payouts_too_large_to_count_exactly_are_refused():
    with pytest.raises(InputError, match="tier 7 would pay 3,000,000,000,000 gold"):
        load("merge", values={"goldNum": 10_000})


def test_another_generator_is_refused():
    document = load("merge").to_document() | {"rng": {"name": "minstd"}}
    with pytest.raises(InputError, match="1664525"):
        from_document(document, source="upload")


@pytest.mark.parametrize(
    ("field", "invariant"),
    [
        ("spawns", "itemsConserved"),
        ("spawned_worth", "worthConserved"),
        ("gold", "goldConserved"),
        ("highest_tier", "tiersInRange"),
        ("step", "stepsAccounted"),
    ],
)
def test_each_invariant_catches_a_corrupted_state(field, invariant):
    match = position([2, 2])
    assert match.invariants()[invariant]
    match.buffer[field] += 1
    assert not match.invariants()[invariant]


@settings(max_examples=30)
@given(st.integers(1, 5), st.integers(2, 4), st.lists(st.integers(0, 60), max_size=40))
def test_any_actions_keep_the_invariants(slots, top, picks):
    game = load("merge", values={"slots": slots, "maxTier": top})
    match, actions = game.start(), game.simulator.actions(game.spec)
    for pick in itertools.takewhile(lambda _: not match.result, picks):
        action = actions[pick] if pick < len(actions) else "spawn"
        is_legal, refused = action in match.legal_actions(), match.state()["refused"]
        match.step(action)
        assert match.state()["refused"] == refused + (not is_legal)
        assert all(match.invariants().values())


def test_the_scene_shows_the_items_and_the_last_refusal():
    match = position([7, 1], columns=1, slots=36)
    match.step("merge 0 1")
    scene = match.scene()
    texts = [shape.text for shape in scene.shapes if isinstance(shape, Text)]
    assert texts[:2] == ["7", "1"]
    assert "Refused: the tiers differ" in texts
    assert all(0 <= s.x <= scene.width and 0 <= s.y <= scene.height for s in scene.shapes)
