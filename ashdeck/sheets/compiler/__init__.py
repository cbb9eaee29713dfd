"""Turns a checked program into machine code."""
