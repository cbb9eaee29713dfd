"""The bots that may stand for the players, and what they do on a set of levels."""

from collections.abc import Sequence

import numpy as np
from pydantic import Field

from ashdeck.core.documents import Document
from ashdeck.core.game import Game
from ashdeck.core.lineup import MISTAKES, PLAYOUTS, seat_path
from ashdeck.core.wording import round_percent
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.stats.calibration import Floats
from ashdeck.studies.campaigns.playing import play_levels
from ashdeck.studies.following import thinks
from ashdeck.studies.tuning.levels import skill_levels

_MISTAKES = (0.1, 0.3)


class Skill(Document):
    """Who plays the first seat."""

    bot: str
    mistakes: float = Field(default=0, ge=0, le=1)
    playouts: int = Field(default=0, ge=0, le=PLAYOUTS.high)
    """0 for any bot but search."""

    @classmethod
    def of(cls, game: Game) -> "Skill":
        player = game.lineup.players[0]
        mistakes = MISTAKES.to_shown(player.mistakes)
        return cls(bot=player.bot, mistakes=mistakes, playouts=player.playouts)

    def __str__(self) -> str:
        careless = f" with {round_percent(self.mistakes)} mistakes" if self.mistakes else ""
        return f"the {self.bot} bot{careless}"

    def playing(self, game: Game) -> Game:
        """The other seats play on as they did: they are part of the level."""
        if Skill.of(game) == self:
            return game
        if not game.simulator.ready_made_bots:
            return game.with_bot(self.bot)
        values: dict[str, object] = {MISTAKES.name: self.mistakes}
        if self.playouts:
            values[PLAYOUTS.name] = self.playouts
        for seat, player in enumerate(game.lineup.players[1:], 1):
            values[seat_path(seat)] = player.bot
            values[seat_path(seat, MISTAKES)] = MISTAKES.to_shown(player.mistakes)
            if player.playouts:
                values[seat_path(seat, PLAYOUTS)] = player.playouts
        return game.with_bot(self.bot).with_values(values)


def skills_of(game: Game) -> list[Skill]:
    """The chosen bot first, then the game's others, then a quick one made careless."""
    skills = [Skill.of(game), *(Skill(bot=bot) for bot in skill_levels(game))]
    if MISTAKES.name in game.bot_paths():
        quick = game.info.default_bot if thinks(game) else game.bot
        skills += [Skill(bot=quick, mistakes=share) for share in _MISTAKES if quick != "random"]
    return list(dict.fromkeys(skills))


def bots_results(
    skills: Sequence[Skill], games: Sequence[Game], seeds: Seeds, runner: Runner | None
) -> Floats:
    """Skills x games x (pass rate, mean length, mean score), with NaN for what is not known."""
    played = play_levels([s.playing(game) for s in skills for game in games], seeds, runner)
    results = np.array([(each.rate, each.length, each.score) for each in played], float)
    return results.reshape(len(skills), len(games), 3)
