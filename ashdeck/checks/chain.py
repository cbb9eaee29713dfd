"""Shows that one change to the spec moves Python, Node and the browser alike."""

from itertools import cycle, islice

from ashdeck.checks.browsers import missing_programs
from ashdeck.checks.check import Check
from ashdeck.core.errors import AshdeckError
from ashdeck.core.game import Game
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.params import Number
from ashdeck.exports.prototype import runtimes
from ashdeck.exports.prototype.runtimes import ScriptedGame
from ashdeck.workspace.loading import load


def check_chain(*, path: str = "energyMax", value: Number = 1) -> Check:
    """Play the base deckbuilder's script in all three places, before and after setting `path`.

    It neither passes nor fails if nothing disagreed, but Node or Chromium is not installed.
    """
    base = load("deckbuilder", bot=SCRIPT_BOT)
    changed = base.with_values({path: value})
    change = f"{path} {base.value(path)} → {changed.value(path)}"
    expected = base.digest(), changed.digest()
    digests = {"Python": expected}
    if expected[0] == expected[1]:
        evidence = f"{change} leaves the digest as it was, so it shows nothing."
        return Check("", False, evidence)

    cases = _case(base), _case(changed)
    try:
        if node := runtimes.node_path():
            before, after = runtimes.play_under_node(cases, node=node)
            digests["Node"] = before["digest"], after["digest"]
        if chromium := runtimes.chromium_path():
            first, second = (runtimes.digest_in_browser(case, chromium=chromium) for case in cases)
            digests["Chromium"] = first, second
    except AshdeckError as error:
        return Check("", False, str(error))

    for runtime, pair in digests.items():
        for when, got, wanted in zip(("Before", "After"), pair, expected, strict=True):
            if got != wanted:
                evidence = f"{when} {change}, {runtime} gives {got}, but Python gives {wanted}."
                return Check("", False, evidence)
    if missing := missing_programs(digests):
        ran = " and ".join(digests)
        evidence = f"{change} changes the digest in {ran}. To check the rest, install {missing}."
        return Check("", None, evidence)
    evidence = f"{change} changes the digest, and Python, Node and Chromium agree before and after."
    return Check("", True, evidence)


def _case(game: Game) -> ScriptedGame:
    """The script, repeated for as long as the game could last."""
    spec = game.spec
    return ScriptedGame(
        game, spec.seed, list(islice(cycle(spec.script), game.simulator.step_limit(spec)))
    )
