"""A designer's own games: each a named thing in the workspace, with every version of it."""
