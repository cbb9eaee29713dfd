"""What a designer calls each field of the state."""

from ashdeck.core.terms import Term

TERMS = {
    "step": Term("Steps played"),
    "stepsLeft": Term("Steps left"),
    "gold": Term("Gold earned"),
    "dealt": Term("Gold earned", is_listed=False),  # the digest's name for the same number
    "goldToGo": Term("Gold still needed"),
    "merges": Term("Merges"),
    "spawns": Term("Spawns"),
    "refused": Term("Moves refused"),
    "highestTier": Term("Highest tier"),
    "items": Term("Items on the board"),
    "freeSlots": Term("Free slots"),
    "board": Term(
        "Board",
        write=lambda tier: f"tier {tier}" if tier else "empty",
        places=lambda spec: [f"slot {slot}" for slot in range(spec.params["slots"])],
    ),
    "rng": Term("Luck to come", is_listed=False),
}
