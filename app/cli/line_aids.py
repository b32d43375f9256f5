"""The aids in line mode."""

import sys
from collections.abc import Collection, Sequence

from app.cli.stderr import remark
from app.play.pencil import MAYBE_MINE, MAYBE_SAFE, Pencil
from app.play.session import Session
from app.store.config.preferences import AIDS
from app.store.config.preferences_file import PreferencesFile
from app.store.disk import config_folder
from core.errors import Malformed
from core.grid import Cell
from core.rules.number_aids import tally_neighbours
from core.snapshot import Snapshot
from core.symbols import UNOPENED

PENCIL_PREFIXES = {"?": MAYBE_MINE, "+": MAYBE_SAFE}
_FINISHED, _TOO_MANY_FLAGS = ".", "!"
_HELP = {
    "flag_from_number": "A move on a number with just that many covered neighbours flags them.",
    "dim_finished": f"{_FINISHED} is a number with nothing left to reveal around it.",
    "count_down": f"Numbers are less the flags around them, and {_TOO_MANY_FLAGS} has too many.",
    "pencil": f"?1C marks {MAYBE_MINE}, maybe a mine; +1C {MAYBE_SAFE}, maybe safe; erase clears them all.",
}


def aids_in_use(asked_for: Sequence[str]) -> list[str]:
    """Add the aids that the preferences turn on, but only at a terminal: a script reads the same anywhere."""
    if not (sys.stdin and sys.stdin.isatty()):
        return list(asked_for)
    try:
        preferences = PreferencesFile(config_folder(), key_named=str).load()  # no key is used here
    except Malformed as error:
        remark(str(error))
        return list(asked_for)
    return [aid for aid in AIDS if aid in asked_for or getattr(preferences, aid)]


def help_lines(aids: Collection[str]) -> list[str]:
    return [line for aid, line in _HELP.items() if aid in aids]


def aided_rows(session: Session, aids: Collection[str]) -> Sequence[str]:
    """Return the rows of a game in play, as these aids show them."""
    seen = session.snapshot
    rows = list(seen.rows)
    if "dim_finished" in aids or "count_down" in aids:
        for row, line in enumerate(rows):
            cells = (Cell(row, column) for column in range(len(line)))
            rows[row] = "".join(
                _number(seen, cell, aids) if seen[cell].isdigit() else seen[cell] for cell in cells
            )
    return _with_marks(rows, session.pencil)


def _number(seen: Snapshot, cell: Cell, aids: Collection[str]) -> str:
    unflagged, covered = tally_neighbours(seen, cell)
    if "count_down" in aids and unflagged < 0:
        return _TOO_MANY_FLAGS
    if "dim_finished" in aids and not covered:
        return _FINISHED
    return str(unflagged) if "count_down" in aids else seen[cell]


def _with_marks(rows: list[str], pencil: Pencil) -> list[str]:
    for (row, column), mark in pencil.marks.items():
        if rows[row][column] in UNOPENED:
            rows[row] = rows[row][:column] + mark + rows[row][column + 1 :]
    return rows
