"""One saved tuning: its whole spec, and how each of its games ended or, with only a score, scored.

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

from ashdeck.core.boards import is_board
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
from ashdeck.stats.rates import Rate, wilson
from ashdeck.studies.measures.measure import WIN_RATE, Measure
from ashdeck.studies.measures.measured import Measured, MeasuredChange
from ashdeck.studies.measures.sampling import PairSampling, Sampling
from ashdeck.studies.tuning.simulation import NoGameFinished
from ashdeck.workspace import catalog
from ashdeck.workspace.loading import from_document

ROUND_VERSION = 2
"""A round without scores is still written as version 1."""
_ROW_BREAK = " / "
_SCORE = np.dtype("<f8")
MAX_GAMES, MAX_NOTE = 1_000_000, 500


@dataclass(frozen=True)
class _Endings(Summed):
    counts: Counts
    results: bytes
    scores: bytes


@dataclass(frozen=True)
class _Keeping:
    """In a task, it stands for the class `_Endings`."""

    metric: str

    def of(self, outcomes: Outcomes) -> _Endings:
        scores = outcomes.metric(self.metric).astype(_SCORE).tobytes() if self.metric else b""
        return _Endings(Counts.of(outcomes), outcomes.results.astype(np.int8).tobytes(), scores)


class _Scores(Document):
    metric: Annotated[str, Field(min_length=1)]
    name: str
    """Of its mean, as in a sentence."""
    values: str
    """Eight bytes a seed, a little-endian float, packed as `endings` is."""


class Round(Document):
    round_version: int = 1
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
    scores: _Scores | None = None
    """For a game with only a score."""

    @classmethod
    def play(
        cls, game: Game, *, note: str = "", games: int | None = None, runner: Runner | None = None
    ) -> Self:
        measure, seeds = Measure.of(game), Seeds.of(games, game.default_games)
        note = checked_note(note)
        if seeds.count > MAX_GAMES:
            raise InputError(f"games is {seeds.count:,}. A round takes {MAX_GAMES:,} or fewer.")
        keeping: Any = _Keeping(measure.metric)
        [played] = (runner or Runner()).run([Task((game,), seeds, keeping)])
        if not played.counts.games:
            raise NoGameFinished(played.counts)
        scores = None
        if measure.metric:
            scores = _Scores(
                metric=measure.metric, name=measure.name, values=_packed(played.scores)
            )
        return cls(
            round_version=ROUND_VERSION if scores else 1,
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
            endings=_packed(played.results),
            scores=scores,
        )

    @classmethod
    def from_document(cls, document: dict[str, Any]) -> Self:
        found = parse_versioned(cls, document, "round_version", ROUND_VERSION)
        results = found.results
        if len(results) != found.games or not np.isin(results, [*Result]).all():
            raise InputError(f"endings does not hold {found.games:,} games.")
        if found.failed == found.games:
            raise InputError("endings holds no finished game.")
        if found.scores and len(found._score_bytes) != found.games * _SCORE.itemsize:
            raise InputError(f"scores does not hold {found.games:,} games.")
        found.measured  # noqa: B018, refuses scores that are all missing
        return found

    def to_document(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude=set() if self.scores else {"scores"})

    @cached_property
    def _result_bytes(self) -> bytes:
        return _unpacked(self.endings, MAX_GAMES)

    @cached_property
    def _score_bytes(self) -> bytes:
        return _unpacked(self.scores.values, _SCORE.itemsize * MAX_GAMES) if self.scores else b""

    @property
    def results(self) -> NDArray[np.int8]:
        return np.frombuffer(self._result_bytes, np.int8)

    @property
    def failed(self) -> int:
        return self._result_bytes.count(Result.ERROR.value)

    @property
    def win_rate(self) -> Rate:
        return wilson(self._result_bytes.count(Result.WIN.value), self.games - self.failed)

    @property
    def measure(self) -> Measure:
        if kept := self.scores:
            return Measure("mean", kept.metric, kept.name, kept.metric)
        return Measure("share", WIN_RATE, WIN_RATE, result=Result.WIN)

    @cached_property
    def measured(self) -> Measured:
        return Sampling(self.measure).of(self._outcomes(self.games)).measured()

    def gain_over(self, earlier: "Round") -> MeasuredChange | None:
        """This result minus the earlier one, on the seeds that have one in both, if any."""
        if earlier.measure.text != self.measure.text:
            return None
        shared = min(self.games, earlier.games)
        pairs = PairSampling(self.measure).of(earlier._outcomes(shared), self._outcomes(shared))
        return pairs.change() if pairs.games else None

    def _outcomes(self, games: int) -> Outcomes:
        scores = {self.measure.metric: np.frombuffer(self._score_bytes, _SCORE)[:games]}
        return Outcomes(np.arange(games), self.results[:games], scores if self.scores else {})

    def changes_since(self, earlier: "Round") -> list[str]:
        found = ["the rules or the code"] if self.version != earlier.version else []
        if self.bot != earlier.bot:
            found.append(f"bot {earlier.bot} → {self.bot}")
        unset, known = unset_values(MAX_PLAYERS), {*map(_row_of, earlier.values)}
        for path in earlier.values | self.values:
            before, after = (each.values.get(path, unset.get(path)) for each in (earlier, self))
            # A parameter or a column that the game has gained since is no change.
            is_gained = before is None and self.version == earlier.version
            if before != after and "." not in path and _ROW_BREAK in f"{before}{after}":
                found.append(f"the {path}")
            elif before != after and not (is_gained and _row_of(path) in known - {"bot"}):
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


def _packed(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content, 9)).decode()


def _unpacked(packed: str, most: int) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.b64decode(packed), most + 1)
    except (ValueError, zlib.error):
        return b""


def checked_note(note: str) -> str:
    if len(note) > MAX_NOTE:
        raise InputError(f"The note has {len(note):,} characters. Use {MAX_NOTE} or fewer.")
    return note.strip()


def _row_of(path: str) -> str:
    return path.rpartition(".")[0]


def _values(game: Game) -> dict[str, int | float | str]:
    values: dict[str, Any] = {path: typed_value(game, path) for path in game.paths()}
    for schema in game.info.tables:
        if is_board(schema):  # one value, or a repainted board would bury the rest
            if rows := game.spec.rows(schema.name):
                lines = (",".join(row.get(c.name, "") for c in schema.columns) for row in rows)
                values[schema.name] = _ROW_BREAK.join(line.rstrip(",") for line in lines)
            continue
        words = [c for c in schema.columns if c.name not in schema.numbers]
        for row in game.spec.rows(schema.name):
            for column in words:
                cell = row.get(column.name, column.default)
                values[f"{schema.name}.{row['name']}.{column.name}"] = str(cell)
    return values | typed_bot_values(game.spec, game.info.seats)
