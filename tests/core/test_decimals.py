import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.core.params import Param, real_param
from ashdeck.core.round_numbers import written
from ashdeck.core.wording import number, short_number
from tests.mine_game import mine_game

GAME = mine_game()
FLOATS = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("0.6%", 0.006), (" 5.4E+26 ", 5.4e26), (3, 3.0), ("1,250.5", 1250.5), ("−2", -2.0)],
)
def test_a_decimal_is_read_as_a_spreadsheet_writes_it(typed, stored):
    value = GAME.with_values(growth=typed).value("growth")
    assert (value, type(value)) == (stored, float)


@pytest.mark.parametrize("typed", ["nan", math.inf, "1e309", "1e-999", "1,150", "", None, True])
def test_a_bad_decimal_is_refused_with_its_path_and_a_remedy(typed):
    with pytest.raises(InputError, match=r"shafts.pit.cost is .* Use a number such as 0.15"):
        GAME.with_values({"shafts.pit.cost": typed})


@given(FLOATS)
def test_what_is_written_reads_back_to_the_last_digit(value):
    game = GAME.with_values(growth=value)
    assert GAME.with_values(growth=written(game.value("growth"))).fingerprint == game.fingerprint


@given(st.integers(-(10**9), 10**9))
def test_a_percentage_prints_as_one_and_stays_a_plain_number_in_files(millionths):
    game = GAME.with_values(luck=millionths / 10**6)
    value = game.value("luck")
    assert str(value).endswith("%")
    assert GAME.with_values(luck=str(value)) == GAME.with_values(luck=value) == game
    assert json.loads(json.dumps(value)) == millionths / 10**6


def test_equal_values_share_their_keys_however_they_were_typed_and_others_do_not():
    def keys(value):
        games = GAME.with_values(bank=value), GAME.with_values({"shafts.pit.cost": value})
        return [(game.fingerprint, game.cache_key) for game in games]

    assert keys(2) == keys("200%") == keys(2.0)
    assert keys(-0.0) == keys(0)
    assert not set(keys(5.4e26)) & set(keys(math.nextafter(5.4e26, 0)))


def test_changes_read_as_the_designer_would_write_them():
    game = GAME.with_values({"shafts.deep.cost": 1e300}, luck=0.0075, seat_1="Elf")
    assert [*map(str, game.changes())] == [
        "seat_1 Dwarf → Elf", "luck 0.6% → 0.75%", "shafts.deep.cost 5.4e26 → 1e300",
    ]  # fmt: skip
    assert GAME.with_values({change.path: change.after for change in game.changes()}) == game
    assert GAME.with_values(seat_1="1").value("seat_1") == game.value("seat_1") == 1
    with pytest.raises(InputError, match="Dwarf"):
        GAME.with_values(seat_1="Dwarff")


def test_each_cell_has_a_slider_of_its_own_size_that_keeps_still_while_it_moves():
    def slider(game, path):
        return game.param(path).slider, game.param(path).step

    assert slider(GAME, "shafts.pit.cost") == ((0, 30), 1)
    assert slider(GAME, "shafts.deep.cost") == ((0, 1.2e27), 1e25)
    assert slider(GAME.with_values({"shafts.pit.cost": 29}), "shafts.pit.cost") == ((0, 30), 1)
    added = GAME.with_tables({"shafts": [{"name": "new", "cost": 3e9, "kind": "dry"}]})
    assert slider(added, "shafts.new.cost") == ((0, 1e10), 1e8)
    assert slider(GAME.with_values(growth=3e40), "growth") == ((0, 5e40), 1e39)


@given(FLOATS, FLOATS)
def test_a_slider_holds_any_value_in_a_sensible_number_of_steps(first, value):
    param = real_param("x", "x", [first]).holding(value)
    low, high = param.slider
    assert low <= value <= high
    assert 0 <= high / param.step - low / param.step <= 10_001


def test_a_small_whole_cell_is_not_lost_on_the_slider_of_a_long_column():
    column = Param("cost", "cost", 0, 10**15, slider=(1, 10**12))
    assert column.for_cell(15).slider == (1, 30)
    assert column.for_cell(10**11) == column.for_cell(0) == column


def test_a_slider_that_the_designer_chose_is_kept():
    param = real_param("x", "x", [0.5], low=0.25, high=2, step=0.25)
    assert param.for_cell(1e9) == param.holding(2) == param
    assert (param.slider, param.step) == ((0.25, 2), 0.25)


def test_no_number_is_written_with_hundreds_of_digits():
    assert [number(value) for value in (5.4e26, 1250.5, 2e-7)] == ["5.4e26", "1,250.5", "2e-7"]
    assert [short_number(value) for value in (-1.2345e300, 4e-20)] == ["-1.23e300", "4e-20"]
