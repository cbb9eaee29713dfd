"""A real result of each public function, and the attributes that can be reached from them.

results.json is what `survey` gave on the release. A path such as `compare.contrasts.*.result` goes
through attributes, a `*` through the first item, and a `()` through a call.
"""

import contextlib
import inspect
from collections import deque
from collections.abc import Mapping
from pathlib import Path

from pandas import DataFrame

import ashdeck

_FILES = Path(__file__).with_name("0.1")
_LEVELS = Path(__file__).with_name("campaigns") / "levels.csv"
_MACHINERY = {"simulator", "executor", "kernel", "genre", "book"}
"""What plays the games is no result, so the survey does not look inside it."""

_LABS = {
    "deckbuilder": "opening-hands play-orders first-move junk run-ends",
    "tower-defense": "waves layouts",
    "match3": "pity cascades rhythm",
    "platformer": "skill-curve flow-band game-feel frame-checks knockback presentation",
    "autobattler": "spending takeover rerolls lineups",
    "idle": "milestones costs motivation",
    "merge": "progress jam",
}


def results():
    boss = ashdeck.load("deckbuilder", preset="boss")
    easier, hp, few = boss.with_values(enemyHp=80), "enemyHp=60:160:20", {"games": 64}
    playtest = DataFrame({"arm": ["old", "new"], "wins": [96, 192], "games": [256, 256]})
    players = DataFrame({"arm": ["old", "new"] * 6, "player": [*"abcd"] * 3, "won": [1, 0, 0] * 4})
    record = ashdeck.read_record(b"action,turn\nend,3\n")
    targets = ashdeck.Targets((ashdeck.Target(0.4, 0.7),), **few)
    rule = {"trigger": "turn", "condition": "luck > 3", "effect": "win"}
    cards = b"Title,Dmg\nstrike,9\njab,lots\n"
    sheet = ashdeck.load(_FILES / "rules.json")
    labs = {
        study: ashdeck.lab(ashdeck.load(genre), study, games=8)
        for genre, studies in _LABS.items()
        for study in studies.split()
    }
    return labs | {
        "sheet": sheet,
        "plugin": ashdeck.load(_FILES / "coin.py"),
        "moment": ashdeck.replay(sheet).at(1),
        "by_player": ashdeck.compare_playtest(players, control="old"),
        "load": easier,
        "start": boss.start(7),
        "Axis": ashdeck.Axis("enemyHp", 40, 60, 10),
        "Runner": ashdeck.Runner(),
        "Seeds": ashdeck.Seeds.between(1, 4),
        "Source": ashdeck.Source("Dmg"),
        "simulate": ashdeck.simulate(boss, **few),
        "sweep": ashdeck.sweep(boss, hp, **few),
        "phase_map": ashdeck.phase_map(boss, hp, "energyMax=2:3", **few),
        "by_mean": ashdeck.sweep(boss, hp, metric="turns", **few),
        "by_median": ashdeck.simulate(boss, metric="turns:p50", **few),
        "solve": ashdeck.solve(boss, hp, target=0.5, **few),
        "sensitivity": ashdeck.sensitivity(boss, **few),
        "audit": ashdeck.audit(boss, **few),
        "by_copy": ashdeck.audit(boss, by="copy", pairs=True, fix=True, **few),
        "read_targets": ashdeck.read_targets(_FILES / "targets.json"),
        "judge_targets": ashdeck.judge_targets(boss, targets),
        "balance": ashdeck.balance(boss, ashdeck.Targets((ashdeck.Target(0.7, 1),)), hp, **few),
        "campaign": ashdeck.campaign(boss, _LEVELS, solve=hp, **few),
        "compare": ashdeck.compare(boss, easier, **few),
        "until_decided": ashdeck.compare(boss, easier, until_decided=True, **few),
        "compare_counts": ashdeck.compare_counts((3, 8), (6, 8), split=[1, 1]),
        "compare_paired_counts": ashdeck.compare_paired_counts(
            both=40, a_only=5, b_only=20, neither=35
        ),
        "compare_playtest": ashdeck.compare_playtest(playtest, control="old"),
        "against_target": ashdeck.compare_playtest(playtest, target=0.5),
        "plan_test": ashdeck.plan_test(0.4),
        "compare_metric": ashdeck.compare(boss, easier, metric="turns", **few),
        "plan_number": ashdeck.plan_test(12, sd=8),
        "wilson": ashdeck.wilson(3, 8),
        "anatomy": ashdeck.lab(boss, "anatomy", games=2),
        "strategies": ashdeck.lab(boss, "strategies", games=16),
        "score_matrix": ashdeck.score_matrix(boss, ["random", "skilled"], **few),
        "duel": ashdeck.duel(boss, "skilled", "random", hp, **few),
        "genre_distance": ashdeck.genre_distance(),
        "replay": ashdeck.replay(boss, seed=7),
        "first_difference": ashdeck.first_difference(boss, easier),
        "read_record": record,
        "check_record": ashdeck.check_record(boss, record),
        "verify": ashdeck.verify(ashdeck.load("deckbuilder", values={"enemyHp": 60})),
        "freeze": ashdeck.freeze(boss),
        "read_baseline": ashdeck.read_baseline(_FILES / "baseline.json"),
        "exact": ashdeck.exact(ashdeck.load("gamblers-ruin")),
        "matchups": ashdeck.matchups(ashdeck.load("class-duel"), **few),
        "lint": ashdeck.lint({"spec_version": 1, "game": "rules", "rules": [rule]}),
        "read_table": ashdeck.read_table(cards),
        "import_table": ashdeck.import_table(boss, "cards", cards, merge=True),
        "edit_table": ashdeck.edit_table(boss, "cards", ashdeck.table_frame(boss, "cards")),
    }


def follow(roots, path):
    root, *steps = path.split(".")
    found = roots[root]
    for step in steps:
        found = _step(found, step)
    return found


def public_names(value):
    """Without those that come from another library's base class."""
    foreign = [kind for kind in type(value).__mro__ if not _is_ours(kind)]
    inherited = {name for kind in foreign for name in dir(kind)}
    return [name for name in dir(value) if not name.startswith("_") and name not in inherited]


def survey(roots):
    """Each class's public names, and a path for each attribute that leads to it."""
    classes, seen = {}, set()
    waiting = deque((name, name, value) for name, value in roots.items())
    while waiting:
        path, owner, value = waiting.popleft()
        kind = type(value)
        if _is_ours(kind) and (owner, kind) not in seen:
            seen.add((owner, kind))
            name = f"{kind.__module__.rpartition('.')[2]}.{kind.__name__}"
            names = public_names(value)
            classes.setdefault(name, {"names": " ".join(names), "paths": []})["paths"].append(path)
            for step in sorted(set(names) - _MACHINERY):
                with contextlib.suppress(TypeError, ashdeck.AshdeckError):  # it needs arguments
                    step += "()" if inspect.ismethod(getattr(value, step)) else ""
                    waiting.append((f"{path}.{step}", (kind, step), _step(value, step)))
        elif not _is_ours(kind) and isinstance(value, Mapping | list | tuple) and value:
            waiting.append((f"{path}.*", owner, _step(value, "*")))
    return classes


def _step(value, step):
    if step == "*":
        return next(iter(value.values() if isinstance(value, Mapping) else value))
    found = getattr(value, step.removesuffix("()"))
    return found() if step.endswith("()") else found


def _is_ours(kind):
    return kind.__module__.startswith("ashdeck.")
