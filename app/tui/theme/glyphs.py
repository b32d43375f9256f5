"""The characters that stand for things on the board."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter


class Glyphs(NamedTuple):
    """One set of characters for the cells that are not numbers."""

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

_REPLACED_BY_ASCII = {
    "-": "─━–—−╌▔▁▀▄",
    "|": "│┃▏▕▎▊▌▐",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋✓",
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
    "o": "•",
    "F": "⚑",
    " ": "\xa0",
}
_ASCII_FALLBACKS = {
    character: fallback for fallback, characters in _REPLACED_BY_ASCII.items() for character in characters
}


class AsciiFilter(LineFilter):
    """Keeps borders, bars and Textual's own widgets to ASCII too, without moving anything."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return to_ascii(segments)


def to_ascii(segments: Iterable[Segment]) -> list[Segment]:
    """Return the segments in ASCII, at the same widths. A character with no fallback becomes `?`."""
    converted = []
    for segment in segments:
        if not segment.text.isascii():
            segment = Segment("".join(map(_ascii_fallback, segment.text)), segment.style)
        converted.append(segment)
    return converted


def _ascii_fallback(character: str) -> str:
    if character.isascii():
        return character
    return _ASCII_FALLBACKS.get(character) or "?" * cell_len(character)
