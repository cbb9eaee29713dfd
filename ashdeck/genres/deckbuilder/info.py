"""What a designer can change in the deckbuilder, and what it reports."""

from ashdeck.core.info import GameInfo, Mechanic, Metric
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Choice, Param, TableSchema
from ashdeck.genres.deckbuilder.layout import (
    MAX_CARD_KINDS,
    MAX_DECK,
    MAX_ENEMIES,
    MAX_HAND,
    MAX_INTENTS,
    MAX_OFFER,
)

MAX_POINTS = 1_000_000
MAX_TURNS = 1000
"""In one fight, and in all the fights of a run together."""

# fmt: off
PARAMS = (
    Param("energyMax", "Energy per turn", 0, 100, slider=(0, 8),
          help="Energy to spend on cards each turn."),
    Param("handSize", "Cards drawn per turn", 0, MAX_HAND, slider=(1, 10),
          help="Cards left in the hand are discarded when the turn ends."),
    Param("playerHp", "Player HP", 1, MAX_POINTS, slider=(1, 120), unit="HP",
          help="The player loses at 0."),
    Param("enemyHp", "Enemy HP", 1, MAX_POINTS, slider=(10, 150), unit="HP",
          help="The player wins at 0. In a run, enemies have a percentage of it."),
    Param("enemyAttack", "Enemy attack", 0, MAX_POINTS, slider=(0, 48), unit="HP",
          help="Damage after each turn, less the player's block. Intents deal a percentage of it."),
    Param("turnLimit", "Turn limit", 1, MAX_TURNS, slider=(1, 15), unit="turns",
          help="A fight still going after this turn is not won."),
    Param("punishHp", "Penalty for running out of turns", 0, MAX_POINTS, slider=(0, 30), unit="HP",
          help="HP lost when the turn limit runs out. It moves the score, not the win rate."),
    Param("rewardGold", "Gold for a win", 0, MAX_POINTS, slider=(0, 100), unit="gold",
          help="Paid for each fight won. It moves the gold earned, not the win rate."),
    Param("enemyFirst", "Enemy moves first", 0, 1, default=0,
          help="1 gives the enemy a move before the player's first turn of each fight."),
    Param("playLimit", "Most cards played a turn", 1, 40, slider=(1, 20), default=20,
          help="Stops free cards that draw each other from looping for ever."),
    Param("handLimit", "Most cards in hand", 1, MAX_HAND, default=MAX_HAND,
          help="Cards beyond this stay on the draw pile."),
    Param("vulnerablePercent", "Extra damage when vulnerable", 0, 300, slider=(0, 150), step=5,
          unit="%", default=50, help="A vulnerable fighter takes this much more from each hit."),
    Param("weakPercent", "Damage lost when weak", 0, 100, step=5, unit="%", default=25,
          help="A weak fighter deals this much less with each hit."),
    Param("rewardChoices", "Cards offered after a fight", 0, MAX_OFFER, default=3,
          help="In a run, the player may add one of them to the deck."),
    Param("restHeal", "Healing between fights", 0, MAX_POINTS, slider=(0, 30), unit="HP", default=0,
          help="In a run, HP recovered after each fight, up to the starting HP."),
)

EFFECTS = (
    Param("hits", "Hits", 1, 20, slider=(1, 6), default=1,
          help="Times that the damage is dealt. Strength adds to each hit."),
    Param("draw", "Draw", 0, MAX_HAND, slider=(0, 5), default=0, help="Cards drawn."),
    Param("energy", "Energy gain", 0, 100, slider=(0, 4), default=0,
          help="Energy gained for this turn."),
    Param("heal", "Heal", 0, MAX_POINTS, slider=(0, 20), default=0,
          help="HP recovered, up to the starting HP."),
    Param("poison", "Poison", 0, 1000, slider=(0, 15), default=0,
          help="The enemy loses its poison in HP before each move, and then 1 poison."),
    Param("vulnerable", "Vulnerable", 0, 100, slider=(0, 5), default=0,
          help="Turns for which the enemy takes more damage, this one included."),
    Param("weak", "Weak", 0, 100, slider=(0, 5), default=0,
          help="Moves for which the enemy deals less damage."),
    Param("strength", "Strength", 0, 1000, slider=(0, 6), default=0,
          help="Added to each later hit of the player's in this fight."),
    Param("exhaust", "Exhaust", 0, 1, default=0,
          help="1 sets the card aside, once played, for the rest of the fight."),
)

