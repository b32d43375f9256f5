"""A board, and a whole game, as plain text."""

from collections.abc import Iterator, Sequence

from app.wording import game as words
from app.wording.numbers import seconds
from core.grid import column_name
from core.records.record import Record
from core.symbols import FLAG, HIT, MINE, WRONG_FLAG

_PLAIN_SYMBOLS = str.maketrans({HIT: MINE, WRONG_FLAG: FLAG})
LAST_WORDS = {"won": "CLEAR", "lost": "BOOM!"}


def board_text(rows: Sequence[str]) -> str:
    """Return the rows under their column names, which read downwards where they have several letters."""
    digits = max(2, len(str(len(rows))))
    letters = len(column_name(len(rows[0]) - 1))
    names = [column_name(column).rjust(letters) for column in range(len(rows[0]))]
    header = [" " * (digits + 1) + "".join(line) for line in zip(*names, strict=True)]
    numbered = [f"{number:0{digits}} {row.translate(_PLAIN_SYMBOLS)}" for number, row in enumerate(rows, 1)]
    return "\n".join(header + numbered)


def transcript(record: Record) -> Iterator[str]:
    """Yield each move that changed the board, and then the board as it was left."""
    for step in record.changes():
        yield f"{seconds(step.after.time_ms):>8}  {words.move_name(step.event.action, step.before)}"
    end = record.play().snapshot
    yield board_text(end.rows)
    yield LAST_WORDS.get(end.state, "UNFINISHED")
