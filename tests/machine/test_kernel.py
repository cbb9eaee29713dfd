"""The compiled interface, on every genre and example sheet."""

import copy

import numba
import numpy as np
import pytest

from ashdeck.checks.claims import fullest_preset
from ashdeck.core.locations import EXAMPLES
from ashdeck.genres.registry import GENRES
from ashdeck.machine.buffers import copy_buffer
from ashdeck.machine.driver import PLAYING, Batch
from ashdeck.workspace.loading import load

SHEETS = [path.stem for path in sorted(EXAMPLES.glob("rules/*.json"))]
FEW_FUTURES = "platformer", "connect-four", "kuhn-poker"
LUCKY = [name for name in [*GENRES, *SHEETS] if name not in FEW_FUTURES]


def game_of(name):
    return fullest_preset(name) if name in GENRES else load(EXAMPLES / f"rules/{name}.json")


def resampled(match, seed):
    other = copy.copy(match)
    other.buffer, other.memory = copy_buffer(match.buffer), copy_buffer(match.memory)
    match.machine.kernel.resample(other.buffer, other.values, 0, seed)
    return other


def future(match):
    states = []
    while not match.result and len(states) < 60:
        match.step(match.bot_action())
        states.append(match.machine.seen(match.buffer, match.values, match.spec, 0))
    return str(states)


@pytest.mark.slow
@pytest.mark.parametrize("name", LUCKY)
def test_resampling_redraws_the_luck_to_come_and_repeats_for_a_seed(name):
    match = game_of(name).start(5)
    futures = [future(resampled(match, seed)) for seed in range(8)]
    assert len(set(futures)) > 2
    assert future(resampled(match, 3)) == futures[3]


@pytest.mark.slow
def test_resampling_shuffles_the_draw_pile_fairly():
    match = game_of("deckbuilder").start(5)
    pile = match.state()["draw"]
    tops = [resampled(match, seed).state()["draw"][-1] for seed in range(2000)]
    assert len(set(pile)) > 1
    for card in set(pile):
        assert tops.count(card) / 2000 == pytest.approx(pile.count(card) / len(pile), abs=0.04)


@pytest.mark.parametrize(("name", "pile"), [("deckbuilder", "draw"), ("autobattler", "pool")])
def test_nothing_of_a_hidden_order_survives_resampling(name, pile):
    match = game_of(name).start(5)
    other = resampled(match, 1)
    assert other.buffer[pile].tolist() != match.buffer[pile].tolist()
    assert resampled(other, 2).buffer.tobytes() == resampled(match, 2).buffer.tobytes()


@pytest.mark.parametrize("name", [*GENRES, *SHEETS])
@pytest.mark.slow
def test_no_bot_writes_to_the_state(name):
    game = game_of(name)
    for bot in game.bots:
        match = game.with_bot(bot).start(5)
        for _ in range(30):
            if not match.result:
                before, action = match.buffer.tobytes(), match.bot_action()
                assert match.buffer.tobytes() == before
                match.step(action)


@numba.njit(inline="always")
def last_legal_playout(kernel, state, values, memory, job):
    """What a search does: it uses every function, and knows no game."""
    bot, moves, table = job
    kernel.reset(state, values, 5)
    kernel.reset_memory(memory, values, 5)
    kernel.step(state, values, kernel.choose(state, values, bot, memory))
    kernel.resample(state, values, kernel.seat(state, values), 9)
    while kernel.result(state, values) == PLAYING:
        kernel.step(state, values, moves[kernel.legal(state, values, moves) - 1])
    kernel.measure(state, values, table, 0)
    return kernel.result(state, values)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["merge", "boss-fight"])
def test_one_compiled_loop_plays_a_genre_or_a_sheet_as_python_does(name):
    game = game_of(name)
    machine, match = game.simulator, game.start(5)
    match.step(match.bot_action())
    match = resampled(match, 9)
    while not match.result:
        match.step(match.legal_actions()[-1])
    expected, table = np.zeros((2, len(game.info.metrics), 1), np.int64)
    machine.kernel.measure(match.buffer, match.values, expected, 0)
    moves = np.empty(len(machine.actions(game.spec)), np.int64)
    job = machine.bot(game.spec, game.bot), moves, table
    result = machine.kernel.bind(last_legal_playout)(*machine.buffers(game.spec), job)
    assert (result, table.tolist()) == (match.result, expected.tolist())
    assert table.any()


@pytest.mark.slow
def test_marks_measure_a_game_on_its_way_and_keep_its_end():
    game = game_of("merge")
    machine, names = game.simulator, [metric.name for metric in game.info.metrics]
    marks = np.array([0, 7, 10**6])
    batch = Batch.empty(machine.bot(game.spec, game.bot), [5, 6], marks, len(names))
    actions = machine.kernel.play(*machine.buffers(game.spec), batch)
    first, second = machine.play(game.spec, game.bot, np.array([5, 6])).metrics["steps"]
    assert batch.table[names.index("steps")].tolist() == [0, 7, first, 0, 7, second]
    assert actions == first + second


def test_a_sheet_ignores_an_action_that_is_illegal_or_out_of_range():
    match = game_of("boss-fight").with_values(potions=0).start(5)
    before = match.buffer.tolist()
    for action in 1, 2, -1, 10**9:
        match.machine.kernel.step(match.buffer, match.values, action)
    assert match.buffer.tolist() == before
