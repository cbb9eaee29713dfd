"""What an enemy leaves when it is killed, typed beside it: `2 pink`, `a black and a white`."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.genres.typed_tables import name_meant
from ashdeck.tables.cell_words import MISSING, folded, name_key

_KIND = (
    "leaves|leaveswhen(popped|killed)|child|children|spawns|splitsinto|popsinto|becomes|contains"
    "|ondeath"
)
_AMOUNT = "count|amount|number|qty|quantity|howmany"
_WORDS = "one two three four five six seven eight nine ten"
_NUMBERS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(_WORDS.split(), 1)}
_COUNT = f"[0-9]{{1,6}}|(?:{'|'.join(_NUMBERS)})(?= )"
_FORMS = (
    re.compile(rf"(?P<count>{_COUNT}) *[x×*]? +(?P<name>.+)"),
    re.compile(r"(?P<count>[0-9]{1,6})[x×*](?P<name>.+)"),
    re.compile(r"(?P<name>.+?) *[x×*:(] *[x×]?(?P<count>[0-9]{1,6})\)?"),
    re.compile(r"(?P<name>.+?) +(?P<count>[0-9]{1,6})"),
)


def leaves_columns(headings: Iterable[str]) -> dict[str, str | None]:
    """Each column that names what is left, with the column after it that says how many."""
    found: dict[str, str | None] = {}
    for heading in headings:
        key = re.sub(r"[0-9]|\(.*", "", name_key(heading))
        if re.fullmatch(_KIND, key):
            found[heading] = None
        elif found and re.fullmatch(f"({_KIND})?({_AMOUNT})", key):
            found[[*found][-1]] = heading
    return found


def left_by(text: str, enemies: Collection[str]) -> Counter[str]:
    found: Counter[str] = Counter()
    if whole := name_meant(text, enemies):
        return Counter([whole])
    for part in re.split(r"[,;+&/|]|\band\b", "" if folded(text) in MISSING else folded(text)):
        if part.strip() not in ("", "0", "nothing"):
            name, count = _counted(part.strip(), enemies)
            found[name] += count
    return found


def _counted(part: str, enemies: Collection[str]) -> tuple[str, int]:
    if name := name_meant(part, enemies):
        return name, 1
    readings = [found for form in _FORMS if (found := form.fullmatch(part))]
    for found in readings:
        if name := name_meant(found["name"], enemies):
            return name, _NUMBERS.get(found["count"]) or int(found["count"])
    error = unknown_name("enemy named", readings[0]["name"] if readings else part, enemies)
    raise InputError(f"{error} Write what it leaves like {shown('2 pink + 1 white')}.")
