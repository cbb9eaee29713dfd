"""The changes that the sidebar and Content make to a game, and what they leave alone."""

from dataclasses import replace

from ashdeck.core.errors import AshdeckError, InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import bot_options
from ashdeck.core.spec import Spec
from ashdeck.workspace import catalog
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.work import BaselineTuning, Work
from ashdeck.workspace.rebasing import carried_over


def baseline_of(work: Work) -> Game:
    """What the game is measured against, played by the same bot where it has that bot."""
    assert work.game
    if work.baseline is None:
        return work.game.reset()
    baseline, bot = work.baseline.game, work.game.bot
    return baseline.with_bot(bot) if bot in baseline.all_bots else baseline


def moved_values(game: Game, baseline: Game) -> dict[str, object]:
    """By path, the baseline's value of each number that both have and that differs."""
    changed = [c for c in game.changes(since=baseline) if None not in (c.before, c.after)]
    named = {*game.info.seat_params, *bot_options(game.info.seats)}
    return {
        c.path: c.before for c in changed if isinstance(c.before, int | float) or c.path in named
    }


def is_same_game(game: Game, other: Game) -> bool:
    """True for two tunings of a genre or a plug-in, and for two versions of a sheet."""
    return game.info.name == other.info.name and (
        game.info.name != "rules" or game.spec.id == other.spec.id
    )


def with_game(work: Work, game: Game) -> Work:
    """Another tuning. If it has rules of its own, they replace the sheet."""
    if work.game and game.source == work.game.source:
        return replace(work, game=game)
    return replace(work, game=game, sheet=None, sheet_runs=True)


def following_its_file(work: Work) -> tuple[Work, list[str]]:
    """The designer's changes on the latest version of the game's file, and what went wrong."""
    tuned, baseline = work.game, work.baseline
    if tuned is None or not catalog.is_local_file(tuned):
        return work, []
    try:
        fresh = catalog.open_game(catalog.id_of(tuned))
    except AshdeckError as error:
        return work, [f"{error} What follows is from the last version that loaded."]
    if (fresh.info.version, fresh.origin) == (tuned.info.version, tuned.origin):
        return work, []
    if baseline and baseline.game.source == tuned.source:
        baseline = replace(baseline, game=carried_over(baseline.game, fresh)[0])
    carried, dropped = carried_over(tuned, fresh)
    problems = [f"The game's file has changed. {reason}" for reason in dropped]
    return replace(work, game=carried, baseline=baseline), problems


def with_preset(desk: Desk, preset: str) -> tuple[Work, list[str]]:
    """The preset, as it was last left, with the designer's tables. Also why any did not fit."""
    work, game = desk.work, desk.work.game
    assert game
    start = _last_left(desk, preset)
    if start and start.game:  # only what was changed since it was left
        since = _tables_carried(start.game, start.game.origin, game.reset())[0].spec
    else:
        start, since = Work(catalog.open_game(catalog.id_of(game), preset)), game.origin
    assert start.game
    carried, dropped = _tables_carried(game, since, start.game)
    baseline = start.baseline
    if baseline is None and _has_other_rows(carried):
        baseline = BaselineTuning(carried, "this preset with your tables")
    return replace(work, game=carried, baseline=baseline), dropped


def _tables_carried(game: Game, since: Spec, onto: Game) -> tuple[Game, list[str]]:
    """Without the parameters, which belong to the preset that is left and come back with it."""
    return carried_over(replace(game, origin=replace(since, params=game.spec.params)), onto)


def _has_other_rows(game: Game) -> bool:
    return any(game.spec.names(t.name) != game.origin.names(t.name) for t in game.info.tables)


def _last_left(desk: Desk, preset: str) -> Work | None:
    for version_id in reversed(desk.history.ids() if desk.history else []):
        assert desk.history
        try:
            if (desk.history.read(version_id).work.tuning or {}).get("preset") == preset:
                return desk.work_at(version_id)
        except InputError:
            continue
    return None
