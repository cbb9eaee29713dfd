"""What is wrong with a level that is allowed: where it cannot fill, or cannot be won.

None of it is refused, since a painter and a slider both pass through such levels.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ashdeck.core.errors import InputError
from ashdeck.core.spec import Row, Spec
from ashdeck.core.wording import counted
from ashdeck.genres.match3.codes import COLOURS, COLUMNS, CRATE, ITEM, SPREADER, USUAL_WEIGHT, parse
from ashdeck.genres.match3.grid import Grid, lines
from ashdeck.genres.match3.layout import Place, cell_names, codes_of
from ashdeck.genres.match3.reach import Reach

_CANNOT_WIN = "This level cannot be won"
_NOUNS = {"crates": "crate", "locks": "lock", "spreaders": "spreader", "blockers": "blocker"}


class Fault(NamedTuple):
    message: str
    cells: frozenset[Place] = frozenset()


def _at(cells: Iterable[Place], message: str) -> Fault:
    cells = frozenset(cells)
    return Fault(message.replace("{cells}", cell_names(cells), 1), cells)


def refuse_repeated_weights(spec: Spec) -> None:
    colours = [row["colour"] for row in spec.rows("weights")]
    for colour in colours:
        if colours.count(colour) > 1:
            raise InputError(f"Two rows of weights are for {colour}. Remove one.")


def faults_of(spec: Spec) -> list[Fault]:
    if not any(spec.tables.values()):
        return []
    grid = [list(map(parse, row)) for row in codes_of(spec)]
    reach = Reach(grid, makes_specials=bool(spec.params.get("specials")))
    faults = [*_of_size(spec), *_of_weights(spec)]
    if not reach.has_swap(as_dealt=False):
        return [*faults, _no_swap(reach)]
    faults += _of_board(grid, reach)
    for goal in spec.rows("goals"):
        faults += _of_goal(spec, reach, goal)
    return [*faults, *_of_target(spec)]


def _no_swap(reach: Reach) -> Fault:
    return Fault(
        "This level cannot be played: no swap could line up three gems. Leave three open cells in "
        "a line, with a fourth beside them.",
        frozenset(reach.cells.keys() - reach.blockers),
    )


def _of_size(spec: Spec) -> Iterator[Fault]:
    width, height = spec.params["width"], spec.params["height"]
    outside = [
        (y, x)
        for y, row in enumerate(spec.rows("layout"))
        for x, letter in enumerate(COLUMNS)
        if row.get(letter, "X") != "X" and (y >= height or x >= width)
    ]
    if outside:
        needs = {"width": max(x for _, x in outside), "height": max(y for y, _ in outside)}
        remedy = [f"{side} to {n + 1}" for side, n in needs.items() if n >= spec.params[side]]
        yield Fault(
            f"The board is {width} by {height}, which leaves out {cell_names(outside)} of the "
            f"layout. Set {' and '.join(remedy)}."
        )


def _falling(spec: Spec) -> list[str]:
    weights = {row["colour"]: row.get("weight", USUAL_WEIGHT) for row in spec.rows("weights")}
    return [colour for colour in COLOURS[: spec.params["colours"]] if weights.get(colour) != 0]


def _of_weights(spec: Spec) -> Iterator[Fault]:
    if (falling := len(_falling(spec))) < 3:
        yield Fault(
            f"The weights leave {counted(falling, 'colour')} to fall, which is too few for a "
            "board to settle. Give three colours a weight above 0."
        )
    for row in spec.rows("weights"):
        if (needed := COLOURS.index(row["colour"]) + 1) > spec.params["colours"]:
            yield Fault(
                f"The weight of {row['colour']} does nothing, since colours is "
                f"{spec.params['colours']}. Set colours to {needed}, or remove that row."
            )


def _of_board(grid: Grid, reach: Reach) -> Iterator[Fault]:
    if fixed := lines(grid):
        yield _at(
            set[Place]().union(*fixed),
            "The fixed colours of {cells} are in line, so the deal redraws some. Change one.",
        )
    elif not reach.has_swap(as_dealt=True):
        yield Fault("The fixed colours leave no swap at the start. Change one, or leave more open.")
    gems, waiting = reach.cells.keys() - reach.blockers, reach.unfed(reach.blockers)
    if starved := reach.unfed(reach.lasting) & reach.clearable:
        yield _at(
            starved,
            "This layout cannot fill: no gem can fall to {cells}, below blockers that no line can "
            f"reach ({cell_names(reach.lasting)}). Remove one of those.",
        )
    elif 2 * len(waiting) > len(gems):
        yield _at(
            waiting,
            "Most of this layout cannot fill until a blocker is broken: no gem can fall to "
            "{cells}. Leave a gap in the blockers above them.",
        )


def _of_goal(spec: Spec, reach: Reach, goal: Row) -> Iterator[Fault]:
    kind, count, path = goal["kind"], goal.get("count", 0), f"goals.{goal['name']}.count"
    if kind in COLOURS:
        yield from _of_colour(spec, reach, kind, count, path)
    elif kind == "items":
        yield from _of_items(reach, count, path)
    elif kind != "score":
        yield from _of_clearing(reach, kind, count, path)
    elif not count and not spec.params["targetScore"]:
        yield Fault(f"The goal of score is met from the start. Set {path} or targetScore.")


def _of_colour(spec: Spec, reach: Reach, colour: str, count: int, path: str) -> Iterator[Fault]:
    number, falling = COLOURS.index(colour) + 1, _falling(spec)
    placed = len(reach.where(lambda cell: cell.colour == number))
    if not count:
        yield Fault(f"The goal of {colour} gems is met from the start. Set {path}.")
    # A gem that turns special counts then, and again when it goes.
    elif colour not in falling and len(falling) >= 3 and count > 2 * placed:
        is_left_out = number > spec.params["colours"]
        remedy = f"Set colours to {number}" if is_left_out else "Give it a weight above 0"
        yield Fault(f"{_CANNOT_WIN}: no {colour} gem falls. {remedy}, or choose another colour.")


def _of_items(reach: Reach, count: int, path: str) -> Iterator[Fault]:
    placed, stuck = len(reach.where(lambda cell: cell.piece == ITEM)), reach.stuck_items
    if not count and not placed:
        yield Fault(f"The goal of items is met from the start. Place some, or set {path}.")
    elif stuck and (count or placed) > placed - len(stuck):
        yield _at(
            stuck,
            f"{_CANNOT_WIN}: no item can get from {{cells}} to the bottom, since no line can clear "
            "the way. Move it, or open the cells below it.",
        )


def _of_clearing(reach: Reach, kind: str, count: int, path: str) -> Iterator[Fault]:
    spreaders = reach.where(lambda cell: cell.piece == SPREADER)
    cells = {
        "jelly": reach.where(lambda cell: cell.jelly),
        "crates": reach.where(lambda cell: cell.piece == CRATE),
        "locks": reach.blockers - reach.solid,
        "spreaders": spreaders,
        "blockers": reach.blockers,
    }[kind]
    amounts = {place: reach.cells[place].jelly if kind == "jelly" else 1 for place in cells}
    # A broken blocker's jelly still needs a line of its own.
    beyond = cells - (reach.lined if kind == "jelly" else reach.clearable)
    total, can_grow = sum(amounts.values()), bool(cells & spreaders) and kind != "jelly"
    has = f"{counted(total, 'layer')} of jelly" if kind == "jelly" else counted(total, _NOUNS[kind])
    if not total and not count:
        yield Fault(f"The goal of {kind} is met from the start: the layout has none. Add some.")
    elif can_grow and count:
        return
    elif count > total:
        yield Fault(
            f"{_CANNOT_WIN}: {path} is {count:,}, and the board has {has}. Add more, or set it "
            "to 0 for all of them."
        )
    elif (count or total) > total - sum(amounts[place] for place in beyond):
        yield _at(
            beyond,
            f"{_CANNOT_WIN}: no line of three can reach the {kind} at {{cells}}. Open the cells "
            "beside, or place a special gem.",
        )


def _of_target(spec: Spec) -> Iterator[Fault]:
    goals, target = spec.rows("goals"), spec.params["targetScore"]
    counts = [goal.get("count", 0) for goal in goals if goal["kind"] == "score"]
    if goals and target and not any(count == 0 or count >= target for count in counts):
        yield Fault(
            f"Beside its goals, this level needs {counted(target, 'point')}. If it should not, "
            "set targetScore to 0."
        )
    can_score = spec.params["pointsPerCell"] or spec.params["bigClearBonus"]
    if goals and not can_score and (target or any(counts)):
        yield Fault(f"{_CANNOT_WIN}: it needs points, and pointsPerCell is 0. Raise that.")
