"""The command line of any study's answer, of a playtest and of a plan."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ashdeck.core.game import Game
from ashdeck.engine.seeds import Seeds
from ashdeck.stats.evidence import Wins
from ashdeck.studies.balance.target_report import TARGETS
from ashdeck.studies.decisions.ab import AB
from ashdeck.studies.decisions.compare import COMPARE
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.number_plan import NumberPlan
from ashdeck.studies.decisions.plan import Plan
from ashdeck.studies.decisions.plan_study import PLAN
from ashdeck.studies.decisions.totals import Totals
from ashdeck.studies.flags import NotGiven
from ashdeck.studies.patches.study import BALANCE
from ashdeck.studies.study import Answer
from ashdeck.studies.tuning.simulation import SIMULATE
from ashdeck.tables.spreadsheet_formulas import guard_formula
from ashdeck.tables.table import Table
from ashdeck.workspace.commands import (
    Command,
    Start,
    as_declared,
    attachment,
    command,
    of_study,
    of_two,
)


def of_answer(answer: Answer) -> Command:
    if answer.study is TARGETS:  # its command is an option of `verify`
        name, files = attachment("targets", ".json", answer.arguments["targets"].to_json())
        return command("verify", *answer.about, targets=name, files=files)
    if answer.study is BALANCE:
        name, files = attachment("targets", ".json", answer.arguments["targets"].to_json())
        line = of_study(BALANCE, *answer.about, **{**answer.arguments, "targets": name})
        return Command(line.lines, {**line.files, **files}, line.subjects)
    if answer.study.name == "campaign":
        return _of_campaign(answer)
    if answer.study is COMPARE:
        return _of_comparison(answer)
    return of_study(answer.study, *answer.about, **answer.arguments)


def _of_campaign(answer: Answer) -> Command:
    from ashdeck.studies.campaigns.editing import as_text
    from ashdeck.studies.campaigns.players.log import totals_text

    name, files = attachment("levels", *as_text(answer.result.source))
    arguments = {**answer.arguments, "levels": name}
    if (saved := arguments.get("calibration")) is not None and not isinstance(saved, str | Path):
        arguments["calibration"], more = attachment("calibration", ".json", saved.to_json())
        files |= more
    if (table := arguments.get("players")) is not None and not isinstance(table, str | Path):
        # A log stays out of the pin: it is large, and says who played.
        totals = totals_text(table) if isinstance(table, Table) else None
        named, more = attachment("players", ".csv", totals) if totals else (table.name, {})
        arguments["players"], files = named, files | more
    line = of_study(answer.study, *answer.about, **arguments)
    return Command(line.lines, {**line.files, **files}, line.subjects)


def _of_comparison(answer: Answer[Decision]) -> Command:
    """One `compare` if A and B differ in values alone; else each rate, then the verdict on them."""
    (a, b), decision, games = answer.about, answer.result, answer.arguments["games"]
    claim = decision.hypothesis
    asked = {key: answer.arguments.get(key) for key in ("metric", "until_decided")}
    delta = claim.delta if decision.flips else answer.arguments.get("delta")
    settings: dict[str, Any] = {"delta": delta, "direction": claim.direction}
    if isinstance(delta, NotGiven) and not decision.flips:  # the command works it out again
        del settings["delta"]
    if whole := of_two(a, b, games=games, **asked, **settings, confidence=decision.confidence):
        return whole
    if decision.fallback or not decision.flips:  # no command judges typed means
        means = of_study(SIMULATE, a, games=games) + of_study(SIMULATE, b, games=games)
        return Command(means.lines, means.files, {"A": a, "B": b})
    pairs: Any = decision.contrast().result.evidence
    played = Seeds.of(games, 1).head(pairs.games + decision.errors)
    counts = f"{pairs.both},{pairs.a_only},{pairs.b_only},{pairs.neither}"
    verdict = of_study(AB, paired=counts, **settings, confidence=decision.difference.confidence)
    parts = of_study(SIMULATE, a, games=played) + of_study(SIMULATE, b, games=played) + verdict
    return Command(parts.lines, parts.files, {"A": a, "B": b})


def of_playtest(
    totals: Totals, *, split: Sequence[float] | None = None, **claim: Any
) -> Command | None:
    """Judges a table of the arms' totals. None for repeat players and numbers: they need rows."""
    if totals.by_player or totals.column:
        return None
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(["arm", "wins", "games"])
    for arm in totals.arms:
        counts = (arm.counts.wins, arm.counts.games) if isinstance(arm.counts, Wins) else (0, 0)
        writer.writerow([guard_formula(arm.name), *counts])
    name, files = attachment("playtest", ".csv", table.getvalue())
    options = {"arm": "arm", "successes": "wins", "trials": "games"} | claim
    options["split"] = split and ":".join(map(str, split))
    if "target" not in claim:
        options["control"] = totals.control
    return command(AB.name, None, name, files=files, **as_declared(AB, options)[1])


def of_plan(
    plan: Plan | NumberPlan, *, pilot: Game | None, games: int | None, **options: Any
) -> Command:
    """`options` are those that the plan does not keep as they were given, such as `per_day`."""
    sample = plan.sample
    options |= {"delta": sample.delta, "power": sample.power, "confidence": sample.confidence}
    options["have"] = plan.detectable.n_a
    if pilot is None:
        return of_study(PLAN, baseline=sample.baseline, **options)
    if Start.of(pilot).files and pilot.reset().fingerprint != pilot.fingerprint:
        paired = "flip_share" if isinstance(plan, Plan) else "paired_sd"
        options[paired] = getattr(sample, paired)  # a spec file has no preset to measure it against
    return of_study(PLAN, pilot, games=games, **options)
