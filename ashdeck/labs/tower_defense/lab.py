"""The studies of the tower defense lab."""

from ashdeck.labs.tower_defense.layouts import best_layouts
from ashdeck.labs.tower_defense.waves import wave_by_wave

STUDIES = (wave_by_wave, best_layouts)
