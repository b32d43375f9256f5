"""What a player can do to a board. Every way of playing makes these same moves."""

from dataclasses import dataclass
from typing import Literal

from core.grid import Cell


@dataclass(frozen=True)
class _OnCell:
    cell: Cell


@dataclass(frozen=True)
class _OnWholeGame:
    pass


class Reveal(_OnCell):
    """Open a covered cell."""


class Flag(_OnCell):
    """Plant or lift a flag. With question marks on, a flag turns into one before it goes."""


class Chord(_OnCell):
    """Open the other neighbours of a number that has just as many flags around it."""


class FlagAround(_OnCell):
    """Flag the covered neighbours of a number that has just that many. It counts as one chord click."""


class Undo(_OnWholeGame):
    """Take back the last move that changed the board."""


@dataclass(frozen=True)
class Miss:
    """A click that ended off the board. It changes nothing, but counts as a click."""

    kind: Literal["left", "right", "chord"]


class ToggleMarks(_OnWholeGame):
    """Turn question marks on or off in mid-game, as some programs' replays do."""


class OpeningsLiftFlags(_OnWholeGame):
    """From here on, an opening removes the flags in its way, as in some other programs. It is no click."""


@dataclass(frozen=True)
class Deal:
    """Deal the hidden mines again, for the reveal or chord that comes next. It is no click.

    Each of `cells` loses its mine, or gains one.
    """

    cells: tuple[Cell, ...]


Click = Reveal | Flag | Chord
CellMove = Click | FlagAround
Move = CellMove | Undo | Miss | ToggleMarks | OpeningsLiftFlags | Deal
