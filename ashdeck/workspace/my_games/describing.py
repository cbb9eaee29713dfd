"""What changed from one version of a game to the next, in a line."""

from itertools import filterfalse

from ashdeck.core.boards import is_board
from ashdeck.core.bot_section import PREFIX
from ashdeck.core.changes import Change
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.round_numbers import written
from ashdeck.core.wording import abridged, counted, listed
from ashdeck.genres.registry import GENRES
from ashdeck.studies.campaigns.level_file import LevelFile, level_column
from ashdeck.workspace.catalog import presets_of
from ashdeck.workspace.my_games.work import Work

_LISTED, _NAMED_ROWS = 4, 2


def described(before: Work, after: Work) -> str:
    found = _of_game(before, after) + _of_the_rest(before, after)
    return "; ".join(abridged(found, _LISTED)) or "No change"


def introduced(work: Work) -> str:
    """A first version's line."""
    game = work.game
    if game is None or game.source not in GENRES:
        return f"Started from {work.title}"
    start = f"Started from {work.title}, preset {_preset_title(game)}"
    return start if game.spec == game.origin else f"{start}: {described(Work(game.reset()), work)}"


def _of_game(before: Work, after: Work) -> list[str]:
    old, new = before.game, after.game
    if old and new and (old.source, before.sheet) == (new.source, after.sheet):
        return _of_tuning(old, new)
    from ashdeck.workspace.my_games.sheets import sheet_changes

    return sheet_changes(before, after) + (_of_bot(old, new) if old and new else [])


def _of_tuning(old: Game, new: Game) -> list[str]:
    found = _of_bot(old, new)
    if old.preset != new.preset:
        return [f"Preset: {_preset_title(old)} → {_preset_title(new)}", *found]
    changes = new.changes(since=old)
    for table in filterfalse(is_board, new.info.tables):
        was, now = old.spec.names(table.name), new.spec.names(table.name)
        for verb, names in ("added", _only_in(now, was)), ("removed", _only_in(was, now)):
            if len(names) > _NAMED_ROWS:
                found.append(f"{table.name}: {counted(len(names), 'row')} {verb}")
            elif names:
                found.append(f"{table.name}: {' and '.join(names)} {verb}")
        if was != now and set(was) == set(now):
            found.append(f"{table.name}: rows reordered")
    found += [_of_value(c) for c in changes if c.before is not None and c.after is not None]
    if not found and old.spec != new.spec:
        return ["The spec's seed, script or labels changed"]
    return found


def _only_in(names: list[str], others: list[str]) -> list[str]:
    excluded = set(others)
    return [name for name in names if name not in excluded]


def _of_value(change: Change) -> str:
    if change.path.startswith(PREFIX):
        return str(change)
    row, _, column = change.path.partition(".")[2].rpartition(".")
    before, after = (
        written(value) if value != "" else "none" for value in (change.before, change.after)
    )
    return f"{f'{row}: {column}' if row else change.path} {before} → {after}"


def _of_bot(old: Game, new: Game) -> list[str]:
    return [f"Bot: {old.bot} → {new.bot}"] if old.bot != new.bot else []


def _preset_title(game: Game) -> str:
    return next(preset.title for preset in presets_of(game) if preset.name == game.preset)


def _of_the_rest(before: Work, after: Work) -> list[str]:
    found = [
        f"{table}: an edit that is not valid yet"
        for table, rows in after.drafts.items()
        if rows != before.drafts.get(table)
    ]
    if before.game == after.game:
        dropped = before.drafts.keys() - after.drafts.keys()
        found += [f"{table}: an unfinished edit dropped" for table in sorted(dropped)]
    if before.targets != after.targets:
        found.append(_of_targets(before, after))
    if before.calibration != after.calibration:
        levels = after.calibration and counted(after.calibration.levels, "level")
        found.append(f"Calibrated to players on {levels}" if levels else "Calibration removed")
    if before.levels != after.levels:
        found.append(_of_levels(before.levels, after.levels))
    if before.baseline != after.baseline:
        found.append(f"Baseline: {after.baseline.name if after.baseline else 'the preset'}")
    if before.name and after.name != before.name and before.title == after.title:
        found.append(f"Name: {before.name} → {after.name}")
    if before.is_removed != after.is_removed:
        found.append("Removed" if after.is_removed else "Put back")
    return found


def _of_levels(old: LevelFile | None, new: LevelFile | None) -> str:
    if new is None:
        return "Levels removed"
    try:
        now, was = new.table, old.table if old and old.name == new.name else None
    except InputError:
        return "Levels changed"
    naming = level_column(now)
    if was is None or naming is None or len(was) != len(now):
        return f"Levels: {f'{len(was):,} → ' if was else ''}{counted(len(now), 'row')}"
    changes = [
        (level, heading, before or "blank", after or "blank")
        for heading in now.columns
        for level, before, after in zip(
            now.text(naming),
            was.text(heading) if heading in was.columns else [None] * len(now),
            now.text(heading),
            strict=True,
        )
        if before != after
    ]
    if len(changes) == 1:
        return "Levels: {}, {} {} → {}".format(*changes[0])
    headings = listed(dict.fromkeys(heading for _, heading, *_ in changes))
    return f"Levels: {counted(len(changes), 'cell')} of {headings}" if changes else "Levels changed"


def _of_targets(before: Work, after: Work) -> str:
    old, new = (work.targets.targets if work.targets else () for work in (before, after))
    changed = [target for target in new if target not in old]
    if len(changed) == 1 and after.game:
        return f"Target: {changed[0].title(after.game)}, {changed[0].band}"
    return f"Targets: {len(old)} → {len(new)}" if len(old) != len(new) else "Targets changed"
