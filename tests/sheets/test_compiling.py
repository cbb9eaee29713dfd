"""Units, the disk cache, and what needs no compiling at all."""

import numpy as np
import pytest

from ashdeck.machine import linking, object_cache
from ashdeck.sheets.compiler import effects, kernel, units
from ashdeck.sheets.compiler.codegen import source_of
from tests.sheets.rule_sheets import document, loaded

SEEDS = np.arange(1, 51)


def card_game(cards, rules):
    rows = [
        {"name": f"c{n}", "copies": 1, "power": 0.5, "effect()": f"hit({n} + self.power)"}
        for n in range(cards)
    ]
    return loaded(
        document(
            ("start", "", 'add(deck, "c0"); shuffle(deck)'),
            ("turn", "", "deck[turn].effect()"),
            ("turn", "turn = 3", "win"),
            *(("on:hit(n)", f"n > {n % 7}", f"n += 1d{n + 2}") for n in range(rules)),
            ("on:hit(n)", "", "x += n"),
            tables={"cards": rows},
            piles={"deck": {"of": "cards", "start": "self.copies"}},
        )
    )


def totals(game):
    return game.simulator.play(game.spec, game.bot, SEEDS).metrics["x"].tolist()


@pytest.fixture
def compiled(monkeypatch, tmp_path):
    """Counts the units that LLVM compiles, with empty caches."""
    made, optimise = [], linking.optimise
    linking.loop_bitcode()
    monkeypatch.setattr(object_cache, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(kernel, "_KERNELS", kernel.LRUCache(4))
    monkeypatch.setattr(linking, "optimise", lambda *given: made.append(optimise(*given)))
    return made


@pytest.mark.slow
def test_many_small_units_play_as_one_does(compiled, monkeypatch):
    game = card_game(cards=12, rules=12)
    whole = totals(game)
    assert len(compiled) == 1
    kernel._KERNELS.clear()
    monkeypatch.setattr(effects, "_TERMS_A_FUNCTION", 10)
    for name in "_UNIT_LINES", "_COPIED_LINES", "_GROWN_LINES", "_TINY_LINES":
        monkeypatch.setattr(units, name, 30)
    assert totals(game) == whole
    assert len(compiled) > 10


@pytest.mark.slow
def test_no_unit_grows_with_the_rules():
    sources = (source_of(card_game(n, n).simulator.book.program, traced=False) for n in (100, 400))
    few, many = ([unit.count("\n") for unit in source.units] for source in sources)
    assert max(many) < 1.5 * units._UNIT_LINES
    assert 3 < sum(many) / sum(few) < 5


@pytest.mark.slow
def test_the_disk_cache_spares_compiling_and_survives_damage(compiled, tmp_path):
    game = card_game(cards=4, rules=1)
    first = totals(game)
    kernel._KERNELS.clear()
    assert (totals(game), len(compiled)) == (first, 1)
    [file] = (tmp_path / "sheets").iterdir()
    file.write_bytes(file.read_bytes()[:-9] + b"scribbled")
    kernel._KERNELS.clear()
    assert (totals(game), len(compiled)) == (first, 2)


def test_the_disk_cache_drops_its_oldest_files(monkeypatch, tmp_path):
    monkeypatch.setattr(object_cache, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(object_cache, "_KEPT_FILES", 6)
    for number in range(20):
        assert object_cache.cached_object(str(number), lambda: b"code") == b"code"
    assert 3 <= len(list((tmp_path / "sheets").iterdir())) <= 6


def test_numbers_and_rows_never_recompile(compiled):
    game = card_game(cards=4, rules=1)
    rows = game.spec.rows("cards")
    variants = [
        game,
        game.with_values({"cards.c1.power": 2e30}),
        game.with_values({"cards.c1.copies": 900}),
        game.with_tables({"cards": [*rows[::-1], {**rows[1], "name": "more"}]}),
    ]
    found = [totals(variant) for variant in variants]
    assert len(compiled) == 1
    assert len(set(map(tuple, found))) == len(variants)
    assert found[-1] == totals(loaded(variants[-1].to_document()))


def test_an_interrupted_compile_can_be_begun_again(compiled, monkeypatch):
    def interrupted(recipe, make):
        raise KeyboardInterrupt

    game = card_game(cards=4, rules=1)
    with monkeypatch.context() as patch:
        patch.setattr(linking, "cached_object", interrupted)
        with pytest.raises(KeyboardInterrupt):
            totals(game)
    assert not game.simulator.ready
    assert len(totals(game)) == len(SEEDS)
