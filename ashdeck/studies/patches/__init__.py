"""Balancing: the smallest changes to several numbers that meet several targets."""
