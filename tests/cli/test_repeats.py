import pytest
import typer.main

from ashdeck.cli.main import app


def warnings_of(capsys, line):
    name, *arguments = line.split()
    typer.main.get_command(app).commands[name].make_context(name, arguments)
    return capsys.readouterr().err.splitlines()


@pytest.mark.parametrize(
    ("line", "subject", "kept"),
    [
        ("solve merge --axis A --target 1% --axis B", "--axis", "'B'"),
        ("simulate merge -n 5 --games=7", "-n", "'7'"),
        ("dashboard --browser --no-browser", "--browser", "--no-browser"),
        ("simulate merge --set slots=9 --set hp=1 --set slots=8", "--set sets 'slots'", "'8'"),
        ("compare merge --b slots=9 --b slots=8", "--b sets 'slots'", "'8'"),
    ],
)
def test_a_value_that_a_later_one_replaces_is_warned_of(capsys, line, subject, kept):
    [warning] = warnings_of(capsys, line)
    assert warning.startswith(f"Warning: {subject} ")
    assert warning.endswith(f"{kept}.")


@pytest.mark.parametrize(
    "line",
    [
        "sweep merge --axis a=1:2 --axis b=1:2 --json --json",
        "compare merge --a slots=9 --b slots=8 --set x=1 --set x=1",
        "report merge --title --output --output x",
    ],
)
def test_what_loses_nothing_is_not(capsys, line):
    assert warnings_of(capsys, line) == []


def test_the_last_value_is_the_one_played(ashdeck):
    done = ashdeck("simulate", "deckbuilder", "-n", 5, "-n", 7, "--json")
    assert (done.json["games"], done.err.count("Warning")) == (7, 1)
