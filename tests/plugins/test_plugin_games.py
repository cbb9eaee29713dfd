"""What a plug-in declares, its versions, its determinism, and what may load it."""

import json
import os
import sys

import pytest

from ashdeck.core.errors import AshdeckError, InputError
from ashdeck.core.locations import GAMES_VARIABLE
from ashdeck.engine.runner import Runner
from ashdeck.plugins.pool import WORKERS
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.workspace import catalog
from ashdeck.workspace.links import link_fields, open_link
from ashdeck.workspace.loading import from_document, load
from tests.plugins.plugin_files import manifest, play, plugin, program

DUEL = '''
"""A duel.

More words."""
import os, random
RANGES = {"hp": (1, 30), "armour": (0, 2.5, 0.5)}
ASHDECK = {"title": "The duel", "bots": ["shy", "bold"], "score": "roll", "games": 77, "slow": True}
def play(seed, hp=5, crit=0.15, armour=1, hard=False, gold=2500, name="x", bot="bold"):
    kinds = [type(value) for value in (hp, crit, armour, hard)] == [int, float, float, bool]
    return {"won": kinds, "roll": random.random(), "order": hash("text") % 1000, "crit": crit,
            "bold": bot == "bold", "log": ["not a number"]}
'''


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    return plugin(tmp_path_factory.mktemp("duel"), DUEL, "my_duel.py")


def test_keyword_defaults_become_sliders(duel):
    sliders = {
        p.name: tuple(map(p.to_shown, (*(p.slider or (p.low, p.high)), p.step)))
        for p in duel.info.params
    }
    assert sliders == {
        "hp": (1, 30, 1),
        "crit": (0, 0.75, 0.01),
        "armour": (0, 2.5, 0.5),
        "hard": (0, 1, 1),
        "gold": (0, 5000, 100),
    }
    assert (duel.info.title, duel.info.summary, duel.bot) == ("The duel", "A duel.", "bold")
    assert [metric.name for metric in duel.info.metrics] == ["roll", "order", "crit", "bold"]
    assert (duel.simulator.default_games, duel.simulator.slow) == (77, True)
    assert "my_duel" not in sys.modules


def test_values_and_the_bot_reach_the_game(duel):
    digest = json.loads(duel.with_values(crit="0.325", hp=40).with_bot("shy").digest(5))
    assert list(digest) == ["bold", "crit", "order", "result", "roll", "won"]
    assert (digest["crit"], digest["bold"], digest["result"]) == (0.325, 0, "win")


@pytest.mark.slow
def test_global_random_and_hashes_give_the_same_on_any_workers(duel):
    one, three = (simulate(duel, games=300, runner=Runner(workers=n, cache=False)) for n in (1, 3))
    assert one == three
    assert one.metrics["roll"].deviation > 0.2
    assert duel.warnings() == []


@pytest.mark.slow
def test_numpy_is_seeded_even_when_imported_late(tmp_path):
    code = """
        def play(seed):
            import numpy
            draw = numpy.random.rand()
            return {"won": draw < numpy.float32(0.5), "draw": draw}
        """
    game = plugin(tmp_path, code)
    first = game.digest(3)
    WORKERS.close_idle()
    assert game.digest(3) == first != game.digest(4)


@pytest.mark.parametrize(
    "outcome", ["random.Random().random() < 0.5", "next(games) % 2 == 0", "{'won': 1, 'p': PID}"]
)
def test_a_game_that_is_not_deterministic_is_flagged(tmp_path, outcome):
    code = "import itertools, os, random\ngames, PID = itertools.count(), os.getpid()\n"
    [warning] = plugin(tmp_path, f"{code}def play(seed): return {outcome}").warnings()
    assert "not deterministic: seed" in warning


@pytest.mark.slow
def test_a_slow_game_gets_a_smaller_sample(tmp_path):
    game = plugin(tmp_path, "import time\ndef play(seed): return time.sleep(0.025) is None")
    assert game.simulator.slow
    assert game.simulator.default_games <= 100


def rewrite(path, old, new):
    """An edit that keeps the size and the time stamp: the hardest to notice."""
    before = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.slow
