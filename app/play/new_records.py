"""The ways in which a game begins, each as the record that it begins with."""

from dataclasses import replace
from datetime import UTC, datetime

from core.dealing.generate import generate
from core.dealing.rng import draw_seed
from core.errors import ProgressWatch
from core.grid import Cell
from core.layout import Layout
from core.moves import Reveal
from core.records.record import Note, Origin, Record
from core.settings import LEVELS, Settings


def dealt(settings: Settings, watch: ProgressWatch | None = None) -> Record:
    """A game from its settings. Where the player chose its seed, its start or its 3BV, it is practice."""
    chosen = (settings.seed, settings.start, settings.three_bv)
    origin: Origin = "fresh" if chosen == (None, None, None) else "practice"
    if settings.seed is None:
        settings = replace(settings, seed=draw_seed())
    layout = None if settings.start is None else generate(settings, settings.start, watch=watch)
    return Record(settings=settings, layout=layout, origin=origin, date=now())


def laid_out(settings: Settings, layout: Layout | None) -> Record:
    """Practice on a layout that is known already."""
    return Record(settings=settings, layout=layout, origin="practice", date=now())


def taken_over(record: Record, events: int) -> Record:
    """Practice that goes on from a game's first so many events."""
    moves = tuple(event for event in record.until(events).events if not isinstance(event.action, Note))
    practice = replace(laid_out(record.settings, record.layout), events=moves)
    if record.settings.start is None and practice.first_reveal_step() is None:
        return laid_out(repeatable(record), record.layout)
    return practice


def repeatable(record: Record) -> Settings:
    """The settings that give this very board again: where the first reveal shaped it, that is its start."""
    first = record.first_reveal_step()
    move = first.event.action if first else None
    return starting_at(record.settings, move.cell if isinstance(move, Reveal) else None)


def starting_at(settings: Settings, first_reveal: Cell | None) -> Settings:
    return (
        replace(settings, start=first_reveal) if first_reveal and settings.first_click != "any" else settings
    )


def like(settings: Settings) -> Settings:
    """The same size and rules on a board yet to be drawn."""
    from_file = settings.seed is None  # a file's layout has no first-click rule worth keeping
    return replace(
        settings, seed=None, start=None, first_click="opening" if from_file else settings.first_click
    )


def at_level(settings: Settings, level: str) -> Settings:
    """The same rules on a level. A range of 3BV suits only the size that it was chosen for."""
    three_bv = settings.three_bv if level == settings.level else None
    rows, columns, mines = LEVELS[level]
    return replace(like(settings), rows=rows, columns=columns, mines=mines, three_bv=three_bv)


def now() -> datetime:
    return datetime.now(UTC)
