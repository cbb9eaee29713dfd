"""What an import of a level's tables brings with it, so that they can come in any order.

Every such change is told of: in a warning if it is a guess, and otherwise in a note.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.params import Choice
from ashdeck.core.wording import and_list, listed
from ashdeck.genres.tower_defense.limits import MAX_WAVES, PATH_NAMES
from ashdeck.genres.typed_tables import has_levels, implied_values, lists_every_wave, name_meant
from ashdeck.tables.cell_words import folded
from ashdeck.workspace.content.edited import Edited, Problem
from ashdeck.workspace.content.editing import edit_tables
from ashdeck.workspace.content.import_plan import ImportPlan
from ashdeck.workspace.content.leaves import left_by
from ashdeck.workspace.content.references import Redirect
from ashdeck.workspace.content.rows import NAME, table_rows

Rows = list[dict[str, Any]]
_LISTED_NAMES, _ALIKE = 20, 0.75


def applied(
    game: Game,
    plans: Mapping[str, ImportPlan],
    *,
    redirect: Redirect = None,
    tables: Mapping[str, Any] | None = None,
    values: Mapping[str, int] | None = None,
) -> Edited:
    """The game with the rows of these plans, and any further `tables` and `values`."""
    rows = {table: [dict(row) for row in plan.rows] for table, plan in plans.items()}
    work = _Completion(game, plans, rows, redirect, dict(values or {}))
    if has_levels(game):
        work.complete()
    if work.problems:
        return Edited(before=game, problems=tuple(work.problems))
    edited = edit_tables(
        game,
        {**(tables or {}), **rows},
        redirect=work.redirect,
        values=work.values,
        locate=lambda table, at, column: plans[table].place(at, column) if table in plans else None,
    )
    notes = *(work.notes if edited.after else ()), *edited.notes
    return replace(edited, notes=notes, warnings=(*work.warnings, *edited.warnings))


@dataclass
class _Completion:
    game: Game
    plans: Mapping[str, ImportPlan]
    tables: dict[str, Rows]
    redirect: Redirect
    values: dict[str, int]
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def complete(self) -> None:
        self._letter_paths()
        for table, plan in self.plans.items():
            for column in self.game.schema(table).columns:
                if isinstance(column, Choice) and column.options:
                    _respell(self.tables[table], column.name, column.options)
            for at, row in enumerate(self.tables[table] if table == "goals" else ()):
                if folded(plan.typed(at, "count")) == "all":
                    row["count"] = 0
        if self.tables.keys() & {"enemies", "groups", "splits"}:
            self._read_leaves()
            self._gather_enemies()
        if "groups" in self.plans:
            self._play_the_groups()

    def _rows(self, table: str) -> Rows:
        return self.tables[table] if table in self.tables else table_rows(self.game, table)

    def _letter_paths(self) -> None:
        """Paths that a file numbers, or names in its own words."""
        typed = _names(self.tables.get("paths", ()), "path")
        letters = dict(zip("1234", PATH_NAMES, strict=True))
        if len(typed) <= len(PATH_NAMES) and not any(name_meant(n, PATH_NAMES) for n in typed):
            letters |= {} if {*typed} <= {*letters} else dict(zip(typed, PATH_NAMES, strict=False))
        rows = [row for table in ("paths", "groups") for row in self.tables.get(table, ())]
        if used := [name for name in _names(rows, "path") if name in letters]:
            pairs = and_list(f"{shown(name)} is {letters[name]}" for name in used)
            self.notes.append(f"Paths go by letters: {pairs}.")
        for row in rows:
            row["path"] = letters.get(row.get("path", ""), row.get("path"))

    def _read_leaves(self) -> None:
        """A column of the enemies that says what each leaves becomes their rows of `splits`."""
        if not (plan := self.plans.get("enemies")) or not plan.leaves:
            return
        typed = _names(self.tables["enemies"], NAME)
        known = [*typed, *(n for n in self.game.spec.names("enemies") if not name_meant(n, typed))]
        splits, told = [], []
        for at, enemy in enumerate(self.tables["enemies"]):
            if not plan.touches(at) or not isinstance(enemy.get(NAME), str):
                continue
            told.append(enemy[NAME])
            for heading, amount in plan.leaves.items():
                try:
                    left = left_by(plan.typed(at, heading), known)
                except InputError as error:
                    place = plan.place(at, heading) or ""
                    self.problems.append(Problem("enemies", at + 1, heading, place, str(error)))
                    continue
                times = folded(plan.typed(at, amount)) if amount and left else ""
                if times and not (times.isdecimal() and len(times) < 4):
                    fault = f"{amount} is {shown(times)}. Use a whole number such as 2."
                    place = plan.place(at, str(amount)) or ""
                    self.problems.append(Problem("enemies", at + 1, amount, place, fault))
                    continue
                splits += [
                    {"enemy": enemy[NAME], "leaves": name, "count": total}
                    for name, count in left.items()
                    if (total := count * int(times or 1))
                ]
        given = self.tables.get("splits")
        others = [
            row for row in self._rows("splits") if not name_meant(str(row.get("enemy")), told)
        ]
        self.tables["splits"] = [*(others if given is None else given), *splits]
        self.notes.append(f"Filled splits, what each enemy leaves, from {and_list(plan.leaves)}.")

    def _gather_enemies(self) -> None:
        """Every enemy that a wave needs gets a row: the file's, the game's own, or a new one."""
        enemies, splits = self._rows("enemies"), self._rows("splits")
        typed, old = _names(enemies, NAME), {r[NAME]: r for r in table_rows(self.game, "enemies")}
        asked = old if self.redirect == "drop" else self.redirect or {}
        needed = _names(self._rows("groups"), "enemy")
        if "groups" not in self.tables:
            needed = [name for name in needed if name not in asked]
        if "splits" in self.plans:
            needed += [*_names(splits, "enemy"), *_names(splits, "leaves")]
        kept, added = list[str](), list[str]()
        needed += typed
        for name in needed:  # which grows by what each leaves
            if not name_meant(name, [*typed, *kept, *added]):
                own = name_meant(name, old)
                (kept if own else added).append(own or name)
            own_splits = [row for row in splits if row.get("enemy") == name]
            needed += [left for left in _names(own_splits, "leaves") if left not in needed]
        names = [*typed, *kept, *added]
        if kept or added:
            stubs = [{NAME: name, "hp": 1, "weight": 0} for name in added]
            self.tables["enemies"] = [*enemies, *(old[name] for name in kept), *stubs]
        self._tell_of_enemies(kept, added, typed)
        if not asked and not {*_names(self._rows("groups"), "enemy")} <= {*names}:
            self.tables["groups"] = self._rows("groups")  # to be respelled
        if "splits" in self.tables:
            self.tables["splits"] = [
                row
                for row in splits
                if "splits" in self.plans or name_meant(str(row.get("enemy")), names)
            ]
        for table, column in ("groups", "enemy"), ("splits", "enemy"), ("splits", "leaves"):
            if respelled := _respell(self.tables.get(table, ()), column, names):
                self.notes.append(f"In {table}, read {listed(respelled, most=_LISTED_NAMES)}.")
        # Without groups or splits, the designer is asked what becomes of a wave's leader.
        if self.redirect != "drop" and (self._rows("groups") or self._rows("splits")):
            heirs = {name: name_meant(name, names) for name in old if name not in names}
            self.redirect = heirs | dict(self.redirect or {})

    def _tell_of_enemies(self, kept: list[str], added: list[str], typed: list[str]) -> None:
        if kept:
            self.warnings.append(
                f"The file lacks {listed(kept, most=_LISTED_NAMES)}, which the waves still need, "
                f"so {'each' if kept[1:] else 'it'} keeps its row."
            )
        if added:
            likes = [(name, get_close_matches(name, typed, 1, _ALIKE)) for name in added]
            told = [f"{name} (or is it {like[0]}?)" if like else name for name, like in likes]
            self.warnings.append(
                f"The enemies table lacks {listed(told, most=_LISTED_NAMES)}, so "
                f"{'each' if added[1:] else 'it'} is added with 1 HP. Import or type your enemies "
                "next: until then, the waves' HP is wrong."
            )

    def _play_the_groups(self) -> None:
        def contents(rows: Rows) -> set[tuple[Any, ...]]:
            return {(row.get("wave"), row.get("enemy"), row.get("count")) for row in rows}

        groups = [
            row for row in self.tables["groups"] if row.get("wave") in range(1, MAX_WAVES + 1)
        ]
        old, params = table_rows(self.game, "groups"), self.game.spec.params
        is_new = 2 * len(contents(groups) & contents(old)) < len(contents(groups))
        if is_new or {row["wave"] for row in groups} != {row["wave"] for row in old}:
            self.values |= implied_values(self.game, {"groups": groups})
        if is_new and lists_every_wave(groups) and params["waveHpStep"]:
            self.values["waveHpStep"] = 0


def _names(rows: Iterable[Mapping[str, Any]], column: str) -> list[str]:
    return [*dict.fromkeys(row[column] for row in rows if isinstance(row.get(column), str))]


def _respell(rows: Iterable[dict[str, Any]], column: str, names: Iterable[str]) -> list[str]:
    """Write each cell as the name that it means. Returns those that differ by more than case."""
    rows, names = list(rows), list(names)
    meant = {typed: name_meant(typed, names) or typed for typed in _names(rows, column)}
    for row in rows:
        if row.get(column) in meant:
            row[column] = meant[row[column]]
    return [f"{typed} as {name}" for typed, name in meant.items() if folded(typed) != folded(name)]
