import contextlib
import errno
import os

import pytest


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "workspace"))
    return tmp_path / "workspace"


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    @contextlib.contextmanager
    def while_full():
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            yield

    return while_full
