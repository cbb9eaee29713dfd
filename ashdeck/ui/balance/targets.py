"""Judges the tuned game against its targets."""

from ashdeck.core.game import Game
from ashdeck.studies.balance.target_report import TARGETS
from ashdeck.ui.balance.answers import show
from ashdeck.ui.balance.target_editor import current_targets, edit_targets
from ashdeck.ui.running import running


def show_targets(game: Game) -> None:
    targets = current_targets(game)
    edit_targets(game, targets)
    with running() as runner:
        answer = TARGETS.ask(game, targets=targets, runner=runner)
    show(answer)