CARDS = TableSchema("cards", "Cards", (
    Param("cost", "Cost", 0, 100, slider=(0, 6), help="Energy to play it."),
    Param("damage", "Damage", 0, MAX_POINTS, slider=(0, 30), default=0,
          help="Dealt to the enemy by each hit."),
    Param("block", "Block", 0, MAX_POINTS, slider=(0, 30), default=0,
          help="Absorbs this turn's attack."),
    Param("count", "Copies", 0, MAX_DECK, slider=(0, 20), default=1,
          help="Copies in the starting deck."),
    *EFFECTS,
    Param("rewardWeight", "Reward weight", 0, 1000, slider=(0, 10), default=1,
          help="How often a run offers it, relative to the other cards. 0 is never."),
), max_rows=MAX_CARD_KINDS, removable=True, help="The deck, one row a kind of card.",
   effects=("damage", "block", "draw", "energy", "heal", "poison", "vulnerable", "weak",
            "strength"))

ENEMIES = TableSchema("enemies", "Enemies", (
    Param("hp", "HP", 0, MAX_POINTS, slider=(0, 300), step=5, unit="HP", default=0,
          help="Fixed HP, whatever enemyHp is."),
    Param("hpPercent", "Share of enemyHp", 0, 10_000, slider=(0, 300), step=5, unit="%", default=0,
          help="Added to the fixed HP, so that the enemyHp slider scales the whole run."),
), min_rows=0, max_rows=MAX_ENEMIES,
   help="The encounters of a run, in order. With no rows there is one fight, against enemyHp.")

INTENTS = TableSchema("intents", "Enemy intents", (
    Choice("enemy", "Enemy", table="enemies", help="Whose move this is."),
    Param("attack", "Attack", 0, MAX_POINTS, slider=(0, 48), default=0,
          help="Fixed damage of each hit, whatever enemyAttack is."),
    Param("attackPercent", "Share of enemyAttack", 0, 10_000, slider=(0, 300), step=5, unit="%",
          default=0, help="Added to the fixed damage, so that enemyAttack scales the whole run."),
    Param("hits", "Hits", 1, 20, slider=(1, 6), default=1, help="Times that the attack lands."),
    Param("block", "Block", 0, MAX_POINTS, slider=(0, 30), default=0,
          help="Absorbs the player's cards until the enemy's next move. Poison ignores it."),
    Param("strength", "Strength", 0, 1000, slider=(0, 6), default=0,
          help="Added to each later hit of this enemy's."),
    Param("vulnerable", "Vulnerable", 0, 100, slider=(0, 5), default=0,
          help="Later moves from which the player takes more damage."),
    Param("weak", "Weak", 0, 100, slider=(0, 5), default=0,
          help="Turns for which the player deals less damage."),
), min_rows=0, max_rows=MAX_INTENTS,
   effects=("attack", "attackPercent", "block", "strength", "vulnerable", "weak"),
   help="Each enemy repeats its rows in order. One with none attacks for enemyAttack every turn.")

