"""Tower defense's capacities, units and choices.

A tick is a hundredth of a second, and a place on a path is in ten-thousandths of a cell. So a
speed stored in hundredths of a cell a second is also the distance walked in one tick.
"""

MAX_WAVES = 100
MAX_WAVE_SIZE = 1000
MAX_GROUP_SIZE = 5000
MAX_GROUPS = 2000
MAX_ENEMY_KINDS = 100
MAX_SPLITS = 200
MAX_TOWER_KINDS = 12
MAX_SLOTS = 40
MAX_LEVEL = 10
MAX_PIERCE = 100
MAX_CORNERS = 128
MAP_CELLS = 100
MAX_BODIES = 1_000_000
"""Enemies in one wave, with all that they leave."""
MAX_ALIVE = 10_000
MAX_WORK = 500_000_000
"""The times in one game that the full kernel may move an enemy or look at one: a few seconds."""
BINS = 256
"""The pieces of path by which kills are counted."""
QUICK_SLOTS = 16
QUICK_WAVE_SIZE = 200

SECOND = 100
CELL = 10_000
TENTH_OF_CELL = CELL // 10

TARGETING = ("first", "strongest", "nearest")
FIRST, STRONGEST, NEAREST = range(3)
HITS = ("ground", "air", "both")
GROUND, AIR, BOTH = range(3)
NO_YES = ("no", "yes")
PATH_NAMES = ("A", "B", "C", "D")
MAX_PATHS = len(PATH_NAMES)
