"""Each case needs a Python that has not imported Textual yet."""

import subprocess
import sys

from tests.support import ROOT

WITHOUT_PALETTE = """
import sys
from app.tui.compat.no_palette import import_textual_without_its_palette
import_textual_without_its_palette()
"""


def printed_by(code):
    command = [sys.executable, "-c", WITHOUT_PALETTE + code]
    return subprocess.run(command, cwd=ROOT, text=True, capture_output=True, check=True).stdout.split()


def test_the_game_screen_loads_none_of_the_palettes_widgets():
    loaded = printed_by("import app.application\nprint(*sys.modules)")
    assert "textual.app" in loaded
    assert not {"textual.command", "textual.widgets._select", "textual.widgets._input"} & set(loaded)


def test_a_later_import_gets_the_real_palette():
    code = "from textual.command import CommandPalette\nprint(CommandPalette.__name__)"
    assert printed_by(code) == ["CommandPalette"]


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
