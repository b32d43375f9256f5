"""Each case needs a Python that has not imported Textual yet."""

import subprocess
import sys

from tests.support import ROOT

LEAN_IMPORT = """
import sys
from app.tui.compat.lean_import import import_lean_textual
import_lean_textual()
"""


def printed_by(code):
    command = [sys.executable, "-c", LEAN_IMPORT + code]
    return subprocess.run(command, cwd=ROOT, text=True, capture_output=True, check=True).stdout.split()


def test_the_game_screen_loads_neither_the_palettes_widgets_nor_openssl():
    loaded = printed_by("import app.application\nprint(*sys.modules)")
    assert "textual.app" in loaded
    assert not {"textual.command", "textual.widgets._select", "textual.widgets._input", "_ssl"} & set(loaded)


def test_a_later_import_gets_the_real_ones():
    code = "import ssl, textual.command\nprint(textual.command.Hit.__name__, ssl.SSLError.__name__)"
    assert printed_by(code) == ["Hit", "SSLError"]


def test_textual_calls_none_of_it_while_a_dialog_opens_and_closes():
    code = """
import asyncio
from app.testing import play

async def main():
    async with play() as player:
        await player.keys("n")
        print("Seed" in player.text)
        await player.keys("escape", "t", "ctrl+p")
        print("textual.command" in sys.modules)

asyncio.run(main())
"""
    assert printed_by(code) == ["True", "False"]
