"""Marks for the tests that need what Windows, or Wine, does not have."""

import os
from importlib.util import find_spec

import pytest

needs_toollib = pytest.mark.skipif(not find_spec("ms_toollib"), reason="ms_toollib is not installed")
needs_links = pytest.mark.skipif(os.name != "posix", reason="a link takes a privilege on Windows")
needs_any_name = pytest.mark.skipif(os.name != "posix", reason="Windows allows no such file name")


def read_by_toollib(*values):
    return [pytest.param(value, marks=needs_toollib) for value in values]
