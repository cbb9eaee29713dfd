"""A campaign's result in words, large numbers and a table."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

from ashdeck.core.findings import Figure, Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import abridged, and_list, counted, number, short_number, value_column
from ashdeck.studies.campaigns.heights import Height, height_name, height_of, height_text
from ashdeck.studies.campaigns.measured import LevelResult, MeasuredLevels
from ashdeck.studies.campaigns.solving import BETWEEN_STEPS, MET, OUT_OF_RANGE, UNCONFIRMED
from ashdeck.studies.campaigns.standouts import DIP, LUCK, SPIKE, can_tell_luck
from ashdeck.studies.measure_names import capitalised
from ashdeck.studies.only_score import stand_in_notice
from ashdeck.studies.play.caveats import caveats_of

MARKS = {SPIKE: "spike", DIP: "dip", LUCK: "all luck"}
_SAID = {
    SPIKE: ("is a spike", "are spikes"),
    DIP: ("is a dip", "are dips"),
    LUCK: ("is all luck", "are all luck"),
}
_OUTCOMES = {
    MET: "met",
    BETWEEN_STEPS: "a step jumps over it",
    OUT_OF_RANGE: "out of reach",
    UNCONFIRMED: "missed on fresh seeds",
}
_NAMED = 3
_ENOUGH_TO_SOLVE = 400
"""Games that know a rate of 50% to 5 points."""
METHOD = """\
Every level is played on the same seeds. Ranges are 95% intervals. Attempts per pass is one \
divided by the pass rate.

A spike is a level, or two in a row, much harder than the levels on both sides: by 15 points, or \
with twice the attempts (for a score, by a quarter), and by more than luck could explain in a \
campaign this long. A dip is as much easier. One that is on its target is not named. A level is \
all luck if the best and the worst bot are surely within 10 points, though it can be won and lost. \
It is off target if its whole interval is more than 5 points away: less near 0% and 100%, and a \
twentieth of a score.

