import json
import shutil
import subprocess
import sys

import pytest

from ashdeck.core.shell import file_word, quoted, shell_line

WORDS = [
    "game(v2).py", "my game.py", "Bob's.py", "a&b;c|d", "cards.[x].cost=*", "~", "#1", "", "=x",
    "1,2,3,4", "@deck", "15%", "打击.damage=3", r"C:\My Games\duel.py", r"\\server\duel.py",
    "end\\", "$5 card", "`x`", 'the "big" one', "Zap!", "it's $5", "“x”", "{a,b}", "two\nlines",
]  # fmt: skip


@pytest.mark.parametrize("shell", ["sh", "bash", "zsh", "pwsh"])
def test_a_shell_passes_each_word_on_unchanged(shell, monkeypatch, tmp_path):
    if not (program := shutil.which(shell)):
        pytest.skip(f"needs {shell}")
    (tmp_path / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32" if shell == "pwsh" else "linux")
        line = "& " * (shell == "pwsh") + shell_line([sys.executable, "echo.py", *WORDS])
    assert json.loads(subprocess.check_output([program, "-c", line], cwd=tmp_path)) == WORDS


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_ordinary_words_are_written_alike_everywhere(platform, monkeypatch):
    """cmd knows no single quotes, and PowerShell makes a list of 1,2."""
    monkeypatch.setattr(sys, "platform", platform)
    words = ["game(v2).py", "Bob's deck.json", "--paired", "1,2", "--axis", "hp=1:9", "15%"]
    assert shell_line(words) == '"game(v2).py" "Bob\'s deck.json" --paired "1,2" --axis hp=1:9 15%'


def test_other_words_are_written_for_this_machine(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert [quoted("it's $5"), quoted("Zap!")] == ["'it''s $5'", '"Zap!"']
    monkeypatch.setattr(sys, "platform", "darwin")
    assert quoted("Zap!") == "'Zap!'"


def test_a_file_is_never_taken_for_an_option():
    assert [file_word("-a.py"), file_word("a-.py")] == ["./-a.py", "a-.py"]
