"""Card power: what one more copy of a row is worth, its use, its best partners, and its fix."""
