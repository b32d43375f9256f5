"""Boards that logic alone can clear.

A seed and a start give the same board for ever, so every rule, constant and draw in this package is
frozen. That is why it has logic and geometry of its own, and takes nothing from `core.solver`.
"""

from itertools import filterfalse, islice

from core.dealing.no_guess.graded import GRADE_NAMES, LARGEST_AREA, GradedSearch
from core.dealing.no_guess.logic import CellMask, SimpleLogic, spread
from core.dealing.no_guess.repair import LayoutRepair
from core.dealing.no_guess.sections import (
    FINAL_MINE,
    FINAL_SAFE,
    MINE,
    SAFE,
    Section,
    Window,
    split_into_sections,
)
from core.dealing.rng import Rng
from core.errors import NoBoardFound, ProgressWatch
from core.grid import Cell
from core.layout import Layout
from core.settings import Settings, describe_size

_MAX_DRAWS = 200
_CELLS_DRAWN = 60_000  # in all, before drawing gives way to repair
_ROUNDS_PER_CELL = 4000  # of logic, in repairing one section
_MAX_ROUNDS = 300_000
_MINES_BETWEEN_WATCHES = 10_000
_BEST_DENSITY = 0.27  # about where a graded board is found soonest. It only shapes the advice

_AS_LAYOUT = bytes.maketrans(bytes([FINAL_SAFE, FINAL_MINE]), b".*")


class NoGuessSearch:
    """Looks for a layout with an opening at `first`, from which no guess is needed.

    The methods pass the board about as a bytearray, with a byte a cell. `watch` is called every few ms.
    """

    def __init__(self, settings: Settings, first: Cell, rng: Rng, watch: ProgressWatch) -> None:
        self._grid = settings.grid
        self._mines = settings.mines
        self._grade = settings.logic
        self._description = describe_size(self._grid, self._mines)
        self._first = first
        self._rng = rng
        self._watch = watch
        self._opening = [first, *self._grid.around(first)]
        self._sections = split_into_sections(self._grid, first)

    def run(self) -> Layout:
        """Return the layout, or raise `NoBoardFound`."""
        room = self._grid.area - len(self._opening)
        if self._mines > room:
            advice = f"use fewer mines, at most {room}" if room else "use a larger board, or start elsewhere"
            raise NoBoardFound(f"{self._description} has no room for an opening at {self._first}: {advice}")
        cells = self._graded_board(self._grade) if self._grade in LARGEST_AREA else self._ungraded_board()
        self._watch(1.0)
        text = cells.translate(_AS_LAYOUT).decode()
        width = self._grid.columns
        return Layout(text[start : start + width] for start in range(0, len(text), width))

    def _ungraded_board(self) -> bytearray:
        """Return a board that simple logic clears: a random one if one soon passes, or else one repaired."""
        cells = self._random_solvable_board() if len(self._sections) == 1 else None
        if cells is None:
            cells = self._random_board()
            for done, section in enumerate(self._sections):
                self._repair_section(cells, section, done)
        return cells

    def _graded_board(self, grade: str) -> bytearray:
        """Return a board that needs the logic of this grade often enough."""
        grid = self._grid
        logic = GRADE_NAMES[grade]
        most = LARGEST_AREA[grade]
        if grid.area > most:
            raise NoBoardFound(
                f"a board that needs {logic} has at most {most:,} cells: use one smaller than {grid}"
            )
        whole = Section(range(grid.rows), range(grid.columns))
        window = Window(grid, whole)
        search = GradedSearch(grade, window.stride, window.mask(whole), window.bit(self._first), self._rng)
        mines = search.run(lambda: window.read(self._random_board(watched=False), MINE), self._watch)
        if mines is None:
            sparse = self._mines < grid.area * _BEST_DENSITY
            advice = f"try {'more' if sparse else 'fewer'} mines, or another size"
            raise NoBoardFound(f"no board that needs {logic} was found for {self._description}: {advice}")
        cells = bytearray(grid.area)
        window.finish(cells, whole, mines)
        return cells

    def _make_logic(self, window: Window, cells: CellMask, readable: CellMask) -> SimpleLogic:
        knows_total = len(self._sections) == 1
        compares = self._grade != "basic"
        return SimpleLogic(window.stride, cells, readable, knows_total=knows_total, compares=compares)

    def _random_board(self, *, watched: bool = True) -> bytearray:
        """Return a board with the mines placed at random, anywhere but in the opening."""
        grid = self._grid
        opening = {cell.row * grid.columns + cell.column for cell in self._opening}
        indices = islice(filterfalse(opening.__contains__, self._rng.shuffled_range(grid.area)), self._mines)
        cells = bytearray([SAFE]) * grid.area
        while batch := list(islice(indices, _MINES_BETWEEN_WATCHES)):
            if watched:
                self._watch(0.0)
            for index in batch:
                cells[index] = MINE
        return cells

    def _random_solvable_board(self) -> bytearray | None:
        """Return the first of a few random boards that logic clears, or None. All such are equally likely.

        A board that its first reveal wins is returned only if no other passes.
        """
        window = Window(self._grid, self._sections[0])
        everything = window.mask(self._sections[0])
        start = window.bit(self._first)
        logic = self._make_logic(window, everything, everything)
        won_at_once = None
        for _ in range(min(_CELLS_DRAWN // self._grid.area, _MAX_DRAWS)):
            cells = self._random_board()
            mines = window.read(cells, MINE)
            unknown = logic.solve(mines, [(start, start)])
            if unknown:
                continue
            left_to_open = everything & ~mines & ~logic.flood(mines, start)
            if left_to_open:
                return cells
            won_at_once = won_at_once or cells
        return won_at_once

    def _repair_section(self, cells: bytearray, section: Section, done: int) -> None:
        """Move one section's mines until logic clears it, and make it final in `cells`.

        `done` counts the sections before this one. Raises `NoBoardFound` if the budget runs out.
        """

        def watch(share: float) -> None:
            self._watch((done + share) / len(self._sections))

        watch(0)
        # The numbers one cell outside the section are its way in, and they touch cells one further out.
        window = Window(self._grid, section.grown(2, self._grid))
        own = window.mask(section)
        finished = window.read(cells, FINAL_SAFE, FINAL_MINE)
        to_come = window.read(cells, SAFE, MINE) & ~own
        readable = window.mask(section.grown(1, self._grid)) & ~spread(to_come, window.stride)
        logic = self._make_logic(window, own | finished, readable)
        known = finished or window.bit(self._first)
        movable = own if finished else own & ~logic.spread(known)  # the opening stays free of mines
        repair = LayoutRepair(logic, movable, self._rng)
        mines = window.read(cells, MINE, FINAL_MINE) & logic.cells
        for side in map(window.mask, section.sides()):
            if side and not side & readable:  # the next section needs a number here to start from
                mines = repair.keep_one_safe(mines, side)
        rounds = min(_ROUNDS_PER_CELL * own.bit_count(), _MAX_ROUNDS)
        repaired = repair.run(mines, known, rounds, watch)
        if repaired is None:
            kind = "board for basic logic" if self._grade else "no-guess board"
            raise NoBoardFound(f"no {kind} was found for {self._description}: try fewer mines")
        window.finish(cells, section, repaired)
