import numpy as np
import pytest

from ashdeck import InputError, Seeds
from ashdeck.machine.rng import minstd


def split_mix(value):
    value %= 2**64
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    value = (value ^ value >> 27) * 0x94D049BB133111EB % 2**64
    return value ^ value >> 31


def test_minstd_gives_its_published_check_value():
    value = 1
    for _ in range(10_000):
        value = minstd(value)
    assert value == 399268537


def test_a_sample_is_split_mix_of_stream_and_index():
    assert split_mix(1234567 + 0x9E3779B97F4A7C15) == 6457827717110365317  # the reference's first
    expected = [
        split_mix(split_mix(5) + i * 0x9E3779B97F4A7C15) % 2147483646 + 1 for i in (1, 2, 3)
    ]
    assert Seeds.sample(3, stream=5).array().tolist() == expected


def test_a_larger_sample_extends_a_smaller_one():
    assert (Seeds.sample(1000).array(10, 100) == Seeds.sample(100).array()[10:]).all()


def test_first_draws_are_spread_out_unlike_those_of_neighbouring_seeds():
    def tenths_reached(seeds):
        return len(np.unique(seeds.array() * 48271 % 2147483647 * 10 // 2147483647))

    assert (tenths_reached(Seeds.between(301, 556)), tenths_reached(Seeds.sample(256))) == (1, 10)


@pytest.mark.parametrize(
    "make", [lambda: Seeds.between(0, 5), lambda: Seeds.between(9, 5), lambda: Seeds.sample(0)]
)
def test_impossible_seeds_are_refused(make):
    with pytest.raises(InputError):
        make()
