"""The studies of the Balance page."""
