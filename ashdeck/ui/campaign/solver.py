"""The controls of Solve the campaign, and what can be done with its answer."""

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.studies.campaigns.levels import Levels
from ashdeck.studies.campaigns.result import Campaign
from ashdeck.studies.tuning.axis import Axis, amount_paths, main_paths, slider_range
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.campaign import players
from ashdeck.ui.campaign.level_table import keep
from ashdeck.ui.guarded import action_button

_SOLVING = "campaign.solve"
_NO_TARGET = "To solve, give the levels a target: draw it on the chart, or type it under Levels."


def chosen_axis(game: Game, levels: Levels) -> Axis | None:
    """Draws the controls. None unless the viewer has asked to solve."""
    paths = amount_paths(game)
    has_targets = any(level.target is not None for level in levels.levels)
    if not (paths and has_targets):
        text.caption(_NO_TARGET if paths else "This game has no number to solve for.")
        return None
    if not fields.toggle("Solve to the target", _SOLVING):
        return None
    with st.container(horizontal=True, width="content", wrap=False):
        return _range(game, levels, paths)


def _range(game: Game, levels: Levels, paths: list[str]) -> Axis:
    usual = next((path for path in (*levels.columns, *main_paths(game)) if path in paths), None)
    path = fields.path("By moving", "campaign.path", game, default=usual, width=200)
    param = game.param(path)
    values = [param.to_shown(end) for end in slider_range(game, path)]
    values += [each.value(path) for each in levels.games if path in each.paths()]
    ends = {"From": min(values), "To": max(values)}
    for label, default in ends.items():
        key = f"campaign.{label.lower()}.{path}"
        if param.is_real or param.decimals:
            ends[label] = fields.any_number(label, key, default=default, width=100)
        else:
            limits = {"low": param.low, "high": param.high}
            ends[label] = fields.whole(label, key, default=int(default), **limits, width=100)
    return Axis(path, *sorted(ends.values()))


def offer_values(found: Campaign) -> None:
    count = len(found.changes)
    with st.container(horizontal=True):
        action_button(
            f"Use the new values in {counted(count, 'level')}" if count else "Nothing to change",
            _apply,
            found,
            icon=":material/check:",
            type="primary",
            disabled=not count,
            key="campaign-apply",
        )
        file = session.kept("campaign:solved", _identity(found), found.solved_file)
        cards.download(
            "Save the file with them",
            lambda: file.data,
            file.name,
            icon=":material/download:",
            key="campaign-solved",
            help="Your own file, with only those cells changed.",
        )


def _identity(found: Campaign) -> object:
    return found.source.file, found.axis, {name: one.value for name, one in found.changes.items()}


def _apply(found: Campaign) -> None:
    if found.outdated:
        players.retire_results(found)
    keep(found.solved_file(), "Solved")
    session.put(_SOLVING, None)
