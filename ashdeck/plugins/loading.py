"""Loads a plug-in from a local file. This runs its code, so no upload or link may lead here."""

import contextlib
import os
import threading
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ashdeck.core.documents import read_file, read_json
from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.spec import Spec
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.plugins.description import Description, read_description
from ashdeck.plugins.documents import is_manifest, read_manifest, read_tuning, tuned
from ashdeck.plugins.playing import note_trial
from ashdeck.plugins.pool import WORKERS
from ashdeck.plugins.program_files import command_files, listed_files
from ashdeck.plugins.replies import WorkerFault
from ashdeck.plugins.simulator import PROBE_SEEDS, PluginSimulator
from ashdeck.plugins.sources import PluginSource, digests_of
from ashdeck.plugins.worker import Worker

_TRIAL_SECONDS = 3.0


@dataclass
class _Slot:
    """What is remembered of one file between loads."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    game: Game | None = None
    later_reads: set[Path] = field(default_factory=set)
    """What only some games read. It stays in the version, or an old version could come back."""


_SLOTS: dict[Path, _Slot] = {}
_FIRST_WITH_VERSION: dict[str, Path] = {}


def game_from_plugin(path: Path) -> Game:
    """The game in a Python file."""
    if not os.path.isfile(path):
        read_file(path)  # says why not
    return _current(PluginSource(path.resolve()), set(), path)


def game_from_local_document(document: dict[str, Any], path: Path) -> Game:
    """The program that a manifest names, or the plug-in beside a file of its tuned values."""
    if is_manifest(document):
        return _program(document, path)
    tuning = read_tuning(document)
    beside = path.with_name(tuning.plugin)
    if not os.path.isfile(beside):
        raise InputError(
            f"{path.name} holds values for {shown(tuning.plugin)}, which is not in its folder. "
            "Put the two files together."
        )
    if beside.suffix.lower() == ".py":
        plugin = game_from_plugin(beside)
    elif is_manifest(manifest := read_json(beside)):
        plugin = _program(manifest, beside)
    else:
        raise InputError(f"plugin is {shown(beside.name)}. Name a Python file or a manifest.")
    return Game.create(plugin.simulator, tuned(plugin, tuning).spec, source=str(path))


def plugin_files(game: Game) -> set[Path]:
    """Every file that a plug-in is known to be made of so far. Other games have none."""
    if not isinstance(game.simulator, PluginSimulator):
        return set()
    source = game.simulator.source
    return {*source.digests, *WORKERS.later_reads(source.path)}


def _program(document: dict[str, Any], path: Path) -> Game:
    manifest = read_manifest(document)
    source = PluginSource(path.resolve(), tuple(manifest.command), manifest.start_timeout)
    folder = source.path.parent
    files = command_files(folder, manifest.command) | listed_files(folder, manifest.files)
    return _current(source, files, path)


def _current(source: PluginSource, files: set[Path], named: Path) -> Game:
    """The game as last loaded, unless one of its files has changed."""
    slot = _SLOTS.setdefault(source.path, _Slot())
    with slot.lock:
        later = WORKERS.later_reads(source.path)
        if slot.game is None or _is_stale(slot.game, files) or digests_of(later) != later:
            slot.later_reads |= later.keys()
            slot.game = _load(source.with_files([source.path, *files, *slot.later_reads]))
        return replace(slot.game, source=str(named))


def _is_stale(game: Game, files: set[Path]) -> bool:
    simulator = game.simulator
    assert isinstance(simulator, PluginSimulator)
    source = simulator.source
    listed = listed_files(source.path.parent, simulator.description.files)
    return not (files | listed) <= source.digests.keys() or source.edited_file() is not None


def _load(source: PluginSource) -> Game:
    worker = Worker(source)
    try:
        description = read_description(worker.description)
        metrics = _trial_metrics(worker, description)
        source = source.with_files(
            worker.reads | listed_files(source.path.parent, description.files)
        )
    except BaseException as error:
        worker.close()
        if isinstance(error, InputError):
            raise InputError(f"{source.path.name}: {error}") from None
        raise
    if _FIRST_WITH_VERSION.setdefault(source.version, source.path) != source.path:
        source = replace(source, is_copy=True)  # it may differ in a file that no game has read yet
    WORKERS.begin_version(source, worker)
    note_trial(source, answered=metrics is not None)
    info = description.info(source.path, version=source.version, metrics=metrics or ())
    simulator = PluginSimulator(info, description, source)
    spec = Spec(id=source.path.stem[:MAX_NAME_LENGTH], params=description.defaults(info.params))
    return Game.create(simulator, spec, source=str(source.path))


def _trial_metrics(worker: Worker, description: Description) -> list[str] | None:
    """One game shows the metrics, and the files that are read only in play. None if it is lost."""
    params = description.sliders()
    values = description.values(params, description.defaults(params))
    timeout = min(description.timeout, _TRIAL_SECONDS)
    with contextlib.suppress(WorkerFault):  # the games that count will report it
        [reply] = worker.play(values, description.first_bot, PROBE_SEEDS[-1:], timeout=timeout)
        return list(reply.metrics)
    worker.close()
    return None
