import numpy as np
import pytest

from ashdeck.engine.seeds import Seeds
from ashdeck.genres.presets import builtin, presets
from ashdeck.genres.registry import GENRES
from ashdeck.machine import uncompiled
from ashdeck.machine.jit import Standalone, standalone
from ashdeck.machine.standing_alone import Builds


def refuse(*arguments):
    raise AssertionError("Compiled code was asked for.")


@pytest.mark.slow
@pytest.mark.parametrize("name", GENRES)
def test_a_genre_plays_the_same_games_uncompiled(name, monkeypatch):
    games = [builtin(name, preset.name) for preset in presets(name)]
    plays = [(game, game.bot) for game in games]
    plays += [(game, bot) for game in (games[0], games[-1]) for bot in list(game.info.bots)[:4]]
    seeds = Seeds.sample(len(plays)).array()

    def played():
        for number, (game, bot) in enumerate(plays):
            batch = game.simulator.played(game.spec, bot, seeds[number : number + 1])
            yield game.simulator.pack(game.spec).tobytes(), *batch.results, batch.table.tolist()

    expected = list(played())
    monkeypatch.setattr(Builds, "has", lambda *arguments: False)
    monkeypatch.setattr(Builds, "call", refuse)
    with uncompiled.allowing():
        assert list(played()) == expected


def _store(record, number):
    record.small[0] = number


def test_what_python_cannot_do_alike_is_compiled_instead(monkeypatch):
    store, record = standalone(_store), np.zeros(1, [("small", np.int8, 1)])[0]
    monkeypatch.setattr(Builds, "has", lambda *arguments: False)
    monkeypatch.setattr(Builds, "call", lambda *arguments: "compiled")
    with uncompiled.allowing():
        assert store(record, 100) is None
        assert store(record, 300) == "compiled"
    assert record["small"] == [100]
    assert store(record, 100) == "compiled"


def test_a_game_that_takes_too_long_is_compiled_instead(monkeypatch):
    game = builtin("merge")
    assert isinstance(game.simulator.kernel.play, Standalone)
    monkeypatch.setattr(Builds, "has", lambda *arguments: False)
    monkeypatch.setattr(Builds, "call", refuse)
    monkeypatch.setattr(uncompiled, "PATIENCE_SECONDS", -1)
    with uncompiled.allowing(), pytest.raises(AssertionError, match="Compiled code"):
        game.simulator.played(game.spec, game.bot, np.array([1]))
