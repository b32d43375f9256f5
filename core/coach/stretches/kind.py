"""The kinds of stretch."""

from enum import Enum


class StretchKind(Enum):
    """What was lost in a stretch. The values are the names of the drills, and are stored."""

    CHORDS = "chords"
    FLAGS = "flags"
    CLICKS = "clicks"
    PATH = "path"
    READING = "reading"
    SEARCHING = "searching"
    GUESSING = "quick-guesses"

    @property
    def saves_clicks(self) -> bool:
        return self in (StretchKind.CHORDS, StretchKind.FLAGS, StretchKind.CLICKS)

    @property
    def saves_time(self) -> bool:
        return self in (StretchKind.READING, StretchKind.SEARCHING, StretchKind.GUESSING)

    @property
    def takes_one_move(self) -> bool:
        """Whether any one good move ends the stretch, which then has no targets."""
        return self in (StretchKind.SEARCHING, StretchKind.GUESSING)
