"""The terminals that need a word of advice or a look of their own, and which of them is in use."""

import os
from typing import NamedTuple

from app.tui.terminal.environment import is_served


class KnownTerminal(NamedTuple):
    name: str
    program: str  # what it puts in TERM_PROGRAM
    mark: tuple[str, str]  # another variable and its value, which outlast tmux
    right_button: str  # how to make it pass the button on
    passes_ctrl_click: bool = True
    blocks_line_up: bool = True
    can_report_all_keys: bool = True
    may_paste_on_right_click: bool = False


KNOWN_TERMINALS = (
    KnownTerminal(
        "iTerm2",
        "iTerm.app",
        ("LC_TERMINAL", "iTerm2"),
        'turn on "Right click reported to apps, does not open menu" under Settings > Pointer',
        passes_ctrl_click=False,
        can_report_all_keys=False,  # it then loses the text of an input method
    ),
    KnownTerminal(
        "Terminal.app",
        "Apple_Terminal",
        ("__CFBundleIdentifier", "com.apple.Terminal"),
        "no setting gives the right button back",
        passes_ctrl_click=False,
        blocks_line_up=False,  # at its usual line spacing
    ),
    KnownTerminal(
        "VS Code",
        "vscode",
        ("VSCODE_INJECTION", "1"),
        'set terminal.integrated.rightClickBehavior to "nothing"',
        may_paste_on_right_click=True,  # its default on Windows, where the shell may still be WSL's
    ),
    KnownTerminal(
        "Warp",
        "WarpTerminal",
        ("WARP_IS_LOCAL_SHELL_SESSION", "1"),
        'turn on "Enable Mouse Reporting" under Settings > Features',
    ),
)
BROWSER = KnownTerminal(
    "a browser",
    "",
    ("", ""),  # it is known by its driver
    "type javascript:void(oncontextmenu=()=>false) in the address bar, and press Enter",
)


def terminal_in_use() -> KnownTerminal | None:
    """Return None for any other terminal."""
    if is_served():
        return BROWSER
    program = os.environ.get("TERM_PROGRAM", "")
    for terminal in KNOWN_TERMINALS:
        variable, value = terminal.mark
        # A terminal that is started from another inherits its mark, so a name comes first.
        if program == terminal.program or (program in ("", "tmux") and os.environ.get(variable) == value):
            return terminal
    return None


def passes_ctrl_click() -> bool:
    """Whether Ctrl+click reaches the game. xterm, which needs no other advice, opens a menu with it."""
    if terminal := terminal_in_use():
        return terminal.passes_ctrl_click
    return "XTERM_VERSION" not in os.environ


def blocks_line_up() -> bool:
    """Whether the terminal draws block characters with no gaps between them."""
    terminal = terminal_in_use()
    return terminal is None or terminal.blocks_line_up
