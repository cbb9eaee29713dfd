"""The most memory that this process has held since a moment of its choice. It needs Linux."""

import ctypes
import gc
import re
from pathlib import Path


def fresh_peak() -> float:
    """Gives back what is free, and starts the peak anew. Returns the megabytes still held."""
    gc.collect()
    getattr(ctypes.CDLL(None), "malloc_trim", int)(0)
    Path("/proc/self/clear_refs").write_text("5")
    return peak_megabytes()


def peak_megabytes() -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1000
