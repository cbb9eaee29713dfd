"""Finds what is wrong with a sheet before a study runs."""
