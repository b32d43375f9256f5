"""A puzzle as data, and the parser of the list of puzzles."""

from typing import NamedTuple

from core.coach.drills.drill import Grade
from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.moves import Reveal
from core.position import Position
from core.symbols import COVERED, DIGITS, MINE, SAFE

_TO_LAYOUT = str.maketrans(DIGITS, SAFE * len(DIGITS))
_TO_POSITION = str.maketrans(MINE + SAFE, COVERED * 2)


class Puzzle(NamedTuple):
    """A partly open board that logic alone clears. `rows` is its layout, with a digit for each open cell."""

    number: int
    chapter: Grade
    rows: tuple[str, ...]

    @property
    def layout(self) -> Layout:
        return Layout(row.translate(_TO_LAYOUT) for row in self.rows)

    @property
    def position(self) -> Position:
        """What the player sees at the start."""
        return Position((row.translate(_TO_POSITION) for row in self.rows), self.layout.mines)

    def new_game(self) -> Game:
        """Return a game that stands at the puzzle's start."""
        game = Game.on(self.layout)
        for row, symbols in enumerate(self.rows):
            for column, symbol in enumerate(symbols):
                if symbol in DIGITS:
                    game.apply(Reveal(Cell(row, column)))
        return game


def parse_puzzles(text: str) -> tuple[Puzzle, ...]:
    """Return the puzzles of a text that has one on each line: its number, its rows and its chapter.

    >>> parse_puzzles("1 1*/1. one number")[0].position
    Position(rows=('1#', '1#'), mines=1)
    """
    lines = (line.split(maxsplit=2) for line in text.splitlines())
    return tuple(
        Puzzle(int(number), Grade(chapter), tuple(rows.split("/"))) for number, rows, chapter in lines
    )
