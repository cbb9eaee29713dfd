"""Prints a decision, for `compare` and `ab` alike."""

from typing import TYPE_CHECKING, Any

from ashdeck.cli.output import print_frame, print_json
from ashdeck.cli.table import printable

if TYPE_CHECKING:
    from ashdeck.studies.decisions.contrasts import Contrast
    from ashdeck.studies.decisions.decision import Decision

_LISTED_SEEDS = 8
_UNEVEN = (
    "If the split was meant to be uneven, give it, as in --split 90:10. Arms such as levels are "
    "better judged against a --target."
)


def print_decision(decision: "Decision", *, as_json: bool, about: str = "") -> None:
    if as_json:
        print_json(_document(decision))
        return
    from ashdeck.studies.decisions.decision_findings import metrics_table

    findings = decision.findings()
    _paragraph(decision.reading and f"Read: {decision.reading}", findings.sentence, about)
    for warning in findings.warnings:
        _paragraph(f"Warning: {warning}", _UNEVEN if warning == decision.alarm else None)
    if findings.table is not None:
        print_frame(findings.table.map(printable))
        print()
    if len(decision.contrasts) == 1:
        _paragraph(*_verdict_lines(decision.contrast()))
    if advice := decision.small_change_advice:
        _paragraph(f"{advice} The option is --delta, as in --delta 1%.")
    if decision.metrics:
        print_frame(metrics_table(decision.metrics).map(printable))
        print()
    if flips := decision.flips:
        _paragraph(
            _flip_line("A", flips.a_only, flips.a_only_seeds),
            _flip_line("B", flips.b_only, flips.b_only_seeds),
        )
    for note in findings.notes:
        print(printable(note))


def _paragraph(*lines: str | None) -> None:
    print(*(printable(line) for line in lines if line), "", sep="\n")


def _verdict_lines(contrast: "Contrast") -> list[str | None]:
    result = contrast.result
    verdicts = result.interval_rule, result.width_rule
    return [
        f"Either: {result.hypothesis.claim}",
        f"Or: {result.hypothesis.counter_claim}",
        *(f"{v.rule.title()} rule: {v.outcome.upper()}. {v.sentence}" for v in verdicts),
        result.disagreement and f"Why they disagree: {result.disagreement}",
    ]


def _flip_line(winner: str, count: int, seeds: tuple[int, ...]) -> str:
    listed = ", ".join(map(str, seeds[:_LISTED_SEEDS]))
    return f"Seeds won by {winner} alone: {count:,}" + f" (first: {listed})" * bool(count)


def _document(decision: "Decision") -> dict[str, Any]:
    claim = decision.hypothesis
    document: dict[str, Any] = {
        "sentence": str(decision),
        "metric": claim.metric,
        "delta": claim.delta,
        "direction": claim.direction,
        "confidence": decision.confidence,
        "target": decision.target,
        "arms": [arm.to_row() for arm in decision.arms],
        "comparisons": [_comparison(contrast) for contrast in decision.contrasts],
        "arm_sizes": decision.arm_sizes,
        "reading": decision.reading,
        "warnings": decision.warnings,
        "notes": decision.notes,
    }
    if decision.flips is None:
        return document
    metrics = [
        {"name": m.name, "games": m.games, "a": m.a, "b": m.b, "difference": m.difference.estimate}
        | {"low": m.difference.low, "high": m.difference.high}
        for m in decision.metrics
    ]
    looks = decision.contrast().looks
    return document | {
        "metrics": metrics,
        "flips": decision.flips,
        "looks": looks and [rung.to_row() for rung in looks.rungs],
        "errors": decision.errors,
    }


def _comparison(contrast: "Contrast") -> dict[str, Any]:
    result = contrast.result
    return contrast.to_row() | {
        "interval_sentence": result.interval_rule.sentence,
        "width_sentence": result.width_rule.sentence,
        "disagreement": result.disagreement,
    }
