"""ZiNi: the clicks that a greedy player needs who knows the layout. It is not the minimum.

A number's premium is what a chord on it would save: the unsolved units on and beside it, less the mines
beside it that need a flag, less the chord, and less the reveal if the number is covered.
"""

from heapq import heappop, heappush

from core.efficiency.board import Board
from core.efficiency.watching import unwatched, watched
from core.errors import Watch
from core.layout import Layout
from core.masks import places_of

_ABOVE_ANY_PREMIUM = 9


def zini(layout: Layout, watch: Watch | None = None) -> int:
    """Always chord the number with the highest premium, and reveal a unit where no chord pays.

    `watch` is called often, and may raise `Cancelled`.

    >>> zini(Layout(["...", ".*.", "..."]))
    5
    """
    watch = watch or unwatched
    return Greedy(Board(layout, watch), watch).play()


def human_zini(layout: Layout, watch: Watch | None = None) -> int:
    """Like `zini`, but reveal every opening first, and chord only numbers that are already open."""
    watch = watch or unwatched
    return Greedy(Board(layout, watch), watch, human=True).play()


class Greedy:
    """One greedy game. Ties go to the lowest place, which is the leftmost column and then the top.

    The numbers that pay wait in a heap. One whose premium rises is pushed again, and one whose premium has
    fallen is only put right when it comes to the top, so no move looks at the whole board.
    """

    def __init__(self, board: Board, watch: Watch, *, human: bool = False) -> None:
        self.chords: list[int] = []
        self._board = board
        self._watch = watch
        self._human = human
        self._clicks = 0
        self._covered = bytearray(board.is_number)
        self._unflagged = bytearray(board.is_mine)
        self._unsolved = bytearray(board.is_lone)
        for opening in board.borders:
            self._unsolved[opening] = 1
        self._size = len(board.symbols)
        self._heap: list[int] = []
        self._premiums = [0] * self._size
        lone_near = board.block_counts(board.is_lone, watch)
        for place in watched(places_of(1, board.is_number), watch, every=1024):
            units = lone_near[place] + len(board.openings_beside.get(place, ()))
            self._premiums[place] = premium = units - (board.symbols[place] - ord("0")) - 2
            if premium >= 0:
                self._offer(place)

    def play(self) -> int:
        """Clear the board, and return the clicks that it took."""
        if self._human:
            for opening in watched(self._board.borders, self._watch):
                self._reveal(opening)
        self._chord_while_it_pays()
        for unit in places_of(1, self._unsolved):
            self._reveal(unit)
            self._chord_while_it_pays()
        return self._clicks

    def _chord_while_it_pays(self) -> None:
        while True:
            self._watch()
            if not self._heap:
                return
            rank, place = divmod(heappop(self._heap), self._size)
            premium = self._premiums[place]
            if premium == _ABOVE_ANY_PREMIUM - rank:
                self._chord(place)
            elif premium >= 0:
                self._offer(place)

    def _offer(self, place: int) -> None:
        if self._board.is_number[place] and not (self._human and self._covered[place]):
            heappush(self._heap, (_ABOVE_ANY_PREMIUM - self._premiums[place]) * self._size + place)

    def _reveal(self, place: int) -> None:
        self._clicks += 1
        if self._board.is_zero[place]:
            self._flood(place)
        else:
            self._uncover(place)

    def _chord(self, place: int) -> None:
        board = self._board
        if self._covered[place]:
            self._reveal(place)
        for mine in board.around(place, self._unflagged):
            self._flag(mine)
        self._clicks += 1
        self.chords.append(place)
        for number in board.around(place, self._covered):
            self._uncover(number)
        for opening in board.openings_beside.get(place, ()):
            if self._unsolved[opening]:
                self._flood(opening)

    def _flag(self, mine: int) -> None:
        self._clicks += 1
        self._unflagged[mine] = 0
        for number in self._board.around(mine, self._board.is_number):
            self._premiums[number] += 1
            if self._premiums[number] >= 0:
                self._offer(number)

    def _uncover(self, number: int) -> None:
        premiums = self._premiums
        self._covered[number] = 0
        if self._unsolved[number]:
            self._unsolved[number] = 0
            for offset in self._board.offsets:
                premiums[number + offset] -= 1
        else:
            premiums[number] += 1
        if premiums[number] >= 0:
            self._offer(number)

    def _flood(self, opening: int) -> None:
        self._unsolved[opening] = 0
        for number in watched(self._board.borders[opening], self._watch, every=512):
            self._premiums[number] -= 1
            if self._covered[number]:
                self._uncover(number)
