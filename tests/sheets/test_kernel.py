import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Result
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.sheets.compiler import kernel
from ashdeck.sheets.compiler.codegen import source_of
from ashdeck.sheets.examples import example
from ashdeck.sheets.faults import RuleError
from ashdeck.studies.insight.firing import rule_firings
from ashdeck.studies.tuning.simulation import simulate
from tests.sheets.rule_sheets import RUIN, document, loaded, ruin_with

SEEDS = np.arange(1, 201)


def played_out(match):
    while not match.result:
        match.step(match.bot_action())
    return match


@pytest.mark.parametrize(
    ("effect", "problem"),
    [
        ("x = 6 / (3 - turn)", "divides by zero"),
        ("x = 6 % (3 - turn)", "divides by zero"),
        ("x = (x + 1) * 1000000000", "gives a number beyond"),
        ("x = (-9223372036854775807 - 1) / (turn - 4)", "gives a number beyond"),
        ("x = abs(-9223372036854775805 - turn)", "gives a number beyond"),
        ("x = roll(3 - turn)", "draws from 0"),
        ("x = chance(1, 3 - turn)", "draws from 0"),
        ("x = between(turn, 2)", "draws between 3"),
        ("x = t.hp[turn - 1]", "looks up row 2"),
        ("x = t.hp[(2 - turn) * (turn - 1) / 2]", "looks up row -1"),
    ],
)
def test_a_fault_stops_the_run_and_names_rule_cell_turn_and_seed(effect, problem):
    rules = ("turn", "turn = 9", "win"), ("turn", "", effect)
    game = loaded(document(*rules, tables={"t": [{"hp": 1}, {"hp": 2}]}))
    with pytest.raises(InputError, match=rf"rules!C3: On turn 3 of seed 7, rule 2 .* {problem}"):
        simulate(game, games=Seeds.between(7, 500))


def test_the_first_failing_seed_is_named_whatever_the_workers():
    game = loaded(ruin_with(invariant=["turn < 1500"]))
    lengths = loaded(RUIN).simulator.play(loaded(RUIN).spec, "random", np.arange(1, 5001))
    first = np.argmax(lengths.metrics["turns"] >= 1500) + 1
    for workers in 1, 4:
        with pytest.raises(
            RuleError, match=f"invariant!A2: On turn 1500 of seed {first},"
        ) as error:
            simulate(game, games=Seeds.between(1, 5000), runner=Runner(workers=workers))
    assert pickle.loads(pickle.dumps(error.value)).finding == error.value.finding


def test_a_broken_invariant_shows_in_the_match():
    match = loaded(document(("turn", "", "x += 1"), invariant=["x < 2"], turnLimit=5)).start()
    match.step("next")
    assert match.invariants() == {"x < 2": True}
    with pytest.raises(RuleError):
        match.step("next")
    assert (match.invariants(), match.result) == ({"x < 2": False}, Result.ERROR)


def test_the_turn_limit_is_a_timeout_and_a_parameter():
    game = loaded(document(("turn", "", "x += 1"), ("turn", "x = 10001", "win")))
    assert game.digest() == '{"result":"timeout","turns":10000,"x":10000}'
    assert game.with_values(turnLimit=10_001).digest() == '{"result":"win","turns":10001,"x":10001}'
    with pytest.raises(InputError, match="1,000,000"):
        game.with_values(turnLimit=1_000_001)


def test_values_never_recompile_and_structure_moves_the_version(monkeypatch):
    game = example("boss-fight").game()
    before = game.digest()
    monkeypatch.setattr(kernel, "NativeGame", None)
    tuned = game.with_values({"heroHp": 500, "boss.calm.hp": 1})
    longer = tuned.with_tables(
        {"boss": [*tuned.spec.rows("boss"), {**game.spec.rows("boss")[0], "name": "n"}]}
    )
    assert before != tuned.digest() == longer.digest() == loaded(longer.to_document()).digest()
    assert loaded(tuned.to_document()).info.version == game.info.version
    edited = loaded(ruin_with(("turn", "turn = 77", "draw")))
    assert edited.info.version != loaded(RUIN).info.version
    assert not edited.simulator.ready


