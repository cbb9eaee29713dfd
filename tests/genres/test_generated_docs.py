import pytest

import ashdeck
from ashdeck.genres.presets import builtin
from ashdeck.genres.registry import GENRES
from docs.generate import PAGES, every_preset, filled, filled_win_rates, has_current_win_rates


@pytest.mark.parametrize("name", GENRES)
def test_the_parameter_tables_are_current(name):
    page = (PAGES / f"{name}.md").read_text(encoding="utf-8")
    assert page == filled(page, builtin(name)), "Run python docs/generate.py"


def test_a_changed_value_makes_a_page_stale_and_the_prose_is_kept():
    game = builtin("merge")
    page = filled("Before\n<!-- parameters -->\n<!-- /parameters -->\nAfter\n", game)
    assert (page[:7], page[-7:], "| `steps` | 40 |" in page) == ("Before\n", "\nAfter\n", True)
    assert "| `steps` | 41 |" in filled(page, game.with_values(steps=41))


@pytest.mark.slow
@pytest.mark.parametrize("name", GENRES)
def test_the_win_rates_are_current(name):
    page = (PAGES / f"{name}.md").read_text(encoding="utf-8")
    assert has_current_win_rates(page, every_preset(name)), "Run python docs/generate.py"


@pytest.mark.slow
def test_a_changed_preset_figure_or_bot_makes_win_rates_stale(monkeypatch):
    game = builtin("merge")
    page = filled_win_rates("<!-- win rates -->\n<!-- /win rates -->", [game])
    assert "| `skilled` | 56.4% |" in page
    assert has_current_win_rates(page, [game])
    assert not has_current_win_rates(page, [game.with_values(targetGold=153)])
    assert not has_current_win_rates(page.replace("56.4%", "56.5%"), [game])

    simulate = ashdeck.simulate
    monkeypatch.setattr(
        ashdeck, "simulate", lambda game, games: simulate(game.with_bot("casual"), games=games)
    )
    assert not has_current_win_rates(page, [game])
