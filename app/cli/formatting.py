"""Formatting for standard output: a board as text, CSV, and wrapped paragraphs."""

import csv
import sys
import textwrap
from collections.abc import Iterable, Sequence

from app.store.sources.names import printable
from core.grid import column_name
from core.symbols import FLAG, HIT, MINE, WRONG_FLAG

_PLAIN_SYMBOLS = str.maketrans({HIT: MINE, WRONG_FLAG: FLAG})
LAST_WORDS = {"won": "CLEAR", "lost": "BOOM!"}

WIDTH = 79  # the same on every terminal


def board_text(rows: Sequence[str]) -> str:
    """Return the rows under their column names, which read downwards where they have several letters."""
    digits = max(2, len(str(len(rows))))
    letters = len(column_name(len(rows[0]) - 1))
    names = [column_name(column).rjust(letters) for column in range(len(rows[0]))]
    header = [" " * (digits + 1) + "".join(line) for line in zip(*names, strict=True)]
    numbered = [f"{number:0{digits}} {row.translate(_PLAIN_SYMBOLS)}" for number, row in enumerate(rows, 1)]
    return "\n".join(header + numbered)


def print_csv(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Print a heading and rows as CSV that is safe to open in a spreadsheet."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(map(_csv_value, row) for row in rows)


def _csv_value(value: object) -> object:
    """Return a value for CSV. Text that a spreadsheet would run as a formula gets a quote before it."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


def wrapped(text: str, lead: str = "") -> str:
    """Return the text wrapped to `WIDTH`, after `lead`, with the later lines indented as far."""
    indent = " " * len(lead)
    return textwrap.fill(text, WIDTH, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)
