"""Turns a choice of numbers to chord into the moves that clear the board."""

from collections.abc import Iterable

from core.efficiency.board import FlatBoard
from core.errors import Watch, cancellable
from core.masks import find_all
from core.moves import Chord, Click, Flag, Reveal


def clicks_for_chords(board: FlatBoard, chords: Iterable[int], watch: Watch) -> tuple[Click, ...]:
    """Return the moves that clear the board with chords at these indices.

    Each chain gets a reveal, and then its flags and chords outwards. The numbers that are left come last.
    """
    return _ClickPlanner(board, chords, watch).clicks()


class _ClickPlanner:
    """Plays the board once, and records the clicks."""

    def __init__(self, board: FlatBoard, chords: Iterable[int], watch: Watch) -> None:
        self._board = board
        self._watch = watch
        self._unreached_chords = bytearray(len(board.symbols))  # 1 for each that is still covered
        for index in chords:
            self._unreached_chords[index] = 1
        self._covered = bytearray(board.is_number)
        self._unflagged = bytearray(board.is_mine)
        self._covered_openings = set(board.borders)
        self._ready_chords: list[int] = []  # open, and still to be chorded
        self._clicks: list[Click] = []

    def clicks(self) -> tuple[Click, ...]:
        """Return the clicks, which reveal the openings, then the chains without one, then the rest."""
        board = self._board
        for opening in cancellable(board.borders, self._watch):
            if opening in self._covered_openings:
                self._clicks.append(Reveal(board.cell(opening)))
                self._flood(opening)
                self._play_ready_chords()
        for marks in (self._unreached_chords, self._covered):
            for index in find_all(1, marks):
                self._watch()
                self._clicks.append(Reveal(board.cell(index)))
                self._uncover((index,))
                self._play_ready_chords()
        return tuple(self._clicks)

    def _play_ready_chords(self) -> None:
        """Flag and chord each chosen number that is open, and then those that its chord opens."""
        board = self._board
        while self._ready_chords:
            self._watch()
            index = self._ready_chords.pop()
            numbers = board.neighbours(index, self._covered)
            openings = self._covered_openings.intersection(board.openings_beside.get(index, ()))
            if not numbers and not openings:
                continue  # only a plan that is not the best has such a chord
            for mine in board.neighbours(index, self._unflagged):
                self._unflagged[mine] = 0
                self._clicks.append(Flag(board.cell(mine)))
            self._clicks.append(Chord(board.cell(index)))
            for opening in sorted(openings):
                self._flood(opening)
            self._uncover(numbers)

    def _flood(self, opening: int) -> None:
        """Mark an opening and its border as open."""
        self._covered_openings.remove(opening)
        self._uncover(sorted(self._board.borders[opening], reverse=True))

    def _uncover(self, numbers: Iterable[int]) -> None:
        """Mark the numbers as open, and queue those that are to be chorded."""
        for index in numbers:
            self._covered[index] = 0
            if self._unreached_chords[index]:
                self._unreached_chords[index] = 0
                self._ready_chords.append(index)
