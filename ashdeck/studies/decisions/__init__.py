"""Whether a change is real, and how many games it takes to tell."""
