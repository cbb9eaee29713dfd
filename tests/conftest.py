import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

TESTS = Path(__file__).parent
PATHS_BY_MARKER = {
    "browser": ["browser"],
    "slow": [
        "checks",
        "cli/test_lab.py",
        "cli/test_verify.py",
        "exports/test_prototype_kernels.py",
        "labs",
        "test_docs.py",
        "ui/test_checks.py",
        "ui/test_lab.py",
    ],
}


def pytest_itemcollected(item):
    for marker, paths in PATHS_BY_MARKER.items():
        if any(item.path.is_relative_to(TESTS / path) for path in paths):
            item.add_marker(marker)


@pytest.fixture(autouse=True, scope="session")
def private_workspace(tmp_path_factory):
    """Keep every test, and every server that it starts, out of the user's own workspace."""
    os.environ["ASHDECK_WARM"] = "0"
    os.environ["ASHDECK_WORKSPACE"] = str(tmp_path_factory.mktemp("workspace"))
