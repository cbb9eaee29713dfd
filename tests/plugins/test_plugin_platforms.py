"""What engines, their builds and other Pythons need of the plug-in host."""

import sys

import pytest

from ashdeck.core.outcomes import MAX_SEED
from ashdeck.plugins.program_files import command_files
from ashdeck.workspace.loading import load
from tests.plugins.plugin_files import manifest, play, plugin, program, reasons

READS_LIKE_GODOT = """
import json, os
while line := os.read(0, 1023):
    request = json.loads(line)
    if request["op"] == "describe":
        print(json.dumps({{"protocol": 1, "params": {params}}}), flush=True)
    for seed in request.get("seeds", ()):
        print(json.dumps({{"seed": seed, "won": True, "bytes": len(line)}}), flush=True)
"""
BUILDS = {
    "Godot app": "Game.app/Contents/MacOS/Game | Game.app/Contents/Resources/Game.pck",
    "Unity app": "Game.app/Contents/MacOS/Game | Game.app/Contents/Resources/Data/level0 "
    "Game.app/Contents/Frameworks/GameAssembly.dylib",
    "console wrapper": "Game.console.exe | Game.exe Game.pck",
    "IL2CPP": "Game.exe | GameAssembly.dll Game_Data/level0",
    "IL2CPP on Linux": "Game.x86_64 | GameAssembly.so Game_Data/level0",
    "Godot C#": "Game.exe | Game.pck data_Game_windows_x86_64/Game.dll",
    ".NET": "My.Game | My.Game.dll Rules.dll My.Game.runtimeconfig.json",
}


def godot(folder, params):
    (folder / "engine.py").write_text(READS_LIKE_GODOT.format(params=params))
    return load(manifest(folder, ["python", "engine.py"]))


def made(folder, names):
    paths = [folder / name for name in names.split()]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return set(paths)


def test_requests_fit_what_godot_reads_at_once(tmp_path):
    game = godot(tmp_path, {"gold": 5, "生命": 0.5})
    for seeds in range(1, 1001), range(MAX_SEED - 999, MAX_SEED + 1):
        outcomes = play(game, seeds)
        assert outcomes.won.sum() == 1000
        assert 700 < outcomes.metrics["bytes"].max() <= 1023


def test_parameters_too_long_for_godot_are_named_as_the_cause(tmp_path):
    params = {f"a_long_parameter_{number}": 1 for number in range(50)}
    assert "Godot reads 1,024" in reasons(play(godot(tmp_path, params), [1]))[1]
    body = 'print(json.dumps({"seed": seed, "won": True, "batch": len(request["seeds"])}))'
    assert play(program(tmp_path, body, params=params), range(1, 201)).metrics["batch"].max() > 190


@pytest.mark.parametrize("is_elsewhere", [False, True])
@pytest.mark.parametrize("build", BUILDS.values(), ids=BUILDS)
def test_a_whole_build_is_watched_and_what_it_writes_is_not(tmp_path, build, is_elsewhere):
    executable, _, rest = build.partition(" | ")
    expected = made(tmp_path / "build", f"{executable} {rest}")
    made(tmp_path / "build", "save.json data_out/games.csv Game_Data/player.log")
    if is_elsewhere:
        found = command_files(tmp_path / "design", [str(tmp_path / "build" / executable)])
    else:
        found = command_files(tmp_path, [f"build/{executable}"])
    assert found == expected


def test_assemblies_that_an_installed_runtime_runs_are_watched(tmp_path):
    [editor] = made(tmp_path, "Godot.app/Contents/MacOS/Godot")
    folder = tmp_path / "game"
    project = made(folder, "project.godot Main.cs .godot/mono/temp/bin/Debug/Game.dll")
    assert command_files(folder, [str(editor), "--path", "."]) == project
    assemblies = made(folder, "bin/Game.dll bin/Rules.dll")
    assert command_files(folder, ["dotnet", "bin/Game.dll"]) == assemblies


def test_a_rebuilt_library_is_a_new_version(tmp_path):
    program(tmp_path, 'print(json.dumps({"seed": seed, "won": True}))')
    made(tmp_path, "Game.dll Rules.dll")
    file = manifest(tmp_path, ["python", "engine.py", "Game.dll"])
    before = load(file).fingerprint
    (tmp_path / "Rules.dll").write_text("rebuilt")
    assert load(file).fingerprint != before


@pytest.mark.slow
def test_a_worker_that_ran_out_of_memory_is_replaced(tmp_path):
    game = plugin(
        tmp_path,
        """
        leaked = []
        def play(seed):
            leaked.append(seed)
            if len(leaked) > 25 or seed == 40: raise MemoryError
            return True
        """,
    )
    outcomes = play(game, range(1, 61))
    assert reasons(outcomes) == {40: "MemoryError (game.py, line 5)"}
    assert outcomes.won.sum() == 59


def test_a_python_game_that_does_not_repeat_is_told_of_hash_none(tmp_path):
    code = "import os\ndef play(seed): return {'won': True, 'order': os.getpid()}"
    [warning] = plugin(tmp_path, code).warnings()
    assert "hash(None)" in warning


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14")
@pytest.mark.parametrize("returned", ["Outcome", "random.Random[int]"])
def test_annotations_may_name_what_is_never_imported(tmp_path, returned):
    code = f"""
        import random, typing
        if typing.TYPE_CHECKING:
            from cards import Outcome, Seed
        def play(seed: Seed, luck: float = 1, hp: random.Nothing[int] = 3) -> {returned}:
            return dict(won=True, luck=luck)
    """
    game = plugin(tmp_path, code)
    assert play(game.with_values(luck=0.5), [1]).metrics["luck"].tolist() == [0.5]
