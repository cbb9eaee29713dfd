"""Cuts a study into short pieces, between which it reports progress and can be cancelled."""

from collections.abc import Iterator

from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.genres.tower_defense.review import MAX_EFFORT, most_effort


class Pacer:
    def __init__(self, game: Game, total: int, runner: Runner | None) -> None:
        """`total` is the games that the whole study plays."""
        self._piece_games = MAX_EFFORT // most_effort(game.spec)
        self._runner, self.total, self._done = runner or Runner(), total, 0

    def pieces(self, items: int, games_each: int = 1) -> Iterator[tuple[int, int]]:
        """The start and stop of each piece of `items`."""
        size = max(1, self._piece_games // games_each)
        for start in range(0, items, size):
            stop = min(items, start + size)
            yield start, stop
            self._done += (stop - start) * games_each
            self._runner.report(self._done, self.total)
