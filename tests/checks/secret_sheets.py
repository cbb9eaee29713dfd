"""Sheets whose secrets search must not know. The parameter `way` says how the secret is made."""

from tests.sheets.rule_sheets import document, loaded

SHUFFLED, PICKED, BRANCHED, STARTED, SET, GROWN = range(6)
BY_ROW, BY_ACTION, BY_NUMBER = range(3)
_FACES = [{"name": name, "rank": rank} for rank, name in enumerate(("Rock", "Paper", "Scissors"))]


def guessing(way):
    """The player names a hidden number from 0 to 2, each as likely."""
    rules = [
        ("start", "way = 0", "shuffle(deck); deal(deck, box)"),
        ("start", "way = 1", "let face = pick(faces); add(box, face)"),
        ("start", "way = 2", 'let n = roll(3); if n = 1 { add(urn, "Rock") } '
         'else { if n = 2 { add(urn, "Paper") } else { add(urn, "Scissors") } }; deal(urn, box)'),
        ("start", "way = 4", "write(between(0, 2))"),
        ("start", "way = 5", 'add(shown, "Rock"); add(shown, "Paper"); deal(shown, bag, 2); '
         'add(bag, "Scissors"); shuffle(bag); deal(bag, box)'),
        ("on:write(n)", "", "slip[0].sum = n"),
        ("action:guess(n in 0..2)", "", "if n = secret { win } else { lose }"),
    ]  # fmt: skip
    hidden = {name: {"of": "faces", "seen": "none"} for name in ("deck", "box", "urn", "bag")}
    hidden["deck"]["start"] = 1
    sheet = document(
        *rules,
        spec_version=2,
        params={"way": 0},
        ranges={"way": [0, 5]},
        tables={"faces": _FACES, "notes": [{"name": "Note"}]},
        piles=hidden
        | {"shown": {"of": "faces"}, "slip": {"of": "notes", "seen": "none", "start": 1}},
        state={"notes.pips": "roll(3)", "notes.twice": "2 * self.pips", "notes.sum": 0},
        formulas={
            "secret": "IF(way = 3, slip[0].twice / 2 - 1, IF(way = 4, slip[0].sum, box[0].rank))"
        },
    )
    return loaded(sheet).with_values(way=way)


def rock_paper_scissors(way):
    """Each seat chooses unseen, the first seat first."""
    rules = [
        ("action:throw(face in faces)", "way = 0", "add(player.fist, face)"),
        *((f"action:{face['name'].lower()}", "way = 1", f'add(player.fist, "{face["name"]}")')
          for face in _FACES),
        ("action:hold(n in 0..2)", "way = 2", "player.slip[0].fingers = n"),
        ("turn", "turn = 2 and thrown(player) = thrown(other)", "draw"),
        ("turn", "turn = 2 and (3 + thrown(player) - thrown(other)) % 3 = 1", "win"),
        ("turn", "turn = 2", "lose"),
        ("turn", "", "player = other"),
    ]  # fmt: skip
    sheet = document(
        *rules,
        spec_version=2,
        players=2,
        params={"way": 0},
        ranges={"way": [0, 2]},
        tables={"faces": _FACES, "notes": [{"name": "Note"}]},
        piles={
            "player.fist": {"of": "faces", "seen": "owner"},
            "player.slip": {"of": "notes", "seen": "owner", "start": 1},
        },
        state={"notes.fingers": 0},
        formulas={"thrown(p)": "IF(way = 2, p.slip[0].fingers, p.fist[0].rank)"},
    )
    return loaded(sheet).with_values(way=way)
