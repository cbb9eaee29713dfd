"""An idle game: buy generators, earn while away, prestige, and reach the goal in time."""
