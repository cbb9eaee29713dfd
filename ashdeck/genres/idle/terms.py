"""What a designer calls each field of the state."""

from ashdeck.core.terms import Term, rows_of
from ashdeck.genres.idle.kernel import CEILING


def _price(gold: int) -> str:
    return "out of reach" if gold == CEILING else f"{gold:,} gold"


TERMS = {
    "tick": Term("Time", "ticks"),
    "sessionLeft": Term("Left in this session", "ticks"),
    "buysLeft": Term("Purchases left this tick"),
    "gold": Term("Gold in hand"),
    "dealt": Term("Gold earned"),
    "spent": Term("Gold spent"),
    "forfeited": Term("Gold given up by prestige"),
    "toGoal": Term("Gold still needed"),
    "income": Term("Income", "gold a tick"),
    "points": Term("Prestige points"),
    "milestones": Term("Milestones reached"),
    "upgrades": Term("Upgrades bought"),
    "bonuses": Term("Bonuses so far"),
    "levels": Term("Generator levels", places=rows_of("generators")),
    "costs": Term("Next prices", write=_price, places=rows_of("generators")),
}
