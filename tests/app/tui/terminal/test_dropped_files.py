import re
import shlex
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.tui.terminal import dropped_files
from app.tui.terminal.dropped_files import dropped_path


def on(system, text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dropped_files.sys, "platform", system)
        return dropped_path(text)


@pytest.mark.parametrize(
    ("dropped", "path"),
    [
        (r"/Users/a/win\ \(1\).avf ", "/Users/a/win (1).avf"),
        (r"/a/\[x\]\ \&\ y\'s\ \$1\!\;\#\\.avf", "/a/[x] & y's $1!;#\\.avf"),
        ("/a/ends\\  ", "/a/ends "),
        (r"'/a/it'\''s (1).avf' ", "/a/it's (1).avf"),
        ('"/a/b c.avf"', "/a/b c.avf"),
        ("file:///a/win%20%281%29%20%C3%A9.avf\r\n", "/a/win (1) é.avf"),
        ("'file://localhost/a/b%23.avf'", "/a/b#.avf"),
        ("file://laptop/a/b.avf", "/a/b.avf"),
        ("/a/it's Bo's  100%25.avf", "/a/it's Bo's  100%25.avf"),
        ("'/a/half typed", "'/a/half typed"),
        ("4x3:1,1,u801", "4x3:1,1,u801"),
        ("", ""),
    ],
)
def test_what_terminals_type_on_macos_and_linux(dropped, path):
    assert on("darwin", dropped) == path


@pytest.mark.parametrize(
    ("dropped", "path"),
    [
        (r"C:\Games\(old)\ a\win.avf", r"C:\Games\(old)\ a\win.avf"),
        (r'"C:\My games\win (1).avf" ', r"C:\My games\win (1).avf"),
        (r"& 'C:\Bo''s games\win.avf'", r"C:\Bo's games\win.avf"),
        (r"\\server\share\win.avf", r"\\server\share\win.avf"),
        ("file:///C:/My%20games/win.avf", r"C:\My games\win.avf"),
        ("file://server/share/win.avf", r"\\server\share\win.avf"),
    ],
)
def test_on_windows_a_backslash_escapes_nothing(dropped, path):
    assert on("win32", dropped) == path


@given(st.text(" \\'\"()[]{}$&;|<>*?!#~`%é.a", min_size=1))
def test_any_name_survives_either_way_of_quoting(name):
    path = f"/nowhere/{name}"
    with_backslashes = re.sub(r"[^\w/.]", r"\\\g<0>", path)
    assert on("darwin", f"{with_backslashes} ") == on("linux", f"{shlex.quote(path)} ") == path


@pytest.mark.skipif(sys.platform == "win32", reason="a name on Windows cannot hold a backslash")
def test_a_file_that_has_a_backslash_in_its_name_is_kept(tmp_path):
    path = tmp_path / r"a\(1).avf"
    path.touch()
    assert dropped_path(str(path)) == str(path)
