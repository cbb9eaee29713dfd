"""A runner that never stops: the player's one decision is the frame on which to jump."""
