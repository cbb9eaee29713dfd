"""Crashes, hangs, chatter and bad replies, and the lives of workers."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from ashdeck.core.errors import AshdeckError, InputError
from ashdeck.core.outcomes import Result
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.plugins.playing import MAX_CRASHES, MAX_HANGS
from ashdeck.plugins.pool import WorkerPool
from ashdeck.studies.tuning.simulation import NoGameFinished, simulate
from ashdeck.workspace.loading import load
from tests.plugins.plugin_files import (
    eventually,
    is_gone,
    manifest,
    pid_of,
    play,
    plugin,
    program,
    reasons,
)

TELLS_PID = "import os\ndef play(seed): return {'won': True, 'pid': os.getpid()}\n"


def test_each_failure_is_pinned_on_its_seed_and_the_rest_are_played(tmp_path):
    game = plugin(
        tmp_path,
        """\
        import os, sys
        ASHDECK = {"timeout": 1}
        def play(seed):
            print('{"seed": %d, "won": false}' % seed)
            os.write(1, b"no newline \\xff")
            if seed == 20: return 1 / 0
            if seed == 40: os._exit(3)
            if seed == 41: sys.exit("bye")
            while seed == 60: pass
            if seed == 70: return None
            if seed == 80: input()
            return True
        """,
    )
    outcomes = play(game, range(1, 101))
    assert reasons(outcomes) == {
        20: "ZeroDivisionError: division by zero (game.py, line 6)",
        40: reasons(outcomes)[40],
        41: "SystemExit: bye (game.py, line 8)",
        60: "It gave no answer in 1 s, at game.py, line 9. If it needs longer, raise its "
        "timeout setting.",
        70: "play returned None. Return True, False or a dict with won.",
        80: "EOFError: EOF when reading a line (game.py, line 11)",
    }
    assert reasons(outcomes)[40].startswith("It exited with status 3")
    result = simulate(game, games=Seeds.between(1, 100))
    assert (result.counts.wins, result.counts.losses, result.counts.errors) == (94, 0, 6)
    assert result.win_rate.rate == 1
    with pytest.raises(AshdeckError, match="seed 20: ZeroDivisionError"):
        game.digest(20)


def test_a_program_survives_chatter_and_is_blamed_for_bad_replies(tmp_path):
    game = program(
        tmp_path,
        """
        print("Engine v4", json.dumps(request), sep="\\n")
        if seed == 3: print('{"seed": 3, "won": tru')
        elif seed == 5: print(json.dumps({"seed": 99, "won": True}))
        elif seed == 7: raise ValueError("no such level")
        elif seed == 9: print(json.dumps({"seed": 9, "won": True, "log": "x" * 2_000_000}))
        else: print("dots...", json.dumps({"seed": seed, "result": "draw"}))
        """,
    )
    outcomes = play(game, range(1, 13))
    found = reasons(outcomes)
    assert list(found) == [3, 5, 7, 9]
    for seed, words in {3: "JSON", 5: "not about seed 5", 7: "no such level", 9: "1 MB"}.items():
        assert words in found[seed]
    assert (outcomes.results == Result.DRAW).sum() == 8


@pytest.mark.parametrize(
    ("failure", "most_tries"),
    [("os._exit(1)", 2 * (MAX_CRASHES + 3)), ("while True: print('x' * 999)", MAX_HANGS + 3)],
)
def test_a_tuning_that_always_fails_is_given_up(tmp_path, failure, most_tries):
    game = plugin(
        tmp_path,
        f"""
        import os
        ASHDECK = {{"timeout": 0.4}}
        def play(seed, broken=False):
            if broken:
                with open("tries", "a") as file: file.write("x")
                {failure}
            return True
        """,
    )
    with pytest.raises(NoGameFinished, match="Seed"):
        simulate(game.with_values(broken=1), games=5000)
    assert 0 < len((tmp_path / "tries").read_text()) <= most_tries
    assert simulate(game, games=10).counts.wins == 10


def test_a_plugin_that_never_answers_gets_one_full_wait_however_many_tunings_ask(tmp_path):
    body = """
        with open("waits", "a") as file: print(request["timeout"], file=file)
        time.sleep(99)
    """
    game = program(tmp_path, body, params={"hp": 1}, timeout=0.3)
    for hp in 1, 2, 3:
        with pytest.raises(NoGameFinished, match=r"seed \d+: It gave no answer.*one line.*flush"):
            simulate(game.with_values(hp=hp), games=50, runner=Runner(workers=1))
    assert (tmp_path / "waits").read_text().split().count("0.3") <= 2  # the trial is the other


def test_a_bad_run_of_first_seeds_does_not_condemn_the_rest(tmp_path):
    code = f"import os\ndef play(seed): return seed > {MAX_CRASHES} or os._exit(1)"
    assert play(plugin(tmp_path, code), range(1, 21)).won.sum() == 20 - MAX_CRASHES


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("x = 1\ndef play(seed:\n", r"SyntaxError.*game.py, line 2"),
        ("import no_such_module", r"no_such_module.*line 1"),
        ("x = 1", "no function named play"),
        ("def play(seed, hp): ...", "hp of play has no default"),
        ("RANGES = {'hq': (1, 2)}\ndef play(seed, hp=1): ...", "'hq'.*hp"),
        ("RANGES = {'hp': (3, 2)}\ndef play(seed, hp=1): ...", r"range of hp is \[3, 2\]"),
        ("ASHDECK = {'timout': 1}\ndef play(seed): ...", "Did you mean timeout"),
        ("import os; os._exit(4)", "status 4"),
    ],
)
def test_a_broken_file_is_refused(tmp_path, code, words):
    with pytest.raises(InputError, match=words):
        plugin(tmp_path, code)


def test_a_program_that_does_not_start_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no-such-engine.*Install it"):
        load(manifest(tmp_path, ["no-such-engine"]))
    silent = ["python", "-c", "import time; time.sleep(99)"]
    with pytest.raises(InputError, match=r"no answer in 0\.1 s.*flush.*start_timeout"):
        load(manifest(tmp_path, silent, start_timeout=0.1))
    with pytest.raises(InputError, match="game is 'Program'"):
        load(manifest(tmp_path, silent, game="Program"))
    with pytest.raises(InputError, match="protocol is 2"):
        program(tmp_path, "pass", protocol=2)


def test_a_worker_is_kept_until_it_is_ended_or_superseded(tmp_path):
    game = plugin(tmp_path, TELLS_PID)
    first = pid_of(game)
    assert pid_of(load(game.source)) == first
    psutil.Process(first).kill()
    assert (second := pid_of(game)) != first
    plugin(tmp_path, TELLS_PID + "# edited")
    assert is_gone(second)


def test_the_pool_is_bounded_and_closes_idle_workers(tmp_path):
    source = plugin(tmp_path, TELLS_PID).simulator.source
    pool = WorkerPool(size=2, idle_seconds=0.5)

    def lease(seed):
        with pool.lease(source) as worker:
            return next(worker.play({}, "default", [seed], timeout=20)).metrics["pid"]

    with ThreadPoolExecutor(6) as threads:
        pids = set(threads.map(lease, range(1, 13)))
    assert len(pids) == 2
    assert eventually(lambda: all(map(is_gone, pids)))


def test_a_hung_worker_does_not_outlive_a_killed_parent(tmp_path):
    (tmp_path / "game.py").write_text(
        "import os\nopen('new', 'w').write(str(os.getpid()))\nos.rename('new', 'pid')\n"
        "while True: pass"
    )
    code = (
        "import pathlib, sys; from ashdeck.plugins import sources, worker;"
        "worker.Worker(sources.PluginSource(pathlib.Path(sys.argv[1])))"
    )
    with subprocess.Popen([sys.executable, "-c", code, tmp_path / "game.py"]) as parent:
        started = eventually((tmp_path / "pid").exists)
        parent.kill()
    assert started
    assert eventually(lambda: is_gone(int((tmp_path / "pid").read_text())))
