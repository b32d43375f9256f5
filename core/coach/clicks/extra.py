"""A click that could have been saved."""

from enum import Enum
from typing import NamedTuple

from core.moves import Click, Move


class ClickCause(Enum):
    """Why a click was more than was needed. The values are the keys in JSON."""

    NO_CHANGE = "changed_nothing"
    UNDONE = "undone"
    FLAG_LIFTED = "flag_lifted"
    UNUSED_FLAG = "unused_flag"
    CHORD_AT_HAND = "chord_at_hand"  # cells were revealed singly, though the flags for a chord stood
    FLAG_AND_CHORD = "flag_and_chord"  # the same, where the chord needed more flags and would still have paid
    SHARED_FLAG = "shared_flag"  # the same, where the flags paid only because other chords could use them too
    SMALL_CHORDS = "small_chords"  # another chord would have done their work for less
    COSTLY_CHORD = "costly_chord"  # with its flags, it took more clicks than it opened cells
    HINDSIGHT = "hindsight"  # all the rest, which falls on no one click


MISSED_CHORDS = (
    ClickCause.CHORD_AT_HAND,
    ClickCause.FLAG_AND_CHORD,
    ClickCause.SHARED_FLAG,
    ClickCause.SMALL_CHORDS,
)
IDLE_FLAGS = (ClickCause.UNUSED_FLAG, ClickCause.COSTLY_CHORD)


class ExtraClick(NamedTuple):
    """A click to do without, or the first of several that `better` would have replaced.

    `better` can be played on the board as it stood before the click, and takes no risk that the player did
    not take. It is empty where there is nothing to say but to leave the click out.
    """

    event: int  # an index into the record's events
    at_ms: int
    move: Move
    cause: ClickCause
    clicks: int = 1  # how many could have been saved
    better: tuple[Click, ...] = ()
