"""The designer's own games: choosing one, its Undo, and its history."""
