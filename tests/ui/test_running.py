from types import SimpleNamespace

import pytest

from ashdeck.ui import running


class State(dict):
    __setattr__ = dict.__setitem__


@pytest.mark.parametrize(
    ("has_finished_a_run", "left", "expected"), [(0, 1000, [3, 9]), (0, 10, []), (1, 1000, [])]
)
def test_only_a_long_first_run_restarts_and_only_twice(
    monkeypatch, has_finished_a_run, left, expected
):
    restarts, state = [], State(has_finished_a_run=has_finished_a_run)
    page = SimpleNamespace(session_state=state, rerun=lambda: restarts.append(spent))
    monkeypatch.setattr(running, "st", page)
    for spent in range(30):
        running._restart_a_long_first_run(spent, left)
    assert restarts == expected
