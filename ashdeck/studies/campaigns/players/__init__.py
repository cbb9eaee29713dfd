"""Real players: their results, the bots' fit to them, and how many reach each level."""
