"""What a designer calls each field of the state."""

from ashdeck.core.terms import Term
from ashdeck.genres.tower_defense.maps import slot_names

TERMS = {
    "wave": Term("Waves fought"),
    "lives": Term("Lives left"),
    "gold": Term("Gold in hand"),
    "earned": Term("Gold earned"),
    "purchases": Term("Towers and upgrades bought"),
    "spawned": Term("Enemies so far"),
    "kills": Term("Enemies killed"),
    "leaks": Term("Enemies leaked"),
    "dealt": Term("Total damage", "HP"),
    "leakedHp": Term("Enemy HP that got through"),
    "towers": Term("Towers built"),
    "levels": Term(
        "Tower levels", write=lambda n: f"level {n}" if n else "empty", places=slot_names
    ),
}
