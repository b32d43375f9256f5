"""Words together with the cells that they are about."""

from typing import NamedTuple

from core.grid import Cell


class Explanation(NamedTuple):
    """A hint, a verdict or a lesson, with the cells to light. `area` is a tint that means "look here"."""

    text: str
    area: tuple[Cell, ...] = ()
    numbers: tuple[Cell, ...] = ()
    safe: tuple[Cell, ...] = ()
    mined: tuple[Cell, ...] = ()
    guess: tuple[Cell, ...] = ()
