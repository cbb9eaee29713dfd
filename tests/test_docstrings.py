"""Each public name says what it does and what it takes, with an example that runs."""

import doctest
import inspect
import re
from operator import attrgetter

import pytest

import ashdeck
from tests.released.surface import signatures

OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
LOOPBACK = "127.0.0.1"
# Game and Seeds are made by functions, so their own arguments are not public.
ARGUMENTS = {"Game": [], "Seeds": []} | {
    name: [line.split()[0] for line in lines if not line.startswith("self ")]
    for name, lines in signatures().items()
}


def faults(docstring, arguments):
    """What a docstring lacks, and the report of each example that fails."""
    section = re.search(r"^Args:\n((?: {4}.*\n)+)", docstring, re.MULTILINE)
    described = re.findall(r"^ {4}\**(\w+): \S", section[1], re.MULTILINE) if section else []
    test = doctest.DocTestParser().get_doctest(docstring, {}, "docstring", None, 0)
    found = [] if docstring[:1].isalpha() else ["no summary"]
    if sorted(described) != sorted(arguments):
        found.append(f"describes {described}, but takes {arguments}")
    if not any(example.want for example in test.examples):
        found.append("no example with a result")
    doctest.DocTestRunner(optionflags=OPTIONS).run(test, out=found.append)
    return found


@pytest.fixture
def scheduler_address():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        processes=False,
        protocol="tcp",
        host=LOOPBACK,
        scheduler_port=0,
        dashboard_address=None,
        worker_dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
    ) as cluster:
        yield cluster.scheduler_address


@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_public_name_has_its_arguments_and_an_example(name, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    docstring = inspect.cleandoc(attrgetter(name)(ashdeck).__doc__ or "")
    docstring = re.sub(
        r"tcp://[\w.:]+", lambda _: request.getfixturevalue("scheduler_address"), docstring
    )
    assert faults(docstring, ARGUMENTS[name]) == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Doubles.", "", "no summary"),
        ("x: A number.", "y: A number.", "takes ['x']"),
        (">>> 2 * 2", "", "no example"),
        ("\n4", "\n5", "Got:"),
    ],
)
def test_a_faulty_docstring_is_noticed(old, new, fault):
    sound = "Doubles.\n\nArgs:\n    x: A number.\n\n>>> 2 * 2\n4"
    assert faults(sound, ["x"]) == []
    [found] = faults(sound.replace(old, new), ["x"])
    assert fault in found
