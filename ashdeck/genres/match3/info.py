"""What a designer can change in match-3, and what it reports."""

from dataclasses import replace

from ashdeck.core.info import GameInfo, Mechanic, Metric
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Choice, Code, Param, TableSchema
from ashdeck.genres.match3.bitboard import MAX_COLOURS
from ashdeck.genres.match3.codes import (
    BRUSHES,
    COLOURS,
    COLUMNS,
    GOAL_KINDS,
    LEGEND,
    MAX_GOALS,
    MAX_SIDE,
    USUAL_WEIGHT,
    packed,
    tidied,
)

MAX_MOVES = 1000

# fmt: off
PARAMS = (
    Param("moveCount", "Moves", 1, MAX_MOVES, slider=(10, 40), unit="moves",
          help="All are played, unless a level meets its goals first. A wasted move counts."),
    Param("targetScore", "Score to win", 0, 10**12, slider=(500, 3500), step=50, unit="points",
          help="The least score that wins. A level with goals needs it too, so give most 0."),
    Param("colours", "Colours", 3, MAX_COLOURS, slider=(4, MAX_COLOURS),
          help="Fewer colours give longer cascades; more give more dead boards."),
    Param("width", "Board width", 3, MAX_SIDE, slider=(4, MAX_SIDE), unit="cells",
          help="Columns of gems. A layout is laid from the left."),
    Param("height", "Board height", 3, MAX_SIDE, slider=(4, MAX_SIDE), unit="cells",
          help="Rows of gems, which fall toward the last. A layout is laid from the top."),
    Param("pointsPerCell", "Points per gem", 0, 10_000, slider=(1, 30), unit="points",
          help="Scored for every gem that is cleared."),
    Param("bigClearBonus", "Bonus per gem past three", 0, 10_000, slider=(0, 40), unit="points",
          help="Added for each gem beyond the third that one clear removes."),
    Param("cascadeBonus", "Cascade bonus", 0, 1000, slider=(0, 200), step=10, unit="%",
          help="At 50, a move's second clear scores 150%, its third 200%, and so on."),
    Param("pity", "Pity reshuffle (1 is on)", 0, 1,
          help="With 1, a board with no swap is reshuffled. With 0, it ends the game."),
    Param("pityAfter", "Moves wasted before pity", 0, MAX_MOVES, slider=(0, 10), unit="moves",
          help="Moves lost on a board with no swap before it is reshuffled; 0 is at once."),
    Param("playLow", "Players favour low swaps (1 is yes)", 0, 1,
          help="Of equally good swaps, skilled and expert bots take the lowest with 1, and the "
               "highest with 0. Low swaps bring more cascades, and more dead boards."),
    Param("specials", "Special gems (1 is on)", 0, 1, default=0,
          help="With 1, four in a line make a striped gem, an L or T a wrapped one, and five a "
               "colour bomb."),
)

LAYOUT = TableSchema(
    "layout", "Layout",
    tuple(
        Code(letter, letter, options=tuple(brush.code for brush in BRUSHES), default="",
             tidy=tidied, pack=packed, help=f"Empty for any gem, or {LEGEND}.")
        for letter in COLUMNS
    ),
    min_rows=0, max_rows=MAX_SIDE,
    help="What each cell starts with, a row for each row of the board from the top.",
)
GOALS = TableSchema(
    "goals", "Goals",
    (
        Choice("kind", "What to clear", options=GOAL_KINDS,
               help="Gems of a colour, layers of jelly, blockers of one kind or of any, items "
                    "brought to the bottom, or points."),
        Param("count", "How many", 0, 10**12, slider=(1, 100), default=0,
              help="0 means all that the board has, or for score, targetScore."),
    ),
    min_rows=0, max_rows=MAX_GOALS,
    help="A level with goals is won as soon as all of them are met.",
)
WEIGHTS = TableSchema(
    "weights", "Colour weights",
    (
        Choice("colour", "Colour", options=COLOURS, help="The colour that this row is about."),
        Param("weight", "Weight", 0, 1000, slider=(25, 200), step=5, unit="%", default=USUAL_WEIGHT,
              help="At 50, it is drawn half as often as a colour with no row."),
    ),
    min_rows=0, max_rows=MAX_COLOURS,
    help="Makes some colours rarer or commoner than the rest.",
)

