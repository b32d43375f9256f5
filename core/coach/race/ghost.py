"""A recorded game as the opponent in a race, and the head start that the racer is given."""

from bisect import bisect_right
from dataclasses import replace
from typing import NamedTuple

from core.coach.opening_hunt import is_hunting_for_opening, shows_opening
from core.coach.race.open_cells import OpenCellHistory
from core.errors import SapperError
from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.moves import CellMove, Chord, Reveal, Undo
from core.records.record import GUESSES_FORGIVEN, Record
from core.records.timeline import Timeline
from core.rules.ruling import STANDS
from core.settings import Settings
from core.snapshot import Snapshot, count_open_cells
from core.symbols import DIGITS, UNOPENED


class Ghost:
    """A recorded game, prepared as an opponent in a race.

    The racer plays `layout` under `settings`, begins at `start`, and is then given `free_reveals`.
    """

    def __init__(self, record: Record) -> None:
        """Replay the record, which is slow on a large board.

        Raises `SapperError` if there is nothing to race.
        """
        game = Game(record.settings, record.layout)
        self.record = record
        self.open_history = OpenCellHistory(game.snapshot)
        after_first_reveal = None if game.snapshot.state == "ready" else game.snapshot
        for step in record.steps(game):
            self.open_history.follow(step.after)
            if after_first_reveal is None and step.after.state != "ready":
                after_first_reveal = step.after
        if after_first_reveal is None or game.layout is None or game.first_reveal is None:
            raise SapperError("nothing was revealed in that game, so there is nothing to race")
        if after_first_reveal.over:
            raise SapperError("that game ended at its first reveal, so there is nothing to race")
        if self.open_history.most_open == count_open_cells(after_first_reveal):
            raise SapperError("that game got no further than its first reveal, so there is nothing to race")
        self.start = game.first_reveal
        self.end = game.snapshot
        # Where the mines were dealt again, only their last places fit all that the ghost was shown.
        self.layout = game.layout
        self.settings = _racers_settings(record)
        self.free_reveals = _free_reveals(record, self.settings, self.layout)
        # Both players have these from the start.
        if self.free_reveals:
            self.cells_given = self.open_history.cells_at(self.free_reveals[-1].time_ms)
        else:
            self.cells_given = count_open_cells(after_first_reveal)
        self._timeline = Timeline(record)
        self._times_ms = [change.after.time_ms for change in self._timeline.changes]

    @property
    def safe_cells(self) -> int:
        return self.settings.grid.area - self.settings.mines

    @property
    def start_cells(self) -> tuple[Cell, ...]:
        """The cells that the racer's first click reveals, in order."""
        return self.start, *(given.cell for given in self.free_reveals)

    def board_at(self, time_ms: int | None) -> tuple[Snapshot, Cell]:
        """Return the ghost's board and the cell of its last move. None is the time before the start.

        A losing move is pointed at but not made, since it would show every mine.
        """
        changes = self._timeline.changes
        moves_made = 0 if time_ms is None else bisect_right(self._times_ms, time_ms)
        move = changes[moves_made - 1].move if moves_made else None
        if moves_made and changes[moves_made - 1].after.state == "lost":
            moves_made -= 1
        cell = move.cell if isinstance(move, CellMove) else self.start
        return self._timeline.seek(moves_made), cell


def _racers_settings(record: Record) -> Settings:
    """Return the ghost's settings, without whatever would not hold for a racer on its final layout."""
    settings = record.settings
    if record.dealt_again:  # the seed gives the first layout, and not the one that is raced
        settings = replace(settings, seed=None)
    if record.mode == GUESSES_FORGIVEN:  # the ghost lost to no guess, and this is Sapper's nearest rule
        settings = replace(settings, fair=True)
    if settings.seed is None and settings.start is None and settings.first_click == "any":
        settings = replace(settings, first_click="safe")  # the racer's first reveal risks nothing
    return settings


class FreeReveal(NamedTuple):
    """One of the ghost's early reveals, which the racer gets for free so that luck decides no race."""

    time_ms: int  # on the ghost's clock
    cell: Cell


def _free_reveals(record: Record, settings: Settings, layout: Layout) -> tuple[FreeReveal, ...]:
    """Return the reveals that follow a game's first, up to its first opening, each at its time on the clock.

    They fit a game on these settings and this layout. There are none if the game began with an opening or a
    given start, or if no opening came early and left something to race for.
    """
    if settings.start is not None:
        return ()
    racer = Game(settings, layout)
    reveals = []
    for _, (_, move), before, after in record.changes():
        if after.over or isinstance(move, Undo) or not is_hunting_for_opening(before):
            break
        cells: list[Cell] = []
        if isinstance(move, Reveal):
            cells = [move.cell]
        elif isinstance(move, Chord):  # the ghost's flags may be wrong, so the racer gets only the cells
            cells = [cell for cell in settings.grid.around(move.cell) if after[cell] in DIGITS]
        for cell in cells:
            if racer.snapshot[cell] in UNOPENED:
                racer.apply(Reveal(cell), after.time_ms, ruling=STANDS)
                reveals.append(FreeReveal(after.time_ms, cell))
        if shows_opening(after):
            return tuple(reveals[1:])
    return ()
