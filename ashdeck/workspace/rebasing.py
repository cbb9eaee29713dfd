"""Carries a designer's unsaved changes over to a new version of the game's file."""

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import bot_options


def carried_over(tuned: Game, fresh: Game) -> tuple[Game, list[str]]:
    """`fresh` with the changes in `tuned`, and why each that no longer fits was dropped."""
    game, dropped = fresh.with_bot(tuned.bot) if tuned.bot in fresh.all_bots else fresh, []
    changes, numbers = tuned.changes(), {*tuned.paths(), *bot_options(tuned.info.seats)}
    # A table whose rows or text were edited goes whole; otherwise the file's other cells count.
    whole = {change.path.partition(".")[0] for change in changes if change.path not in numbers}
    whole |= {
        name for name in tuned.spec.tables if tuned.spec.names(name) != tuned.origin.names(name)
    }
    if whole:
        try:
            game = game.with_tables({name: tuned.spec.rows(name) for name in sorted(whole)})
        except InputError as error:
            dropped.append(f"Your edits to {', '.join(sorted(whole))} no longer fit. {error}")
    for change in changes:
        if change.path.partition(".")[0] not in whole:
            try:
                game = game.with_values({change.path: change.after})
            except InputError as error:
                dropped.append(f"Your change {change} no longer fits. {error}")
    return game, dropped
