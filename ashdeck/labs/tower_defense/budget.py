"""Each wave's HP, beside the damage that the gold so far can buy."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import and_list, counted, percent
from ashdeck.genres.tower_defense.rosters import family_totals, rosters, wave_hp
from ashdeck.labs.declaring import Pacer, Sample, lab_study
from ashdeck.labs.tower_defense.shopping import Shopper

_MOST_GAMES, _GAMES_A_PIECE = 1000, 20
_WAVES_NAMED = 5
_HP, _DAMAGE = "The wave's HP", "Damage that the gold can buy"


@dataclass(frozen=True)
class WaveBudget:
    wave: int
    enemies: int
    """Those that enter, without those that they leave."""
    hp: int
    """With all that they leave. For a drawn wave, the mean."""
    gold: int
    """All the gold before this wave, had every enemy so far been killed."""
    spent: int
    towers: str
    damage: int
    """An estimate of what those towers could deal, if the enemies never ran out."""
    unreachable_hp: int
    stopped: float
    """The share of the HP that those towers took off, when the wave was played."""
    leak_chance: float

    @property
    def cover(self) -> float:
        """Damage for each HP, to one decimal, or to two below 1."""
        ratio = self.damage / self.hp
        return round(ratio, 1 if ratio >= 1 else 2)


@dataclass(frozen=True)
class Budget:
    games: int
    """Each is one wave."""
    seeds: int
    waves: tuple[WaveBudget, ...]
    notes: tuple[str, ...] = ()

    def to_frame(self) -> DataFrame:
        """One row a wave."""
        return DataFrame(map(vars, self.waves))

    def findings(self) -> Findings:
        waves = [wave for wave in self.waves if wave.hp]
        if not waves:
            return Findings(sentence="No enemy comes in any wave.")
        tightest = min(waves, key=lambda wave: wave.damage / wave.hp)
        leaky = [wave.wave for wave in waves if wave.leak_chance > 0.5]
        played = "no wave leaks"
        if leaky:
            played = f"{_named(leaky)} {'leak' if leaky[1:] else 'leaks'}"
        total = sum(wave.hp for wave in waves)
        return Findings(
            sentence=(
                f"On paper, wave {tightest.wave} is the tightest: the {tightest.gold:,} gold so "
                f"far buys about {tightest.cover:g} damage for each of its {tightest.hp:,} HP. In "
                f"play, with all the gold spent on the wave at hand, {played} in most games."
            ),
            figures=(
                Figure(
                    "Tightest wave on paper",
                    str(tightest.wave),
                    f"{tightest.cover:g} damage for each HP",
                ),
                Figure("Waves that mostly leak", str(len(leaky)), f"of {len(waves)}"),
                Figure("HP in all", f"{total:,}", f"in {counted(len(waves), 'wave')}"),
            ),
            plots=self._plots(waves),
            table=DataFrame(
                {
                    "Wave": wave.wave,
                    "Enemies": wave.enemies,
                    "HP": wave.hp,
                    "Gold so far": wave.gold,
                    "Damage it buys": wave.damage,
                    "Damage for each HP": wave.cover,
                    "HP stopped": percent(wave.stopped, 0),
                    "Chance of a leak": percent(wave.leak_chance, 0),
                    "Towers": wave.towers,
                }
                for wave in waves
            ),
            warnings=self._warnings(),
            notes=self.notes,
            method=(
                "A wave's HP includes all that its enemies leave. The gold so far is the starting "
                "gold, the rewards, and the bounties of every earlier enemy. For each wave it is "
                "spent afresh, one best purchase at a time, so a player who is stuck with earlier "
                "towers has less. The damage is an estimate from the time that enemies spend in "
                "range, after armor and overkill, with splash, pierce and burn but without slows. "
                "Some of it always goes unused, so 1 for each HP is seldom enough. Each wave is "
                f"therefore also played {counted(self.seeds, 'time')} against those towers, which "
                "gives the HP stopped and the chance of a leak."
            ),
            games=self.games,
        )

    def _warnings(self) -> tuple[str, ...]:
        waves = [wave.wave for wave in self.waves if wave.unreachable_hp]
        if not waves:
            return ()
        return (
            f"In {_named(waves)}, some enemies are beyond all of these towers: flying, hidden or "
            "on another path. Spare damage does not help against them.",
        )

    def _plots(self, waves: list[WaveBudget]) -> tuple[Plot, ...]:
        both = [(w.wave, w.hp, _HP) for w in waves] + [(w.wave, w.damage, _DAMAGE) for w in waves]
        lines = DataFrame(both, columns=["x", "y", "series"])
        across, height = Scale("Wave"), Scale.suiting("HP", lines["y"].tolist())
        cover = DataFrame([(wave.wave, wave.cover) for wave in waves], columns=["x", "y"])
        bars = Plot("bar", "Damage for each HP", cover, x=across, y=Scale("Damage ÷ HP"))
        leaks = DataFrame([(wave.wave, wave.leak_chance) for wave in waves], columns=["x", "y"])
        chance = Scale("Chance of a leak", "percent", (0, 1))
        return (
            Plot(
                "line", "Each wave's HP, and what the gold so far buys", lines, x=across, y=height
            ),
            replace(bars, markers=(Marker("y", 1, "Equal"),)),
            Plot("bar", "Leaks against those towers", leaks, x=across, y=chance),
        )


@lab_study(
    "budget",
    "HP against gold",
    "How does each wave's HP compare with the damage that the gold so far can buy?",
    default_games=100,
    runs=0,
)
def wave_budget(game: Game, sample: Sample) -> Budget:
    """Spend all the gold so far on each wave in turn, and play it against those towers."""
    spec, shopper, sample = game.spec, Shopper(game), sample.at_most(_MOST_GAMES)
    params, names, bounties = spec.params, spec.names("towers"), family_totals(spec, "bounty")
    pacer = Pacer(sample.runner, params["waveCount"] * sample.seeds.count, _GAMES_A_PIECE)
    gold, rows = params["startGold"], []
    for n, (wave, hp) in enumerate(zip(rosters(spec), wave_hp(spec), strict=True)):
        bought, totals = shopper.buy(n, gold), Counter[str]()
        for seeds in pacer.seed_pieces(sample.seeds):
            totals.update(shopper.play(n, bought, seeds))
        built = Counter(pair for pair in zip(bought.kinds, bought.levels, strict=True) if pair[1])
        towers = [
            f"{count} × {names[kind]}{f' L{level}' if level > 1 else ''}"
            for (kind, level), count in sorted(built.items())
        ]
        rows.append(
            WaveBudget(
                wave=n + 1,
                enemies=wave.size,
                hp=round(hp),
                gold=gold,
                spent=bought.spent,
                towers=", ".join(towers) or "none",
                damage=round(bought.damage),
                unreachable_hp=round(bought.unreachable_hp),
                stopped=totals["dealt"] / max(1, totals["hp"]),
                leak_chance=totals["leaky"] / sample.seeds.count,
            )
        )
        bounty = sum((count * bounties[name] for name, count in wave.counts().items()), Fraction())
        gold += bounty * params["bountyPercent"] // 100 + params["waveReward"]
    return Budget(pacer.total, sample.seeds.count, tuple(rows), sample.notes)


def _named(waves: list[int]) -> str:
    if len(waves) > _WAVES_NAMED:
        return f"{len(waves)} waves (the first is wave {waves[0]})"
    return f"{'waves' if waves[1:] else 'wave'} {and_list(waves)}"
