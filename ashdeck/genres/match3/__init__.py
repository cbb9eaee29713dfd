"""Match-3: swap neighbouring gems to line up three, on one 64-bit word a colour bit."""
