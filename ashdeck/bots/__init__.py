"""Bots that nobody had to write, for any machine: search, mistakes and a bot a seat."""
