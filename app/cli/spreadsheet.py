"""CSV that is safe to open in a spreadsheet."""

import csv
import sys
from collections.abc import Iterable, Sequence

from app.store.sources.names import printable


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
