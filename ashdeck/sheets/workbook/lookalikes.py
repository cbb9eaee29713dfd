"""Characters that people type for the plain ones that a sheet is read in."""

import unicodedata

_LOOKALIKES = str.maketrans(
    {"≥": ">=", "⩾": ">=", "≧": ">=", "≤": "<=", "⩽": "<=", "≦": "<=", "≠": "!=", "×": "*"}
    | {"÷": "/", "−": "-", "–": "-", "—": "-", "。": ".", "、": ",", "【": "[", "】": "]"}
    | {"《": "<", "》": ">", "\u200b": None, "\ufeff": None}
)


def normalised(text: str) -> str:
    """Full-width letters, digits and punctuation in their plain forms."""
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).strip()
