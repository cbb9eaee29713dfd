"""Rule sheets: rows of trigger, condition and effect, compiled into a game."""
