"""Doubles the damage of each rare card in turn, and asks whether card power puts it first.

python -m benchmarks.card_power
"""

from collections.abc import Iterator
from typing import Any

import ashdeck
from ashdeck.core.game import Game

GAMES = 500


def power(game: Game, fixed: str | None = None) -> Any:
    return ashdeck.audit(game, by="copy", games=GAMES, fix=bool(fixed), row=fixed)


def cases() -> Iterator[tuple[str, Game, str]]:
    """A title, a game, and its column of rarity, in which 1 is the rarest."""
    run, roguelike = ashdeck.load("deckbuilder", preset="run"), ashdeck.load("roguelike")
    yield "deckbuilder run", run, "rewardWeight"
    yield "the same, nearly always won", run.with_values(playerHp=120), "rewardWeight"
    yield "the same, always won", run.with_values(playerHp=400, turnLimit=60), "rewardWeight"
    yield "roguelike", roguelike, "odds"
    yield "the same, mostly won", roguelike.with_values(enemyDamage=80), "odds"
    yield "the same, nearly always won", roguelike.with_values(enemyDamage=50), "odds"


def main() -> None:
    for title, game, rarity in cases():
        print(title)
        for name in game.spec.names("cards"):
            path = f"cards.{name}.damage"
            if game.value(f"cards.{name}.{rarity}") != 1 or not (damage := game.value(path)):
                continue
            found = power(game.with_values({path: 2 * damage}), None if game.changes() else name)
            rows = found.leading.rows
            place = [row.name for row in rows].index(name)
            fixes = [str(fix) for fix in found.fixes.options if fix.fits] if found.fixes else []
            print(
                f"  {name}, damage {damage} doubled: place {place + 1}, "
                f"{rows[place].change:+.3f} (first: {rows[0].name} {rows[0].change:+.3f}), "
                f"win rate {found.win_rate.rate:.3f}, outlier {rows[place].outlier}",
                *fixes,
                sep="; ",
                flush=True,
            )


if __name__ == "__main__":
    main()
