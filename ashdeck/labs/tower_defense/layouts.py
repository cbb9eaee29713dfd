"""Searches the space of slot, tower kind and upgrade order for the best openings."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.params import Param
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.tower_defense.maps import slot_names
from ashdeck.genres.tower_defense.rules import slot_and_option
from ashdeck.labs.declaring import Pacer, Sample, lab_study
from ashdeck.labs.tower_defense.drivers import Driver
from ashdeck.labs.tower_defense.layout_results import Finalist, Layouts, Placement
from ashdeck.labs.tower_defense.plans import Plan, PlanSpace, upper_bound
from ashdeck.stats.dominance import entropy_millibits, log_millibits, non_dominated
from ashdeck.stats.rates import wilson
from ashdeck.studies.following import thinks

MAX_PLANS = 5000
MAX_SCREENING_GAMES = 100_000
FINALISTS = 8
_MAX_SCREENING_EFFORT = 4_000_000_000
_LEAST_PLANS = 20
_USUAL_ACTIONS = 12


def layout_options(game: Game) -> tuple[Param, ...]:
    params, slots = game.spec.params, max(1, len(slot_names(game.spec)))
    usual_slots = min(slots, max(1, _USUAL_ACTIONS // (len(game.spec.rows("towers")) + 1)))
    certain = params["startGold"] + (params["waveCount"] - 1) * params["waveReward"]
    # fmt: off
    return (
        Param("slots", "Slots to plan for", 1, slots, default=usual_slots,
              help="Those from which towers reach the most path are taken first."),
        Param("depth", "Purchases in a plan", 1, 6, default=5,
              help="The most towers and upgrades that one plan lists."),
        Param("budget", "Gold for a plan", 0, 10**9, slider=(0, max(1000, 2 * certain)), step=10,
              unit="gold", default=certain,
              help="By default the gold that is certain: starting gold and the wave rewards."),
        Param("seeds", "Seeds for each plan", 1, 1000, slider=(4, 100), step=4, default=16,
              help="Every plan meets the same seeds. More of them leave room for fewer plans."),
    )
    # fmt: on


@lab_study(
    "layouts",
    "Tower layouts",
    "How many ways are there to build, and does one beat all the rest?",
    layout_options,
    default_games=1000,
)
def best_layouts(
    game: Game, sample: Sample, slots: int, depth: int, budget: int, seeds: int
) -> Layouts:
    """Screen the affordable plans on `seeds` seeds, then give the best the sample's fresh games.

    A plan is an order of purchases.
    """
    if not game.lineup.is_plain:
        fault = (
            f"The bot is {game.bot}"
            if thinks(game)
            else f"bot.mistakes is {game.value('bot.mistakes')}"
        )
        raise InputError(
            f"{fault}, but this study finishes thousands of plans with one of the game's own bots, "
            f"without mistakes. Choose from {', '.join(game.info.bots)}, with bot.mistakes at 0."
        )
    if not slot_names(game.spec):
        raise InputError("The map has no slot, so there is no layout to try. Add one to spots.")
    game = game.with_bot(game.info.default_bot) if game.bot == SCRIPT_BOT else game
    final_seeds = sample.seeds
    screening_seeds = Seeds.sample(seeds, stream=3 if final_seeds.stream == 2 else 2)
    driver = Driver(game)
    values = driver.values
    widest = sorted(range(values.slot_count), key=lambda slot: -values.coverage[slot].sum())
    chosen = sorted(widest[:slots])
    space = PlanSpace(values, chosen, depth, budget)
    screening_games = min(MAX_SCREENING_GAMES, _MAX_SCREENING_EFFORT // driver.effort)
    room = min(MAX_PLANS, max(_LEAST_PLANS, screening_games // seeds))
    plans = [space.standard_form(space.plan(index)) for index in _spread(space.size, room)]

    distinct = {plan: row for row, plan in enumerate(dict.fromkeys(plans))}
    screening = len(distinct) * seeds
    total = screening + (FINALISTS + 1) * final_seeds.count
    pacer = driver.pacer(sample, total)
    player = _Player(driver, pacer)
    scores = player.screen(list(distinct), screening_seeds)[[distinct[plan] for plan in plans]]
    best = _best(space, plans, scores)
    pacer.total = screening + (len(best) + 1) * final_seeds.count
    finalists = [player.finalist(plan, space, final_seeds) for plan in best]
    standing = non_dominated(scores)
    means, plans_with_mean = np.unique(scores.sum(axis=1), return_counts=True)
    actions = slots * (int(values.towers_rows) + 1)
    return Layouts(
        bot=game.bot,
        slots=tuple(slot_names(game.spec)[slot] for slot in chosen),
        actions=actions,
        depth=depth,
        budget=budget,
        upper_bound=upper_bound(actions, depth),
        affordable=space.size,
        screened=len(plans),
        seeds=seeds,
        games=pacer.total,
        choice_millibits=log_millibits(space.size),
        outcome_millibits=entropy_millibits(np.unique(scores, return_counts=True)[1].tolist()),
        non_dominated=int(standing.sum()),
        one_dominates=len(np.unique(scores[standing], axis=0)) == 1 and not standing.all(),
        margins=tuple(zip((means / seeds).tolist(), plans_with_mean.tolist(), strict=True)),
        placements=_placements(game, space, plans, scores),
        best=tuple(sorted(finalists, key=lambda one: (-one.win_rate.rate, -one.margin))),
        unplanned=player.finalist((), space, final_seeds),
    )


class _Player:
    def __init__(self, driver: Driver, pacer: Pacer) -> None:
        self._driver, self._spec, self._pacer = driver, driver.game.spec, pacer
        self._margins = partial(driver.margins, driver.genre.bot(self._spec, driver.game.bot))

    def screen(self, plans: Sequence[Plan], seeds: Seeds) -> NDArray[np.int64]:
        pieces = self._pacer.pieces(len(plans), seeds.count)
        return np.vstack([self._margins(plans[a:b], seeds.array()) for a, b in pieces])

    def finalist(self, plan: Plan, space: PlanSpace, seeds: Seeds) -> Finalist:
        wins = margin = 0
        for piece in self._pacer.seed_pieces(seeds):
            margins = self._margins([plan], piece)
            wins += int((margins > 0).sum())
            margin += int(margins.sum())
        slots, kinds = slot_names(self._spec), self._spec.names("towers")
        order = [
            f"upgrade {slots[slot]}"
            if option == len(kinds)
            else f"{kinds[option]} at {slots[slot]}"
            for slot, option in (slot_and_option(self._driver.values, action) for action in plan)
        ]
        towers = [(slots[slot], kinds[kind], level) for slot, (level, kind) in _layout(space, plan)]
        names = self._driver.genre.actions(self._spec)
        return Finalist(
            towers=tuple(towers),
            order=tuple(order),
            actions=tuple(names[action] for action in plan),
            cost=space.cost(plan),
            win_rate=wilson(wins, seeds.count),
            margin=margin / seeds.count,
        )


def _spread(size: int, count: int) -> Sequence[int]:
    """Every index below `size` if there is room, or else one from each of `count` equal runs."""
    if size <= count:
        return range(size)
    edges = [run * size // count for run in range(count + 1)]
    hashes = Seeds.sample(count).array().tolist()
    return [edges[run] + hashes[run] % (edges[run + 1] - edges[run]) for run in range(count)]


def _layout(space: PlanSpace, plan: Plan) -> tuple[tuple[int, tuple[int, int]], ...]:
    return tuple(sorted(space.towers(plan).items()))


def _best(space: PlanSpace, plans: list[Plan], scores: NDArray[Any]) -> list[Plan]:
    """The best order for each of the best layouts.

    Of plans that tie on every seed, mostly because the bot would buy the rest anyway, only the
    longest is kept.
    """
    best: list[Plan] = []
    seen: set[object] = set()
    for row in np.lexsort(([-len(plan) for plan in plans], -scores.sum(axis=1))):
        marks = {_layout(space, plans[row]), scores[row].tobytes()}
        if plans[row] and not marks & seen:
            best.append(plans[row])
            seen |= marks
        if len(best) == FINALISTS:
            break
    return best


def _placements(
    game: Game, space: PlanSpace, plans: list[Plan], scores: NDArray[Any]
) -> tuple[Placement, ...]:
    rows = defaultdict(list)
    for row, plan in enumerate(plans):
        for slot, (_, kind) in space.towers(plan).items():
            rows[slot, kind].append(row)
    slots, kinds = slot_names(game.spec), game.spec.names("towers")
    return tuple(
        Placement(slots[slot], kinds[kind], len(found), float((scores[found] > 0).mean()))
        for (slot, kind), found in sorted(rows.items())
    )
