"""Runs on a cluster that the tests start on loopback, with workers in processes of their own."""

import os
import pickle
import socket
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from ashdeck.core.errors import AshdeckError, InputError
from ashdeck.engine.cluster import _check_releases, _ClusterExecutor, cluster_runner
from ashdeck.engine.runner import Runner
from ashdeck.plugins import sources
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.studies.tuning.sweep import sweep
from ashdeck.workspace.loading import load
from tests.plugins.plugin_files import plugin

distributed = pytest.importorskip("distributed")

LOOPBACK = "127.0.0.1"
GAME = """
import random, time
import dice
def play(seed, bonus=0):
    time.sleep(0.001)
    if seed % 50 == 0:
        raise ValueError("unlucky")
    roll = dice.roll(int(open("sides.txt").read())) + bonus
    return {"won": roll > 4, "roll": roll, "luck": random.random()}
"""


def local_scheduler():
    return distributed.LocalCluster(
        n_workers=0,
        host=LOOPBACK,
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
    )


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address and two worker processes."""
    folder = tmp_path_factory.mktemp("cluster")
    with local_scheduler() as scheduler:
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        command += ["--nthreads", "1", "--host", LOOPBACK, "--no-dashboard"]
        command += ["--dashboard-address", f"{LOOPBACK}:0", "--local-directory", str(folder)]
        environment = os.environ | {"TMPDIR": str(folder)}
        workers = [subprocess.Popen(command, cwd=folder, env=environment) for _ in range(2)]
        try:
            scheduler.wait_for_workers(2, timeout=90)
            yield address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


@pytest.fixture
def game(tmp_path):
    (tmp_path / "dice.py").write_text("import random\ndef roll(n): return random.randint(1, n)")
    (tmp_path / "sides.txt").write_text("6")
    return plugin(tmp_path, GAME)


def test_every_listener_is_on_loopback(cluster):
    processes = [psutil.Process(), *(psutil.Process(worker.pid) for worker in cluster[1])]
    sockets = [found for process in processes for found in process.net_connections()]
    assert {found.laddr.ip for found in sockets if found.status == "LISTEN"} == {LOOPBACK}


def test_a_builtin_game_gives_the_local_result(cluster):
    game = load("deckbuilder")
    with cluster_runner(cluster[0]) as runner:
        remote = simulate(game, games=5000, runner=replace(runner, cache=False))
    assert remote == simulate(game, games=5000, runner=Runner(cache=False))


def test_a_plugin_travels_with_its_modules_and_data(cluster, game, tmp_path):
    local = sweep(game, "bonus=0:2", games=60, method="grid", runner=Runner(cache=False))
    with cluster_runner(cluster[0]) as runner:
        runner = replace(runner, cache=False)
        simulate(game, games=1, runner=runner)
        for name in "game.py", "dice.py", "sides.txt":
            (tmp_path / name).unlink()
        assert sweep(game, "bonus=0:2", games=60, method="grid", runner=runner) == local


def test_files_too_large_to_send_must_be_on_the_workers(cluster, game, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_PARCEL_BYTES", 10)
    with cluster_runner(cluster[0]) as runner:
        runner = replace(runner, cache=False)
        assert simulate(game, games=2, runner=runner).counts.games == 2
        (tmp_path / "dice.py").write_text("")
        with pytest.raises(AshdeckError, match=r"no identical .*dice\.py"):
            simulate(game, games=2, runner=runner)


def test_another_release_on_a_worker_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("ashdeck.__version__", "0.0.0")
    with pytest.raises(InputError, match="same release"), cluster_runner(cluster[0]):
        pass


def test_a_worker_that_joins_later_is_checked_too(cluster, game, monkeypatch):
    with cluster_runner(cluster[0]) as runner:
        monkeypatch.setattr("ashdeck.__version__", "0.0.0")
        with pytest.raises(InputError, match=r"joined .* this is 0\.0\.0"):
            simulate(game, games=2, runner=replace(runner, cache=False))


def test_the_release_check_sends_no_bytecode_and_needs_an_answer():
    def run(*call, on_error):
        pickle.dumps(call)  # plain pickle can send only the names of functions
        return {"worker": OSError("it crashed")}

    with pytest.raises(AshdeckError, match="No worker"):
        _check_releases(SimpleNamespace(run=run))


def test_a_worker_killed_halfway_changes_nothing(cluster, game):
    address, workers = cluster
    killed_at = []

    def kill_one(done, total):
        if done >= total / 3 and not killed_at:
            workers[0].kill()
            killed_at.append(done)

    with cluster_runner(address) as runner:
        runner = replace(runner, cache=False, progress=kill_one, unit_seconds=0.02)
        remote = simulate(game, games=400, runner=runner)
    assert killed_at[0] < 400
    assert remote.counts.errors > 0
    assert remote == simulate(game, games=400, runner=Runner(cache=False))


def test_a_scheduler_that_cannot_be_used_is_explained():
    with socket.socket() as reserved:
        reserved.bind((LOOPBACK, 0))
        silent = f"tcp://{LOOPBACK}:{reserved.getsockname()[1]}"
        for address, words in (silent, "nothing answered"), (" ", "empty"):
            with pytest.raises(InputError, match=words), cluster_runner(address, timeout=0.2):
                pass


def test_a_cluster_without_workers_is_explained():
    with (
        local_scheduler() as empty,
        pytest.raises(InputError, match="has no workers"),
        cluster_runner(empty.scheduler_address, timeout=1),
    ):
        pass


def test_a_lost_scheduler_is_explained_without_dasks_task_names():
    def submit(*call, **options):
        raise distributed.client.FutureCancelledError("task-935afb17", "scheduler-connection-lost")

    with pytest.raises(AshdeckError, match=r"run: the connection was lost\. Check"):
        _ClusterExecutor(SimpleNamespace(submit=submit), "address").submit(print)


def test_missing_dask_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"ashdeck\[cluster\]"), cluster_runner("unused"):
        pass
