"""The characters that stand for things on the board."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter


class Glyphs(NamedTuple):
    covered: str
    flag: str
    mine: str
    hit: str
    wrong_flag: str
    safe: str
    ascii: bool = False  # whether everything else on screen must be ASCII too


GLYPHS = {
    "unicode": Glyphs(" ", "⚑", "☀", "☠", "✗", "✓"),
    "ascii": Glyphs(".", "F", "*", "X", "W", "+", ascii=True),
    "emoji": Glyphs(" ", "🚩", "💣", "💥", "❌", "✓"),
}

_STAND_INS = {
    "-": "─━–—−╌▔▁▀▄",
    "|": "│┃▏▕▎▊▌▐",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼✓",
    "#": "█▉▇▆▅■",
    ".": "·░…▂▃",
    "x": "×✗",
    "^": "↑▲",
    "v": "↓▼",
    "<": "←◀",
    ">": "→▶❯",
    "*": "★◆☀",
    ":": "╎",
    "O": "●",
    "F": "⚑",
    " ": "\xa0",
}
_ASCII = {character: plain for plain, characters in _STAND_INS.items() for character in characters}


class AsciiFilter(LineFilter):
    """Keeps borders, bars and Textual's own widgets to ASCII too, without moving anything."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return in_ascii(segments)


def in_ascii(segments: Iterable[Segment]) -> list[Segment]:
    return [each if each.text.isascii() else Segment(_plain(each.text), each.style) for each in segments]


def _plain(text: str) -> str:
    return "".join(c if c.isascii() else _ASCII.get(c) or "?" * cell_len(c) for c in text)
