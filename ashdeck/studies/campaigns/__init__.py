"""A table of levels: how hard each is, for bots and for players, and the values that fix it."""
