"""A rule sheet as cells: read, laid out and edited."""
