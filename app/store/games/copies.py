"""Comparing the file that is found in a game's place with the game being played."""

from enum import Enum, auto

from app.store.games.game_files import parse_record
from core.errors import Malformed
from core.formats import sapper
from core.records.record import Event, Note, Record

# Merely opening and leaving a game adds these, so they do not make a copy a game of its own.
_CLOCK_NOTES = (Note.PAUSE, Note.RESUME, Note.RECOVER)


class CopyState(Enum):
    """How a copy on disk relates to the game in play."""

    PREFIX = auto()  # the game's first lines, byte for byte
    BEHIND = auto()  # the game, without its latest moves
    UP_TO_DATE = auto()  # every move of the game, and perhaps more
    DIFFERENT = auto()  # each has moves that the other lacks, or the file cannot be read


def compare_copy(on_disk: bytes, text: bytes, *, has_new_marks: bool = False) -> CopyState:
    """Return how the bytes on disk relate to `text`, the whole record of the game in play.

    Of two copies with the same moves, the pencil marks of the one in play win if it `has_new_marks`.
    """
    if on_disk.endswith(b"\n") and text.startswith(on_disk):
        return CopyState.PREFIX
    try:
        theirs = parse_record(on_disk, track=False)
        ours = parse_record(text, track=False)
    except Malformed:  # even an empty file is left alone, as a copy may be about to fill it
        return CopyState.DIFFERENT
    if has_new_marks and theirs.pencil != ours.pencil and _contains(ours, theirs):
        return CopyState.BEHIND
    if _contains(theirs, ours):
        return CopyState.UP_TO_DATE
    if _contains(ours, theirs):
        return CopyState.BEHIND
    return CopyState.DIFFERENT


def _contains(longer: Record, shorter: Record) -> bool:
    """Return whether both records are of the same game, and `longer` begins with every move of `shorter`."""
    moves = _moves(shorter)
    return (
        sapper.header_lines(shorter) == sapper.header_lines(longer)
        and shorter.layout in (None, longer.layout)
        and _moves(longer)[: len(moves)] == moves
    )


def _moves(record: Record) -> list[Event]:
    return [event for event in record.events if event.action not in _CLOCK_NOTES]
