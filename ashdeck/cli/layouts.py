"""Prints a study's answer: as JSON, as its findings, or in a layout of the study's own."""

import math
from collections.abc import Callable, Sequence
from dataclasses import astuple, replace
from typing import TYPE_CHECKING

from ashdeck.cli.output import (
    as_in_a_frame,
    exit_if_games_failed,
    in_full,
    print_findings,
    print_frame,
    print_json,
    print_table,
    printable,
    warn,
)
from ashdeck.core.round_numbers import written
from ashdeck.core.wording import percent

if TYPE_CHECKING:
    from ashdeck.studies.decisions.contrasts import Judged
    from ashdeck.studies.decisions.decision import Decision
    from ashdeck.studies.decisions.plan import Plan
    from ashdeck.studies.insight.distance import Distances
    from ashdeck.studies.play.matchups_result import Matchups
    from ashdeck.studies.study import Answer
    from ashdeck.studies.tuning.map_result import PhaseMap
    from ashdeck.studies.tuning.simulation import Simulation
    from ashdeck.studies.tuning.sweep_result import Sweep

_LISTED_SEEDS = 8
_UNEVEN = (
    "If the split was meant to be uneven, give it, as in --split 90:10. Arms such as levels are "
    "better judged against a --target."
)


def print_answer(answer: "Answer", *, as_json: bool) -> None:
    """Exits with 1 afterwards if games failed to run."""
    study, seats = answer.study, _seats_notice(answer)
    if as_json:
        own = _DOCUMENTS.get(study.name)
        print_json((own(answer) if own else answer.to_document()) | ({"seat": 1} if seats else {}))
    elif study.about and study.name in _LAYOUTS:
        _LAYOUTS[study.name](answer)
    else:
        print_findings(answer.result.findings())
    if seats and not as_json:
        print(f"\n{seats}")
    if study.name in _LAYOUTS and not as_json:
        for caveat in _caveats(answer):
            print(caveat)
    warn(study.cautions(answer.result))
    exit_if_games_failed(answer.result)


def _seats_notice(answer: "Answer") -> str | None:
    if getattr(answer.result, "played_by", ""):
        return None
    played = [answer.result.game] if answer.study.name == "exact" else answer.about
    if not (games := [about for about in played if hasattr(about, "simulator")]):
        return None
    from ashdeck.studies.measure_names import seats_notice

    axis = answer.arguments.get("axis")
    axes = axis if isinstance(axis, list | tuple) else [axis]
    is_along_skill = any(str(getattr(each, "path", each)).startswith("bot.") for each in axes)
    do_bots_vary = is_along_skill or games[0].lineup != games[-1].lineup
    return seats_notice(games[-1], do_bots_vary=do_bots_vary)


def _caveats(answer: "Answer") -> tuple[str, ...]:
    if not (games := [about for about in answer.about if hasattr(about, "simulator")]):
        return ()
    from ashdeck.studies.play.caveats import caveats_of

    return caveats_of(*games)


def _simulation(answer: "Answer[Simulation]") -> None:
    from ashdeck.studies.tuning.simulation import METRIC_COLUMNS, metric_rows

    result = answer.result
    print(f"{result}\n")
    if (seats := result.findings().table) is not None:
        print_frame(seats)
        print()
    rows = [
        (printable(e.label), f"{e.games:,}", percent(e.share), percent(e.low), percent(e.high))
        for e in result.endings
    ]
    shown = None if result.game.info.ending_names else 3
    print_table(["Ending", "Games", "Share", "Low", "High"][:shown], [row[:shown] for row in rows])
    if result.metrics:
        print()
        print_table([name.title() for name in METRIC_COLUMNS], as_in_a_frame(metric_rows(result)))
    warn(result.notes)


def _sweep(answer: "Answer") -> None:
    layout = _map if len(answer.arguments["axis"]) == 2 else _curve
    layout(answer.result)


def _curve(result: "Sweep") -> None:
    curve = result.shown
    if curve.score:
        print_frame(curve.score.table())
    else:
        _shares(curve)
    print(f"\n{printable(str(result))}")
    for boundary in curve.boundaries:
        print(
            f"Boundary: {boundary.direction} at {written(boundary.value)} ({boundary.range_text})."
        )
    if not curve.score:
        print(f"Transition band (10% to 90%): {curve.band_text}.")


def _shares(curve: "Sweep") -> None:
    hits = "Seat 1 wins" if curve.draws else "Wins"
    names = [hits, "Win rate"] if curve.measure.is_win_rate else ["Count", curve.measure.title]
    headings = [curve.path, "Games", *map(printable, names), "Low", "High"]
    rows = [
        (in_full(value), f"{games:,}", f"{count:,}", *map(percent, shares))
        for value, games, count, *shares in map(dict.values, curve.rows())
    ]
    print_table([*headings, "Draws"] if curve.draws else headings, rows)


def _map(result: "PhaseMap") -> None:
    print(f"{printable(str(result))} {result.coverage}\n")
    grid, rows = result.shown, []
    for y, row in grid.rows.items():
        for p in row:
            write = getattr(p, "written", percent)
            ends = (write(end) if math.isfinite(end) else "" for end in (p.low, p.high))
            rows.append((in_full(p.value), in_full(y), write(p.estimate), *ends))
    title = "Win rate" if grid.measure.is_win_rate else printable(grid.measure.title)
    print_table([grid.x_path, grid.y_path, title, "Low", "High"], rows)
    crossings = [
        (in_full(y), in_full(found.value), found.direction, found.range_text)
        for y, row in grid.boundaries.items()
        for found in row
    ]
    if crossings:
        print()
        print_table([grid.y_path, f"Boundary in {grid.x_path}", "Direction", "Range"], crossings)


