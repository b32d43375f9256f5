"""From a choice of numbers to chord, to the moves that clear the board."""

from collections.abc import Iterable

from core.efficiency.board import Board
from core.efficiency.watching import watched
from core.errors import Watch
from core.masks import places_of
from core.moves import Chord, Flag, Reveal

Click = Reveal | Flag | Chord


def route(board: Board, chords: Iterable[int], watch: Watch) -> tuple[Click, ...]:
    """Return a reveal for each chain, with its flags and chords outwards from there, and then the rest."""
    return _Route(board, chords, watch).clicks()


class _Route:
    def __init__(self, board: Board, chords: Iterable[int], watch: Watch) -> None:
        self._board, self._watch = board, watch
        self._waiting = bytearray(len(board.symbols))  # the chords that no chain has reached
        for place in chords:
            self._waiting[place] = 1
        self._covered = bytearray(board.is_number)
        self._unflagged = bytearray(board.is_mine)
        self._closed = set(board.borders)
        self._ready: list[int] = []  # open, and still to be chorded
        self._clicks: list[Click] = []

    def clicks(self) -> tuple[Click, ...]:
        board = self._board
        for opening in watched(board.borders, self._watch):
            if opening in self._closed:
                self._clicks.append(Reveal(board.cell(opening)))
                self._flood(opening)
                self._chord_outwards()
        for marks in (self._waiting, self._covered):
            for place in places_of(1, marks):
                self._watch()
                self._clicks.append(Reveal(board.cell(place)))
                self._uncover((place,))
                self._chord_outwards()
        return tuple(self._clicks)

    def _chord_outwards(self) -> None:
        board = self._board
        while self._ready:
            self._watch()
            place = self._ready.pop()
            numbers = board.around(place, self._covered)
            openings = self._closed.intersection(board.openings_beside.get(place, ()))
            if not numbers and not openings:
                continue  # only a plan that is not the best has such a chord
            for mine in board.around(place, self._unflagged):
                self._unflagged[mine] = 0
                self._clicks.append(Flag(board.cell(mine)))
            self._clicks.append(Chord(board.cell(place)))
            for opening in sorted(openings):
                self._flood(opening)
            self._uncover(numbers)

    def _flood(self, opening: int) -> None:
        self._closed.remove(opening)
        self._uncover(sorted(self._board.borders[opening], reverse=True))

    def _uncover(self, numbers: Iterable[int]) -> None:
        for place in numbers:
            self._covered[place] = 0
            if self._waiting[place]:
                self._waiting[place] = 0
                self._ready.append(place)
