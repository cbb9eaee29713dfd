"""What strong play says about a game."""
