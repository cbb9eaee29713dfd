import ashdeck
from ashdeck.studies.registry import STUDIES, studies_of


def own_studies(genre):
    """Without those that every game has."""
    studies = studies_of(ashdeck.load(genre))
    return [study for name, study in studies.items() if name not in STUDIES]
