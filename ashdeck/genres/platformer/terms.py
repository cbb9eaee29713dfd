"""What a designer calls each field of the state."""

from ashdeck.core.terms import Term, yes_or_no

TERMS = {
    "frame": Term("Time", "frames"),
    "x": Term("Distance run", "cells", decimals=3),
    "y": Term("Height", "cells", decimals=3),
    "riseSpeed": Term("Upward speed", "cells a frame", decimals=3),
    "knockSpeed": Term("Knock-back speed", "cells a frame", decimals=3),
    "grounded": Term("On the ground", write=yes_or_no),
    "blocked": Term("Against a wall", write=yes_or_no),
    "platform": Term("Last stood on", write=lambda n: f"platform {n}" if n else "the runway"),
    "distanceLeft": Term("Distance to the last platform", "cells", decimals=3),
    "coyote": Term("Coyote time left", "frames"),
    "buffer": Term("Input buffer left", "frames"),
    "presses": Term("Presses"),
    "dealt": Term("Jumps"),
    "dropped": Term("Presses that did nothing"),
    "bumps": Term("Walls hit"),
    "landings": Term("Landed at", "cells", decimals=3),
    "cuesShown": Term("Sounds and shakes so far"),
    "shake": Term("Camera shake left", "frames"),
}
METRIC_TERMS = {"margin": Term("Landing margin", "cells", decimals=3)}
