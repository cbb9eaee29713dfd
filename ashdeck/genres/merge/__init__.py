"""The merge game: spawn items, and merge equal ones into higher tiers for gold."""
