"""Each slider of each game at both ends, on the Tune page, without a browser."""

from collections.abc import Iterator

from ashdeck.genres.registry import GENRES
from ashdeck.workspace.catalog import open_game
from benchmarks.measures import Row
from benchmarks.strain.answers import right_figures
from benchmarks.strain.faults import tally
from tests.pages import open_page, texts

_GAMES = 50


def sliders_at_both_ends() -> Iterator[Row]:
    faults, moves = [], 0
    for name in GENRES:
        game, app = open_game(name), open_page("tune", {"game": name, "games": str(_GAMES)})
        app.session_state["fold:tune"] = True
        ends = {found.key: (found.min, found.max) for found in app.run().slider}
        if len(ends) != len(game.info.params):
            faults.append(f"{name} has {len(ends)} sliders for {len(game.info.params)} parameters")
        for key, both in ends.items():
            path = key.rpartition(":")[2]
            for end in both:
                moves += 1
                app.session_state["fold:tune"] = True
                app.slider(key=key).set_value(type(game.value(path))(end)).run()
                if problems := [error.message for error in app.exception] + texts(app.error):
                    faults.append(f"{name}, {path}={end}: {problems[0]}")
                    continue
                right = [f.value for f in right_figures(game.with_values({path: end}), _GAMES)]
                if (shown := texts(app.metric)[0]) not in right:
                    faults.append(f"{name}, {path}={end}: shows {shown}, not {right}")
            app.slider(key=key).set_value(game.value(path))  # goes with the next move
    target = "the library's answer, no error"
    yield tally("Each slider of each game at both ends", f"{moves} ends", target, faults)
