"""Sheets for the timeline's tests."""

from tests.sheets.rule_sheets import document, loaded


def shop():
    """Time passes in the turn rows, after a purchase. Each costs three times the last."""
    rules = [
        ("action:buy", "gold >= price", "gold -= price; price *= 3; owned += 1"),
        ("action:wait", "", "idle += 1"),
        ("turn", "", "t += 3600 * roll(3); gold += between(1, 4)"),
        ("turn", "chance(1, 60)", 'lose "robbed"'),
        ("turn", "owned = 4", 'win "rich"'),
    ]
    state = {"t": 0, "gold": 0, "price": 2, "owned": {"start": 0, "track": True}, "idle": 0}
    bots = {"buyer": [{"action": "buy"}, {"action": "wait"}]}
    return sheet(*rules, state=state, bots=bots, clock="t (seconds)", turnLimit=45)


def sheet(*rules, **sections):
    return loaded(document(*rules, **{"spec_version": 2, "turnLimit": 10} | sections))


def ticking(effect, start=0, **sections):
    """Ten turns of `effect`, by the clock t."""
    state = {"t": start, "x": 0}
    return sheet(("turn", "", effect), **{"state": state, "clock": "t (days)"} | sections)
