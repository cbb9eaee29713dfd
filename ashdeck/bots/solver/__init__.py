"""Lists every position of a small game, and works out best play and exact chances."""
