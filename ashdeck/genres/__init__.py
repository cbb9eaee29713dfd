"""The built-in genres, and the compiled machinery that they share."""
