"""A record as a row of boards that can be visited in any order."""

from dataclasses import replace
from typing import NamedTuple

from core.game import Game
from core.moves import Move
from core.records.record import Note, Record, Step
from core.snapshot import Snapshot


class BoardChange(NamedTuple):
    """A move that changed the board. It keeps only the rows that differ, as whole boards would not fit."""

    event: int  # an index into the record's events
    move: Move
    old_rows: dict[int, str]
    new_rows: dict[int, str]
    after: Snapshot  # without its rows


class Timeline:
    """Steps through a record. `place` counts the changes that have been made: from 0 to `len(changes)`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        game = Game(record.settings, record.layout)
        self._start = self.snapshot = game.snapshot
        self.first_reveal: Step | None = None  # a game with a given start has none
        self.place = 0
        self.changes: list[BoardChange] = []
        for step in record.steps(game):
            if step.changed_board:
                self.changes.append(_change_of(step))
            if step.is_first_reveal:
                self.first_reveal = step

    @property
    def coming(self) -> BoardChange | None:
        return self.changes[self.place] if self.place < len(self.changes) else None

    def seek(self, place: int) -> Snapshot:
        place = min(max(place, 0), len(self.changes))
        if place != self.place:
            rows = list(self.snapshot.rows)
            forward = (change.new_rows for change in self.changes[self.place : place])
            back = (change.old_rows for change in reversed(self.changes[place : self.place]))
            for patch in (*forward, *back):
                for row, line in patch.items():
                    rows[row] = line
            self.snapshot = replace(self.changes[place - 1].after if place else self._start, rows=tuple(rows))
            self.place = place
        return self.snapshot


def _change_of(step: Step) -> BoardChange:
    place, (_, move), before, after = step
    assert not isinstance(move, Note), "a note changes no board"
    differing = [row for row, line in enumerate(after.rows) if line is not before.rows[row]]
    old, new = ({row: board.rows[row] for row in differing} for board in (before, after))
    return BoardChange(place, move, old, new, replace(after, rows=()))