MECHANICS = (
    Mechanic("Deal", "The opening board is random, with no match and at least one swap.",
             fields=("width", "height", "colours"), invariant="coloursInRange", random=True),
    Mechanic("Swap and clear", "A swap that lines up three or more of a colour clears and scores.",
             fields=("pointsPerCell", "bigClearBonus"), invariant="scoreConserved"),
    Mechanic("Fall and refill", "Gems drop into the holes, and random ones fill the top.",
             fields=("colours", "height"), invariant="cellsConserved", random=True),
    Mechanic("Cascade", "Lines that form as gems fall clear too, each time for more.",
             fields=("cascadeBonus", "playLow"), invariant="boardSettled"),
    Mechanic("Pity", "A board with no swap is reshuffled after some wasted moves.",
             fields=("pity", "pityAfter"), invariant="pityInTime", random=True),
    Mechanic("Special gems", "Longer lines leave gems that clear a row, an area or a colour.",
             fields=("specials",), invariant="scoreConserved"),
    Mechanic("Layout", "Holes, jelly, blockers and items shape the board, and gems slide round.",
             fields=tuple(f"layout.{letter}" for letter in COLUMNS), invariant="cellsConserved",
             random=True),
    Mechanic("Colour weights", "Some colours fall more often than others.",
             fields=("weights.colour", "weights.weight"), invariant="coloursInRange", random=True),
    Mechanic("Goals", "A level is won as soon as its goals are met.",
             fields=("goals.kind", "goals.count"), invariant="movesInRange"),
    Mechanic("Move budget", "When the moves run out, the score is held against the target.",
             fields=("moveCount", "targetScore"), invariant="movesInRange"),
)
# fmt: on

INFO = GameInfo(
    name="match3",
    title="Match-3",
    summary="Swap gems to line up three, set off cascades, and reach the score in time.",
    version="1",
    params=PARAMS,
    tables=(LAYOUT, GOALS, WEIGHTS),
    bots={
        "random": "Takes any swap that matches.",
        "casual": "Spots two swaps at random, and takes the bigger.",
        "skilled": "Takes the swap that clears the most gems at once.",
        "expert": "Works out the cascade that the gems in sight will make, and plays low.",
    },
    metrics=(
        Metric("score", "Score"),
        Metric("margin", "Score margin", "The score minus the target."),
        Metric("moves", "Moves played"),
        Metric("cleared", "Gems cleared"),
        Metric("longestChain", "Longest cascade", "The most clears that one move set off."),
        Metric("wasted", "Moves wasted"),
        Metric("deadBoards", "Dead boards", "Times the board had no swap, with moves still left."),
        Metric("reshuffles", "Reshuffles"),
        Metric("deadlocked", "Deadlocked", "1 if a dead board ended the game early."),
    ),
    score="score",
    length="moves",
    margin="margin",
    axes=("moveCount", "targetScore"),
    endings={
        Result.WIN: "Target reached",
        Result.LOSS: "Deadlocked short of the target",
        Result.TIMEOUT: "Out of moves",
    },
    mechanics=MECHANICS,
    invariants={
        "cellsConserved": "The cells cleared equal the cells refilled.",
        "boardSettled": "Between moves, no three of a colour are in line.",
        "coloursInRange": "Every gem is on the board, in one of the game's colours.",
        "scoreConserved": "The score is the points for the gems cleared, plus their bonuses.",
        "movesInRange": "The moves played, wasted ones included, are within moveCount.",
        "pityInTime": "A dead board waits fewer than pityAfter moves, and only with pity on.",
    },
)

_GOAL_MARGIN = Metric(
    "goalMargin",
    "Goal margin (%)",
    "The share of its moves that a won game has to spare; below 0, the share of the goals left.",
)
WITH_GOALS = replace(
    INFO,
    metrics=tuple(_GOAL_MARGIN if metric.name == "margin" else metric for metric in INFO.metrics),
    score=_GOAL_MARGIN.name,
    margin=_GOAL_MARGIN.name,
    bots={
        "random": INFO.bots["random"],
        "casual": "Spots two swaps at random, and takes the one that does more for the goals.",
        "skilled": "Takes the swap whose first clear does most for the goals.",
        "expert": "Works out what the cascade of the gems in sight will do for the goals.",
    },
    endings={
        Result.WIN: "Goals met",
        Result.LOSS: "Deadlocked short of the goals",
        Result.TIMEOUT: "Out of moves",
    },
)
"""How a level with goals reads. It ends when it is won, so a higher score is no better a game."""
