"""What makes two records the same game, whatever formats they have been through."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from core.game import Game
from core.moves import CellMove
from core.records.record import Record

DIGEST_LENGTH = 16

_ROUNDING_MS = 10  # some formats count in hundredths of a second


class Identity(NamedTuple):
    """Names, dates, the track and wasted clicks play no part, since a converter may drop any of them."""

    digest: str  # of the layout, and of the moves that changed the board
    time_ms: int

    def has_a_time_among(self, times_ms: Iterable[int]) -> bool:
        return any(abs(time_ms - self.time_ms) < _ROUNDING_MS for time_ms in times_ms)


def identity_of(record: Record) -> Identity | None:
    """Return None for a game that never came to its first reveal."""
    game = Game(record.settings, record.layout)
    cells = [record.settings.start] if record.settings.start else []
    time_ms = 0
    for step in record.steps(game):
        if step.changed_board:
            time_ms = step.after.time_ms
            if isinstance(move := step.event.action, CellMove):
                cells.append(move.cell)
    if game.first_layout is None or game.snapshot.state == "ready":
        return None
    return Identity(_digest(f"{layout_digest(game.first_layout.rows)} {' '.join(map(str, cells))}"), time_ms)


def layout_digest(rows: Iterable[str]) -> str:
    return _digest("/".join(rows))


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=DIGEST_LENGTH // 2).hexdigest()
