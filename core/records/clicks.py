"""What a game's clicks did. These figures know where the mines are, so they are not for a game in play."""

from core.grid import Cell
from core.moves import Chord, Flag, Reveal
from core.records.record import Record
from core.symbols import FLAG, HIT


def no_flag(record: Record) -> bool:
    """Say whether no flag was ever put on a mine. It reads the events, and plays none of them.

    A mine stays covered for as long as a game takes moves, so the first right click on one plants a flag.
    """
    layout = record.layout
    if layout is None:
        return True
    return not any(isinstance(move, Flag) and layout.is_mine(move.cell) for _, move in record.events)


def effective_clicks(record: Record) -> int:
    """Count the reveals and chords that opened something, and the first flag on each mine.

    As in other programs, a reveal that hits a mine is not effective, but a chord that hits one is.
    """
    layout = record.layout
    if layout is None:
        return 0
    opening = 0
    flagged_mines: set[Cell] = set()
    for step in record.changes():
        match step.event.action:
            case Reveal(cell) if step.after[cell] != HIT:
                opening += 1
            case Chord():
                opening += 1
            case Flag(cell) if step.after[cell] == FLAG and layout.is_mine(cell):
                flagged_mines.add(cell)
    return opening + len(flagged_mines)
