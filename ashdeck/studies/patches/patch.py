"""One patch, and one conflict between targets, each as fresh seeds showed it."""

from dataclasses import dataclass, field
from typing import Any

from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import exact, nearest_float
from ashdeck.core.wording import and_list, number, percent
from ashdeck.studies.balance.standing import Standing
from ashdeck.studies.balance.target_report import TargetReport

_INNER_QUOTES = str.maketrans("“”", "‘’")


@dataclass(frozen=True)
class Patch:
    values: dict[str, Number]
    """By path, only those that change."""
    before: TargetReport = field(repr=False)
    after: TargetReport = field(repr=False)

    @property
    def game(self) -> Game:
        """With the patch applied."""
        return self.after.game

    @property
    def fits(self) -> bool:
        """True if every target's measure lay inside its band. `after.passed` asks for more."""
        return all(standing.is_inside for standing in self.after.standings)

    @property
    def notes(self) -> tuple[str, ...]:
        """A line a change, such as "Enemy HP: 104 → 95 (−9%)"."""
        return tuple(self._note(path, value) for path, value in self.values.items())

    def __str__(self) -> str:
        return "; ".join(self.notes) or "No change"

    def to_document(self) -> dict[str, Any]:
        pairs = zip(self.before.standings, self.after.standings, strict=True)
        targets = [now.to_document() | {"before": was.measured.estimate} for was, now in pairs]
        about = {"values": self.values, "fits": self.fits, "passed": self.after.passed}
        return about | {"notes": self.notes, "targets": targets}

    def _note(self, path: str, value: Number) -> str:
        game = self.before.game
        was, label = game.value(path), game.param(path).label
        told = f"{label}{' ' if ':' in label else ': '}{number(was)} → {number(value)}"
        if was <= 0 or value < 0:
            return told
        share = nearest_float(exact(value) / exact(was) - 1)
        if share >= 2:
            return f"{told} (×{share + 1:.3g})"
        return f"{told} ({'+' if share > 0 else '−'}{percent(abs(share), 0)})"


@dataclass(frozen=True)
class TradeOff:
    """The nearest that one target of a conflict came, while the others were held."""

    place: int
    """Of that target, among those judged."""
    patch: Patch

    @property
    def standing(self) -> Standing:
        return self.patch.after.standings[self.place]

    def to_document(self) -> dict[str, Any]:
        return {"gives_way": self.standing.goal.title} | self.patch.to_document()


@dataclass(frozen=True)
class Conflict:
    """Targets that no tuning found meets together. One alone is out of reach."""

    targets: tuple[str, ...]
    places: tuple[int, ...] = field(repr=False)
    trade_offs: tuple[TradeOff, ...] = field(repr=False)

    @property
    def headline(self) -> str:
        if len(self.targets) == 1:
            return f"{_quoted(self.targets[0])} is out of reach"
        return f"{and_list(map(_quoted, self.targets))} conflict"

    def __str__(self) -> str:
        if len(self.targets) == 1:
            [trade] = self.trade_offs
            return f"{self.headline}: it {_gets(trade.standing)}."
        return " ".join([f"{self.headline}.", *filter(None, map(self._cost, self.trade_offs))])

    def to_document(self) -> dict[str, Any]:
        return {"targets": self.targets, "sentence": str(self), "trade_offs": self.trade_offs}

    def _cost(self, trade: TradeOff) -> str | None:
        """Nothing, unless fresh seeds bear out that the others were held and this one was not."""
        standings = trade.patch.after.standings
        held = [standings[place] for place in self.places if place != trade.place]
        if trade.standing.is_inside or any(one.verdict.outcome == "fail" for one in held):
            return None
        others = and_list(f"{_quoted(one.goal.title)} at {one.measured.text}" for one in held)
        return f"With {others}, {_quoted(trade.standing.goal.title)} {_gets(trade.standing)}."


def _gets(standing: Standing) -> str:
    return f"got no nearer than {standing.measured.text} (wanted: {standing.goal.band})"


def _quoted(title: str) -> str:
    return f"“{title.translate(_INNER_QUOTES)}”"
