"""Match-3's studies, as the Lab page and `ashdeck lab` list them."""

from ashdeck.labs.match3.cascades import cascades
from ashdeck.labs.match3.pity import pity
from ashdeck.labs.match3.rhythm import rhythm

STUDIES = (pity, cascades, rhythm)
