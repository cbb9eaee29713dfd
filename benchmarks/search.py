"""Search: its speed and strength beside open_spiel's MCTS, and beside the games' own bots."""

import json
import math
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

import ashdeck
from ashdeck import Game, Seeds
from ashdeck.core.locations import EXAMPLES
from ashdeck.core.outcomes import Result
from ashdeck.engine.runner import CORES
from ashdeck.genres.presets import builtin, presets
from ashdeck.genres.registry import GENRES
from ashdeck.sheets.loading import game_from_rule_document
from ashdeck.sheets.simulator import rule_simulator
from benchmarks.measures import Row

_PLAYOUTS = 1000
_PEER_GAMES = 400
_BOSS_GAMES = 2000
"""Where search must be clearly better, and leads by a few points."""
_TIMED_GAMES = 20
_PEER_EXPLORATION = 2.0
_Z = 1.96
_ENDINGS = {1: "won", 0.5: "drawn", 0: "lost"}


def beside_open_spiel() -> Iterator[Row]:
    game = ashdeck.load("connect-four", bot="search", values={"bot.playouts": _PLAYOUTS})
    try:
        import pyspiel
    except ImportError:
        yield Row("Search against open_spiel", "not measured: pip install open_spiel")
        return
    board = pyspiel.load_game("connect_four")

    def peer(seed: int, *, proves: bool) -> Any:
        rollout = pyspiel.RandomRolloutEvaluator(1, seed)
        settings = _PEER_EXPLORATION, _PLAYOUTS, 1000, proves, seed, False
        return pyspiel.MCTSBot(board, rollout, *settings)

    paces = [(_our_pace(game), _peer_pace(board, peer(1, proves=False))) for _ in range(3)]
    ours, theirs = map(max, zip(*paces, strict=True))
    measured = f"{ours / theirs:.1f}× as many ({ours:,.0f} against {theirs:,.0f})"
    what = "Search's playouts a second at Connect Four, against open_spiel"
    yield Row(what, measured, "at least as many", ours >= theirs)

    seeds = range(1, _PEER_GAMES + 1)
    points = np.array([_points(game, board, peer(seed, proves=True), seed) for seed in seeds])
    share, margin = _mean_and_margin(points)
    counts = ", ".join(f"{(points == p).sum()} {word}" for p, word in _ENDINGS.items())
    measured = f"{share:.0%} ± {100 * margin:.0f} of the points: {counts}"
    yield Row("… games between the two", measured, "no worse, beyond luck", share + margin >= 0.5)


def _our_pace(game: Game) -> float:
    thinker = rule_simulator(game).thinker(game.spec, game.bot)
    thinker.play([])
    started = time.perf_counter()
    thinker.play(range(1, _TIMED_GAMES + 1))
    return thinker.playouts / (time.perf_counter() - started)


def _peer_pace(board: Any, bot: Any) -> float:
    """It proves nothing, so each move spends the whole budget."""
    started, moves = time.perf_counter(), 0
    for _ in range(_TIMED_GAMES // 4):
        state = board.new_initial_state()
        while not state.is_terminal():
            state.apply_action(bot.step(state))
            moves += 1
    return moves * _PLAYOUTS / (time.perf_counter() - started)


def _points(game: Game, board: Any, peer: Any, seed: int) -> float:
    """Search's, from one game that both programs follow. The seed's parity is its seat."""
    match, state, seat = game.start(seed), board.new_initial_state(), seed % 2
    drops = [f"drop({column})" for column in range(board.num_distinct_actions())]
    while not state.is_terminal():
        is_ours = state.current_player() == seat
        column = drops.index(match.bot_action()) if is_ours else peer.step(state)
        match.step(drops[column])
        state.apply_action(column)
    if match.result != {1: Result.WIN, 0: Result.DRAW, -1: Result.LOSS}[state.returns()[0]]:
        raise AssertionError(f"The two programs disagree on who won seed {seed}.")
    return (state.returns()[seat] + 1) / 2


def beside_own_bots() -> Iterator[Row]:
    for name in GENRES:
        gains = {preset.name: _gain(name, preset.name) for preset in presets(name)}
        told = [f"{preset} {gain:+.0f} ± {margin:.0f}" for preset, (gain, margin) in gains.items()]
        is_met = all(gain + margin >= 0 for gain, margin in gains.values())
        target = "no worse, beyond luck"
        if name == "tower-defense":
            target, is_met = f"{target}; better on boss", is_met and np.subtract(*gains["boss"]) > 0
        what = f"{builtin(name).info.title}: search's lead over the best bot"
        yield Row(what, ", ".join(told) + " points", target, bool(is_met))
    yield _yahtzee("greedy", 100)
    yield _yahtzee("planner", 2000)


def _gain(name: str, preset: str) -> tuple[float, float]:
    """In points of win rate, with its margin."""
    game = builtin(name, preset)
    best = max(game.info.bots, key=lambda bot: ashdeck.simulate(game.with_bot(bot)).win_rate.rate)
    ours = game.with_bot("search")
    games = _BOSS_GAMES if (name, preset) == ("tower-defense", "boss") else 3 * ours.default_games
    won = [_played(each, games) == Result.WIN for each in (ours, game.with_bot(best))]
    return _mean_and_margin(100.0 * won[0] - 100.0 * won[1])


def _yahtzee(bot: str, games: int) -> Row:
    sheet = json.loads((EXAMPLES / "rules" / "yahtzee.json").read_text(encoding="utf-8"))
    game = game_from_rule_document(sheet | {"bots": {bot: sheet["bots"][bot]}}, source="yahtzee")
    ours, its = (_played(each, games, "score") for each in (game.with_bot("search"), game))
    gain, margin = _mean_and_margin(ours - its)
    measured = f"{gain:+.1f} ± {margin:.1f} on {its.mean():.0f}, in {games:,} games"
    what = f"Yahtzee: search's lead over {bot}, with which it plays out"
    return Row(what, measured, "better", gain > margin)


def _played(game: Game, games: int, metric: str | None = None) -> Any:
    """Each seed's result, or its metric."""

    def play(seeds: Any) -> Any:
        outcomes = game.simulator.play(game.spec, game.bot, seeds)
        return outcomes.metrics[metric] if metric else outcomes.results

    parts = np.array_split(Seeds.sample(games).array(0, games), CORES)
    with ThreadPoolExecutor(CORES) as pool:
        return np.concatenate([*pool.map(play, parts)])


def _mean_and_margin(sample: Any) -> tuple[float, float]:
    return sample.mean(), _Z * sample.std(ddof=1) / math.sqrt(len(sample))
