"""A two-seat sheet with every kind of secret: hands, a deck, things put away, and sealed bids."""

import json
from pathlib import Path

from ashdeck.workspace.loading import from_document

SPEC = Path(__file__).parents[1] / "released" / "sheets-2" / "sealed-bids.json"


def secrets_document():
    return json.loads(SPEC.read_text(encoding="utf-8"))


def secrets_game(*more_rules):
    document = secrets_document()
    document["rules"] += more_rules
    return from_document(document, source="test")
