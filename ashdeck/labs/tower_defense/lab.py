"""The studies of the tower defense lab."""

from ashdeck.labs.tower_defense.layouts import best_layouts, layout_options
from ashdeck.labs.tower_defense.waves import wave_by_wave
from ashdeck.studies.study import Study

STUDIES: tuple[Study, ...] = (
    Study(
        "waves",
        "Wave by wave",
        "In which waves are lives lost, and which enemies get through?",
        wave_by_wave,
    ),
    Study(
        "layouts",
        "Tower layouts",
        "How many ways are there to build, and does one beat all the rest?",
        best_layouts,
        layout_options,
    ),
)
