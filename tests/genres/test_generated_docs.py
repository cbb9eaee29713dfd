import pytest

from ashdeck.genres.presets import builtin
from ashdeck.genres.registry import GENRES
from docs.generate import PAGES, filled


@pytest.mark.parametrize("name", GENRES)
def test_the_parameter_tables_are_current(name):
    page = (PAGES / f"{name}.md").read_text(encoding="utf-8")
    assert page == filled(page, builtin(name)), "Run python docs/generate.py"


def test_a_changed_value_makes_a_page_stale_and_the_prose_is_kept():
    game = builtin("merge")
    page = filled("Before\n<!-- parameters -->\n<!-- /parameters -->\nAfter\n", game)
    assert (page[:7], page[-7:], "| `steps` | 40 |" in page) == ("Before\n", "\nAfter\n", True)
    assert "| `steps` | 41 |" in filled(page, game.with_values(steps=41))
