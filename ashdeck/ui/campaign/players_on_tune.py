"""What a saved calibration adds to Tune: the players' curve, their rate, and when to doubt it."""

import csv
import io
from typing import Any

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.round_numbers import written
from ashdeck.studies.campaigns.players.curve import PlayersCurve, players_curve
from ashdeck.studies.tuning.skill_axes import is_skill
from ashdeck.studies.tuning.sweep_result import Sweep
from ashdeck.ui import session, text
from ashdeck.ui.pins import MakeCommand
from ashdeck.ui.running import running
from ashdeck.workspace.commands import Command, attachment
from ashdeck.workspace.commands import command as command_line

_LAST = "tune:players"


def last_drawn(curve: Sweep) -> PlayersCurve | None:
    """Stands in while the bot's curve is refined, so that the chart is not rebuilt twice."""
    key, players = st.session_state.get(_LAST, (None, None))
    is_same = key == (session.desk().work.calibration, curve.path)
    return players if is_same and curve.measure.is_win_rate else None


def predicted(game: Game, curve: Sweep | None, slot: Any) -> PlayersCurve | None:
    """None without a calibration. It has points only along a win rate, and a value of the game."""
    if (calibration := session.desk().work.calibration) is None:
        return None
    is_drawn = curve and curve.measure.is_win_rate and not is_skill(game, curve.path)
    path, values = (curve.path, curve.grid) if curve and is_drawn else (None, ())
    try:
        calibration.cautions(game)
    except InputError as error:
        return PlayersCurve((), None, (str(error),), "")
    with running("Predicting your players", slot=slot) as runner:
        players = players_curve(calibration, game, path, values, runner)
    st.session_state[_LAST] = (calibration, path), players
    return players


def with_their_line(
    command: MakeCommand, game: Game, path: str, players: PlayersCurve | None
) -> MakeCommand:
    """A pin's lines, and one more that gives the players' curve as a campaign: a level a point."""
    calibration = session.desk().work.calibration
    if not (calibration and players and players.points):
        return command

    def lines() -> Command | None:
        table = io.StringIO()
        rows = [(written(value), written(value)) for value, _ in players.points]
        csv.writer(table, lineterminator="\n").writerows([("level", path), *rows])
        levels, files = attachment("levels", ".csv", table.getvalue())
        saved, more = attachment("calibration", ".json", calibration.to_json())
        options: dict[str, Any] = {
            "calibration": saved,
            "games": calibration.games,
            "files": files | more,
        }
        return (own := command()) and own + command_line("campaign", game, levels, **options)

    return lines


def tell(players: PlayersCurve | None, area: Any) -> None:
    for warning in players.warnings if players else ():
        text.warning(warning, area)
    if players and players.note:
        text.notes([players.note], area)
