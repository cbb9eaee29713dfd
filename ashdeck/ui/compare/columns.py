"""Which columns of an uploaded playtest hold what. They belong to the file, not to the link."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.studies.decisions.playtest import playtest_totals
from ashdeck.studies.decisions.totals import Totals
from ashdeck.tables.cells import is_filled
from ashdeck.tables.playtest_columns import guess_columns
from ashdeck.tables.playtest_numbers import NUMBER_BLANKS
from ashdeck.tables.playtest_outcomes import BLANKS
from ashdeck.tables.playtest_roles import COLUMN_ROLES, PlaytestColumns, Question
from ashdeck.tables.table import Table
from ashdeck.ui.fields import told

_FORMS = {
    "outcome": "One player or match",
    "trials": "Successes and trials",
    "losses": "Wins, draws and losses",
    "metric": "A number, such as revenue",
}
_UNUSED_IN = {
    "outcome": ("successes", "losses", "draws", "metric"),
    "trials": ("outcome", "losses", "draws", "metric"),
    "losses": ("outcome", "trials", "metric"),
    "metric": ("outcome", "successes"),
}
_NEEDED = ("outcome", "successes", "losses", "metric", "success", "blank")
"""Clearing one of these asks for the guess again. Clearing any other means that there is none."""
_LISTED_VALUES = 50
_PLAYER_HELP = "If a player has several tries, naming this column keeps the intervals honest."
_PER_PLAYER_HELP = "For revenue per player, where a row is a session or a purchase."
_WEIGHT_HELP = "For a pivot table: the column that says how many games had the row's outcome."


@dataclass(eq=False)
class Choices:
    """What the viewer has said about one upload. The rest is guessed, as the command guesses it."""

    upload: Table
    table: Table
    """The upload with any other sheets that belong to it."""
    named: PlaytestColumns = field(default_factory=PlaytestColumns)
    form: str | None = None
    per_player: bool = False
    guessed: tuple[PlaytestColumns, PlaytestColumns] | None = None
    counted: tuple[tuple[PlaytestColumns, bool], str | None, Totals] | None = None

    @property
    def columns(self) -> PlaytestColumns:
        """All that is settled so far."""
        if self.guessed is None or self.guessed[0] != self.named:
            try:
                found = guess_columns(self.table, self.named)
            except InputError as error:  # counting raises it again
                found = error.so_far if isinstance(error, Question) else self.named
            self.guessed = self.named, found
        return self.guessed[1]

    def totals(self, control: str | None) -> Totals:
        """Counting a large table is too slow to repeat when only Δ moves."""
        asked = self.named, self.per_player and bool(self.columns.metric and self.columns.player)
        count = partial(playtest_totals, self.table, self.named, per_player=asked[1])
        if self.counted is None or self.counted[0] != asked:
            self.counted = asked, None, count()
        _, earlier, totals = self.counted
        if control != earlier and control in (None, *totals.played):
            totals = count(control=control)
            self.counted = asked, control, totals
        return totals

    def name(self, **roles: str | None) -> None:
        """A column that takes a new role gives up its old one."""
        taken = {roles.get(role) for role in COLUMN_ROLES} - {None, ""}
        freed: dict[str, Any] = {r: None for r in COLUMN_ROLES if getattr(self.named, r) in taken}
        if roles.keys() & {"outcome", "successes", "metric"}:
            freed |= {"success": None, "blank": None}
        self.named = replace(self.named, **freed | roles)

    def choose_form(self, form: str) -> None:
        self.form, self.named = form, PlaytestColumns(arm=self.named.arm, player=self.named.player)
        self.name(**dict.fromkeys(_UNUSED_IN[form], ""))


def column_fields(choices: Choices) -> None:
    table, columns = choices.table, choices.columns

    def pick(label: str, role: str, among: Iterable[str] = table.columns, **widget: Any) -> None:
        def store(picked: str | None) -> None:
            choices.name(**{role: picked or (None if role in _NEEDED else "")})

        options, value = list(among), getattr(columns, role)
        widget |= told(f"playtest:{role}", value if value in options else None, store)
        widget.setdefault("placeholder", "Choose a column")
        st.selectbox(label, options, index=None, **widget)

    forms = {"metric": columns.metric, "losses": columns.losses, "trials": columns.successes}
    form = choices.form or next((name for name, column in forms.items() if column), "outcome")
    bound = told("playtest:form", form, choices.choose_form)
    st.selectbox("A row holds", list(_FORMS), format_func=_FORMS.__getitem__, **bound)
    pick("Arm (version, level ...)", "arm", placeholder="None")
    if form == "outcome":
        pick("Outcome", "outcome")
        if columns.outcome:
            values = table.column(columns.outcome).distinct[0][:_LISTED_VALUES].to_pylist()
            hint = "The usual: true, 1, yes, win"
            pick("Counts as a success", "success", sorted(filter(None, values)), placeholder=hint)
        pick("Games a row (optional)", "trials", placeholder="One", help=_WEIGHT_HELP)
    elif form == "metric":
        pick("Number to compare", "metric")
        if columns.metric and np.isnan(table.column(columns.metric).parsed.values).any():
            titles = NUMBER_BLANKS.get
            pick("Blank cells", "blank", NUMBER_BLANKS, format_func=titles, placeholder="Automatic")
    else:
        pick("Successes", "successes")
        pick(form.title(), form)
        if form == "losses":
            pick("Draws (optional)", "draws", placeholder="None")
    results = filter(None, (columns.outcome, columns.successes, columns.losses, columns.draws))
    if not all(is_filled(table.column(name).cells).all() for name in results):
        pick("Blank results", "blank", BLANKS, format_func=BLANKS.get, placeholder="Automatic")
    pick("Player (optional)", "player", placeholder="None", help=_PLAYER_HELP)
    if columns.metric and columns.player:
        bound = told(
            "playtest:per-player", choices.per_player, partial(setattr, choices, "per_player")
        )
        st.toggle("Add up each player's rows", help=_PER_PLAYER_HELP, **bound)
