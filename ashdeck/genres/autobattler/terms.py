"""What a designer calls each field of the state."""

from ashdeck.core.terms import Term, rows_of
from ashdeck.core.wording import counted


def _streak(fights: int) -> str:
    if not fights:
        return "none"
    return counted(fights, "win") if fights > 0 else counted(-fights, "loss", "losses")


def _stars(count: int) -> str:
    return "★" * count


TERMS = {
    "round": Term("Round"),
    "actionsLeft": Term("Actions left this round"),
    "hp": Term("Player HP"),
    "gold": Term("Gold in hand"),
    "dealt": Term("Gold earned"),
    "spent": Term("Gold spent, less sales"),
    "level": Term("Level"),
    "streak": Term("Streak", write=_streak),
    "roundsWon": Term("Fights won"),
    "power": Term("Your power"),
    "lastEnemy": Term("Last enemy's power"),
    "bought": Term("Units bought"),
    "unitCount": Term("Copies owned"),
    "shop": Term("In the shop"),
    "field": Term("On the field"),
    "fieldStars": Term("Stars on the field", write=_stars),
    "bench": Term("On the bench"),
    "benchStars": Term("Stars on the bench", write=_stars),
    "pool": Term("Copies left in the pool", places=rows_of("units")),
}