MECHANICS = (
    Mechanic("Shuffle and draw", "The discards are reshuffled when the draw pile runs out.",
             fields=("handSize", "cards.count", "cards.draw", "cards.exhaust"),
             invariant="cardsConserved", random=True),
    Mechanic("Energy", "Each card costs energy, which refills every turn.",
             fields=("energyMax", "cards.cost", "cards.energy"), invariant="energyInRange"),
    Mechanic("Damage", "Cards and poison wear the enemy down, and a win pays gold.",
             fields=("enemyHp", "cards.damage", "cards.hits", "cards.poison", "rewardGold",
                     "enemies.hp", "enemies.hpPercent"), invariant="damageConserved"),
    Mechanic("Block", "Block absorbs the other side's attack for one turn.",
             fields=("enemyAttack", "cards.block", "intents.block"), invariant="blockInRange"),
    Mechanic("Turn limit", "A fight that drags on ends with a penalty.",
             fields=("turnLimit", "punishHp"), invariant="turnInRange"),
    Mechanic("Health", "HP carries over from fight to fight, and healing stops at the full amount.",
             fields=("playerHp", "cards.heal", "restHeal"), invariant="hpInRange"),
    Mechanic("Caps", "Plays a turn and cards in hand are capped, so no combination loops for ever.",
             fields=("playLimit", "handLimit"), invariant="withinCaps"),
    Mechanic("Statuses", "Strength, vulnerable and weak change the damage of each hit.",
             fields=("vulnerablePercent", "weakPercent", "cards.strength", "cards.vulnerable",
                     "cards.weak", "intents.strength", "intents.vulnerable", "intents.weak"),
             invariant="statusesInRange"),
    Mechanic("Intents", "Each enemy repeats a cycle of moves, and shows the next one.",
             fields=("enemyFirst", "intents.enemy", "intents.attack", "intents.attackPercent",
                     "intents.hits"), invariant="intentInCycle"),
    Mechanic("Card rewards", "After each fight of a run, the player may add one card to the deck.",
             fields=("rewardChoices", "cards.rewardWeight"), invariant="rewardsEarned",
             random=True),
)
# fmt: on

INFO = GameInfo(
    name="deckbuilder",
    title="Deckbuilder",
    summary="Draw a hand, spend energy, and beat the enemy before the turns run out.",
    version="1",
    params=PARAMS,
    tables=(CARDS, ENEMIES, INTENTS),
    bots={
        "random": "Takes any legal action, ending the turn included.",
        "casual": "Plays affordable cards in any order, but sees one that kills by itself.",
        "skilled": "Plays the best value for its energy, and blocks to stay alive.",
        "expert": "Weighs combinations of its hand, sets up first, and declines weak rewards.",
        **{f"slot{n}": f"Plays slot {n} while it can, then ends the turn." for n in range(5)},
    },
    metrics=(
        Metric("turns", "Turns", "Over all the fights of a run."),
        Metric("margin", "HP margin", "The player's HP after a win; else minus what enemies kept."),
        Metric("playerHp", "Player HP left"),
        Metric("played", "Cards played"),
        Metric("gold", "Gold earned"),
        Metric("fightsWon", "Fights won", "A run that is not won ends in the fight after these."),
    ),
    score="playerHp",
    length="turns",
    margin="margin",
    axes=("energyMax", "enemyHp"),
    endings={
        Result.WIN: "Enemy defeated",
        Result.LOSS: "Player died",
        Result.TIMEOUT: "Out of turns",
    },
    mechanics=MECHANICS,
    invariants={
        "cardsConserved": "The piles and the hand are exactly the deck and the rewards taken.",
        "damageConserved": "Damage dealt plus the enemy's HP is the HP of the enemies met so far.",
        "energyInRange": "Energy is between 0 and energyMax plus what this turn's cards gave.",
        "blockInRange": "Block is between 0 and what this turn's cards, or an intent, could give.",
        "turnInRange": "The turn is between 1 and turnLimit.",
        "hpInRange": "The player's HP is between 0 and playerHp.",
        "withinCaps": "No more than playLimit cards are played a turn, nor handLimit held.",
        "statusesInRange": "No status is negative, and none is there if nothing could cause it.",
        "intentInCycle": "The enemy's intent is one of its own.",
        "rewardsEarned": "Offers are of different reward cards, and at most one is taken a fight.",
    },
    playable=True,
)
