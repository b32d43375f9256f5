import shutil
import sys

import pytest

from app.tui.terminal.clipboard import copy_to_desktop

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

TEXT = "Won 🟩 é"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a stand-in for a program, and returns the file that gets its input."""
    cat = shutil.which("cat")
    monkeypatch.setenv("PATH", str(tmp_path))
    for variable in ("TMUX", "DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION", "TEXTUAL_DRIVER"):
        monkeypatch.delenv(variable, raising=False)

    def program(name, status=0):
        received = tmp_path / f"{name}.input"
        (tmp_path / name).write_text(f"#!/bin/sh\n{cat} > '{received}'\nexit {status}\n")
        (tmp_path / name).chmod(0o755)
        return received

    return program


def test_with_no_program_nothing_is_known(install, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    assert not copy_to_desktop(TEXT)


def test_a_program_that_fails_gives_way_to_the_next(install, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    install("xclip", status=1)
    assert not copy_to_desktop(TEXT)
    received = install("xsel")
    assert copy_to_desktop(TEXT)
    assert received.read_text(encoding="utf-8") == TEXT


def test_windows_is_given_utf_16_with_no_byte_order_mark(install):
    received = install("clip.exe")
    assert copy_to_desktop(TEXT)
    assert received.read_text(encoding="utf-16-le") == TEXT


def test_tmux_is_asked_but_proves_nothing(install, monkeypatch):
    monkeypatch.setenv("TMUX", "yes")
    received = install("tmux")
    assert not copy_to_desktop(TEXT)
    assert received.read_text(encoding="utf-8") == TEXT


@pytest.mark.parametrize(
    ("program", "variables", "copied"),
    [
        ("pbcopy", {}, True),
        ("xclip", {}, False),
        ("pbcopy", {"SSH_CONNECTION": "yes"}, False),
        ("xclip", {"SSH_CONNECTION": "yes", "DISPLAY": ":0"}, False),
        ("xclip", {"SSH_CONNECTION": "yes", "DISPLAY": "localhost:10.0"}, True),
        ("pbcopy", {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver"}, False),
    ],
)
def test_only_the_players_own_desktop_is_used(install, monkeypatch, program, variables, copied):
    received = install(program)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert copy_to_desktop(TEXT) == received.exists() == copied
