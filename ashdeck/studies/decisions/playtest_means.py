"""A playtest's column of numbers, added up by arm."""

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.wording import Unit
from ashdeck.stats.group_means import PlayerPulls, overlapping
from ashdeck.studies.decisions.totals import ArmTotals
from ashdeck.tables.playtest_numbers import PlaytestNumbers


def arm_means(read: PlaytestNumbers, *, per_player: bool) -> dict[str, PlayerPulls]:
    """Of the arms that have rows. `per_player` first adds up each player's rows in an arm."""
    if per_player and read.columns.player is None:
        raise InputError(
            "Each player's rows are to be added up (--per-player), but no player is known to have "
            "several. Name the player column, or do not add them up."
        )
    order, found = np.argsort(read.arms, kind="stable"), {}
    starts = np.searchsorted(read.arms[order], np.arange(1, len(read.arm_names)))
    for name, rows in zip(read.arm_names, np.split(order, starts), strict=True):
        values, players = read.values[rows], read.players[rows]
        if per_player:
            players, codes = np.unique(players, return_inverse=True)
            values = np.bincount(codes, values).astype(np.float64)
        if len(rows):
            found[name] = PlayerPulls.of(values, players)
    return found


def mean_totals(name: str, means: dict[str, PlayerPulls], control: str) -> ArmTotals:
    if name not in means:
        return ArmTotals(name, None)
    gap = None if name == control else overlapping(means[control], means[name])
    return ArmTotals(name, means[name].summary, gap=gap)


def few_players_warning(
    read: PlaytestNumbers, means: dict[str, PlayerPulls], unit: Unit
) -> list[str]:
    if not any(arm.summary.is_swayed for arm in means.values()):
        return []
    who = "player" if read.columns.player else unit
    return [
        f"A few {who}s sway the mean, so a larger test may well give another answer. The most "
        f"extreme value is {read.extreme}: check that it is real."
    ]
