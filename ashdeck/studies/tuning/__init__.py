"""Where a game stands, and where it tips over: win rates, curves and maps."""
