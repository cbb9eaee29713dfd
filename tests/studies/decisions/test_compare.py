import numpy as np
import pytest

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo
from ashdeck.core.outcomes import Failure, Outcomes, Result
from ashdeck.core.params import Param
from ashdeck.core.simulator import Simulator
from ashdeck.core.spec import Spec
from ashdeck.engine.paired_summary import PairedSummary
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.decisions.compare import compare, what_differs
from ashdeck.studies.decisions.decision_findings import metrics_table
from ashdeck.studies.tuning.simulation import NoGameFinished, simulate
from ashdeck.workspace.loading import load
from tests.reading import about, numbers

HUNDRED = Seeds.between(1, 100)


class Window(Simulator):
    """Wins if a seed's last two digits are in a window, and fails to run below `broken`."""

    info = GameInfo(
        name="window",
        title="Window",
        summary="",
        version="1",
        params=tuple(Param(name, name, 0, 100) for name in ("start", "stop", "broken")),
        bots={"only": ""},
        default_bot="only",
    )

    def play(self, spec, bot, seeds):
        digits, values = seeds % 100, spec.params
        won = (values["start"] <= digits) & (digits < values["stop"])
        results = np.where(won, Result.WIN, Result.LOSS).astype(np.int8)
        failed = digits < values["broken"]
        results[failed] = Result.ERROR
        metrics = {"room": values["stop"] - digits, "prize": np.where(won, digits / 10, np.nan)}
        failures = tuple(Failure(int(seed), "broke") for seed in seeds[failed])
        return Outcomes(seeds, results, metrics, failures)

    def digest(self, spec, bot, seed):
        raise NotImplementedError

    def document(self, spec):
        raise NotImplementedError


@pytest.fixture(scope="module")
def window():
    simulator = Window()
    spec = Spec(id="window", params={"start": 0, "stop": 50, "broken": 0})
    return Game.create(simulator, spec, source="window")


def test_flips_and_metrics_are_counted_seed_by_seed(window):
    result = compare(window, window.with_values(start=2, stop=70), games=HUNDRED)
    assert [arm.rate.wins for arm in result.arms] == [50, 68]
    assert (result.flips.a_only, result.flips.a_only_seeds) == (2, (1, 100))
    assert result.flips.b_only_seeds == tuple(range(50, 70))
    assert (result.difference.estimate, result.verdict) == (pytest.approx(0.18), "pass")
    room, prize = result.metrics
    assert (room.difference.low, room.difference.high, room.b - room.a) == (20, 20, 20)
    assert (prize.games, prize.difference.estimate) == (48, 0)
    assert list(metrics_table(result.metrics)["Reading"]) == ["Higher in B", "Same on every seed"]


def test_a_game_that_fails_is_reported_and_is_no_loss(window):
    result = compare(window, window.with_values(broken=10), games=HUNDRED)
    assert [(arm.rate.wins, arm.rate.games) for arm in result.arms] == [(40, 90), (40, 90)]
    assert (result.errors, result.flips.a_only) == (10, 0)
    assert numbers(about("failed", result.notes))[0] == 10
    with pytest.raises(NoGameFinished):
        compare(window, window.with_values(broken=100), games=HUNDRED)


def test_the_split_into_units_changes_nothing(window):
    other = window.with_values(start=5, stop=60, broken=3)
    runners = Runner(cache=False), Runner(cache=False, workers=3, unit_seconds=1e-9)
    first, second = (compare(window, other, games=300, runner=runner) for runner in runners)
    assert first == second


def test_running_until_decided_stops_early_on_a_stricter_interval(window):
    result = compare(window, window.with_values(stop=90), games=1024, until_decided=True)
    looks = result.contrast().ladder()
    verdicts = [rung.interval_rule.outcome for rung in looks.rungs]
    assert verdicts == ["insufficient"] * (len(verdicts) - 1) + ["pass"]
    assert not looks.projected
    assert result.arms[0].rate.games == 32 * 2 ** (len(verdicts) - 1) < 1024
    assert result.difference.confidence == pytest.approx(1 - 0.005 / 5)


def test_a_real_change_below_delta_is_no_early_pass():
    a = load("deckbuilder", preset="boss", bot="skilled").with_values(enemyHp=104)
    early = compare(a, a.with_values(enemyHp=106), until_decided=True)
    assert early.verdict == compare(a, a.with_values(enemyHp=106)).verdict == "fail"
    assert "pass" not in list(early.contrast().ladder().to_frame()["interval_rule"])


def test_running_until_decided_stops_at_the_cap(window):
    shifted = window.with_values(start=25, stop=75)
    result = compare(window, shifted, games=100, delta=0.01, until_decided=True)
    assert (result.verdict, result.arms[1].rate.games) == ("insufficient", 100)
    assert numbers(about("cap", result.notes))[0] == 100


def test_differences_too_large_for_int64_do_not_wrap_round():
    def outcomes(value):
        return Outcomes(np.array([1]), np.array([1], np.int8), {"gold": np.array([value])})

    summary = PairedSummary.of(outcomes(-(2**62)), outcomes(2**62))
    assert summary.differences["gold"].total == 2**63


@pytest.mark.parametrize("bad", [{"delta": 0}, {"direction": "sideways"}, {"confidence": 95}])
def test_a_bad_hypothesis_is_refused_before_playing(window, bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        compare(window, window, runner=Runner(progress=pytest.fail, cache=False), **bad)


def test_each_arm_is_what_simulate_gives():
    a = load("deckbuilder", values={"enemyHp": 110})
    b = a.with_values(enemyHp=100).with_bot("casual")
    result = compare(a, b, games=500)
    assert [arm.rate for arm in result.arms] == [simulate(g, games=500).win_rate for g in (a, b)]
    assert what_differs(a, b) == "bot skilled → casual, enemyHp 110 → 100"
    assert "same tuning" in compare(a, a, games=10).notes[0]
