"""The checks of `make strain` can fail."""

import sys
import time
from dataclasses import replace

import pytest

if sys.platform != "linux":
    pytest.skip("make strain needs Linux", allow_module_level=True)

import ashdeck
from ashdeck.workspace.my_games import history
from benchmarks.strain import capped, scale
from benchmarks.strain.faults import guarded
from benchmarks.strain.mid_save import faults_at_each_write
from tests.workspace.my_games.desks import stock, tune

pytestmark = pytest.mark.slow


def refuse(message="The limit is 8.", megabytes=0):
    held = b"x" * megabytes * 10**6
    raise ashdeck.InputError(message + held[:0].decode())


def test_only_a_short_cheap_refusal_for_the_right_reason_passes(monkeypatch):
    monkeypatch.setattr(capped, "MOST_MB", 20)
    assert capped.outcome_of(refuse).saying("8").fault is None
    assert "does not say" in capped.outcome_of(refuse).saying("9").fault
    assert capped.outcome_of(lambda: None).fault == "accepted"
    assert "ZeroDivisionError" in capped.outcome_of(lambda: 1 / 0).fault
    assert "characters" in capped.outcome_of(lambda: refuse("x" * 2000)).fault
    assert "MB" in capped.outcome_of(lambda: refuse(megabytes=50)).fault


@pytest.mark.parametrize(
    ("power", "found", "is_met"), [(1, int, True), (2, int, False), (1, lambda size: 2, False)]
)
def test_ten_times_fails_a_square_and_a_result_cut_short(power, found, is_met, monkeypatch):
    clock = [0]
    monkeypatch.setattr(time, "process_time", lambda: clock[0])

    def job(size):
        clock[0] += size**power
        return found(size)

    assert scale.in_proportion("", 2, lambda size: lambda: job(size)).met is is_met


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
def test_a_kill_in_a_write_harms_only_a_save_that_writes_in_place(monkeypatch):
    desk = tune(stock(), enemyHp=90)

    def save():
        desk.change(replace(desk.work, game=desk.work.game.with_values(enemyHp=91)))

    assert faults_at_each_write(save) == (1, [])
    monkeypatch.setattr(history, "write_atomically", lambda path, data: path.write_bytes(data))
    assert "is cut short" in faults_at_each_write(save)[1][0]


def test_a_section_that_breaks_off_is_a_failed_row():
    assert [row.met for row in guarded("It", (1 / 0 for _ in "a"))] == [False]
