"""What a game's clicks did. These figures know where the mines are, so they are not for a game in play."""

from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Flag, FlagAround, Move, Reveal
from core.records.record import Note, Record
from core.symbols import FLAG, HIT


def no_flag(record: Record) -> bool:
    """Return whether the game is no-flag: no flag was ever put on a mine.

    A mine stays covered while the game lasts, so the first right click on one always plants a flag.
    The events therefore need to be played only if the mines were dealt again.
    """
    if any(isinstance(action, FlagAround) for _, action in record.events):
        return False
    if record.dealt_again:
        game = Game(record.settings, record.layout)
        return not any(_flags_a_mine(step.event.action, game.layout) for step in record.steps(game))
    return not any(_flags_a_mine(action, record.layout) for _, action in record.events)


def effective_clicks(record: Record, game: Game | None = None) -> int:
    """Count the effective clicks. To have the played game afterwards, pass in a new one."""
    return len(effective_events(record, game))


def effective_events(record: Record, game: Game | None = None) -> list[int]:
    """Return the index of each reveal and chord that opened something, and of the first flag on each mine.

    As in other programs, a reveal that hits a mine is not effective, but a chord that hits one is.
    To have the played game afterwards, pass in a new one.
    """
    game = game or Game(record.settings, record.layout)
    effective = []
    flagged_mines: set[Cell] = set()
    for step in record.steps(game):
        if not step.changed_board:
            continue
        match step.event.action:
            case Reveal(cell) if step.after[cell] != HIT:
                effective.append(step.place)
            case Chord() | FlagAround():
                effective.append(step.place)
            case Flag(cell) as move if step.after[cell] == FLAG and _flags_a_mine(move, game.layout):
                if cell not in flagged_mines:
                    effective.append(step.place)
                flagged_mines.add(cell)
    return effective


def _flags_a_mine(action: Move | Note, layout: Layout | None) -> bool:
    return isinstance(action, Flag) and layout is not None and layout.is_mine(action.cell)
