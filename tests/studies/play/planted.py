"""Small sheets whose bots make mistakes of known cost."""

from tests.sheets.rule_sheets import document, loaded


def planted_document():
    """Three harmless choices, then one that counts. `rash` is bold in one game of four.

    That costs it 40 points each time, so 10 a game. A win is worth 5 in score.
    """
    lines = [{"action": "left"}, {"action": "careful"}]
    slip = [
        {"action": "bold", "condition": "mood = 5"},
        {"action": "bold", "condition": "mood = 4"},
    ]
    return document(
        ("start", "", "mood = roll(4)"),
        ("action:left", "x < 3", "x += 1"),
        ("action:right", "x < 3", "x += 1"),
        ("action:careful", "x = 3", "if chance(70, 100) { prize = 5; win } else { lose }"),
        ("action:bold", "x = 3", "if chance(odds, 100) { prize = 5; win } else { lose }"),
        spec_version=2,
        id="planted",
        score="prize",
        params={"odds": 30},
        state={"x": 0, "mood": 0, "prize": 0},
        bots={"rash": [*slip, *lines], "sound": lines},
    )


def planted():
    return loaded(planted_document())


def nim():
    """Whoever takes the last of 10 wins, so the first seat does if it leaves multiples of 4."""
    return loaded(
        document(
            ("action:take(n in 1..3)", "n <= x", "x -= n"),
            ("turn", "x = 0", "win"),
            ("turn", "", "player = other"),
            spec_version=2,
            id="nim",
            players=2,
            state={"x": 10},
            bots={
                "flawless": [{"action": "take", "prefer": "(x - n) % 4 = 0"}],
                "greedy": [{"action": "take", "prefer": "n"}],
            },
        )
    )
