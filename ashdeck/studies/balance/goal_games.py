"""The games behind a table of targets."""

from collections.abc import Mapping, Sequence
from functools import partial

from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.seats import PLAYERS
from ashdeck.core.such_games import AnyGame, Differs, SuchGame, Vary, as_it_is, extremes
from ashdeck.studies.balance.goals import Goal
from ashdeck.studies.balance.standing import Standing
from ashdeck.studies.play.matchups_seating import seating


def of_targets(game: Game, standings: Sequence[Standing]) -> tuple[SuchGame, ...]:
    """Each target's bot and values beside the present tuning; a class against each rival."""
    games = []
    for row, standing in enumerate(standings):
        goal, sample = standing.goal, standing.measured.games
        against = None if goal.class_share else as_it_is
        wanted = AnyGame() if goal.class_share else Differs(goal.measure.metric)
        for label, vary in _tunings(goal).items():
            games.append(SuchGame(label, wanted, sample, row=row, vary=vary, against=against))
        if metric := goal.measure.metric:
            games += extremes(game.info, metric, sample, f"{goal.title}. ", vary=goal.played)
    return tuple(games)


def of_patches(
    standings: Sequence[Standing], patches: Mapping[str, Mapping[str, Number]]
) -> tuple[SuchGame, ...]:
    """Each target's game, before and after each of the named sets of values."""
    return tuple(
        SuchGame(
            f"{label}: before and with {name[0].lower()}{name[1:]}",
            Differs(standing.goal.measure.metric),
            standing.measured.games,
            row=row,
            vary=partial(_patched, before, values),
            against=before,
        )
        for row, standing in enumerate(standings)
        for label, before in _tunings(standing.goal).items()
        for name, values in patches.items()
    )


def _tunings(goal: Goal) -> dict[str, Vary]:
    if (share := goal.class_share) is None:
        return {goal.title: goal.played}

    def seated(rival: str, game: Game) -> Game:
        return seating(goal.played(game), PLAYERS, share.name, rival)

    return {f"{share.name} against {rival}": partial(seated, rival) for rival in share.rivals}


def _patched(then: Vary, values: Mapping[str, Number], game: Game) -> Game:
    return then(game.with_values(values))
