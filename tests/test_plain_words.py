"""Messages, headings and times are in a designer's words."""

import ast
import re
import time
from datetime import UTC, datetime

import pytest
from pandas import DataFrame

from ashdeck.core.headings import headed
from ashdeck.core.locations import BUNDLE
from ashdeck.core.wording import choices_text, local_time
from ashdeck.stats.dominance import log_millibits
from tests.reading import code_words

CODE_WORD = re.compile(r"(?<![\w\"./-])[a-z]+(?:_[a-z]+)+(?![\w(])")
TYPED_SO = {"a_only", "b_only", "games_a", "games_b", "rate_a", "rate_b", "default_bot"}
"""Arguments that no page or command passes on unchecked, and a key of a plug-in's file."""


def code_words_in_messages(source):
    """Of each InputError, and of each name that a check of `stats.checks` puts into one."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and call.args:
            called = call.func
            names = getattr(called, "id", ""), getattr(getattr(called, "value", None), "id", "")
            if names[0] == "InputError" or names[1] == "checks":
                for part in getattr(call.args[0], "values", call.args[:1]):
                    if isinstance(part, ast.Constant):
                        yield from CODE_WORD.findall(str(part.value))


@pytest.mark.slow
def test_no_message_uses_a_code_word():
    sources = [path.read_text("utf-8") for path in (BUNDLE / "ashdeck").rglob("*.py")]
    sources = [text for text in sources if "InputError(" in text or "checks." in text]
    assert {word for text in sources for word in code_words_in_messages(text)} == TYPED_SO


def test_the_checkers_find_code_words():
    source = 'checks.share("flip_share", 2); InputError(f"per_player is {a_b}.")'
    assert set(code_words_in_messages(source)) == {"flip_share", "per_player"}
    frame = DataFrame(columns=["lives_left", "low", "My_tower 2", "x"])
    assert code_words(frame) == ["lives_left", "low", "x"]
    assert list(headed(frame, {"x": "Gold"})) == [
        "Lives left", "Interval from", "My_tower 2", "Gold",
    ]  # fmt: skip


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change its zone.")
@pytest.mark.parametrize(
    ("zone", "told"),
    [("UTC0", "12:00 UTC"), ("EST5", "07:00 UTC-5"), ("IST-5:30", "17:30 UTC+5:30")],
)
def test_a_time_names_its_zone(monkeypatch, zone, told):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        written = local_time(datetime(2026, 1, 2, 12, tzinfo=UTC))
    time.tzset()
    assert written == f"02 Jan {told}"


@pytest.mark.parametrize(
    ("choices", "told"),
    [(1, "1"), (3, "3"), (8, "8"), (1440, "1,400"), (10**7, "10^7"), (2**100, "10^30")],
)
def test_bits_are_told_as_the_choices_that_they_stand_for(choices, told):
    assert choices_text(log_millibits(choices)) == told
