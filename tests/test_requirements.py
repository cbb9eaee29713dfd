"""What is declared is what is imported."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from tests.conftest import PATHS_BY_MARKER, TESTS

ROOT = Path(__file__).parent.parent


def package_of(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_packages(*paths):
    modules = set()
    for path in paths:
        for file in [path] if path.is_file() else path.rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Import):
                    modules |= {alias.name.partition(".")[0] for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    modules.add(node.module.partition(".")[0])
    packages = packages_distributions()
    outside = modules - sys.stdlib_module_names - {"ashdeck", "annotationlib"}  # from 3.14
    return {package_of(packages.get(module, [module])[0]) for module in outside}


@pytest.mark.slow
def test_the_requirements_are_what_the_product_imports_and_each_has_a_floor():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert "[distributed]" in extras["optional-dependencies"]["cluster"][0]
    imported = imported_packages(ROOT / "ashdeck", ROOT / "pages", ROOT / "app.py")
    assert imported - {"distributed"} == set(map(package_of, lines))
    assert [line for line in lines if ">=" not in line] == []


def test_every_marked_path_exists():
    paths = [path for listed in PATHS_BY_MARKER.values() for path in listed]
    assert [path for path in paths if not (TESTS / path).exists()] == []
