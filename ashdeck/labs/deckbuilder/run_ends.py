"""Where runs end: how many reach each fight, and how many of those it stops."""

from collections import Counter
from dataclasses import dataclass, replace

from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.such_games import Between, Ended, SuchGame
from ashdeck.core.wording import and_list, counted, percent
from ashdeck.engine.tallies import Summed
from ashdeck.genres.deckbuilder.content import enemies_of
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import leaders, rate_figure, rates_plot
from ashdeck.stats.rates import Rate, rate_text, wilson


@dataclass(frozen=True)
class Fight:
    number: int
    """Counted from 1."""
    enemy: str
    hp: int
    reached: int
    deaths: int
    timeouts: int

    @property
    def label(self) -> str:
        return f"{self.number}. {self.enemy}"

    @property
    def ended(self) -> int:
        return self.deaths + self.timeouts

    @property
    def danger(self) -> Rate | None:
        """The share of the runs that reach this fight that it ends. None if none reach it."""
        return wilson(self.ended, self.reached) if self.reached else None


@dataclass(frozen=True)
class RunEnds:
    bot: str
    win_rate: Rate
    fights: tuple[Fight, ...]

    def to_frame(self) -> DataFrame:
        """One row a fight."""
        rows = [(f.number, f.enemy, f.hp, f.reached, f.deaths, f.timeouts) for f in self.fights]
        return DataFrame(rows, columns=["fight", "enemy", "hp", "reached", "deaths", "timeouts"])

    def findings(self) -> Findings:
        rate = self.win_rate
        worst, share = leaders({f: f.ended for f in self.fights}, "all runs", rate.games)
        is_run = len(self.fights) > 1
        noun = "run" if is_run else "game"
        sentence = f"The {self.bot} bot wins {percent(rate.rate)} of {counted(rate.games, noun)}."
        figures = [rate_figure("Won", rate)]
        if not is_run:
            sentence = f"There is only one fight here, so every loss is in it. {sentence}"
        if is_run and worst:
            named = and_list(f"{fight.number} ({fight.enemy})" for fight in worst)
            subject = f"Fights {named} end" if worst[1:] else f"Fight {named} ends"
            sentence += f" {subject} the most: {share}."
            figures.append(Figure("Ends the most runs", and_list(f.label for f in worst), share))
            riskiest = max(self.fights, key=lambda fight: fight.danger.low if fight.danger else 0)
            if riskiest not in worst:
                sentence += (
                    f" Fight {riskiest.number} ({riskiest.enemy}) stops "
                    f"{percent(riskiest.ended / riskiest.reached)} of those that reach it."
                )
        if is_run:
            cleared = sum(fight.reached - fight.ended for fight in self.fights) / rate.games
            figures.append(Figure("Fights won a run", f"{cleared:.1f}", f"of {len(self.fights)}"))
        headings = ["Fight", "Enemy", "HP", "Reached it", "Died", "Out of turns"]
        table = self.to_frame().set_axis(headings, axis=1)
        table[f"Ends, of all {noun}s"] = [percent(f.ended / rate.games, 0) for f in self.fights]
        table["Stops, of those that reach it"] = [
            rate_text(d) if d else "not reached" for d in (fight.danger for fight in self.fights)
        ]
        one_fight = "This game is one fight. For a run, add rows to enemies or load the run preset."
        return Findings(
            sentence=sentence,
            figures=tuple(figures),
            plots=self._plots(),
            table=table,
            table_games=self._games(),
            notes=() if is_run else (one_fight,),
            method="A run ends in the fight after the last that it won. HP carries over, so a "
            "fight also gets the blame for damage taken before it. Intervals are 95% Wilson.",
            games=rate.games,
        )

    def _plots(self) -> tuple[Plot, ...]:
        games = self.win_rate.games
        rows = [("Won", "Won", self.win_rate.rate)]
        rows += [(f.label, "Died or ran out of turns", f.ended / games) for f in self.fights]
        data = DataFrame(rows, columns=["y", "series", "x"])
        share = Scale("Share of all games", "percent")
        won = [SuchGame("Won", Ended(Result.WIN), games, row=0)] if self.win_rate.wins else []
        endings = Plot("bar", "Where runs end", data, x=share, games=(*won, *self._games(1)))
        if len(self.fights) == 1:
            return (endings,)
        dangers = [(fight.label, fight.danger) for fight in self.fights if fight.danger]
        stopped = Scale("Share that it stops, of the runs that reach it", "percent")
        danger = rates_plot("interval", "How dangerous each fight is", dangers, stopped)
        return endings, replace(danger, games=self._games())

    def _games(self, first_row: int = 0) -> tuple[SuchGame, ...]:
        return tuple(
            SuchGame(
                f"Ends in fight {fight.label}",
                Between("fightsWon", won, won),
                self.win_rate.games,
                row=first_row + won,
            )
            for won, fight in enumerate(self.fights)
            if fight.ended
        )


@dataclass(frozen=True)
class _RunEndings(Summed):
    games: Counter[tuple[int, int]]
    """By result and fights won."""

    @classmethod
    def of(cls, outcomes: Outcomes) -> "_RunEndings":
        cleared = outcomes.metrics["fightsWon"].tolist()
        return cls(Counter(zip(outcomes.results.tolist(), cleared, strict=True)))


@lab_study("run-ends", "Where runs end", "Which fight of the run stops players?")
def run_ends(game: Game, sample: Sample) -> RunEnds:
    """Count the fight in which each run ends."""
    [endings] = sample.tally(_RunEndings, [(game,)])
    fights, going = [], sample.seeds.count
    for won, enemy in enumerate(enemies_of(game.spec)):
        deaths, timeouts = endings.games[Result.LOSS, won], endings.games[Result.TIMEOUT, won]
        fights.append(Fight(won + 1, enemy.name, enemy.hp, going, deaths, timeouts))
        going -= deaths + timeouts
    wins = endings.games[Result.WIN, len(fights)]
    return RunEnds(game.bot, wilson(wins, sample.seeds.count), tuple(fights))
