"""Every study there is. A study's module is imported on first use, so that --help is instant."""

import importlib
from typing import TYPE_CHECKING, NamedTuple

from ashdeck.core.errors import unknown_name

if TYPE_CHECKING:
    from ashdeck.core.game import Game
    from ashdeck.engine.runner import Runner
    from ashdeck.engine.seeds import Seeds
    from ashdeck.studies.study import Study, StudyResult


class Entry(NamedTuple):
    module: str
    """Under ashdeck.studies. It declares the study under its name in capitals."""
    panel: str | None = None
    summary: str = ""
    """Where and how `ashdeck --help` lists the study's own command, if it has one."""
    in_lab: bool = False
    """Whether the Lab page and `ashdeck lab` offer it, for every game."""
    on_bots_page: bool = False
    """Whether the Bots page offers it, in this order. `ashdeck lab` runs it, unlisted."""


# fmt: off
STUDIES = {
    "simulate": Entry("tuning.simulation", "Tune",
        "Play many games, and print the win rate with its interval."),
    "sweep": Entry("tuning.sweep_study", "Tune",
        "Vary one or two parameters, and find where the win rate crosses a threshold."),
    "exact": Entry("play.exact", "Tune",
        "Work out a small sheet's true chances, for best play or for the bot that you name."),
    "solve": Entry("balance.solve", "Tune",
        "Find the value that brings the win rate to a target."),
    "balance": Entry("patches.study", "Tune",
        "Find the smallest patches that meet several targets at once."),
    "campaign": Entry("campaigns.study", "Tune",
        "Play a table of levels, predict players' pass rates, and tune each to its target."),
    "sensitivity": Entry("balance.sensitivity", "Tune",
        "Rank every parameter and table cell by its effect on the win rate."),
    "audit": Entry("balance.audit", "Tune",
        "Remove each card, tower or unit in turn, and rank what it is worth."),
    "targets": Entry("balance.target_report"),
    "compare": Entry("decisions.compare", "Decide",
        "Play two variants of a game on the same seeds, and judge the difference."),
    "ab": Entry("decisions.ab", "Decide",
        "Judge typed counts, or a playtest's file. Columns not named are guessed, or asked for."),
    "plan": Entry("decisions.plan_study", "Decide",
        "Work out how many games a test needs, or what a given number can detect."),
    "timeline": Entry("timeline.study", "Understand",
        "Follow a rule sheet's variable along its clock, and find the longest waits."),
    "skill": Entry("play.skill", "Understand",
        "Climb from random play to search, and weigh skill against luck.", on_bots_page=True),
    "blunders": Entry("play.blunders", "Understand",
        "Find the habits and decisions that cost a bot most against search.", on_bots_page=True),
    "moves": Entry("play.moves", "Understand",
        "Find the moves that strong play always picks, and those it never does.",
        on_bots_page=True),
    "matchups": Entry("play.matchups", "Understand",
        "Play each class or bot against each, and find what a sensible field would pick.",
        on_bots_page=True),
    "distance": Entry("insight.genre_map", "Understand",
        "Print the distances between the genres, and the features that they come from."),
    "strategies": Entry("insight.strategy_study", in_lab=True),
    "anatomy": Entry("insight.anatomy", in_lab=True),
}
# fmt: on
LABS = {
    "deckbuilder": "opening_hands play_orders first_move junk run_ends strategies",
    "tower_defense": "waves budget deaths layouts",
    "match3": "pity cascades rhythm moves_needed near_misses extra_moves uncleared",
    "platformer": "skill_curve flow_band game_feel frame_checks knockback presentation",
    "autobattler": "spending takeover rerolls lineups",
    "idle": "pacing costs motivation",
    "merge": "progress jam strategies",
}
"""By package under ashdeck.labs, the modules that each declare one of a genre's own studies."""


def declared(name: str) -> "Study":
    module = importlib.import_module(f"ashdeck.studies.{STUDIES[name].module}")
    return getattr(module, name.upper().replace("-", "_"))


def studies_of(game: "Game") -> dict[str, "Study"]:
    """The game's lab, by name: its genre's own, the most telling first, then every game's."""
    own = {study.name: study for study in _genre_lab(game)}
    common = [name for name, entry in STUDIES.items() if entry.in_lab and name not in own]
    if len(game.info.bots) < 2:  # with no bots to compare, the lab opens on something else
        common.sort(key=lambda name: name == "strategies")
    return own | {name: declared(name) for name in common}


def studies_of_play() -> dict[str, "Study"]:
    """Those of the Bots page, by name."""
    return {name: declared(name) for name, entry in STUDIES.items() if entry.on_bots_page}


def study_named(game: "Game", name: str) -> "Study":
    studies = studies_of(game)
    if name not in studies:
        studies |= studies_of_play()
    if name not in studies:
        raise unknown_name(f"{game.info.title} study", name, studies)
    return studies[name]


def lab(
    game: "Game",
    study: str,
    *,
    games: "int | Seeds | None" = None,
    runner: "Runner | None" = None,
    **options: object,
) -> "StudyResult":
    """Run one of the game's studies. The result has `findings()` and `to_frame()`.

    Args:
        game: The game, as tuned.
        study: A name that `ashdeck lab GAME` lists, or a study of the Bots page.
        games: A number of games, or `Seeds`. Each study has its own default.
        runner: How the games are played.
        options: The study's own, in the units that the designer sees.

    >>> import ashdeck
    >>> ashdeck.lab(ashdeck.load("deckbuilder"), "anatomy", games=2).broken
    {}
    """
    return study_named(game, study).ask_in_lab(game, options, games, runner).result


def _genre_lab(game: "Game") -> list["Study"]:
    from ashdeck.genres.registry import GENRES
    from ashdeck.studies.study import Study

    if not game.simulator.conservation or game.info.name not in GENRES:
        return []
    package = GENRES[game.info.name].package
    names = LABS.get(package, "").split()
    modules = (importlib.import_module(f"ashdeck.labs.{package}.{name}") for name in names)
    return [item for module in modules for item in vars(module).values() if isinstance(item, Study)]
