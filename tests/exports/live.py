"""Runs a live report's JavaScript under Node, and asks Python the same."""

import base64
import json
import re
import subprocess
import tempfile
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from ashdeck.core.errors import AshdeckError
from ashdeck.exports.live.page import answering_script
from ashdeck.exports.prototype.runtimes import node_path
from tests.exports.programs import needed

_MAIN = """
(async () => {
  const told = [];
  for (const { sent, settings } of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
    const { setup } = sent;
    const player = await Player.load(setup);
    told.push([]);
    for (const setting of settings) told.at(-1).push(await (EXPRESSION));
  }
  console.log(JSON.stringify(told));
})();"""
ANSWER = "answerAt(setup, (job) => player.sample(job), { ...setting, games: setup.seeds.count })"


def node_output(script, given=None):
    node = needed(node_path(), "Node")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "live.cjs")
        file.write_text(answering_script() + script, "utf-8")
        command = [node, str(file)]
        done = subprocess.run(
            command, input=json.dumps(given), capture_output=True, encoding="utf-8"
        )
    assert not done.returncode, done.stderr
    return json.loads(done.stdout)


def under_node(reports, expression=ANSWER):
    """For each (what a page is sent, its settings), the expression at each setting."""
    given = [{"sent": sent, "settings": settings} for sent, settings in reports]
    return node_output(_MAIN.replace("EXPRESSION", expression), given)


def unpacked(page):
    packed = re.search(r'<script id="packed" type="text/plain">(.*?)</script>', page)[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def settings_of(setup, luck, count):
    """Each slider is the axis in turn. About half of them have moved."""
    sliders = setup["sliders"]
    return [
        {
            "values": [luck.choice([luck.choice(s["stops"]), s["value"]]) for s in sliders],
            "along": index % len(sliders),
        }
        for index in range(count)
    ]


def tuned(question, setting):
    game, pairs = question.game, zip(question.paths, setting["values"], strict=True)
    return game.with_values({path: game.param(path).to_shown(value) for path, value in pairs})


def answer_in_python(question, setting):
    try:
        axis = question.paths[setting["along"]]
        return replace(question, game=tuned(question, setting), paths=(axis,)).answer()
    except AshdeckError as error:
        return {"problem": str(error)}


def assert_alike(found, expected):
    """Only the last digits of an interval's ends may differ, and a refusal's words."""
    assert found.keys() == expected.keys(), (found.get("problem"), expected.get("problem"))
    if "problem" in found:
        return

    def plainly(answer):
        notes = [re.sub(r"(does not allow \(.*?\))\..*", r"\1", note) for note in answer["notes"]]
        points = [(point["value"], float(point["estimate"])) for point in answer["points"]]
        return answer | {"notes": notes, "points": points, "height": float(answer["height"])}

    assert plainly(found) == plainly(expected)
    for point, other in zip(found["points"], expected["points"], strict=True):
        for end in "low", "high":
            assert point[end] == (other[end] and pytest.approx(other[end], rel=1e-8))
