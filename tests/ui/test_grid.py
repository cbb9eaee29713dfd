import pytest

from ashdeck.ui.grid import edited_cells


@pytest.mark.parametrize(
    ("edits", "order", "renumbered"),
    [
        ({"edited_rows": {1: {"0": "x"}}, "added_rows": [{"0": "d"}]}, "axcd", False),
        ({"deleted_rows": [0], "edited_rows": {2: {"0": "x"}}}, "bx", True),
        ({"deleted_rows": [2]}, "ab", False),
        ({"added_rows": [{"0": "d", "number": 1.5}]}, "adbc", True),
        ({"edited_rows": {2: {"number": 1}}}, "cab", True),
        ({"edited_rows": {0: {"number": 3}}}, "bca", True),
    ],
)
def test_edits_apply_to_the_rows_that_the_editor_was_given(edits, order, renumbered):
    edits = {"edited_rows": {}, "added_rows": [], "deleted_rows": []} | edits
    assert edited_cells([["a"], ["b"], ["c"]], edits, 1) == ([[n] for n in order], renumbered)
