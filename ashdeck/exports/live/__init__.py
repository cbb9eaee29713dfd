"""The live report: one offline page whose sliders play the game in the reader's browser."""
