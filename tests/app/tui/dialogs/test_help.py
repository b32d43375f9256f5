import re
import sys

import pytest

from app.tui.terminal.known_terminals import BROWSER, KNOWN_TERMINALS
from tests.support import ROOT

ITERM = 'In iTerm2, turn on "Right click reported to apps, does not open menu" under Settings > Pointer.'
SERVED = {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver"}


def words(player):
    return " ".join(re.sub("[│▁-█]", " ", player.text).split())


@pytest.mark.parametrize(
    ("variables", "advice", "ctrl_click"),
    [
        ({}, "Mouse", True),
        ({"XTERM_VERSION": "XTerm(379)"}, "Mouse", False),
        ({"XTERM_VERSION": "XTerm(379)", "TERM_PROGRAM": "vscode"}, "In VS Code", True),
        ({"TERM_PROGRAM": "iTerm.app"}, ITERM, False),
        ({"TERM_PROGRAM": "tmux", "LC_TERMINAL": "iTerm2"}, ITERM, False),
        ({"TERM_PROGRAM": "vscode", "LC_TERMINAL": "iTerm2"}, "In VS Code, set terminal.integrated.", True),
        ({"TERM_PROGRAM": "WezTerm", "LC_TERMINAL": "iTerm2"}, "Mouse", True),
        ({"TERM_PROGRAM": "Apple_Terminal"}, "In Terminal.app, no setting", False),
        ({"TERM_PROGRAM": "iTerm.app", **SERVED}, "In a browser, type javascript:", True),
    ],
)
async def test_the_first_screenful_gives_the_keys_and_then_this_terminals_setting(
    play, monkeypatch, variables, advice, ctrl_click
):
    async with play() as player:
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        await player.keys("?")
        assert f"point and press f, or press m for flag mode. {advice}" in words(player)
        assert ("Ctrl+left" in player.text) == ctrl_click


async def test_the_advice_follows_the_players_own_keys(play, home):
    home.mkdir()
    (home / "config.toml").write_text('[keys]\nflag = ["m"]\n')
    async with play() as player:
        await player.keys("?")
        assert "point and press m, or use flag mode." in words(player)


@pytest.mark.parametrize("served", [False, True])
@pytest.mark.parametrize("keys", [("?", "t", *["pageup"] * 3), (":", *"susp")], ids=["help", "menu"])
async def test_suspending_is_listed_only_where_it_works(play, monkeypatch, keys, served):
    async with play() as player:
        if served:
            monkeypatch.setenv("TEXTUAL_DRIVER", SERVED["TEXTUAL_DRIVER"])
        await player.keys(*keys)
        assert ("Ctrl+Z" in player.text) == (sys.platform != "win32" and not served)


@pytest.mark.parametrize("terminal", [*KNOWN_TERMINALS, BROWSER], ids=lambda terminal: terminal.name)
def test_the_manual_gives_the_same_setting(terminal):
    manual = (ROOT / "docs/terminals.md").read_text(encoding="utf-8").replace("`", "").lower()
    assert f"| {terminal.name} | {terminal.right_button_advice}".lower() in manual


async def test_a_narrow_window_keeps_each_sign_beside_its_meaning(play):
    async with play(size=(40, 12)) as player:
        await player.keys("question_mark")
        assert any("✗ wrong flag" in line for line in player.lines)
