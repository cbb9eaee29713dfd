"""Exact answers for a sheet: a build of its kernel whose luck can be dictated, and its keys."""
