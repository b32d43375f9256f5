"""Recognises two records as the same game, whatever formats they have been through."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from core.game import Game
from core.moves import CellMove
from core.records.record import Record

DIGEST_LENGTH = 16

_ROUNDING_MS = 10  # some formats count in hundredths of a second


class GameIdentity(NamedTuple):
    """A game's fingerprint. It ignores names, dates, the track and wasted clicks, which converters drop."""

    digest: str  # of the layout, and of the moves that changed the board
    time_ms: int

    def matches_any_time(self, times_ms: Iterable[int]) -> bool:
        """Return whether any of these times equals the game's, allowing for rounding."""
        return any(abs(time_ms - self.time_ms) < _ROUNDING_MS for time_ms in times_ms)


def identity_of(record: Record) -> GameIdentity | None:
    """Return the game's fingerprint, or None if no cell was ever revealed."""
    game = Game(record.settings, record.layout)
    cells = [record.settings.start] if record.settings.start else []
    time_ms = 0
    for step in record.steps(game):
        if step.changed_board:
            time_ms = step.after.time_ms
            move = step.event.action
            if isinstance(move, CellMove):
                cells.append(move.cell)
    if game.first_layout is None or game.snapshot.state == "ready":
        return None
    layout = layout_digest(game.first_layout.rows)
    moves = " ".join(map(str, cells))
    return GameIdentity(_digest(f"{layout} {moves}"), time_ms)


def layout_digest(rows: Iterable[str]) -> str:
    """Return a short hash of a layout's rows."""
    return _digest("/".join(rows))


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=DIGEST_LENGTH // 2).hexdigest()
