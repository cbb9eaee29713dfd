import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Result
from ashdeck.engine.tallies import Summary
from ashdeck.plugins.description import read_description
from ashdeck.plugins.replies import (
    MAX_LINE_BYTES,
    LineCutter,
    Reply,
    WorkerFault,
    message_in,
    outcomes_of,
    reply_in,
)

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)
METRICS = st.dictionaries(
    st.sampled_from(["turns", "hp", "金币"]), st.integers(-(2**53), 2**53) | st.floats(-1e9, 1e9)
)
REPLIES = st.builds(Reply, st.sampled_from(list(Result)[:4]), METRICS, st.just(""))


def read(line, seed=7):
    message = message_in(line if isinstance(line, bytes) else json.dumps(line).encode())
    return None if message is None else reply_in(message, seed)


@given(st.lists(st.binary(max_size=12) | st.just(b"\n")))
def test_lines_do_not_depend_on_how_the_stream_arrives(chunks):
    cutter = LineCutter(limit=8)
    lines = [line for chunk in chunks for line in cutter.feed(chunk)]
    assert lines == [line[:9] for line in b"".join(chunks).split(b"\n")[:-1]]


@given(REPLIES, st.sampled_from(["", "\ufeff", "loading... "]), st.sampled_from(["", "\r"]))
def test_a_reply_is_read_as_written(reply, before, after):
    fields = {"seed": 7, "result": reply.result.name.lower(), **reply.metrics, "note": "text"}
    assert read(f"{before}{json.dumps(fields, ensure_ascii=False)}{after}".encode()) == reply


@given(st.binary(), st.sampled_from([b"", b"{", b'{"seed":7,', b'{"seed":7,"won":']))
def test_noise_is_never_a_finished_game(noise, start):
    try:
        reply = read(start + noise.replace(b"}", b""))
    except WorkerFault:
        reply = None
    assert reply is None


@given(st.dictionaries(st.sampled_from(["won", "result", "error", "hp", "\ud800", ""]), VALUES))
def test_any_object_is_a_game_or_an_explained_failure(fields):
    reply = read({"seed": 7, **fields})
    assert reply.error.isprintable()
    assert bool(reply.error) == (reply.result is Result.ERROR)
    if reply.result is Result.LOSS:
        assert fields.get("won") == 0 or fields.get("result") == "loss"
    Summary.of(outcomes_of(np.array([7]), [reply]))


@given(st.lists(REPLIES, min_size=2), st.data())
def test_tallies_do_not_depend_on_the_split(replies, data):
    cut, seeds = data.draw(st.integers(1, len(replies) - 1)), np.arange(1, len(replies) + 1)
    first, second = outcomes_of(seeds[:cut], replies[:cut]), outcomes_of(seeds[cut:], replies[cut:])
    assert Summary.of(first) + Summary.of(second) == Summary.of(outcomes_of(seeds, replies))


@pytest.mark.parametrize(
    "line", [b"", b"hello", b"[1]", b"{'won': True}", b'{"level": 3}', b'got {"seed": 7}']
)
def test_chatter_is_skipped(line):
    assert read(line) is None


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "neither won nor result"),
        ({"won": "yes"}, "won is 'yes'"),
        ({"result": "tie"}, "result is 'tie'"),
        ({"won": True, "result": "loss"}, "only one"),
        ({"won": True, "hp": float("inf")}, "hp is inf"),
        ({"won": True, **{f"m{n}": n for n in range(101)}}, "101 metrics"),
    ],
)
def test_a_bad_reply_fails_its_game(fields, words):
    assert words in read({"seed": 7, **fields}).error


@pytest.mark.parametrize(
    "line", [{"seed": 8, "won": True}, {"won": True}, b'{"seed": 7, "won": tru', "long"]
)
def test_a_reply_out_of_step_is_a_fault(line):
    with pytest.raises(WorkerFault):
        read({"seed": 7, "won": True, "x": "x" * MAX_LINE_BYTES} if line == "long" else line)


@given(st.integers(-(10**15), 10**15) | st.floats(-1e15, 1e15) | st.booleans())
def test_any_default_lies_on_its_slider_and_comes_back_exactly(default):
    description = read_description({"protocol": 1, "params": {"x": default}})
    [param], stored = description.sliders(), description.defaults(description.sliders())
    low, high = param.slider or (param.low, param.high)
    assert param.low <= low <= stored["x"] <= high <= param.high
    assert low + param.step <= high
    sent = description.values([param], stored)["x"]
    assert (sent, type(sent)) == (default, type(default))


@given(st.dictionaries(st.sampled_from(["default", "range", "decimals", "label"]), VALUES), VALUES)
def test_any_description_is_usable_or_refused(declared, bots):
    for fields in {"params": {"x": declared}}, {"bots": bots}:
        try:
            description = read_description({"protocol": 1, **fields})
        except InputError:
            continue
        assert all(param.low < param.high for param in description.sliders())
