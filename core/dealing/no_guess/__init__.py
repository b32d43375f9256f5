"""Boards that logic alone can clear.

A seed and a start give the same board for ever, so every rule, constant and draw in this package is
frozen. That is why it has logic of its own, and takes nothing from `core.solver`.
"""

from itertools import filterfalse, islice

from core.dealing.no_guess.graded import GRADE_NAMES, LARGEST_AREA, GradedSearch
from core.dealing.no_guess.logic import Logic, spread
from core.dealing.no_guess.repair import Repair
from core.dealing.no_guess.sections import Section, cut_up
from core.dealing.no_guess.window import FINAL_MINE, FINAL_SAFE, MINE, SAFE, Window
from core.dealing.rng import Rng
from core.errors import NoBoardFound, ProgressWatch
from core.grid import Cell
from core.layout import Layout
from core.settings import Settings, board_name

_MOST_DRAWS = 200
_CELLS_DRAWN = 60_000  # in all, before drawing gives way to repair
_ROUNDS_A_CELL, _MOST_ROUNDS = 4000, 300_000  # of logic, in repairing one section
_MINES_BETWEEN_WATCHES = 10_000
_BEST_DENSITY = 0.27  # about where a graded board is found soonest. It only shapes the advice

_AS_LAYOUT = bytes.maketrans(bytes([FINAL_SAFE, FINAL_MINE]), b".*")


class LayoutSearch:
    """Looks for a layout with an opening at `first`, from which no guess is needed.

    `watch` is called every few milliseconds.
    """

    def __init__(self, settings: Settings, first: Cell, rng: Rng, watch: ProgressWatch) -> None:
        self._grid, self._mines, self._grade = settings.grid, settings.mines, settings.logic
        self._board = board_name(self._grid, self._mines)
        self._first, self._rng, self._watch = first, rng, watch
        self._opening = [first, *self._grid.around(first)]
        self._sections = cut_up(self._grid, first)

    def run(self) -> Layout:
        """Return the layout, or raise `NoBoardFound`."""
        room = self._grid.area - len(self._opening)
        if self._mines > room:
            advice = f"use fewer mines, at most {room}" if room else "use a larger board, or start elsewhere"
            raise NoBoardFound(f"{self._board} has no room for an opening at {self._first}: {advice}")
        cells = self._graded(self._grade) if self._grade in LARGEST_AREA else self._ungraded()
        self._watch(1.0)
        text, width = cells.translate(_AS_LAYOUT).decode(), self._grid.columns
        return Layout(text[start : start + width] for start in range(0, len(text), width))

    def _ungraded(self) -> bytearray:
        """Find a board that yields to simple logic, however little of it is needed."""
        cells = self._draw_one_that_passes() if len(self._sections) == 1 else None
        if cells is None:
            cells = self._draw()
            for done, section in enumerate(self._sections):
                self._repair(cells, section, done)
        return cells

    def _graded(self, grade: str) -> bytearray:
        """Find a board that needs the logic of this grade often enough."""
        grid, logic = self._grid, GRADE_NAMES[grade]
        if grid.area > (most := LARGEST_AREA[grade]):
            raise NoBoardFound(
                f"a board that needs {logic} has at most {most:,} cells: use one smaller than {grid}"
            )
        whole = Section(range(grid.rows), range(grid.columns))
        window = Window(grid, whole)
        search = GradedSearch(grade, window.stride, window.box(whole), window.bit(self._first), self._rng)
        mines = search.run(lambda: window.read(self._draw(watched=False), MINE), self._watch)
        if mines is None:
            sparse = self._mines < grid.area * _BEST_DENSITY
            advice = f"try {'more' if sparse else 'fewer'} mines, or another size"
            raise NoBoardFound(f"no board that needs {logic} was found for {self._board}: {advice}")
        cells = bytearray(grid.area)
        window.finish(cells, whole, mines)
        return cells

    def _logic(self, window: Window, cells: int, readable: int) -> Logic:
        knows_total, compares = len(self._sections) == 1, self._grade != "basic"
        return Logic(window.stride, cells, readable, knows_total=knows_total, compares=compares)

    def _draw(self, *, watched: bool = True) -> bytearray:
        grid = self._grid
        opening = {cell.row * grid.columns + cell.column for cell in self._opening}
        places = islice(filterfalse(opening.__contains__, self._rng.order(grid.area)), self._mines)
        cells = bytearray([SAFE]) * grid.area
        while batch := list(islice(places, _MINES_BETWEEN_WATCHES)):
            if watched:
                self._watch(0.0)
            for place in batch:
                cells[place] = MINE
        return cells

    def _draw_one_that_passes(self) -> bytearray | None:
        """Every board that passes is as likely as any other, but one won by its first reveal comes last."""
        window = Window(self._grid, self._sections[0])
        everything, start = window.box(self._sections[0]), window.bit(self._first)
        logic = self._logic(window, everything, everything)
        won_at_once = None
        for _ in range(min(_CELLS_DRAWN // self._grid.area, _MOST_DRAWS)):
            cells = self._draw()
            mines = window.read(cells, MINE)
            if not logic.advance(mines, [(start, start)]):
                if everything & ~mines & ~logic.flood(mines, start):
                    return cells
                won_at_once = won_at_once or cells
        return won_at_once

    def _repair(self, cells: bytearray, section: Section, done: int) -> None:
        def watch(share: float) -> None:
            self._watch((done + share) / len(self._sections))

        watch(0)
        # The numbers one cell outside the section are its way in, and they touch cells one further out.
        window = Window(self._grid, section.grown(2, self._grid))
        own, finished = window.box(section), window.read(cells, FINAL_SAFE, FINAL_MINE)
        to_come = window.read(cells, SAFE, MINE) & ~own
        readable = window.box(section.grown(1, self._grid)) & ~spread(to_come, window.stride)
        logic = self._logic(window, own | finished, readable)
        known = finished or window.bit(self._first)
        repair = Repair(logic, own if finished else own & ~logic.spread(known), self._rng)
        mines = window.read(cells, MINE, FINAL_MINE) & logic.cells
        for side in map(window.box, section.sides()):
            if side and not side & readable:  # the next section needs a number here to start from
                mines = repair.keep_clear(mines, side)
        rounds = min(_ROUNDS_A_CELL * own.bit_count(), _MOST_ROUNDS)
        repaired = repair.run(mines, known, rounds, watch)
        if repaired is None:
            kind = "board for basic logic" if self._grade else "no-guess board"
            raise NoBoardFound(f"no {kind} was found for {self._board}: try fewer mines")
        window.finish(cells, section, repaired)