def test_threads_share_one_kernel_that_outlives_the_cache(monkeypatch):
    monkeypatch.setattr(kernel, "_KERNELS", kernel.LRUCache(1))
    game = loaded(RUIN)
    with ThreadPoolExecutor(4) as pool:
        kernels = set(pool.map(kernel.kernel_for, [game.simulator.book.program] * 4))
    assert len(kernels) == 1
    match = game.start(3)
    example("risk").game().digest()
    assert not game.simulator.ready
    assert played_out(match).digest() == game.simulator.digest(game.spec, game.bot, 3)


def test_no_text_of_the_user_reaches_the_generated_code():
    spec = document(
        ("action:zebra", "zebraHp < zebraMax", "zebraHp += zebras.stripes[0]; win"),
        state={"zebraHp": 0},
        params={"zebraMax": 987654},
        tables={"zebras": [{"stripes": 456789}]},
        bots={"zebraBot": [{"action": "zebra"}]},
    )
    text = "".join(source_of(loaded(spec).simulator.book.program, traced=True).units)
    assert "game_step" in text
    assert not re.search("zebra|stripes|987654|456789", text)


def test_a_row_depends_on_its_own_seed_only_and_survives_pickling():
    game = example("boss-fight").game().with_bot("random")
    copy = pickle.loads(pickle.dumps(game))
    forward = game.simulator.play(game.spec, game.bot, SEEDS)
    backward = copy.simulator.play(copy.spec, copy.bot, SEEDS[::-1])
    assert copy.fingerprint == game.fingerprint
    for name, column in forward.metrics.items():
        assert column.tolist() == backward.metrics[name][::-1].tolist()


def test_neighbouring_seeds_give_unrelated_fair_dice():
    game = loaded(document(("start", "", "x = between(0, 9) * 10 + roll(10) - 1; win")))
    draws = game.simulator.play(game.spec, game.bot, np.arange(1, 1_000_001)).metrics["x"]
    for cells in draws, draws[::2] // 10 * 10 + draws[1::2] // 10:
        counts = np.bincount(cells)
        assert len(counts) == 100
        # The 0.05% and 99.95% points of chi-squared with 99 degrees of freedom.
        assert 59 < ((counts - counts.mean()) ** 2 / counts.mean()).sum() < 152


def test_a_match_played_by_hand():
    match = example("boss-fight").game().with_values(potions=1, critChance=0).start(5)
    assert match.legal_actions() == ["hit", "drink"]
    match.step("hit")
    hit = match.steps[-1]
    assert hit.changes["bossHp"] == (30, 22)
    match.step("drink")
    drink = match.steps[-1]
    assert [rule.number for rule in (*hit.fired, *drink.fired)] == [1, 5, 2, 5]
    assert match.describe("drink") == "drink: Heal, but not above full"
    assert "22" in [getattr(shape, "text", "") for shape in match.scene().shapes]
    with pytest.raises(InputError, match="not legal on turn 3"):
        match.step("drink")
    with pytest.raises(InputError, match="Did you mean hit"):
        match.step("hti")
    with pytest.raises(InputError, match="ended on turn"):
        played_out(match).step("hit")


def test_firings_add_up_to_the_games_played():
    game = loaded(ruin_with(("turn", "turn = 9999", "draw")))
    firings, played = rule_firings(game, games=5000), simulate(game, games=5000)
    spin, win, lose, _ = firings.rules
    assert (spin.times, spin.games) == (played.metrics["turns"].total, 5000)
    assert (win.times, lose.games) == (played.counts.wins, 5000 - played.counts.wins)
    assert str(firings) == "Rule 4 never fired in 5,000 games by the random bot."
    assert firings.to_frame()["share"].tolist()[1] == played.win_rate.rate
