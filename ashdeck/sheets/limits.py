"""How large a rule sheet may be. docs/rule-sheets.md lists the same figures."""

MAX_RULES = 500
MAX_ROWS = 200
"""For each of params, state, invariant and bots."""
MAX_TABLES = 30
MAX_TABLE_ROWS = 1_000
MAX_COLUMNS = 50
MAX_TABLE_CELLS = 20_000
"""In all look-up tables together."""
MAX_WORKBOOK_BYTES = 5_000_000
MAX_TITLE_LENGTH = 31
"""Excel's, for the name of a worksheet."""

MAX_FORMULA_LENGTH = 1_000
MAX_DEPTH = 50
MAX_TERMS = 10_000
"""Names, numbers and operators in the whole sheet. This bounds the time to compile."""

MAX_VALUE = 10**15 - 1
"""For a parameter or a table cell: the most that a spreadsheet holds exactly."""
LOWEST, HIGHEST = -(2**63), 2**63 - 1

DEFAULT_TURNS = 10_000
MAX_TURNS = 1_000_000
