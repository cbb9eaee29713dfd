"""One clear of a cascade: what goes, what it scores, and what it leaves."""

from ashdeck.genres.match3.codes import MAX_HITS, MAX_JELLY
from ashdeck.genres.match3.kernel import points
from ashdeck.genres.match3.levels.buffers import (
    BLOCKER_GOAL,
    BOMBS,
    COLUMN_STRIPES,
    CRATE_GOAL,
    CRATES,
    DOWN,
    FILLED,
    HIGH,
    HUES,
    ITEMS,
    JELLY,
    JELLY_GOAL,
    LAST_HIT,
    LOCK_GOAL,
    LOCKS,
    LOW,
    MOVING_SETS,
    PRIMED,
    RIGHT,
    ROW_STRIPES,
    SPREADER_GOAL,
    SPREADERS,
    WRAPPED,
    State,
    Values,
)
from ashdeck.genres.match3.levels.lines import (
    beside,
    gems_of,
    in_line,
    line_starts,
    of_colour,
    specials_of,
)
from ashdeck.genres.match3.levels.specials import earned, shaped, struck
from ashdeck.genres.match3.levels.wide import NONE, Cells, Sets, count, sets_of
from ashdeck.machine.jit import inlined, subroutine


@subroutine
def clear(state: State, values: Values, moved: Cells) -> bool:
    """False if there is nothing to clear. `moved` is the swapped pair, or none in a cascade."""
    board = sets_of(state)
    across, downward = line_starts(gems_of(board))
    lined = in_line(across, RIGHT) | in_line(downward, DOWN)
    if not lined | moved | board[PRIMED]:
        return False
    hit, near, burst = lined, lined, NONE
    if (lined | moved) & specials_of(board) | board[PRIMED]:
        hit, near, burst = struck(board, sets_of(values), lined, moved)
    rows = columns = wrapped = bombs = NONE
    fours, crossings, _ = shaped(across, downward)
    if values.specials and fours | crossings:
        rows, columns, wrapped, bombs = earned(board, across, downward, moved, state.move)
    gone = hit & board[FILLED] & ~(board[ITEMS] | board[LOCKS] | burst)
    _score(state, values, gone)
    _wear_down(state, hit, hit | beside(near))
    made, is_wide = rows | columns | wrapped | bombs, not moved & ~board[WRAPPED]
    for index in range(MOVING_SETS):
        board[index] &= ~gone | made
    for index in range(LOW, HIGH + 1):
        board[index] &= ~bombs
    board[ROW_STRIPES] |= rows
    board[COLUMN_STRIPES] |= columns
    board[WRAPPED] = board[WRAPPED] & ~burst | wrapped | (moved if is_wide else NONE)
    board[BOMBS] |= bombs
    board[PRIMED] = burst
    board[LAST_HIT] |= hit
    state.refilled += count(made)
    state.specials_made += count(made)
    return True


@inlined
def _score(state: State, values: Values, gone: Cells) -> None:
    cells = count(gone)
    state.last_points += points(values, cells, state.last_chain)
    state.last_cells += cells
    state.last_chain += 1
    for colour in range(HUES if values.goal_colours else 0):
        if values.goal_colours >> colour & 1:
            state.got[colour] += count(gone & of_colour(sets_of(state), colour))


@inlined
def _wear_down(state: State, hit: Cells, shaken: Cells) -> None:
    """Blockers shield the jelly under them. Only a hit opens a lock."""
    board = sets_of(state)
    bare = hit & ~(board[LOCKS] | board[CRATES] | board[SPREADERS])
    state.got[JELLY_GOAL] += count(bare & board[JELLY])
    _peel(board, JELLY, MAX_JELLY, bare)
    crates = count(shaken & board[CRATES] & ~board[CRATES + 1])
    locks, spreaders = count(hit & board[LOCKS]), count(shaken & board[SPREADERS])
    _peel(board, CRATES, MAX_HITS, shaken)
    board[LOCKS] &= ~hit
    board[SPREADERS] &= ~shaken
    state.got[CRATE_GOAL] += crates
    state.got[LOCK_GOAL] += locks
    state.got[SPREADER_GOAL] += spreaders
    state.got[BLOCKER_GOAL] += crates + locks + spreaders


@inlined
def _peel(board: Sets, first: int, layers: int, cells: Cells) -> None:
    for index in range(first, first + layers - 1):
        board[index] = board[index] & ~cells | board[index + 1]
    board[first + layers - 1] &= ~cells
