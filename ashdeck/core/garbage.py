"""Python's collector, in a process that is ashdeck's own."""

import atexit
import gc

_OBJECTS_A_COLLECTION = 30_000


def collect_seldom() -> None:
    """Imports and compiling make many objects and little garbage, and walking them slows both."""
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    atexit.register(gc.freeze)  # or the last collection walks them all
