"""What a search says when it has no plain answer."""

import pytest

import ashdeck
from ashdeck import Target, Targets
from tests.studies.patches.arena import arena


def turns(low, high, name=None):
    return Target(low, high, name=name, metric="turns")


@pytest.mark.slow
def test_only_a_range_that_can_be_widened_is_to_be_widened():
    def notes(axis, **more):
        found = ashdeck.balance(arena(), Targets((turns(50, 60),), games=100), axis, **more)
        assert not found.fits
        return " ".join(found.notes), found

    told, whole = notes("pace=20:100:10")
    assert "Widen it" in told
    assert "Widen it" not in notes("pace=20:200:10")[0]  # 200 is its limit
    told, stopped = notes("pace=20:100:10", budget=whole.games - 300)
    assert (stopped.stopped_at is not None, "Widen it" in told) == (True, False)


def test_the_headline_does_not_pass_two_conflicts_off_as_all():
    wanted = Targets(tuple(turns(50, 60, f"“{name}”") for name in "ABC"), games=100)
    found = ashdeck.balance(arena(), wanted, "pace=20:100:40")
    assert len(found.conflicts) == 3
    assert "“‘B’” is out of reach; and there is more in the way." in str(found)


def test_a_percentile_can_be_held_to_one_value():
    wanted = Targets((Target(6, 6, metric="turns:p90"),), games=200)
    findings = ashdeck.balance(arena(), wanted, "pace=20:100:40").findings()
    assert findings.plots[0].data.set_index("series").x["Target band"] == 6
    [row] = findings.table.to_dict("records")
    assert (row["Band"], row["Now"]) == ("exactly 6", "✓ 6 (very probably exact)")
