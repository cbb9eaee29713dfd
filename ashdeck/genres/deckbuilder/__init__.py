"""A card battle: draw a hand, spend energy, and beat the enemy before the turns run out."""
