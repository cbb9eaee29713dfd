"""Fuzzes rule sheets. Each case follows from its number, and a crash or a hang names the number.

python -m tests.sheets.fuzz.campaign lint 0 20000      spoilt sheets, through the checker
python -m tests.sheets.fuzz.campaign kernels 0 1000    those that pass, through both kernels too
python -m tests.sheets.fuzz.campaign plain 0 500       random sheets, against the plain evaluator
"""

import faulthandler
import json
import random
import sys
import traceback
from collections import Counter
from pathlib import Path

from ashdeck.core.errors import InputError
from ashdeck.sheets.documents import sheet_from_document
from ashdeck.sheets.linting import lint_sheet
from ashdeck.sheets.loading import game_from_sheet
from tests.sheets.fuzz.guarded import exercise
from tests.sheets.fuzz.mutations import mutant, renamed, soup_sheet
from tests.sheets.plain.classic_sheets import classic_sheet
from tests.sheets.plain.comparing import compare
from tests.sheets.plain.random_sheets import random_sheet
from tests.sheets.rule_sheets import loaded

EXAMPLES = sorted((Path(__file__).parents[3] / "examples" / "rules").glob("*.json"))
EXAMPLES += sorted((Path(__file__).parents[1] / "as_others_write").glob("*.json"))
WATCHDOG_SECONDS = 120


def spoilt_sheet(number):
    rng = random.Random(number)
    if (way := number % 8) < 2:
        return soup_sheet(rng)
    if way == 2:
        spec = classic_sheet(rng, rows=4, risk=0.1)
    elif way < 5:
        spec = json.loads(rng.choice(EXAMPLES).read_text(encoding="utf-8"))
    else:
        spec = random_sheet(number, rows=2)
    return (renamed if rng.random() < 0.15 else mutant)(spec, rng)


def _lint(number, *, is_played=False):
    try:
        sheet = sheet_from_document(spoilt_sheet(number))
    except InputError:
        return ["refused"]
    if not lint_sheet(sheet, trial=False).passed:
        return ["refused"]
    game = game_from_sheet(sheet, source="fuzz")
    assert loaded(game.to_document()).info.version == game.info.version
    if is_played:
        exercise(game, random.Random(number))
    return ["passed"]


CASES = {
    "lint": _lint,
    "kernels": lambda number: _lint(number, is_played=True),
    "plain": lambda number: compare(loaded(random_sheet(number)), range(1, 7)),
}


def main(kind, first, stop):
    faulthandler.enable()
    counts = Counter()
    for number in range(int(first), int(stop)):
        print(number, end=" ", file=sys.stderr, flush=True)
        faulthandler.dump_traceback_later(WATCHDOG_SECONDS, exit=True)
        try:
            counts.update(CASES[kind](number))
        except Exception:
            counts["FAILED"] += 1
            print(f"\nCase {number}: {traceback.format_exc(limit=-3)}", file=sys.stderr)
    print(json.dumps(counts))
    return counts["FAILED"] > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