@pytest.mark.parametrize("edited", ["game.py", "rules/deep.py", "late.py", "cards.txt"])
def test_no_edit_is_answered_from_the_cache(tmp_path, edited):
    (tmp_path / "rules").mkdir()
    for name, text in {"rules/deep.py": "N = 10", "late.py": "N = 10", "cards.txt": "10"}.items():
        (tmp_path / name).write_text(text)
    game = plugin(
        tmp_path,
        """
        from rules import deep
        def play(seed, hard=False):
            if not hard: return True
            import late
            return {"won": True, "sum": 10 + deep.N + late.N + int(open("cards.txt").read())}
        """,
    )

    def total():
        return simulate(load(game.source, values={"hard": 1}), games=1).metrics["sum"].mean

    assert total() == 40
    assert load(game.source).simulator is game.simulator
    rewrite(tmp_path / edited, "10", "11")
    assert total() == 41
    rewrite(tmp_path / edited, "11", "12")
    assert total() == 42


def test_copies_that_differ_in_a_file_not_yet_read_do_not_share_results(tmp_path):
    wins = []
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "side.txt").write_text(name)
        code = "def play(seed, hard=0): return hard > 0 and open('side.txt').read() == 'a'"
        wins.append(
            simulate(plugin(tmp_path / name, code).with_values(hard=1), games=1).counts.wins
        )
    assert wins == [1, 0]


def test_new_code_never_plays_under_the_old_version(tmp_path):
    old = plugin(tmp_path, "def play(seed): return True")
    plugin(tmp_path, "def play(seed): return False")
    with pytest.raises(AshdeckError, match=r"game\.py has changed"):
        play(old, [1])


def test_a_file_that_the_game_writes_is_not_watched(tmp_path):
    game = plugin(
        tmp_path,
        """
        def play(seed):
            with open("save.txt", "w") as file: file.write(str(seed))
            return open("save.txt").read() == str(seed)
        """,
    )
    assert play(game, [1, 2]).won.all()
    assert load(game.source).simulator is game.simulator


def test_a_program_has_a_new_version_when_any_of_its_files_changes(tmp_path):
    (tmp_path / "data").mkdir()
    for name in "data/a.csv", "helper.py", "notes.md":
        (tmp_path / name).write_text("1")
    game = program(tmp_path, 'print(json.dumps({"seed": seed, "won": True}))', files=["data"])
    versions = [game.info.version]
    for name in "notes.md", "data/a.csv", "data/new.csv", "helper.py":
        (tmp_path / name).write_text("2")
        versions.append(load(game.source).info.version)
    assert versions[0] == versions[1]
    assert len(set(versions)) == 4


def test_tuned_values_apply_to_the_current_game_or_load_it_from_beside_them(duel):
    tuned = duel.with_values(hp=9, crit=0.4)
    document = json.loads(tuned.to_json())
    assert catalog.adopt(document, current=duel.with_values(gold=1)).spec == tuned.spec
    beside = duel.simulator.source.path.with_name("tuned.json")
    beside.write_text(tuned.to_json())
    assert load(beside).fingerprint == tuned.fingerprint
    for name in "../my_duel.py", "absent.py", "tuned.json":
        beside.write_text(json.dumps(document | {"plugin": name}))
        with pytest.raises(InputError, match=name):
            load(beside)


def test_no_upload_or_link_runs_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.py").write_text("open('ran', 'w')\ndef play(seed): return True")
    command = json.loads(manifest(tmp_path, ["python", "game.py"]).read_text())
    values = {"spec_version": 1, "game": "plugin", "plugin": "game.py"}
    for document in command, values, values | {"plugin": "deckbuilder"}:
        with pytest.raises(InputError, match="an upload"):
            from_document(document, source=str(tmp_path / "upload.json"))
        with pytest.raises(InputError, match="an upload"):
            catalog.adopt(document, current=load("deckbuilder"))
    for name in "game.py", "file:game.py", f"file:{tmp_path / 'game.py'}", "file:game.json":
        with pytest.raises(InputError, match="There is no game"):
            open_link({"game": name})
    assert not (tmp_path / "ran").exists()


def test_a_games_folder_offers_plugins_but_not_their_modules(tmp_path, monkeypatch):
    monkeypatch.setenv(GAMES_VARIABLE, str(tmp_path))
    (tmp_path / "helper.py").write_text("def roll(): ...")
    (tmp_path / "cards.json").write_text("[1]")
    game = plugin(tmp_path, "def play(seed, hp=3): return True", "merge.py").with_values(hp=4)
    assert [name for name in catalog.offered_games() if "file:" in name] == ["file:merge.py"]
    assert open_link(link_fields(game)).game.fingerprint == game.fingerprint
