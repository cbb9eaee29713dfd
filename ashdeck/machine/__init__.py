"""A compiled game: its buffers, its luck and the loops that play it."""
