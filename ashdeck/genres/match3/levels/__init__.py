"""The kernel for every match-3 spec: boards to 10 × 10, special gems, blockers and goals."""
