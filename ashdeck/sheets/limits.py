"""How large a rule sheet may be. docs/generate.py lists these figures in the manual."""

MAX_RULES = 2_000
"""Rows of the rules sheet, and different cells of code in tables, together."""
MAX_ROWS = 200
"""For each of params, state, formulas, invariant and bots."""
MAX_PILES = 100
MAX_PLAYERS = 8
MAX_TABLES = 30
MAX_TABLE_ROWS = 1_000
MAX_COLUMNS = 50
MAX_TABLE_CELLS = 50_000
"""In all tables together."""
MAX_WORKBOOK_BYTES = 5_000_000
MAX_TITLE_LENGTH = 31
"""Excel's, for the name of a worksheet."""

MAX_FORMULA_LENGTH = 4_000
MAX_DEPTH = 50
MAX_BLOCK_DEPTH = 12
MAX_TERMS = 100_000
"""Names, numbers and operators in the whole sheet. This bounds the time to compile."""
MAX_ARGUMENTS = 6
MAX_DICE = 1_000
MAX_LIST_PLACES = 20_000
"""In all lists together."""

MAX_VALUE = 10**15 - 1
"""For a whole parameter or table cell: the most that a spreadsheet holds exactly."""
LOWEST, HIGHEST = -(2**63), 2**63 - 1

DEFAULT_TURNS = 10_000
MAX_TURNS = 1_000_000

MAX_THINGS = 2_000
MAX_THING_ROWS = 3_000
"""In all tables of things together."""
DEFAULT_PILE_SIZE = 256
MAX_NESTING = 100
"""Events, formulas and code cells that are running at once."""
MAX_STEPS = 100_000_000
"""In one game. A step is about `TERMS_A_STEP` names, numbers and operators, worked out once."""
TERMS_A_STEP = 8
MAX_CHOICES = 1_000
"""In one turn."""
MAX_WAITING = 64
"""Choices that are asked for and not yet made."""
MAX_MOVES = 10_000
"""At one decision."""
