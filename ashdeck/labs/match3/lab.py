"""Match-3's studies, as the Lab page and `ashdeck lab` list them."""

from ashdeck.labs.match3.cascades import cascades
from ashdeck.labs.match3.pity import pity
from ashdeck.labs.match3.rhythm import rhythm, seed_option
from ashdeck.studies.study import Study

STUDIES: tuple[Study, ...] = (
    Study("pity", "Pity", "How often does the board deadlock, and what does pity change?", pity),
    Study("cascades", "Cascades", "How long do cascades run, and how many gems go?", cascades),
    Study(
        "rhythm",
        "Rhythm",
        "Where are the bursts and the lulls of one game?",
        rhythm,
        lambda game: (seed_option(game),),
        samples=False,
    ),
)
