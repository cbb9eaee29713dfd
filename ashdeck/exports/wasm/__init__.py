"""A game's own kernel as WebAssembly, with the JavaScript that hosts it."""
