import errno
import os
import stat
import threading

import pytest

from ashdeck.core import files
from ashdeck.core.files import Unwritable, check_writable, write_file

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions, links and pipes")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes(b"old")
    return path


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_folder_as_it_was(old, monkeypatch, step):
    monkeypatch.setattr(os, step, failing(errno.ENOSPC))
    for path in old, old.with_name("new.txt"):
        with pytest.raises(Unwritable, match="Make room") as caught:
            write_file(path, b"new")
        assert caught.value.reason == os.strerror(errno.ENOSPC)
    assert {path: path.read_bytes() for path in old.parent.iterdir()} == {old: b"old"}


@posix
def test_a_replaced_file_keeps_its_permissions_and_the_link_to_it(old):
    old.chmod(0o640)
    link = old.with_name("link.txt")
    link.symlink_to(old)
    write_file(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o640)


def test_a_fresh_file_has_the_usual_permissions(old):
    fresh = old.parent / "a" / "b" / "fresh.txt"
    write_file(fresh, b"new", make_folders=True)
    assert fresh.stat().st_mode == old.stat().st_mode


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe, received = tmp_path / "pipe", []
    os.mkfifo(pipe)
    check_writable(pipe)
    reader = threading.Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
    reader.start()
    write_file(pipe, b"new")
    reader.join(30)
    assert received == [b"new"]
    assert pipe.is_fifo()


@pytest.mark.parametrize("has_links", [True, False])
def test_a_new_file_never_replaces_one(old, monkeypatch, has_links):
    if not has_links:
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    with pytest.raises(Unwritable, match="already exists"):
        write_file(old, b"new", new=True)
    write_file(old.with_name("new.txt"), b"new", new=True)
    found = {path.name: path.read_bytes() for path in old.parent.iterdir()}
    assert found == {"old.txt": b"old", "new.txt": b"new"}


def test_a_read_only_file_is_refused(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anything
    for attempt in check_writable, lambda path: write_file(path, b"new"):
        with pytest.raises(Unwritable, match="read-only"):
            attempt(old)
    assert old.read_bytes() == b"old"


def test_a_file_that_windows_holds_for_a_moment_is_tried_again(old, monkeypatch):
    attempts = iter([failing(errno.EACCES), os.replace])
    monkeypatch.setattr(files, "_RETRY_SECONDS", (0, 0))
    monkeypatch.setattr(os, "replace", lambda *paths: next(attempts)(*paths))
    write_file(old, b"new")
    assert old.read_bytes() == b"new"


@pytest.mark.parametrize("name", ["", "missing/x", "old.txt/x", "x" * 300, "nul\0"])
def test_the_check_refuses_what_the_write_would(old, name):
    check_writable(old)
    check_writable(old.with_name("new.txt"))
    for attempt in check_writable, lambda path: write_file(path, b"new"):
        with pytest.raises(Unwritable):
            attempt(old.parent / name)
    assert {path: path.read_bytes() for path in old.parent.iterdir()} == {old: b"old"}
