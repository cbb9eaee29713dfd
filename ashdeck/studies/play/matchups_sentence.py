"""What a table of matchups comes to, in a sentence that claims only what is beyond luck."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from ashdeck.core.captions import shortened
from ashdeck.core.wording import and_list, listed, percent, short_number
from ashdeck.studies.play.matchups_standings import Matchup, Standings, beats_all

NEARLY_EVEN = 0.05
_LOPSIDED = 0.2
"""A circle is not healthy if a pick has less than this part of an equal share."""


def sentence_of(standings: Standings, seats: int) -> str:
    first, fair = standings.first_seat, 1 / seats
    seat = f"takes {percent(first.value, 0)} of the points"
    is_uneven = first.low > fair or first.high < fair
    if len(standings.table) == 1:
        luck = "" if is_uneven else ", which is within luck of a fair share"
        name = short(standings.picks[0].name)
        return f"{name} meets only itself, and the first seat {seat}{luck}."
    told = _of_names(standings)
    if is_uneven and abs(first.value - fair) >= NEARLY_EVEN:
        return f"{told} Seats matter: the first {seat}."
    return told


def short(name: str) -> str:
    return shortened("".join(letter if letter.isprintable() else " " for letter in name), 30)


def most_uneven(table: Sequence[Sequence[Matchup]]) -> Matchup:
    """From the side that is ahead. One that is beyond luck comes before any that is not."""
    cells = (cell for row in table for cell in row if cell.name != cell.rival)
    return max(cells, key=lambda cell: (cell.verdict, cell.edge))


def circle_of(standings: Standings) -> list[int]:
    """The shortest ring of picks of the field in which each clearly beats the next, or none."""
    used = [place for place, pick in enumerate(standings.picks) if pick.share.value]
    paths, seen = deque([place] for place in used), set()
    while paths:
        path = paths.popleft()
        for rival in used:
            if standings.table[path[-1]][rival].verdict <= 0 or (path[0], rival) in seen:
                continue
            if rival == path[0]:
                return path
            seen.add((path[0], rival))
            paths.append([*path, rival])
    return []


def _of_names(standings: Standings) -> str:
    table, picks = standings.table, standings.picks
    if leader := next(filter(beats_all, table), None):
        closest = min((c for c in leader if c.name != c.rival), key=lambda cell: cell.edge)
        name, rival, margin = short(closest.name), short(closest.rival), _margin(closest)
        if len(table) == 2:
            return f"{name} beats {rival}, {margin}."
        return f"{name} dominates: it beats every other, {margin} even against {rival}."
    dead = [short(pick.name) for pick in picks if pick.verdict < 0]
    never = dead and f"{_few(dead)} {'are' if dead[1:] else 'is'} never worth picking"
    if circle := circle_of(standings):
        names = [short(picks[place].name) for place in circle]
        ring = and_list(f"{one} beats {other}" for one, other in pairwise([*names, names[0]]))
        rarest = min(picks, key=lambda pick: pick.share.value)
        if never:
            return f"{never}. The field has a circle: {ring}."
        if not all(pick.verdict > 0 for pick in picks):
            open_ones = _few([short(pick.name) for pick in picks if not pick.verdict])
            return (
                f"There is a circle: {ring}. These games cannot tell whether to pick {open_ones}."
            )
        if rarest.share.value * len(picks) < _LOPSIDED:
            return f"A lopsided circle: {ring}, but {short(rarest.name)} is seldom worth picking."
        return f"A healthy circle: {ring}. All {len(picks)} are worth picking."
    widest = most_uneven(table)
    if never:
        return f"{never}. None clearly beats all the others."
    if widest.verdict:
        pair = f"{short(widest.name)} beats {short(widest.rival)}"
        return f"None clearly beats all the others. {pair}, {_margin(widest)}."
    reach = max(cell.share.high for row in table for cell in row)
    if not widest.lead and reach <= 0.5 + NEARLY_EVEN:
        bound = percent(0.5 + NEARLY_EVEN, 0)
        return f"They are evenly matched: none takes more than {bound} of the points from another."
    return "No matchup is uneven beyond luck in these games. More games may show one that is."


def _few(names: Sequence[str]) -> str:
    return listed(names) if len(names) > 4 else and_list(names)


def _margin(cell: Matchup) -> str:
    if cell.lead:
        return f"by {short_number(cell.lead.value)} a game in score"
    return f"taking {_percent(cell.share.value)} of the points"


def _percent(share: float) -> str:
    """An edge that is real must not be rounded away."""
    return percent(share, next((n for n in range(3) if round(100 * share, n) != 50), 3))
