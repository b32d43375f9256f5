"""The rules written as plainly as they can be, to check the fast engine against."""

from collections import deque
from copy import deepcopy

from core import Chord, Flag, Reveal, Undo


def around(rows, columns, row, column):
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, rows))
        for c in range(max(column - 1, 0), min(column + 2, columns))
        if (r, c) != (row, column)
    ]


def queue_flood(view, numbers, row, column):
    """Opens a safe cell of `view`, a list of lists, in place."""
    view[row][column] = numbers[row][column]
    queue = deque([(row, column)])
    while queue:
        row, column = queue.popleft()
        if numbers[row][column] == "0":
            for r in range(max(row - 1, 0), min(row + 2, len(view))):
                for c in range(max(column - 1, 0), min(column + 2, len(view[0]))):
                    if view[r][c] in "#?":
                        view[r][c] = numbers[r][c]
                        queue.append((r, c))


class PlainGame:
    def __init__(self, layout, *, win_by_flags, question_marks):
        self.size = len(layout), len(layout[0])
        self.cells = [(r, c) for r in range(self.size[0]) for c in range(self.size[1])]
        self.mines = {(r, c) for r, c in self.cells if layout[r][c] == "*"}
        self.numbers = [[self._number(r, c) for c in range(self.size[1])] for r in range(self.size[0])]
        self.view = [["#"] * self.size[1] for _ in layout]
        self.state, self.history = "ready", []
        self.win_by_flags, self.question_marks = win_by_flags, question_marks

    @property
    def rows(self):
        return tuple("".join(row) for row in self.view)

    def showing(self, symbols):
        return {(r, c) for r, c in self.cells if self.view[r][c] in symbols}

    def apply(self, move):
        if self.state == "won" or (self.state == "lost" and move != Undo()):
            return
        if move == Undo():
            if self.history:
                self.view = self.history.pop()
                self.state = "ready" if self.state == "ready" else "playing"
            return
        before, (row, column) = deepcopy(self.view), move.cell
        seen, neighbours = self.view[row][column], set(around(*self.size, row, column))
        if isinstance(move, Flag) and seen in "#F?":
            self.view[row][column] = {"#": "F", "F": "?" if self.question_marks else "#", "?": "#"}[seen]
        elif isinstance(move, Reveal) and seen in "#?":
            self._open({(row, column)})
        elif isinstance(move, Chord) and seen == str(len(neighbours & self.showing("F"))):
            self._open(neighbours & self.showing("#?"))
        if self.view != before:
            self.history.append(before)
            self._end_if_over()

    def _number(self, row, column):
        return (
            "*"
            if (row, column) in self.mines
            else str(len(self.mines & set(around(*self.size, row, column))))
        )

    def _open(self, cells):
        for row, column in cells:
            self.state = "playing"
            if (row, column) in self.mines:
                self.view[row][column] = "X"
            else:
                queue_flood(self.view, self.numbers, row, column)

    def _end_if_over(self):
        if self.showing("X"):
            self.state = "lost"
        elif self.state == "playing":
            flagged = self.win_by_flags and self.showing("F") == self.mines
            if not flagged and self.showing("#F?") != self.mines:
                return
            self.state = "won"
        else:
            return
        for row, column in self.showing("F") - self.mines:
            self.view[row][column] = "W"
        for row, column in self.showing("#?"):
            if self.state == "won" or (row, column) in self.mines:
                self.view[row][column] = self.numbers[row][column]
