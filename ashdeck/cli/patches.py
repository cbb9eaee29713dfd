"""Prints what `ashdeck balance` found, as patch notes."""

from ashdeck.cli.output import print_frame, printable
from ashdeck.core.round_numbers import written
from ashdeck.core.shell import shell_line
from ashdeck.studies.patches.result import Balance


def print_patches(found: Balance) -> None:
    findings = found.findings()
    print(*(printable(str(told)) for told in (found, *found.conflicts)), sep="\n")
    for name, patch in found.named.items():
        sets = [word for p, v in patch.values.items() for word in ("--set", f"{p}={written(v)}")]
        lines = [*(f"- {note}" for note in patch.notes), f"Try it: {shell_line(sets)}"]
        print(f"\n{name}", *(f"  {printable(line)}" for line in lines), sep="\n")
    if findings.table is not None:
        print()
        print_frame(findings.table.map(printable))
    notes = [*found.notes, f"Played {found.games:,} games. The figures are from fresh seeds."]
    if found.stopped_at is not None:
        notes.append(f"--budget {found.stopped_at} gives this result again.")
    print("", *map(printable, notes), sep="\n")
