"""`ashdeck verify` and `ashdeck freeze`: the checks that a CI job runs, and their baseline."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.output import print_findings, print_json, print_result, print_table, warn
from ashdeck.core.errors import InputError, shown

if TYPE_CHECKING:
    from ashdeck.checks.verification import Verification
    from ashdeck.core.game import Game

_LISTED_MOVES = 20

OptionalGame = Annotated[
    str | None,
    typer.Argument(metavar="GAME", help="A built-in name or a file. Default: every built-in game."),
]


def verify(
    game: OptionalGame = None,
    checklist: Annotated[bool, typer.Option("--checklist", help="Run the checklist too.")] = False,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A file from `ashdeck freeze`.")
    ] = None,
    targets: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Balance targets that GAME must meet.")
    ] = None,
    *,
    tuning: shared.Tuning,
    workers: shared.Workers,
    json: shared.JsonOption = False,
) -> None:
    """Run the gate, the regression and the contract. Exits 1 and names what failed or moved."""
    from ashdeck.checks import verification

    loaded = _load(game, tuning)
    if targets:
        from ashdeck.studies.balance.target_report import judge_targets
        from ashdeck.studies.balance.targets import read_targets

        if loaded is None:
            raise InputError("--targets judges one game. Name it: ashdeck verify GAME --targets …")
        wanted = read_targets(targets)
    with workers.running() as runner:
        result = verification.verify(loaded, baseline=baseline, runner=runner)
        if not json:
            _print_verification(result)
        if targets and loaded:
            report = judge_targets(loaded, wanted, runner=runner)
            result = result.including(targets=report)
            if not json:
                print("\nTargets")
                print_findings(report.findings())
        if checklist:
            from ashdeck.checks.checklist import run_checklist

            listed = run_checklist(verification=None if loaded else result, runner=runner)
            result = result.including(checklist=listed)
            if not json:
                print(f"\nChecklist: {listed}")
                rows = [(item.name, item.verdict, item.explanation) for item in listed.items]
                print_table(["Claim", "Verdict", "Evidence"], rows)
    print_result(result, _print_verdict, as_json=json)


def freeze(
    game: OptionalGame = None,
    output: Annotated[Path | None, shared.output_file("Needed with GAME.")] = None,
    *,
    tuning: shared.Tuning,
    workers: shared.Workers,
    json: shared.JsonOption = False,
) -> None:
    """Write a baseline for `verify --baseline`. With no GAME, renew the one in data/."""
    from ashdeck.checks.baseline import (
        SHIPPED_BASELINE,
        Baseline,
        check_baseline_path,
        write_baseline,
    )
    from ashdeck.checks.gate import run_gate, with_chosen_strategy
    from ashdeck.genres.presets import builtin
    from ashdeck.genres.registry import GENRES

    loaded = _load(game, tuning)
    if loaded and output is None:
        raise InputError("--output is missing. Name the file to write, such as baseline.json.")
    path = output or SHIPPED_BASELINE
    check_baseline_path(path)
    shared.check_output(path, loaded)
    with workers.running() as runner:
        games = [with_chosen_strategy(loaded)] if loaded else [builtin(name) for name in GENRES]
        gates = [run_gate(each, runner=runner) for each in games]
    write_baseline(Baseline.of(gates), path)
    warn(str(gate) for gate in gates if not gate.passed)
    cases = sum(len(gate.cases) for gate in gates)
    if json:
        print_json({"output": str(path), "games": [gate.name for gate in gates], "cases": cases})
    else:
        print(f"Froze {cases} cases of {', '.join(gate.title for gate in gates)} in {path}.")


def _load(source: str | None, tuning: shared.Tuning) -> "Game | None":
    if source is None:
        first, seat = (each and each[0] for each in (tuning.values, tuning.seat))
        given = {"--set": first, "--preset": tuning.preset, "--bot": tuning.bot, "--seat": seat}
        for option, value in given.items():
            if value:
                raise InputError(f"{option} is {shown(value)}, but no game is named. Name one.")
        return None
    return tuning.load(source)


def _print_verdict(result: "Verification") -> None:
    print("", *[f"FAILED: {text}" for text in result.failures] or [f"PASSED: {result}"], sep="\n")


def _print_verification(result: "Verification") -> None:
    from ashdeck.checks.gate import CRITERIA, SCOPE

    print(f"Gate: {result.cells_passed} of {len(result.cells)} cells pass. {SCOPE}")
    if len(result.gates) == 1:
        cells = [(cell.name, cell.verdict, cell.evidence) for cell in result.cells]
        print_table(["Criterion", "Verdict", "Evidence"], cells)
    else:
        rows = [(gate.title, *(cell.verdict for cell in gate.cells)) for gate in result.gates]
        print_table(["Game", *CRITERIA], rows)
    for gate in result.gates:
        for warning in gate.warnings:
            print(f"Scan, {gate.title}: {warning}")
    for each in result.reservations:
        print(f"Reservation, {each.game}: {each.finding} Class: {each.kind} ({each.action}).")

    print("\nRegression")
    if not result.regressions:
        print("  Not checked: this game has no baseline. Make one with ashdeck freeze.")
    for regression in result.regressions:
        print(f"  {regression.title}: {'nothing moved' if regression.passed else 'MOVED'}")
        for move in regression.moves[:_LISTED_MOVES]:
            print(f"    {move.layer}: {move}")
        if len(regression.moves) > _LISTED_MOVES:
            print(f"    and {len(regression.moves) - _LISTED_MOVES:,} more, which --json lists")
    print(f"  {result.control}")

    print("\nContract")
    for item in result.contract:
        print(f"  {item}")
