"""ZiNi: the clicks that a greedy player needs who knows the layout. It is not the minimum.

A number's premium is what a chord on it would save: the unsolved units on and beside it, minus the mines
beside it that need a flag, minus the chord, and minus the reveal if the number is covered.
"""

from heapq import heappop, heappush

from core.efficiency.board import FlatBoard
from core.errors import Watch, cancellable, never_cancel
from core.layout import Layout
from core.masks import find_all

_ABOVE_ANY_PREMIUM = 9


def zini(layout: Layout, watch: Watch | None = None) -> int:
    """Return the clicks of a player who chords the highest premium, or reveals a unit if no chord pays.

    `watch` is called often, and may raise `Cancelled`.

    >>> zini(Layout(["...", ".*.", "..."]))
    5
    """
    watch = watch or never_cancel
    return GreedyPlayer(FlatBoard(layout, watch), watch).play()


def human_zini(layout: Layout, watch: Watch | None = None) -> int:
    """Return `zini` for a player who reveals every opening first, and chords only numbers that are open."""
    watch = watch or never_cancel
    return GreedyPlayer(FlatBoard(layout, watch), watch, human=True).play()


class GreedyPlayer:
    """Plays one greedy game. Ties go to the lowest index, which is the leftmost column and then the top.

    The numbers that pay wait in a heap. One whose premium rises is pushed again, and one whose premium has
    fallen is corrected only when it comes to the top, so no move looks at the whole board.
    """

    def __init__(self, board: FlatBoard, watch: Watch, *, human: bool = False) -> None:
        self.chords: list[int] = []
        self._board = board
        self._watch = watch
        self._human = human
        self._clicks = 0
        self._covered = bytearray(board.is_number)
        self._unflagged = bytearray(board.is_mine)
        self._unsolved = bytearray(board.is_lone)  # 1 at the index of each unit that is not yet open
        for opening in board.borders:
            self._unsolved[opening] = 1
        self._size = len(board.symbols)
        self._heap: list[int] = []
        self._premiums = [0] * self._size
        lone_near = board.block_counts(board.is_lone, watch)
        for index in cancellable(find_all(1, board.is_number), watch, every=1024):
            units = lone_near[index] + len(board.openings_beside.get(index, ()))
            mines = board.symbols[index] - ord("0")
            premium = units - mines - 2  # the reveal and the chord
            self._premiums[index] = premium
            if premium >= 0:
                self._push(index)

    def play(self) -> int:
        """Clear the board, and return the clicks that it took."""
        if self._human:
            for opening in cancellable(self._board.borders, self._watch):
                self._reveal(opening)
        self._chord_while_it_pays()
        for unit in find_all(1, self._unsolved):
            self._reveal(unit)
            self._chord_while_it_pays()
        return self._clicks

    def _chord_while_it_pays(self) -> None:
        """Chord the number with the highest premium, until every premium is below 0."""
        while True:
            self._watch()
            if not self._heap:
                return
            rank, index = divmod(heappop(self._heap), self._size)
            premium = self._premiums[index]
            if premium == _ABOVE_ANY_PREMIUM - rank:
                self._chord(index)
            elif premium >= 0:  # the entry is stale
                self._push(index)

    def _push(self, index: int) -> None:
        """Put a number on the heap, as one integer that sorts by highest premium and then lowest index."""
        if self._board.is_number[index] and not (self._human and self._covered[index]):
            rank = _ABOVE_ANY_PREMIUM - self._premiums[index]
            heappush(self._heap, rank * self._size + index)

    def _reveal(self, index: int) -> None:
        """Spend a click to open a number, or the opening that this index identifies."""
        self._clicks += 1
        if self._board.is_zero[index]:
            self._flood(index)
        else:
            self._uncover(index)

    def _chord(self, index: int) -> None:
        """Reveal the number if need be, flag its mines, and open its other neighbours."""
        board = self._board
        if self._covered[index]:
            self._reveal(index)
        for mine in board.neighbours(index, self._unflagged):
            self._flag(mine)
        self._clicks += 1
        self.chords.append(index)
        for number in board.neighbours(index, self._covered):
            self._uncover(number)
        for opening in board.openings_beside.get(index, ()):
            if self._unsolved[opening]:
                self._flood(opening)

    def _flag(self, mine: int) -> None:
        """Flag a mine, which saves every number beside it a click."""
        self._clicks += 1
        self._unflagged[mine] = 0
        for number in self._board.neighbours(mine, self._board.is_number):
            self._premiums[number] += 1
            if self._premiums[number] >= 0:
                self._push(number)

    def _uncover(self, number: int) -> None:
        """Mark a number as open, and update the premiums. Its own chord no longer needs a reveal."""
        premiums = self._premiums
        self._covered[number] = 0
        if self._unsolved[number]:  # it and its neighbours lose a unit, which for it cancels the gain
            self._unsolved[number] = 0
            for step in self._board.steps:
                premiums[number + step] -= 1
        else:
            premiums[number] += 1
        if premiums[number] >= 0:
            self._push(number)

    def _flood(self, opening: int) -> None:
        """Open an opening and its border, where each number has one unit less to gain."""
        self._unsolved[opening] = 0
        for number in cancellable(self._board.borders[opening], self._watch, every=512):
            self._premiums[number] -= 1
            if self._covered[number]:
                self._uncover(number)
