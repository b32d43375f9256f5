"""The terminals with quirks that Sapper works around, and which of them is in use."""

import os
from typing import NamedTuple

from app.tui.terminal.environment import is_served


class KnownTerminal(NamedTuple):
    """How to recognise a terminal, and its quirks."""

    name: str
    term_program: str  # the value of TERM_PROGRAM
    fallback_variable: tuple[str, str]  # a name and its value, which survive inside tmux
    right_button_advice: str  # how to make the terminal pass the right button on
    passes_ctrl_click: bool = True
    has_seamless_blocks: bool = True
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
        has_seamless_blocks=False,  # at its usual line spacing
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
    """Return the known terminal that Sapper runs in, or None for any other."""
    if is_served():
        return BROWSER
    program = os.environ.get("TERM_PROGRAM", "")
    for terminal in KNOWN_TERMINALS:
        if program == terminal.term_program:
            return terminal
        # A terminal that is started from another inherits its variables, so TERM_PROGRAM comes first.
        variable, value = terminal.fallback_variable
        if program in ("", "tmux") and os.environ.get(variable) == value:
            return terminal
    return None


def passes_ctrl_click() -> bool:
    """Return whether Ctrl+click reaches the game. xterm, which has no other quirk, opens a menu with it."""
    terminal = terminal_in_use()
    if terminal:
        return terminal.passes_ctrl_click
    return "XTERM_VERSION" not in os.environ


def has_seamless_blocks() -> bool:
    """Return whether the terminal draws block characters with no gaps between them."""
    terminal = terminal_in_use()
    return terminal is None or terminal.has_seamless_blocks
