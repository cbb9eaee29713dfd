"""One saved tuning: its whole spec, and how each of its games ended.

Keeping the endings lets two rounds be compared seed by seed without playing again, even after the
code or the rules that played one of them have changed.
"""

import base64
import zlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import AwareDatetime, Field

from ashdeck.core.bot_section import typed_bot_values
from ashdeck.core.bot_values import unset_values
from ashdeck.core.changes import Change
from ashdeck.core.documents import Document, parse_versioned
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game, typed_value
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, Summed
from ashdeck.engine.tasks import Task
from ashdeck.sheets.limits import MAX_PLAYERS
from ashdeck.stats.differences import Difference, paired_difference
from ashdeck.stats.rates import Rate, wilson
from ashdeck.studies.only_score import require_wins
from ashdeck.studies.tuning.simulation import NoGameFinished
from ashdeck.workspace import catalog
from ashdeck.workspace.loading import from_document

ROUND_VERSION = 1
MAX_GAMES, MAX_NOTE = 1_000_000, 500


@dataclass(frozen=True)
class _Endings(Summed):
    counts: Counts
    results: bytes

    @classmethod
    def of(cls, outcomes: Outcomes) -> "_Endings":
        return cls(Counts.of(outcomes), outcomes.results.astype(np.int8).tobytes())


class Round(Document):
    round_version: int = ROUND_VERSION
    saved: AwareDatetime
    note: Annotated[str, Field(max_length=MAX_NOTE)]
    game: str
    """Its id in links."""
    version: str
    preset: str
    bot: str
    fingerprint: str
    values: dict[str, int | float | str]
    """By path, as the designer sees them: every parameter and cell, and the bot's that are set."""
    spec: dict[str, Any]
    games: Annotated[int, Field(ge=1, le=MAX_GAMES)]
    endings: str
    """A `Result` byte a seed, compressed with zlib, in base64."""

    @classmethod
    def play(
        cls, game: Game, *, note: str = "", games: int | None = None, runner: Runner | None = None
    ) -> Self:
        require_wins(game, "The journal")
        seeds = Seeds.of(games, game.default_games)
        note = checked_note(note)
        if seeds.count > MAX_GAMES:
            raise InputError(f"games is {seeds.count:,}. A round takes {MAX_GAMES:,} or fewer.")
        [played] = (runner or Runner()).run([Task((game,), seeds, _Endings)])
        if not played.counts.games:
            raise NoGameFinished(played.counts)
        return cls(
            saved=datetime.now(UTC),
            note=note,
            game=catalog.id_of(game),
            version=game.info.version,
            preset=game.preset,
            bot=game.bot,
            fingerprint=game.fingerprint,
            values=_values(game),
            spec=game.to_document(),
            games=seeds.count,
            endings=base64.b64encode(zlib.compress(played.results, 9)).decode(),
        )

    @classmethod
    def from_document(cls, document: dict[str, Any]) -> Self:
        found = parse_versioned(cls, document, "round_version", ROUND_VERSION)
        results = found.results
        if len(results) != found.games or not np.isin(results, [*Result]).all():
            raise InputError(f"endings does not hold {found.games:,} games.")
        if found.failed == found.games:
            raise InputError("endings holds no finished game.")
        return found

    @cached_property
    def _result_bytes(self) -> bytes:
        try:
            return zlib.decompressobj().decompress(base64.b64decode(self.endings), MAX_GAMES + 1)
        except (ValueError, zlib.error):
            return b""

    @property
    def results(self) -> NDArray[np.int8]:
        return np.frombuffer(self._result_bytes, np.int8)

    @property
    def failed(self) -> int:
        return self._result_bytes.count(Result.ERROR.value)

    @property
    def win_rate(self) -> Rate:
        return wilson(self._result_bytes.count(Result.WIN.value), self.games - self.failed)

    def gain_over(self, earlier: "Round") -> Difference | None:
        """This win rate minus the earlier one, on the seeds that both finished, if any."""
        shared = min(self.games, earlier.games)
        a, b = earlier.results[:shared], self.results[:shared]
        finished = (a != Result.ERROR.value) & (b != Result.ERROR.value)
        if not finished.any():
            return None
        pairs = 2 * (a[finished] == Result.WIN.value) + (b[finished] == Result.WIN.value)
        neither, b_only, a_only, both = np.bincount(pairs, minlength=4).tolist()
        return paired_difference(both=both, a_only=a_only, b_only=b_only, neither=neither)

    def changes_since(self, earlier: "Round") -> list[str]:
        found = ["the rules or the code"] if self.version != earlier.version else []
        if self.bot != earlier.bot:
            found.append(f"bot {earlier.bot} → {self.bot}")
        unset = unset_values(MAX_PLAYERS)
        for path in earlier.values | self.values:
            before, after = (each.values.get(path, unset.get(path)) for each in (earlier, self))
            if before != after:
                place = path.rpartition(".")[0] if None in (before, after) else ""
                found.append(str(Change(place or path, before, after)))
        if not found and self.fingerprint != earlier.fingerprint:
            return ["the order of rows, or the script"]
        return list(dict.fromkeys(found))

    def open(self, *, like: Game) -> Game:
        """The round as a game to play. A plug-in's values apply to `like`, its code of today."""
        if self.spec.get("game") == "plugin":
            game = catalog.adopt(self.spec, current=like)
        else:
            game = from_document(self.spec, source=like.source)
            for start in (*self._own_preset(), like):
                if (start.info.name, start.info.version) == (game.info.name, game.info.version):
                    game = start.with_spec(game.spec)
                    break
            else:  # an earlier rule sheet, which `restore` makes a game of its own
                game = replace(game, source="")
        return game.with_bot(self.bot)

    def restore(self, *, like: Game) -> Game:
        """As `open`, and a game that links can name."""
        game = self.open(like=like)
        return game if game.source else catalog.adopt(self.spec).with_bot(self.bot)

    def _own_preset(self) -> list[Game]:
        try:
            return [catalog.open_game(self.game, self.preset)]
        except InputError:  # it was renamed or removed since
            return []


def checked_note(note: str) -> str:
    if len(note) > MAX_NOTE:
        raise InputError(f"The note has {len(note):,} characters. Use {MAX_NOTE} or fewer.")
    return note.strip()


def _values(game: Game) -> dict[str, int | float | str]:
    values: dict[str, Any] = {path: typed_value(game, path) for path in game.paths()}
    for schema in game.info.tables:
        words = [c for c in schema.columns if c.name not in schema.numbers]
        for row in game.spec.rows(schema.name):
            for column in words:
                cell = row.get(column.name, column.default)
                values[f"{schema.name}.{row['name']}.{column.name}"] = str(cell)
    return values | typed_bot_values(game.spec, game.info.seats)
