"""The ways in which a game begins, each as the record that it begins with."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from core.generate import generate
from core.layout import Layout
from core.record import Note, Origin, Record
from core.rng import draw_seed
from core.settings import Settings

Watch = Callable[[float], None]


def dealt(settings: Settings, watch: Watch | None = None) -> Record:
    """A game from its settings. With a given seed or start the player may know it, so it is practice."""
    origin: Origin = "fresh" if settings.seed is None and settings.start is None else "practice"
    if settings.seed is None:
        settings = replace(settings, seed=draw_seed())
    layout = None if settings.start is None else generate(settings, settings.start, watch=watch)
    return Record(settings=settings, layout=layout, origin=origin, date=now())


def laid_out(settings: Settings, layout: Layout | None) -> Record:
    return Record(settings=settings, layout=layout, origin="practice", date=now())


def taken_over(record: Record, events: int) -> Record:
    """Practice that goes on from a game's first so many events."""
    moves = tuple(event for event in record.events[:events] if not isinstance(event.action, Note))
    if not any(step.after.state != "ready" for step in replace(record, events=moves).steps()):
        return laid_out(repeatable(record), record.layout)
    return replace(laid_out(record.settings, record.layout), events=moves)


def repeatable(record: Record) -> Settings:
    """The settings that give this very board again: where the first reveal shaped it, that is its start."""
    settings = record.settings
    if settings.start is not None or settings.first_click == "any":
        return settings
    opened = (step.event.action for step in record.steps() if step.after.state != "ready")
    return replace(settings, start=getattr(next(opened, None), "cell", None))


def like(settings: Settings) -> Settings:
    """The same size and rules on a board yet to be drawn."""
    from_file = settings.seed is None  # a file's layout has no first-click rule worth keeping
    return replace(
        settings, seed=None, start=None, first_click="opening" if from_file else settings.first_click
    )


def now() -> datetime:
    return datetime.now(UTC)
