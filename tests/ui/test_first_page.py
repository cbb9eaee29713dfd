import subprocess
import sys

import pytest

from ashdeck.core.locations import BUNDLE

_OPEN_TUNE = """
import sys
from streamlit.testing.v1 import AppTest
page = "import runpy, ashdeck.ui.shell as s; s.run_page(lambda: runpy.run_path('pages/tune.py'))"
assert AppTest.from_string(page).run(timeout=90).metric
print(*sys.modules)
"""


@pytest.mark.slow
def test_the_first_page_waits_for_no_module_that_it_does_not_need():
    def imported():
        command = [sys.executable, "-c", _OPEN_TUNE]
        return set(subprocess.check_output(command, cwd=BUNDLE, text=True).split())

    modules = imported()
    if "numba" in modules:  # it had to compile, and the next start does not
        modules = imported()
    assert "ashdeck.ui.tune" in modules
    slow = {"numba", "scipy", "ashdeck.studies.patches.study", "ashdeck.studies.decisions.compare"}
    assert not modules & slow
