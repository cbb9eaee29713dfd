"""Match-3 on plain lists, sharing no code with the bitboard kernel that it checks."""

from itertools import groupby


def lines(grid):
    """The (row, column) of every gem in a run of three or more."""
    rows, columns = range(len(grid)), range(len(grid[0]))
    lanes = [[(r, c) for c in columns] for r in rows] + [[(r, c) for r in rows] for c in columns]
    runs = [list(run) for lane in lanes for _, run in groupby(lane, lambda at: grid[at[0]][at[1]])]
    return {cell for run in runs if len(run) >= 3 for cell in run}


def swapped(grid, action):
    (r1, c1), (r2, c2) = ((int(cell[1]) - 1, ord(cell[0]) - 97) for cell in action.split()[1:])
    grid = [list(row) for row in grid]
    grid[r1][c1], grid[r2][c2] = grid[r2][c2], grid[r1][c1]
    return grid


def moved(grid, action, rng, colours):
    """The grid after a matching swap, the generator's state, and the gems in each clear."""
    grid, clears = swapped(grid, action), []
    while gone := lines(grid):
        clears.append(len(gone))
        for column in range(len(grid[0])):
            kept = [row[column] for r, row in enumerate(grid) if (r, column) not in gone]
            for row, gem in zip(grid, [None] * (len(grid) - len(kept)) + kept, strict=True):
                row[column] = gem
        for row in grid:
            for column, gem in enumerate(row):
                if gem is None:
                    rng = rng * 48271 % 2147483647
                    row[column] = rng % colours + 1
    return grid, rng, clears


def grid_in(match):
    board, width = match.state()["board"], match.spec.params["width"]
    return [board[start : start + width] for start in range(0, len(board), width)]
