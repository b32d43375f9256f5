"""Marks for the tests that need what Windows, or Wine, does not have."""

import os
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

needs_toollib = pytest.mark.skipif(not find_spec("ms_toollib"), reason="ms_toollib is not installed")
needs_links = pytest.mark.skipif(os.name != "posix", reason="a link takes a privilege on Windows")
needs_any_name = pytest.mark.skipif(os.name != "posix", reason="Windows allows no such file name")


def _knows_when_a_file_arrived():
    """Wine gives a file's date in place of the time at which it was made or changed."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "old")
        path.touch()
        os.utime(path, (1, 1))
        return path.stat().st_ctime > 1


needs_arrival_times = pytest.mark.skipif(
    not _knows_when_a_file_arrived(), reason="files keep no time of arrival"
)


def read_by_toollib(*values):
    return [pytest.param(value, marks=needs_toollib) for value in values]
