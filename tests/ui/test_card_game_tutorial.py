"""Typed into the Rules page, the tutorial's tables bring up exactly the messages that it quotes."""

import re
from pathlib import Path

import pytest

from ashdeck.sheets.language.operators import FORMS
from ashdeck.workspace.rule_drafts import empty_sheet, save_sheet
from tests.pages import open_page, texts
from tests.sheets.manual_sheets import typed_into

TUTORIAL = (Path(__file__).parents[2] / "docs" / "card-game.md").read_text(encoding="utf-8")
QUOTES = list(re.finditer(r"(?:^>.*\n)+", TUTORIAL, re.MULTILINE))


def shown_after(text):
    """The problems, or without any the headline."""
    app = open_page("rules", {"rules.sheet": save_sheet(typed_into(empty_sheet(), text))})
    problems = texts([*app.error, *app.warning])
    lines = [line.strip() for problem in problems for line in problem.splitlines()]
    return lines or texts(app.subheader)[:1]


def quoted(quote):
    return [line.removeprefix("> ") for line in quote[0].splitlines() if line != ">"]


@pytest.mark.slow
@pytest.mark.parametrize("quote", QUOTES, ids=range(1, len(QUOTES) + 1))
def test_each_step_shows_what_it_quotes(quote):
    assert shown_after(TUTORIAL[: quote.start()]) == quoted(quote)


def test_every_step_has_something_to_see_and_no_rate_stands_outside_a_quote():
    assert all("\n> " in step for step in TUTORIAL.split("\n## ")[1:])
    assert "%" not in re.sub(r"^>.*|`[^`]*`", "", TUTORIAL, flags=re.MULTILINE)


@pytest.mark.slow
def test_a_changed_cell_changes_what_is_shown():
    quote = QUOTES[-1]
    weaker = TUTORIAL[: quote.start()].replace("| Cut | 4 | 4 |", "| Cut | 4 | 3 |")
    assert shown_after(weaker) != quoted(quote)


def test_a_table_typed_before_any_rule_asks_for_a_rule_and_not_for_a_sheet():
    [error] = shown_after(TUTORIAL[: TUTORIAL.index("| `piles` |")])
    assert "There are no rules. Write the first under the headings" in error


def test_the_sidebar_has_every_form_and_example_in_its_group():
    app = open_page("rules", {"rules.sheet": save_sheet(empty_sheet())})
    groups = {group.label: "".join(texts(group.markdown)) for group in app.sidebar.expander}
    for form in FORMS:
        assert form.usage in groups[form.group]
        assert form.example in groups[form.group]