def _plan(answer: "Answer[Plan]") -> None:
    plan = answer.result
    print(f"{plan}\n")
    print_table(["Design", "Size", ""], [astuple(row) for row in plan.figures()])
    detectable = [] if answer.arguments["have"] is None else [plan.detectable.sentence]
    print("", *detectable, *plan.notes, sep="\n")


def _distances(answer: "Answer[Distances]") -> None:
    from ashdeck.studies.insight.genre_map import preset_notes

    result, proxy = answer.result, "The distance is a proxy: 1000 is the farthest pair."
    print(result, result.likeness(*result.nearest), *preset_notes(*answer.about), proxy, sep="\n")
    for frame in result.to_frame(), result.features_frame(), result.omissions_frame():
        if len(frame):
            print()
            print_frame(frame)


def _matchups(answer: "Answer[Matchups]") -> None:
    result = answer.result
    findings = result.findings()
    print_findings(replace(findings, table=None, notes=(), warnings=()))
    if findings.table is not None:
        for frame in findings.table, result.field_table():
            print()
            print_frame(frame.map(lambda cell: printable(cell) if isinstance(cell, str) else cell))
    print("", *map(printable, findings.notes), sep="\n")
    warn(map(printable, findings.warnings))


def _variants(answer: "Answer[Decision]") -> None:
    from ashdeck.studies.decisions.compare import what_differs

    _decision(answer, about=f"From A to B: {what_differs(*answer.about)}.")


def _decision(answer: "Answer[Decision]", about: str = "") -> None:
    from ashdeck.studies.decisions.contrasts import flips_title
    from ashdeck.studies.decisions.decision_findings import metrics_table
    from ashdeck.studies.decisions.seat_changes import seat_changes_table

    decision = answer.result.fallback or answer.result
    findings = decision.findings()
    _paragraph(decision.reading and f"Read: {decision.reading}", findings.sentence, about)
    if change := decision.score_change:
        _paragraph(f"The option is --metric {change.measure.text}.")
    for warning in findings.warnings:
        _paragraph(f"Warning: {warning}", _UNEVEN if warning == decision.alarm else None)
    if findings.table is not None:
        print_frame(findings.table.map(printable))
        print()
    if len(decision.contrasts) == 1:
        _paragraph(*_verdict_lines(decision.contrast()))
    if advice := decision.small_change_advice:
        score = answer.result.fallback and decision.measure
        named = f"--metric {score.text} " if score else ""
        _paragraph(f"{advice} The option is --delta, as in {named}--delta 1%.")
    if has_seats := bool(decision.seats):
        print_frame(seat_changes_table(decision.seats))
        print()
    if decision.metrics:
        print_frame(metrics_table(decision.metrics).map(printable))
        print()
    if flips := decision.flips:
        a, b = (
            flips_title(side, has_seats=has_seats, is_ending=decision.is_ending) for side in "AB"
        )
        _paragraph(
            _flip_line(a, flips.a_only, flips.a_only_seeds),
            _flip_line(b, flips.b_only, flips.b_only_seeds),
        )
    if widest := getattr(decision, "widest", None):
        _paragraph(
            *(
                _flip_line(
                    f"Seeds on which B is {side}", count, [gap.seed for gap in gaps], "most so"
                )
                for side, (count, gaps) in widest.sides.items()
            )
        )
    for note in findings.notes:
        print(printable(note))


def _paragraph(*lines: str | None) -> None:
    print(*(printable(line) for line in lines if line), "", sep="\n")


def _verdict_lines(contrast: "Judged") -> list[str | None]:
    claim, why = contrast.claim, contrast.disagreement
    return [
        *([f"Either: {claim.claim}", f"Or: {claim.counter_claim}"] if claim.delta else []),
        *(f"{v.rule.title()} rule: {v.outcome.upper()}. {v.sentence}" for v in contrast.rules),
        why and f"Why they disagree: {why}",
    ]


def _flip_line(title: str, count: int, seeds: Sequence[int], order: str = "first") -> str:
    listed = ", ".join(map(str, seeds[:_LISTED_SEEDS]))
    return f"{title}: {count:,}" + f" ({order}: {listed})" * bool(count)


def _audit(answer: "Answer") -> None:
    found = answer.result
    first, *others = found.parts() if hasattr(found, "parts") else [found.findings()]
    print_findings(first)
    for findings in others:
        print()
        print_findings(findings)


def _patches(answer: "Answer") -> None:
    from ashdeck.cli.patches import print_patches

    print_patches(answer.result)


def _blunders(answer: "Answer") -> None:
    from ashdeck.cli.blunders import print_blunders

    print_blunders(answer.result)


def _blunders_document(answer: "Answer") -> dict[str, object]:
    from ashdeck.cli.blunders import blunders_document

    return blunders_document(answer.result)


_DOCUMENTS = {"blunders": _blunders_document}
_LAYOUTS: dict[str, Callable[["Answer"], None]] = {
    "simulate": _simulation,
    "sweep": _sweep,
    "compare": _variants,
    "ab": _decision,
    "plan": _plan,
    "distance": _distances,
    "matchups": _matchups,
    "blunders": _blunders,
    "balance": _patches,
    "audit": _audit,
}
