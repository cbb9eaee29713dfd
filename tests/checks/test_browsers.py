import pytest

from ashdeck.checks.browsers import check_browsers
from ashdeck.exports.prototype import page, runtimes
from ashdeck.workspace.loading import load
from tests.exports.programs import needed

pytestmark = pytest.mark.slow


def test_a_genre_and_a_sheet_with_decimals_end_alike_everywhere():
    needed(runtimes.node_path(), "Node"), needed(runtimes.chromium_path(), "Chromium")
    result = check_browsers([load("merge"), load("idle-economy")], 3)
    assert result.passed, result.evidence
    assert result.evidence.startswith("6 tunings of 2 games")
    assert result.evidence.endswith("in Node and Chromium.")


def test_it_fails_on_a_host_that_plays_another_seed(monkeypatch):
    needed(runtimes.node_path(), "Node")
    script = page.machine_script().replace("...this.at, BigInt(seed)", "...this.at, 7n")
    monkeypatch.setattr(page, "machine_script", lambda: script)
    monkeypatch.setattr(runtimes, "chromium_path", lambda: None)
    result = check_browsers([load("merge")], 1)
    assert result.passed is False
    assert "Node and Python differ in" in result.evidence


def test_it_claims_nothing_that_it_did_not_show(monkeypatch):
    needed(runtimes.node_path(), "Node")
    monkeypatch.setattr(runtimes, "chromium_path", lambda: None)
    result = check_browsers([load("merge")], 1)
    assert (result.passed, result.evidence.endswith("install Chromium or Chrome.")) == (None, True)
    monkeypatch.setattr(runtimes, "node_path", lambda: None)
    assert check_browsers([load("merge")], 1).passed is None
