"""One tab's hold on one game. Every change goes through here, and becomes a version.

A tab that is at the latest version follows what other tabs add. If one got in first, the two
changes are merged. Where that would undo another tab's work, the change starts a copy instead.
"""

import re
from dataclasses import replace

from ashdeck.core.errors import InputError, prefixed, shown
from ashdeck.workspace.my_games.describing import described, introduced
from ashdeck.workspace.my_games.history import (
    WRITING,
    History,
    Version,
    all_games,
    free_name,
    number_of,
)
from ashdeck.workspace.my_games.merging import Clash, merged
from ashdeck.workspace.my_games.work import MAX_NAME, BaselineTuning, StoredWork, Work


class Desk:
    def __init__(self, work: Work) -> None:
        """A game that is not in the workspace yet. Its first change puts it there."""
        self.work = work
        self.history: History | None = None
        self.version: Version | None = None
        self.is_following = True
        """False while an earlier version is on show."""
        self.notices: list[str] = []
        self.unsaved: list[Work] = []
        """What `work` was before each change that the workspace refused."""
        self.merges = 0
        """How often a change came back with another tab's in it, so that a grid is drawn anew."""
        self.began_as: tuple[str, Work] | None = None
        """The first version and its work, if this tab made it."""
        self._own: set[str] = set()

    @classmethod
    def open(cls, history: History, version_id: str | None = None) -> "Desk":
        desk = cls(Work(None))
        desk.history = history
        desk.look_at(version_id)
        return desk

    @classmethod
    def start(cls, work: Work, summary: str = "") -> "Desk":
        """A new game, kept at once. An untouched one just like it is opened instead."""
        desk = cls(work)
        try:
            stored = StoredWork.of(replace(work, name="any"))
            for history, latest in () if work.name else all_games():
                if latest.number == 1 and latest.work.model_copy(update={"name": "any"}) == stored:
                    return cls.open(history)
            desk._begin(work, summary or introduced(work))
        except InputError as error:
            desk.notices.append(f"This game is not saved. {error}")
        return desk

    @property
    def name(self) -> str:
        return self.work.name or self.work.title

    def look_at(self, version_id: str | None = None) -> None:
        """Show a version, by default the latest. Unsaved work is saved first, or this refuses."""
        if self.unsaved:
            self._save_at_last()
        assert self.history
        latest = self.history.latest()
        if latest is None:
            raise InputError("This game is not in the workspace. Open its exported file.")
        version = latest if version_id in (None, latest.id) else self.history.read(str(version_id))
        if version != self.version:
            self.work, self.version = self._opened(version), version
        self.is_following = version == latest

    def catch_up(self) -> Version | None:
        """Take up what other tabs have added. Returns the version, if that changed anything."""
        if self.history and self.is_following and not self.unsaved and self._later_ids():
            before = self.version
            self.look_at()
            return self.version if self.version != before else None
        return None

    @property
    def would_copy(self) -> bool:
        """True if a change here would go back over versions that this tab did not make."""
        return not self.is_following and not self._own.issuperset(self._later_ids())

    def change(self, work: Work, cause: str = "") -> None:
        """`cause` says where the change came from, if what changed does not tell."""
        if work == self.work:
            return
        if not self.history and work.is_stock and self.work.is_stock:
            self.work = work  # a look at presets and bots
            return
        # Working on a removed game puts it back.
        self._keep(replace(work, is_removed=work.is_removed and not self.work.is_removed), cause)

    @property
    def can_undo(self) -> bool:
        return bool(self.unsaved or (self.version and self.version.undo))

    def undo(self, version_id: str | None = None) -> None:
        """Go to a version that `Version.undo` named, by default the current one's."""
        if self.unsaved:
            self.work = self.unsaved.pop()
        elif self.history and self.version and (version_id := version_id or self.version.undo):
            target = self.history.read(version_id)
            self._step_to(target, "Undo", undo=target.undo, redo=self.version.id)

    def redo(self, version_id: str | None = None) -> None:
        if self.history and self.version and (version_id := version_id or self.version.redo):
            target = self.history.read(version_id)
            self._step_to(target, "Redo", undo=self.version.id, redo=target.redo)

    def work_at(self, version_id: str) -> Work:
        assert self.history
        return self._opened(self.history.read(version_id))

    def restore(self, version_id: str) -> None:
        """Make an earlier version the latest, as one more version."""
        restored = self.work_at(version_id)
        self.look_at()
        restored = replace(restored, name=self.work.name, is_removed=False)
        self.change(restored, f"Back to version {number_of(version_id)}")

    def measure_against(self, version_id: str | None) -> None:
        """None is the preset."""
        baseline = None
        if version_id:
            work, name = self.work_at(version_id), f"version {number_of(version_id)}"
            if work.game is None or not work.sheet_runs:
                raise InputError(f"The rules of {name} do not run. Choose another as the baseline.")
            baseline = BaselineTuning(work.game, name)
        self.change(replace(self.work, baseline=baseline))

    def rename(self, name: str) -> None:
        name = " ".join(name.split())
        if not 0 < len(name) <= MAX_NAME:
            raise InputError(f"The name is {shown(name)}. Give it 1 to {MAX_NAME} characters.")
        if (free := free_name(name, but=self.history)) != name:
            raise InputError(f"Another game is called {shown(name)}. Try {shown(free)}.")
        self.change(replace(self.work, name=name))

    def copy(self) -> "Desk":
        """The game as it is now, with a history of its own."""
        return Desk.start(*self._copied(self.work))

    def keep(self) -> None:
        """Put the game in the workspace, if it is not there yet."""
        if not self.history:
            self._begin(self.work, introduced(self.work))

    def _step_to(self, target: Version, cause: str, *, undo: str | None, redo: str | None) -> None:
        work = self._opened(target)
        try:
            with WRITING:
                self._save(work, cause, undo, redo)
        except InputError as error:
            self.look_at(target.id)
            self.notices.append(f"The {cause} is on this page, but it is not saved. {error}")

    def _save_at_last(self) -> None:
        refusal = "Your latest changes are not saved, and this would drop them. Undo them first."
        with prefixed(refusal), WRITING:
            self._save(self.work, "", self.version.id if self.version else None, None)
        self.unsaved = []

    def _keep(self, work: Work, cause: str) -> None:
        try:
            with WRITING:
                self._save(work, cause, self.version.id if self.version else None, None)
        except InputError as error:
            self.unsaved.append(self.work)
            self.work = work
            self.notices.append(f"Your change is on this page, but it is not saved. {error}")

    def _save(self, work: Work, cause: str, undo: str | None, redo: str | None) -> None:
        before = self.unsaved[0] if self.unsaved else self.work
        if not self.history:
            self._begin(before, introduced(before))
            assert self.version
            before, undo = self.work, self.version.id
        assert self.history
        work = replace(work, name=self._name_for(before, work))
        if self.would_copy:
            return self._go_on_in_a_copy(before, work, cause, "Later versions were made elsewhere")
        latest = self.history.latest()
        if self.is_following and latest and latest != self.version:
            theirs = self._opened(latest)
            try:
                work, before, undo, redo = merged(before, work, theirs), theirs, latest.id, None
                self.merges += 1
            except Clash:
                why = f"Another tab has just changed the same thing ({latest.summary})"
                return self._go_on_in_a_copy(before, work, cause, why)
        elif not self.is_following and self.version:
            cause = cause or f"From version {self.version.number}"
        if work == before and not self.is_following:
            return None
        summary = ": ".join(filter(None, [cause, described(before, work)]))
        version = self.history.add(StoredWork.of(work), summary, undo=undo, redo=redo)
        return self._hold(self.history, version, work)

    def _name_for(self, before: Work, after: Work) -> str:
        """A game that was never named follows its sheet's title."""
        is_unnamed = re.fullmatch(rf"{re.escape(before.usual_name)}( \d+)?", before.name)
        if is_unnamed and after.name in ("", before.name) and after.title != before.title:
            return free_name(after.usual_name, but=self.history)
        if after.name in ("", before.name):
            return before.name
        return free_name(after.name, but=self.history)

    def _go_on_in_a_copy(self, before: Work, after: Work, cause: str, why: str) -> None:
        original = self.name
        self._begin(*self._copied(before))
        assert self.version
        kept = self.work.baseline if after.baseline == before.baseline else after.baseline
        self._save(replace(after, name=self.work.name, baseline=kept), cause, self.version.id, None)
        self.notices.append(
            f"{why}, so {original} stays as it is. Your change is in a copy, {self.name}."
        )

    def _copied(self, work: Work) -> tuple[Work, str]:
        baseline, name = work.baseline, self.name
        if baseline and re.fullmatch(r"version \d+", baseline.name):
            baseline = replace(baseline, name=f"{baseline.name} of {name}")
        stem = re.sub(r" \(copy\)( \d+)?$", "", name)[: MAX_NAME - 15]
        copy = replace(work, name=f"{stem} (copy)", baseline=baseline, is_removed=False)
        number = f", version {self.version.number}" if self.version else ""
        return copy, f"Copied from {name}{number}"

    def _begin(self, work: Work, summary: str) -> None:
        with WRITING:
            history = History.new()
            work = replace(work, name=free_name(work.name or work.usual_name))
            self._hold(history, history.add(StoredWork.of(work), summary), work)
        assert self.version
        self.began_as = self.version.id, work

    def _hold(self, history: History, version: Version, work: Work) -> None:
        self.history, self.version, self.work = history, version, work
        self.is_following, self.unsaved = True, []
        self._own.add(version.id)

    def _later_ids(self) -> list[str]:
        if not self.history or not self.version:
            return []
        return [later for later in self.history.ids() if later > self.version.id]

    def _opened(self, version: Version) -> Work:
        with prefixed(f"Version {version.number} of {version.work.name} cannot be opened."):
            work, left_out = version.work.open()
        self.notices += [f"Part of version {version.number} is left out. {why}" for why in left_out]
        return work
