"""What commands write: files, standard output, and commands to paste."""

import errno
import io
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import ashdeck as library
from ashdeck.cli.main import main
from ashdeck.core.locations import CONFIG, EXAMPLES
from ashdeck.engine.runner import Runner

COMMAND = [sys.executable, "-m", "ashdeck"]
WRITERS = {
    "report": "report duel.py -n 20 --output out.html",
    "prototype": "prototype deckbuilder --output out.html",
    "record": "record deckbuilder --output out.json",
    "convert": "convert pig --output out.json",
    "freeze": "freeze duel.py --output out.json",
}
OLD = '{"baseline_version": 1}'
NAME = "Épée 打击 🎲"
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX limits and pipes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("duel.py").write_text("def play(seed, hp=2): return seed % 4 < hp")
    return tmp_path


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def with_tiny_files(script):
    """Return a command that runs `script` where no file may pass one block.

    Python would cut its own bytecode files short there, and break every later run.
    """
    return ["sh", "-c", f"export PYTHONDONTWRITEBYTECODE=1; ulimit -f 1; {script}", "sh", *COMMAND]


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)
@pytest.mark.slow
def test_a_failed_output_keeps_the_old_file(ashdeck, monkeypatch, command):
    Path(command.split()[-1]).write_text(OLD)
    before = contents()
    monkeypatch.setattr(os, "fsync", full_disk)
    done = ashdeck(*command.split())
    assert (done.status, done.out, contents()) == (2, "", before)
    assert "No space left" in done.err


@pytest.mark.slow
@posix
def test_a_real_limit_on_file_size_keeps_the_old_file():
    Path("out.json").write_text(OLD)
    before = contents()
    limited = [*with_tiny_files('exec "$@"'), *WRITERS["convert"].split()]
    done = subprocess.run(limited, capture_output=True, text=True)
    assert (done.returncode, contents()) == (2, before)
    assert "File too large" in done.stderr


@pytest.mark.parametrize(
    "command",
    [
        *(f"{WRITERS[name]}/x.json" for name in WRITERS),
        f"report duel.py --output {'x' * 300}.html",
        "record deckbuilder --pick win --output out.txt",
        "freeze duel.py --output duel.py",
    ],
    ids=lambda command: command[:50],
)
def test_the_path_is_checked_before_playing(ashdeck, monkeypatch, command):
    monkeypatch.setattr(Runner, "__init__", None)
    done = ashdeck(*command.split())
    assert (done.status, done.err.count("\n"), list(contents())) == (2, 1, ["duel.py"])


@pytest.mark.slow
def test_an_output_never_replaces_what_the_game_is_made_of(ashdeck):
    ashdeck("new", "bridge", "--kind", "program")
    Path("rare.py").write_text("# imported by one game in a million")
    Path("hp.txt").write_text("2")
    Path("late.txt").write_text("2")
    Path("reads.py").write_text(
        "HP = int(open('hp.txt').read())\n"
        "def play(seed, hp=2): return seed % 4 < (hp if hp == 2 else int(open('late.txt').read()))"
    )
    Path("tuned.json").write_text(library.load("reads.py").to_json())
    os.link("hp.txt", "alias.txt")
    before = contents()
    for game, output, cause in [
        ("bridge.json", "bridge_program.py", "files of bridge.json"),
        ("tuned.json", "reads.py", "files of reads.py"),
        ("tuned.json", "tuned.json", "the game itself"),
        ("reads.py", "alias.txt", "files of reads.py"),
        ("reads.py", "late.txt", "files of reads.py"),
        ("reads.py", "rare.py", "holds code"),
    ]:
        done = ashdeck("report", game, "-n", 20, "--output", output)
        assert (done.status, contents()) == (2, before)
        assert cause in done.err


def test_an_output_never_replaces_a_built_in_games_file(ashdeck, monkeypatch):
    monkeypatch.setattr(os, "replace", None)
    done = ashdeck("prototype", "merge", "--output", next(CONFIG.rglob("merge*.json")))
    assert done.status == 2
    assert "built-in" in done.err


def test_the_library_never_writes_a_record_over_its_game(ashdeck):
    ashdeck("new", "mine", "--kind", "deckbuilder")
    before = contents()
    with pytest.raises(library.InputError, match="the game itself"):
        library.write_record(library.replay(library.load("mine.json")), "mine.json")
    assert contents() == before


def test_a_starter_of_two_files_is_written_whole_or_not_at_all(ashdeck, monkeypatch):
    steps = iter([os.fsync, full_disk])
    monkeypatch.setattr(os, "fsync", lambda file: next(steps)(file))
    assert ashdeck("new", "bridge", "--kind", "program").status == 2
    assert list(contents()) == ["duel.py"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["game(v2).py", "-it's.py"])
def test_printed_commands_run_as_printed(ashdeck, name):
    suggested = ashdeck("new", "--", name).out.splitlines()[1]
    report = ashdeck("report", "-n", 20, "-o", "r.html", "--json", "--", name).json
    for line in suggested, report["commands"][0]:
        assert f'{name}"' in line
        assert ashdeck(*shlex.split(line)[1:], "--workers", 1).status == 0


def named_sheet():
    sheet = json.loads((EXAMPLES / "rules" / "pig.json").read_bytes()) | {"title": NAME}
    Path("sheet.json").write_text(json.dumps(sheet))
    return "sheet.json"


@pytest.mark.parametrize("code_page", ["cp1252", "cp936"])
def test_redirected_output_can_be_read_back(monkeypatch, code_page):
    with open("spec.json", "w", encoding=code_page) as file, pytest.raises(SystemExit, match="0"):  # noqa: PT012
        monkeypatch.setattr(sys, "stdout", file)
        main(["convert", named_sheet()])
    assert library.load("spec.json").info.title == NAME


def test_json_for_a_windows_pipe_is_ascii(capsys, monkeypatch):
    from ashdeck.cli.output import print_document

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        print_document(json.dumps({"title": NAME}, ensure_ascii=False))
    printed = capsys.readouterr().out
    assert printed.isascii()
    assert json.loads(printed) == {"title": NAME}


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("option", ["--version", "--help"])
def test_a_full_standard_output_is_one_message(option):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, option], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "standard output: No space left" in done.stderr


@pytest.mark.slow
@posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_result_that_only_partly_fits_is_an_error(monkeypatch, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    limited = [*with_tiny_files('exec "$@" > out.json'), "convert", "pig"]
    done = subprocess.run(limited, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("Error: Cannot write to standard output")


@pytest.mark.slow
@posix
def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL])
def test_a_check_keeps_its_status_when_its_reader_leaves(ashdeck, monkeypatch, number):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(number, os.strerror(number))

    sheet = (EXAMPLES / "rules" / "pig.json").read_text("utf-8")
    Path("broken.json").write_text(sheet.replace("roll(", "rol("), "utf-8")
    monkeypatch.setattr(sys, "stdout", Closed())
    assert ashdeck("games") == (0, "", "")
    assert ashdeck("lint", "broken.json") == (1, "", "")
