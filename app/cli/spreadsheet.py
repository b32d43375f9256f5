"""CSV that is safe to open in a spreadsheet."""

import csv
import sys
from collections.abc import Iterable, Sequence

from app.store.sources.names import printable


def print_csv(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    """Names and ids come from files, and a spreadsheet would run one that looks like a formula."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text
