"""Finding out whether a terminal shows pictures, by asking it nothing that it might print."""

import os
import re
from collections.abc import Generator
from typing import NamedTuple

from app.tui.terminal.reports import NAME_QUERY, DeviceAttributes, KittyReply, Report, TerminalName

SIZE_QUERY = "\x1b[14t\x1b[16t"  # of the window, and of one character
# Every terminal answers this one, so it ends each question: what has not been answered by then never is.
ATTRIBUTES_QUERY = "\x1b[c"
KITTY_QUERY = "\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"

_LATE_SECONDS = 2
_SIXEL_ATTRIBUTE = 4
_MULTIPLEXERS = ("tmux", "screen", "zellij")
_MAY_HAVE_KITTY_PROTOCOL = ("kitty", "konsole", "ghostty", "wezterm", "iterm2", "warp")
# The terminals in which the pictures have been seen to be right, with the protocol and the oldest version.
_TESTED = {
    ("kitty", "kitty"): (0, 26),
    ("konsole", "kitty"): (22, 12),
    ("xterm", "sixel"): (379,),
}
_PADDING = "\x1b[?25l"  # hides the cursor, which is hidden already
_SPEED_TESTS = {"kitty": (2_000,), "sixel": (2_000, 16_000)}  # so many characters must each pass in...
_SPEED_TEST_SECONDS = 0.1
_SPEED_TEST_RETRIES = 2  # a terminal that has just started may be busy


class TimedAnswer(NamedTuple):
    """What a terminal said to one question, and how long it took."""

    reports: list[Report]
    seconds: float


class PictureSupport(NamedTuple):
    """How a terminal says that it shows pictures."""

    terminal: str
    protocol: str
    is_tested: bool


def is_multiplexed() -> bool:
    """Return whether the environment is that of tmux, screen or zellij, which would misplace pictures."""
    has_variable = any(os.environ.get(name) for name in ("TMUX", "STY", "ZELLIJ"))
    return has_variable or os.environ.get("TERM", "").startswith(_MULTIPLEXERS)


def find_support() -> Generator[str, TimedAnswer, PictureSupport | None]:
    """Yield each question, to be sent its answer. Return None for no pictures, or too slow a line."""
    answer = yield NAME_QUERY + ATTRIBUTES_QUERY
    terminal, version = _identity(answer)
    if answer.seconds > _LATE_SECONDS or terminal in _MULTIPLEXERS:
        return None
    protocol = "sixel" if _has_sixel(answer) else None
    if terminal in _MAY_HAVE_KITTY_PROTOCOL:
        answer = yield KITTY_QUERY + ATTRIBUTES_QUERY
        if KittyReply(is_ok=True) in answer.reports and answer.seconds <= _LATE_SECONDS:
            protocol = "kitty"
        elif terminal == "konsole":  # its Sixel spills over other cells
            protocol = None
    if protocol is None or not (yield from _is_fast_enough(protocol)):
        return None
    oldest_tested = _TESTED.get((terminal, protocol))
    return PictureSupport(terminal, protocol, oldest_tested is not None and version >= oldest_tested)


def _identity(answer: TimedAnswer) -> tuple[str, tuple[int, ...]]:
    """Return the terminal's name in lower case, and its version. Without a name, the environment's serves."""
    names = [report.text for report in answer.reports if isinstance(report, TerminalName)]
    konsole = re.fullmatch(r"(\d\d)(\d\d)\d\d", os.environ.get("KONSOLE_VERSION", ""))
    if names:
        name, _, version = names[0].replace("(", " ").partition(" ")
        return name.lower(), tuple(int(number) for number in re.findall(r"\d+", version))
    if konsole and _has_sixel(answer):  # an older Konsole gives no name
        return "konsole", (int(konsole[1]), int(konsole[2]))
    return f"unnamed {os.environ.get('TERM_PROGRAM') or os.environ.get('TERM')}", ()


def _has_sixel(answer: TimedAnswer) -> bool:
    attributes = [report for report in answer.reports if isinstance(report, DeviceAttributes)]
    return any(_SIXEL_ATTRIBUTE in each.features for each in attributes)


def _is_fast_enough(protocol: str) -> Generator[str, TimedAnswer, bool]:
    """Time some padding on its way to the terminal, a little at first, so that a slow line is not held up."""
    round_trip = (yield ATTRIBUTES_QUERY).seconds
    retries = _SPEED_TEST_RETRIES
    for characters in _SPEED_TESTS[protocol]:
        question = _PADDING * (characters // len(_PADDING)) + ATTRIBUTES_QUERY
        while (seconds := (yield question).seconds - round_trip) > _SPEED_TEST_SECONDS:
            if not retries or seconds > 5 * _SPEED_TEST_SECONDS:
                return False
            retries -= 1
    return round_trip <= _LATE_SECONDS
