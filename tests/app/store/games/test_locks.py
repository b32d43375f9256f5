"""Windows' way of locking is tried on every system, with a stand-in for its one call."""

import errno
import runpy
import sys
from types import SimpleNamespace

import pytest

from app.store.games import locks
from app.store.games.locks import Lock

UNLOCK, LOCK = 0, 2


def lock_on_windows(locking):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setitem(sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_UNLCK=UNLOCK, LK_NBLCK=LOCK))
        return runpy.run_path(locks.__file__)["Lock"]


def failing(number):
    def call(*_):
        raise OSError(number, "failed")

    return call


def test_a_lock_keeps_others_out_until_it_is_released(tmp_path):
    first = Lock.acquire(tmp_path / "a", create=True)
    assert Lock.acquire(tmp_path / "a", create=True) is None
    first.release()
    Lock.acquire(tmp_path / "a", create=False).remove()
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize("way", ["release", "remove"])
def test_windows_is_told_to_unlock_what_was_locked(tmp_path, way):
    calls = []
    lock = lock_on_windows(lambda *call: calls.append(call)).acquire(tmp_path / "a", create=True)
    getattr(lock, way)()
    descriptor = calls[0][0]
    assert calls == [(descriptor, LOCK, 1), (descriptor, UNLOCK, 1)]


def test_windows_refuses_a_lock_that_is_held(tmp_path):
    assert lock_on_windows(failing(errno.EACCES)).acquire(tmp_path / "a", create=True) is None


def test_a_file_system_without_locks_does_not_stop_saving_on_windows(tmp_path):
    lock_on_windows(failing(errno.EINVAL)).acquire(tmp_path / "a", create=True).remove()
    assert not (tmp_path / "a").exists()


def test_nor_does_it_elsewhere(tmp_path, monkeypatch):
    monkeypatch.setattr(pytest.importorskip("fcntl", reason="it is POSIX's"), "flock", failing(errno.ENOLCK))
    Lock.acquire(tmp_path / "a", create=True).remove()
    assert not (tmp_path / "a").exists()
