"""The manual's examples run, and its links lead somewhere."""

import doctest
import functools
import re
import shlex
import shutil
from pathlib import Path

import pytest

import ashdeck
from ashdeck.cli.main import app, main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def outside_blocks(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)


def links(page):
    """The file and the #anchor of each link within the repository. Either may be empty."""
    prose = re.sub(r"`[^`\n]*`", "", outside_blocks(page))
    return re.findall(r"\]\((?!https?:)([^)#]*)(#[^)]*)?\)", prose)


@functools.cache
def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", outside_blocks(page), re.M)
    return {"#" + re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}


def broken_links(page):
    def works(target, anchor):
        return target.exists() and (not anchor or anchor in anchors(target))

    return [
        file + anchor
        for file, anchor in links(page)
        if not works(page.parent / (file or page.name), anchor)
    ]


@pytest.mark.slow
@each_page
def test_examples_give_what_they_show(page, tmp_path, monkeypatch, capsys):
    """`pycon` blocks are doctests. In `console` blocks, each `$ ashdeck` line is run."""
    for folder in "examples", "config", "data":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    report = []
    assert not doctest.DocTestRunner(optionflags=OPTIONS).run(test, out=report.append).failed, (
        report[0]
    )

    for command, shown in re.findall(
        r"^\$ ashdeck (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M
    ):
        with pytest.raises(SystemExit) as stop:
            main(shlex.split(command, comments=True))
        printed = "".join(capsys.readouterr())
        if shown.strip():
            assert doctest.OutputChecker().check_output(shown, printed, OPTIONS), printed
        else:
            assert not stop.value.code, printed


@each_page
def test_links_lead_to_files_and_their_headings(page):
    assert broken_links(page) == []


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# Is `it` real?\n[a](#is-it-real) [b](page.md#real) [c](gone.md) `[d](code)`")
    assert broken_links(page) == ["page.md#real", "gone.md"]


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    linked = {page: {(page.parent / file).resolve() for file, _ in links(page)} for page in PAGES}
    indexed = linked[ROOT / "README.md"] | linked[ROOT / "docs" / "games" / "README.md"]
    assert set(PAGES[1:]) - indexed == set()
    assert set((ROOT / "docs" / "images").iterdir()) - set().union(*linked.values()) == set()


def test_every_public_name_and_every_command_is_in_the_manual():
    library, commands = (
        (ROOT / "docs" / name).read_text("utf-8") for name in ("library.md", "cli.md")
    )
    assert [name for name in ashdeck.__all__ if not re.search(rf"`{name}\b", library)] == []
    assert all(getattr(ashdeck, name) for name in ashdeck.__all__)
    names = [command.name for command in app.registered_commands]
    assert [name for name in names if f"`ashdeck {name}" not in commands] == []


@each_page
def test_examples_use_public_names_only(page):
    assert not re.findall(r"(?:from|import) ashdeck\.\w+", "".join(blocks(page, "pycon")))
