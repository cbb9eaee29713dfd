"""Whatever classic sheet an earlier release loads must load today, and mean the same.

python -m tests.sheets.fuzz.releases FOLDER 0 20000    where FOLDER holds that release's source
"""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

from tests.sheets.fuzz.mutations import mutant, renamed, soup_sheet
from tests.sheets.plain.classic_sheets import classic_sheet

ROOT = Path(__file__).parents[3]
_PLAYED_EVERY = 25
_DESCRIBE = """
import json, sys
from ashdeck.core.errors import InputError
from ashdeck.sheets.loading import game_from_rule_document

def tried(work):
    try:
        return work()
    except InputError as error:
        return {"error": str(error)}

def described(spec, is_played):
    game = game_from_rule_document(spec, source="fuzz")
    runs = [(bot, seed) for bot in game.bots for seed in (1, 2, 3) if is_played]
    digests = [tried(lambda: game.with_bot(bot).digest(seed)) for bot, seed in runs]
    digests = [each if isinstance(each, str) else each["error"].split(",")[0] for each in digests]
    return {"version": game.info.version, "json": game.to_document(), "digests": digests}

print(json.dumps([tried(lambda: described(*case)) for case in json.load(sys.stdin)]))
"""


def classic_case(number, examples):
    rng = random.Random(number)
    if number % 4 < 2:
        return soup_sheet(rng)
    spec = classic_sheet(rng, rows=2, risk=0.1) if number % 4 == 2 else rng.choice(examples)
    return (renamed if rng.random() < 0.3 else mutant)(spec, rng)


def described(folder, cases):
    """Each case is a spec, and whether to play it."""
    environment = os.environ | {"PYTHONPATH": str(folder)}
    command, given = [sys.executable, "-c", _DESCRIBE], json.dumps(cases)
    output = subprocess.check_output(command, input=given, text=True, cwd=folder, env=environment)
    return json.loads(output)


def differences(cases, earlier, folder=ROOT):
    for (spec, _), old, new in zip(cases, earlier, described(folder, cases), strict=True):
        if old != new:
            yield spec, {key: (old.get(key), new[key]) for key in new if old.get(key) != new[key]}


def main(folder, first, stop):
    paths = sorted(Path(folder).glob("examples/rules/*.json"))
    examples = [json.loads(path.read_text(encoding="utf-8")) for path in paths]
    numbers = range(int(first), int(stop))
    cases = [(classic_case(n, examples), n % _PLAYED_EVERY == 0) for n in numbers]
    loaded = [
        pair for pair in zip(cases, described(folder, cases), strict=True) if "json" in pair[1]
    ]
    found = [*differences(*zip(*loaded, strict=True), Path.cwd())]
    for difference in found:
        print(json.dumps(difference, ensure_ascii=False))
    print(f"{len(loaded)} of {len(cases)} load in the release, and {len(found)} differ.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
