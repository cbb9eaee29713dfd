import pytest

from ashdeck import InputError
from ashdeck.workspace.content.history import restore_edit
from ashdeck.workspace.store import save_in_group


def test_other_versions_names_and_sizes_are_refused():
    with pytest.raises(InputError, match="upgrade ashdeck"):
        restore_edit(save_in_group("content", "x", {"content_version": 2}))
    with pytest.raises(InputError, match="not the name of a saved file"):
        restore_edit("../uploads/" + "0" * 20)
    with pytest.raises(InputError, match="too large to save"):
        save_in_group("content", "x", {"note": "x" * 2_000_000})
