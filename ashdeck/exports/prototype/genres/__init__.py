"""What each genre's prototype is made of: one module a genre, named as the genre is."""
