"""Files that prototypes saved still confirm. Never rewrite a sample."""

from pathlib import Path

import pytest

from ashdeck.replays.returns.sifting import read_returns


@pytest.mark.slow
def test_each_game_ends_as_it_did():
    returns = read_returns(Path(__file__).with_name("saved-games"))
    games = [each.played for each in returns.games]
    assert not returns.warnings
    assert {(game.saved.level, game.saved.seat, game.is_won) for game in games} == {
        ("Cave", 0, True),
        ("Keep", 0, None),
        ("", 1, False),
    }