Solving halves the range of each level until two neighbouring values have the target between \
them, takes the nearer, and plays it again on fresh seeds."""


def findings_of(found: MeasuredLevels) -> Findings:
    return Findings(
        sentence=_solved_sentence(found) if found.axis else _sentence(found),
        figures=tuple(_solved_figures(found) if found.axis else _figures(found)),
        table=_table(found),
        warnings=(*found.warnings, *_unreached(found)),
        notes=tuple(_notes(found)),
        method=METHOD,
        games=found.seeds.count,
    )


def _names(names: list[str]) -> str:
    return and_list(n.removeprefix("and ") for n in abridged((f"“{n}”" for n in names), _NAMED))


def _of_kind(found: MeasuredLevels, kind: str) -> list[str]:
    return [name for name, kinds in found.standouts.items() if kind in kinds]


def _played(found: MeasuredLevels) -> list[tuple[LevelResult, Height]]:
    return [(row, row.height) for row in found.levels if row.height]


def _sentence(found: MeasuredLevels) -> str:
    info, heights = found.game.info, [height.estimate for _, height in _played(found)]
    low, high = height_text(info, min(heights)), height_text(info, max(heights))
    span = f"is {low}" if low == high else f"runs from {high} down to {low}"
    told = [
        f"Over {counted(len(heights), 'level')}, the {found.game.bot} bot's "
        f"{height_name(info)} {span}."
    ]
    for kind, (one, several) in _SAID.items():
        if names := _of_kind(found, kind):
            told.append(f"{_names(names)} {one if len(names) == 1 else several}.")
    return " ".join(told)


def _figures(found: MeasuredLevels) -> Iterator[Figure]:
    info, played = found.game.info, _played(found)
    mean = fmean(height.estimate for _, height in played)
    each = f"{counted(found.seeds.count, 'game')} a level"
    label = "Average level" if info.has_only_score else "Average pass rate"
    yield Figure(label, height_text(info, mean), each)
    row, height = min(played, key=lambda pair: pair[1].estimate)
    span = f"{height_text(info, height.low)} to {height_text(info, height.high)}"
    yield Figure("Hardest level", height_text(info, height.estimate), f"{row.name}: {span}")
    if not info.has_only_score and height.estimate:
        total = sum(1 / height.estimate for _, height in played)
        whose = f"the bot's, for {counted(len(played), 'level')}"
        yield Figure("Attempts to finish", short_number(total), whose)
    if aimed := [row for row, _ in played if row.level.target is not None]:
        off = [row.name for row in aimed if row.is_off_target]
        yield Figure("Off target", f"{len(off):,} of {len(aimed):,}", _names(off) if off else "")


def _out_of_reach(found: MeasuredLevels) -> list[str]:
    aimed = (row for row in found.levels if row.level.target is not None)
    return [r.name for r in aimed if not (r.solved and r.solved.outcome in (MET, UNCONFIRMED))]


def _solved_sentence(found: MeasuredLevels) -> str:
    assert found.axis
    aimed = sum(row.level.target is not None for row in found.levels)
    outcomes = {row.name: row.solved.outcome for row in found.levels if row.solved}
    met = sum(outcome == MET for outcome in outcomes.values())
    has_players = any(row.players for row in found.levels)
    whom = "as predicted for your players" if has_players else f"for the {found.game.bot} bot"
    told = [
        f"Moving {found.axis.path} brings {met:,} of {counted(aimed, 'level')} to the target, "
        f"{whom}."
    ]
    if missed := _out_of_reach(found):
        told.append(f"{_names(missed)} cannot get there.")
    if unsure := [name for name, outcome in outcomes.items() if outcome == UNCONFIRMED]:
        told.append(f"{_names(unsure)} missed it on fresh seeds.")
    return " ".join(told)


def _solved_figures(found: MeasuredLevels) -> Iterator[Figure]:
    assert found.axis
    gaps = [
        (abs(was.estimate - row.level.target), abs(row.solved.height.estimate - row.level.target))
        for row in found.levels
        if row.solved and row.level.target is not None and (was := row.players or row.height)
    ]
    yield Figure("Levels changed", f"{len(found.changes):,}", f"in {found.axis.path}")
    if gaps:
        is_score = found.game.info.has_only_score
        before, after = (
            short_number(fmean(side)) if is_score else f"{100 * fmean(side):.1f} points"
            for side in zip(*gaps, strict=True)
        )
        yield Figure("Average miss", after, f"on fresh seeds; it was {before}")
    missed = _out_of_reach(found)
    yield Figure("Cannot be reached", f"{len(missed):,}", _names(missed) if missed else "")


def _unreached(found: MeasuredLevels) -> Iterator[str]:
    if not (axis := found.axis):
        return
    info = found.game.info
    remedies = {
        OUT_OF_RANGE: f"No {axis.path} from {axis.low} to {axis.high} reaches the target of {{}}. "
        "The nearest value is given. Widen the range, or move another number.",
        BETWEEN_STEPS: f"One step of {axis.path} jumps over the target of {{}}. The nearest value "
        "is given. Move a finer number.",
        UNCONFIRMED: "The search met the target of {}, but the check on fresh seeds did not. "
        "Play more games a level.",
    }
    for outcome, remedy in remedies.items():
        told = [
            f"“{row.name}” ({height_text(info, row.solved.height.estimate)} at "
            f"{number(row.solved.value)}, for {height_text(info, row.level.target or 0)})"
            for row in found.levels
            if row.solved and row.solved.outcome == outcome
        ]
        if told:
            yield remedy.replace("{}", ", ".join(abridged(told, 5)), 1)


def _notes(found: MeasuredLevels) -> Iterator[str]:
    info, first = found.game.info, found.levels[0]
    if first.skills and not info.has_only_score and not can_tell_luck(found.seeds.count):
        yield "With so few games, a level that is all luck may go unnamed. Play 1,000 a level."
    if found.axis and found.seeds.count < _ENOUGH_TO_SOLVE:
        yield "With so few games, a level that seems to meet its target may miss it. Play 1,000."
    if found.axis and (spare := sum(row.level.target is None for row in found.levels)):
        yield f"Left as they are, for want of a target: {counted(spare, 'level')}."
    for change in found.game.changes():
        if all(change.path in row.level.values for row in found.levels):
            yield f"Every level sets its own {change.path}, so the game's value plays no part."
    table = found.source.file.table
    yield from table.layout_notes
    yield from filter(None, (column.note() for column in table.data if column.kind != "text"))
    yield from filter(None, [stand_in_notice(info), *caveats_of(found.game)])


def _table(found: MeasuredLevels) -> DataFrame:
    info, rows = found.game.info, found.levels
    unit, title = "" if info.has_only_score else " (%)", capitalised(height_name(info))

    def cell(value: float | None) -> float | None:
        if value is None:
            return None
        return float(f"{value:.4g}") if info.has_only_score else round(100 * value, 1)

    def middles(heights: list[Height | None]) -> list[float | None]:
        return [cell(height and height.estimate) for height in heights]

    def spans(heights: list[Height | None]) -> list[str]:
        return [f"{cell(h.low):g} to {cell(h.high):g}" if h else "" for h in heights]

    own, players = [row.height for row in rows], [row.players for row in rows]
    columns: dict[str, list[Any]] = {"Level": [row.name for row in rows]}
    if any(row.level.target is not None for row in rows):
        columns[f"Target{unit}"] = [cell(row.level.target) for row in rows]
    if found.axis:
        solved, whose = [row.solved for row in rows], "Predicted" if any(players) else title
        for heading, key in ("now", "before"), ("solved", "value"):
            values = iter(value_column(getattr(each, key) for each in solved if each))
            columns[f"{found.axis.path} {heading}"] = [each and next(values) for each in solved]
        after = [each.height if each else None for each in solved]
        columns[f"{whose} now{unit}"] = middles(players if any(players) else own)
        columns[f"{whose} solved{unit}"], columns["Range"] = middles(after), spans(after)
        columns["Target is"] = [_OUTCOMES[each.outcome] if each else "" for each in solved]
        return DataFrame(columns)
    columns[f"{title}{unit}"], columns["Range"] = middles(own), spans(own)
    if not info.has_only_score:
        columns["Attempts per pass"] = [round(1 / r.rate, 2) if r.rate else None for r in rows]
    if any(players):
        columns["Predicted (%)"], columns["Predicted range"] = middles(players), spans(players)
    if any(row.actual for row in rows):
        columns["Players (%)"] = [r.actual and round(100 * r.actual.rate, 1) for r in rows]
    columns["Note"] = [", ".join(remarks(found, row)) for row in rows]
    for bot in rows[0].skills:
        if bot != found.game.bot:
            columns[f"{bot} bot{unit}"] = middles([height_of(info, r.skills[bot]) for r in rows])
    return DataFrame(columns)


def remarks(found: MeasuredLevels, row: LevelResult) -> list[str]:
    if row.height is None:
        return ["could not be played"]
    told = [MARKS[kind] for kind in found.standouts.get(row.name, ())]
    if row.is_off_target and row.level.target is not None:
        is_low = (row.judged or row.height).estimate < row.level.target
        told.append("harder than target" if is_low else "easier than target")
    return told
