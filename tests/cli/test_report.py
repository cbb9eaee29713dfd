import re
import shlex

import pytest

from ashdeck.core.locations import EXAMPLES

SECTIONS = ["Findings", "Charts", "Changed values", "Sample sizes", "Versions", "Reproduce"]


@pytest.mark.slow
def test_the_standard_report_is_whole_and_its_commands_give_its_findings(ashdeck, tmp_path):
    output = tmp_path / "report.html"
    game = "deckbuilder", "--preset", "boss", "--set", "enemyHp=99", "--seeds", "301:400"
    made = ashdeck("report", *game, "--output", output, "--title", "<i>Act 2</i>", "--json").json
    page = output.read_text(encoding="utf-8")
    assert re.findall("<h2>(.*?)</h2>", page) == SECTIONS
    assert "<h1>&lt;i&gt;Act 2&lt;/i&gt;</h1>" in page
    assert "<td>enemyHp</td><td>104</td><td>99</td>" in page
    assert not re.search("https?:|<script|src=", page)
    ids = re.findall(r' id="(.*?)"', page)
    assert len(set(ids)) == len(ids)
    assert set(re.findall(r"url\(#(.*?)\)", page)) <= set(ids)
    printed = "".join(ashdeck(*shlex.split(line)[1:]).out for line in made["commands"])
    assert len(made["findings"]) == 4
    assert [finding for finding in made["findings"] if finding not in printed] == []


@pytest.mark.slow
def test_a_rule_sheet_travels_inside_its_report(ashdeck, tmp_path):
    sheet = EXAMPLES / "rules" / "gamblers-ruin.json"
    assert ashdeck("report", sheet, "-n", 20, "-o", tmp_path / "r.html").status == 0
    assert 'download="gamblers-ruin-' in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_bare_plugin_whose_games_fail_is_reported_with_status_1(ashdeck, tmp_path):
    plugin = tmp_path / "flaky.py"
    plugin.write_text("def play(seed):\n    return 1 / (seed % 5) > 0.4\n")
    assert ashdeck("report", plugin, "--seeds", "1:20", "-o", tmp_path / "r.html").status == 1
    assert "4 games that failed to run" in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("output", [".", "missing/r.html", "spec.json"])
def test_a_bad_output_is_refused_before_playing(ashdeck, tmp_path, output):
    spec = tmp_path / "spec.json"
    spec.write_bytes((EXAMPLES / "rules" / "pig.json").read_bytes())
    done = ashdeck("report", spec, "--output", tmp_path / output)
    assert (done.status, done.out) == (2, "")
    assert "--output is" in done.err
