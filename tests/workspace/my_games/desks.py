from dataclasses import replace

from ashdeck.workspace import catalog
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.history import all_games
from ashdeck.workspace.my_games.work import Work

DECK = [
    {"name": name, "cost": 1, "damage": damage, "block": 0, "count": 4}
    for name, damage in [("Strike", 14), ("Poke", 3), ("Smash", 20)]
]


def stock(game="deckbuilder"):
    return Desk(Work(catalog.open_game(game)))


def tune(desk, **values):
    values = {path.replace("__", "."): value for path, value in values.items()}
    desk.change(replace(desk.work, game=desk.work.game.with_values(values)))
    return desk


def with_deck(desk, deck=DECK):
    desk.change(replace(desk.work, game=desk.work.game.with_tables({"cards": deck})))
    return desk


def reopened(desk):
    return Desk.open(desk.history)


def summaries(desk):
    return [desk.history.read(version).summary for version in desk.history.ids()]


def names():
    return sorted(latest.work.name for _, latest in all_games())
