"""Words for the formats that a game can be exported in."""

from collections.abc import Sequence
from typing import NamedTuple

from app.wording.numbers import listed


class Format(NamedTuple):
    """An export format's name and purpose, as the player is shown them."""

    name: str
    purpose: str


FORMATS = {
    ".sapper": Format("Sapper", "The game as Sapper keeps it."),
    ".rawvf": Format("RAWVF", "A replay that other programs can play."),
    ".txt": Format("Text", "The layout as plain text."),
    ".mbf": Format("MBF", "The layout, for Minesweeper Arbiter."),
    ".mine": Format(".mine", "The last position, for solvers."),
}


def what_is_left_out(left_out: Sequence[str]) -> str:
    """Return a sentence that lists what a format cannot hold.

    >>> what_is_left_out(["the seed", "the date"])
    'It leaves out the seed and the date.'
    """
    return f"It leaves out {listed(left_out, most=len(left_out))}." if left_out else "It leaves nothing out."
