import functools
import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from ashdeck.core.garbage import collect_seldom

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=15)
settings.load_profile("seeded")

TESTS = Path(__file__).parent
# Whole files. A single test that takes a third of a second or more is marked where it stands.
PATHS_BY_MARKER = {
    "browser": ["browser"],
    "slow": [
        "checks/test_conformance.py",
        "cli/test_lab.py",
        "cli/test_verify.py",
        "engine/test_cluster.py",
        "exports/test_prototype_kernels.py",
        "labs/test_deckbuilder_lab.py",
        "labs/test_headlines.py",
        "labs/test_platformer.py",
        "labs/test_tower_defense.py",
        "plugins/test_plugin_examples.py",
        "plugins/test_plugin_failures.py",
        "studies/decisions/test_playtest_reading.py",
        "ui/test_checks.py",
        "ui/test_compare.py",
        "ui/test_lab.py",
        "ui/test_replay.py",
        "ui/test_share.py",
    ],
}


@functools.cache
def markers_of(file):
    return [
        marker
        for marker, paths in PATHS_BY_MARKER.items()
        if any(file.is_relative_to(TESTS / path) for path in paths)
    ]


def pytest_itemcollected(item):
    for marker in markers_of(item.path):
        item.add_marker(marker)


def pytest_configure():
    collect_seldom()


def pytest_collection_finish():
    gc.freeze()  # all that the tests import stays, so no later collection need walk it


@pytest.fixture(autouse=True, scope="session")
def private_workspace(tmp_path_factory):
    """Keep every test, and every server that it starts, out of the user's own workspace."""
    os.environ["ASHDECK_WARM"] = "0"
    folder = tmp_path_factory.mktemp("workspace")
    os.environ["ASHDECK_WORKSPACE"] = str(folder)
    return folder
