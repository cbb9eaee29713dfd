"""Deckbuilder games set up card by card."""

from ashdeck.genres.presets import builtin


def card(name, cost=0, **columns):
    return {"name": name, "cost": cost, **columns}


def game_of(*cards, enemies=(), intents=(), **params):
    """The base game, with 60 HP against 50 and an attack of 8, and these tables."""
    tables = {"cards": cards, "enemies": enemies, "intents": intents}
    return builtin("deckbuilder").with_tables(tables).with_values(params)


def foe(*moves, hp=100):
    """The tables for one enemy that cycles through `moves`."""
    intents = [{"name": f"move {n}", "enemy": "foe", **move} for n, move in enumerate(moves)]
    return {"enemies": [{"name": "foe", "hp": hp}], "intents": intents}


def play(match, *names):
    """Play cards by name, or take any other action. Returns the state afterwards."""
    for name in names:
        hand = match.state()["hand"]
        match.step(f"play {hand.index(name)}" if name in hand else name)
        assert all(match.invariants().values())
    return match.state()
