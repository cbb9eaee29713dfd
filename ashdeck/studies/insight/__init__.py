"""Why a game behaves as it does: strategies, mechanics and its likeness to others."""
