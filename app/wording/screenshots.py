"""Text about a position that was read from a picture."""

from collections.abc import Collection

from app.wording.numbers import counted, listed
from core.grid import Cell
from core.symbols import COVERED, FLAG

_MOST_NAMED = 12


def symbol_in_words(symbol: str) -> str:
    """Return what a cell shows, to follow "is".

    >>> [symbol_in_words(symbol) for symbol in "028#F"]
    ['blank', 'a 2', 'an 8', 'covered', 'a flag']
    """
    return {"0": "blank", "8": "an 8", COVERED: "covered", FLAG: "a flag"}.get(symbol, f"a {symbol}")


def doubts_in_words(doubtful: Collection[Cell]) -> str:
    """Return a phrase that counts the doubtful cells and names the first few.

    >>> doubts_in_words({Cell(1, 0), Cell(0, 2)})
    '2 doubtful cells (1C and 2A)'
    """
    return f"{counted(len(doubtful), 'doubtful cell')} ({listed(sorted(doubtful), most=_MOST_NAMED)})"


def covered_doubts(doubtful: Collection[Cell]) -> str:
    """Return a clause on the doubtful cells of a position that is written out or played.

    >>> covered_doubts({Cell(0, 2)})
    '1 doubtful cell (1C) is left covered'
    """
    verb = "is" if len(doubtful) == 1 else "are"
    return f"{doubts_in_words(doubtful)} {verb} left covered"
