"""What a designer calls each field of the state."""

from ashdeck.core.terms import Term

TERMS = {
    "turn": Term("Turn"),
    "energy": Term("Energy"),
    "block": Term("Your block"),
    "playerHp": Term("Player HP"),
    "enemyHp": Term("Enemy HP"),
    "dealt": Term("Total damage", "HP"),
    "played": Term("Cards played"),
    "cardCount": Term("Deck size", "cards"),
    "fight": Term("Fight"),
    "intent": Term("Enemy's next move", write=lambda place: f"move {place + 1} of its cycle"),
    "playedThisTurn": Term("Cards played this turn"),
    "strength": Term("Your strength"),
    "vulnerable": Term("You are vulnerable for", "turns"),
    "weak": Term("You are weak for", "turns"),
    "enemyBlock": Term("Enemy's block"),
    "enemyPoison": Term("Enemy's poison"),
    "enemyStrength": Term("Enemy's strength"),
    "enemyVulnerable": Term("Enemy is vulnerable for", "turns"),
    "enemyWeak": Term("Enemy is weak for", "turns"),
    "hand": Term("Your hand"),
    "draw": Term("Draw pile"),
    "discard": Term("Discards"),
    "exhausted": Term("Exhausted cards"),
    "offer": Term("Rewards on offer"),
    "taken": Term("Rewards taken"),
}
