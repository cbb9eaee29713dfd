import os

import pytest


def needed(program, name):
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {name} on PATH.")
    return program
