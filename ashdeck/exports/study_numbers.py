"""All the numbers of a study of the Lab or Bots page, under headings that a designer can read."""

from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.headings import headed, with_interval

_PARTS = {"mean": "mean", "low": "10th percentile", "median": "median", "high": "90th percentile"}


def _spread(key: str, name: str, **more: str) -> dict[str, str]:
    return {f"{key}_{part}": f"{name}, {words}" for part, words in (_PARTS | more).items()}


# fmt: off
HEADINGS: dict[str, dict[str, str]] = {
    "blunders": {
        "made": "The bot's move", "better": "Search's move", "line": "Row of the bot",
        "clear": "Beyond luck", **with_interval("cost", "Cost each time"),
        **with_interval("a_game", "Cost a game", prefix="a_game_"),
    },
    "budget": {
        "gold": "Most gold so far", "spent": "Gold spent", "damage": "Estimated damage",
        "unreachable_hp": "HP out of reach", "stopped": "Share of HP stopped",
        "leak_chance": "Chance of a leak",
    },
    "cascades": {"measure": "Counted by", "share": "Share of moves"},
    "costs": {
        "recurrence": "Price in the game", "closed_form": "Price without rounding",
        "drift": "Share lost to rounding",
    },
    "deaths": {
        "walked": "Cells walked", "progress": "Share of the path", "x": "Cells across",
        "y": "Cells down",
    },
    "extra-moves": {"extra": "Extra moves", **with_interval("saved", "Share of losses saved")},
    "first-move": {
        "first": "Win rate moving first", "second": "Win rate moving second",
        "hp_gain": "Gain in HP left", **with_interval("gain", "Gain in win rate"),
    },
    "flow-band": {
        "width": "Width (cells)", "always": "Largest error that always clears (frames)",
        "half": "Largest error that clears half the time (frames)",
        "error": "Timing error (frames)", "rate": "Clear rate",
    },
    "game-feel": {"start": "From frame", "stop": "Until frame"},
    "jam": {"games": "Games that jam here", "jammed_by_now": "Share jammed by now"},
    "junk": {"junk": "Junk cards", "deck": "Cards in the deck"},
    "knockback": {"smooth_speed": "Speed without rounding"},
    "layouts": {"order": "Order of buying"},
    "lineups": with_interval("count", "Winning line-ups"),
    "matchups": {
        "going_first": "Share going first", "going_second": "Share going second",
        "mix": "Share of a sensible field",
        **with_interval("share", "Share of points", prefix="share_"),
        **with_interval("lead", "Lead in score", prefix="lead_"),
    },
    "milestones": {
        "early": "Tick, 10th percentile", "median": "Tick, median", "late": "Tick, 90th percentile",
        "wait": "Median wait (ticks)",
    },
    "motivation": {
        "growth_permille": "Cost growth (thousandths)", "autonomy": "Upgrades open to choose from",
        "competence": "Ticks of play between upgrades", "relatedness": "Ticks between milestones",
    },
    "moves": {
        "games": "Games with a chance", "later": "Taken later in the turn",
        **with_interval("rate", "Pick rate"),
    },
    "moves-needed": {"wins": "Wins on this move", "rate": "Win rate within these moves"},
    "near-misses": {
        "label": "Goal", "need": "Needed", "missed": "Losses that missed it",
        "alone": "Losses that missed only it",
    },
    "opening-hands": {"share": "Share of hands"},
    "pity": {
        "deadlocked": "Share ended by a dead board", "won": "Win rate",
        "met_dead_board": "Share that met a dead board",
        "stranded": "Share out of moves before a reshuffle",
        **_spread("score", "Score", deviation="standard deviation", least="lowest", most="highest"),
    },
    "play-orders": {"share": "Share of orders"},
    "presentation": {
        "motion": "Share with other motion", "play": "Share with other results",
        "shown": "Share that look different",
    },
    "progress": {
        "jammed": "Share jammed by now", **_spread("gold", "Gold"),
        **_spread("highest_tier", "Highest tier"), **_spread("free_slots", "Free slots"),
    },
    "rerolls": {"after_reroll": "Interest after a reroll", "lost": "Interest lost"},
    "run-ends": {"reached": "Games that reached it"},
    "skill": with_interval("mean", "Result") | with_interval("gain", "Gain", prefix="gain_"),
    "skill-curve": {
        "error": "Timing error (frames)", "rate": "Clear rate", "exact": "Every timing tried",
    },
    "spending": {"gold": "Mean gold", "power": "Mean power", "hp": "Mean HP"},
    "uncleared": {"games": "Losses that left it", "share": "Share of losses"},
    "waves": {
        "fought": "Games that reached it", "lost": "Games lost in it",
        "standing": "Share still standing", "leak_chance": "Chance of a leak",
    },
}
"""By study, the keys of its frame that do not explain themselves."""
# fmt: on


def study_numbers(study: str, frame: DataFrame, game: Game) -> DataFrame:
    bots = {bot: f"Score of {bot}" for bot in game.info.bots} if study == "strategies" else {}
    return headed(frame, HEADINGS.get(study, bots))
