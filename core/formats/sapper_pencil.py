"""The `pencil:` lines of a `.sapper` record. Each changes one mark, or erases them all."""

import re
from collections.abc import Iterable

from core.grid import Cell
from core.records.record import PencilMark

# No line is the beginning of another, so one that was cut is never taken for a whole one.
ERASE_LINE = "pencil: erase\n"
_MARKS: dict[str, PencilMark | None] = {"mine": "m", "safe": "s", "none": None}
_WORDS = {mark: word for word, mark in _MARKS.items()}

_CELL = "[0-9]{1,4}[a-z]{1,3}"
_LINE = f"pencil: (?:erase|({_CELL}) ({'|'.join(_MARKS)}))"
_PARTIAL_LINE = f"pencil: (?:[0-9]{{1,4}}|{_CELL}(?: ([a-z]+))?)"


def line(cell: Cell, mark: PencilMark | None) -> str:
    """Return the line that sets a cell's mark, or removes it for None."""
    return f"pencil: {cell} {_WORDS[mark]}\n"


def write(marks: Iterable[tuple[Cell, PencilMark]]) -> str:
    """Return a line for each of the marks."""
    return "".join(line(cell, mark) for cell, mark in marks)


def parse(text: str) -> tuple[str | None, PencilMark | None] | None:
    """Return the name of the cell and its new mark, or None if this is not a whole pencil line.

    The line that erases every mark names no cell.
    """
    match = re.fullmatch(_LINE, text)
    if match is None:
        return None
    return match[1], _MARKS.get(match[2])


def is_partial_line(text: str) -> bool:
    """Return whether the text is the start of a pencil line."""
    if ERASE_LINE.startswith(text):
        return True
    match = re.fullmatch(_PARTIAL_LINE, text)
    return match is not None and any(word.startswith(match[1] or "") for word in _MARKS)
