"""The records and settings that new games start from."""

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


def from_settings(settings: Settings, watch: ProgressWatch | None = None) -> Record:
    """Return the record of a new game. If the player chose its seed, start or 3BV, it is practice."""
    chosen = (settings.seed, settings.start, settings.three_bv)
    origin: Origin = "fresh" if chosen == (None, None, None) else "practice"
    if settings.seed is None:
        settings = replace(settings, seed=draw_seed())
    layout = None
    if settings.start is not None:
        layout = generate(settings, settings.start, watch=watch)
    return Record(settings=settings, layout=layout, origin=origin, date=utc_now())


def practice_on_layout(settings: Settings, layout: Layout | None) -> Record:
    """Return the record of a new practice game on a known layout."""
    return Record(settings=settings, layout=layout, origin="practice", date=utc_now())


def practice_from_event(record: Record, event_count: int) -> Record:
    """Return the record of a practice game that goes on after the first `event_count` events of another."""
    moves = tuple(
        event for event in record.truncated(event_count).events if not isinstance(event.action, Note)
    )
    practice = replace(practice_on_layout(record.settings, record.layout), events=moves)
    if record.settings.start is None and practice.first_reveal_step() is None:
        return practice_on_layout(settings_to_repeat(record), record.layout)
    return practice


def settings_to_repeat(record: Record) -> Settings:
    """Return the settings that deal this very board again. Its first reveal becomes their start."""
    first = record.first_reveal_step()
    if first and isinstance(first.event.action, Reveal):
        return settings_with_start(record.settings, first.event.action.cell)
    return record.settings


def settings_with_start(settings: Settings, first_reveal: Cell | None) -> Settings:
    """Return the settings with this reveal as their start, unless the layout does not depend on it."""
    if first_reveal is None or settings.first_click == "any":
        return settings
    return replace(settings, start=first_reveal)


def settings_for_new_board(settings: Settings) -> Settings:
    """Return the same size and rules with no seed or start, so that they deal a new board."""
    if settings.seed is None:  # a file's layout has no first-click rule worth keeping
        settings = replace(settings, first_click="opening")
    return replace(settings, seed=None, start=None)


def settings_for_next_game(settings: Settings, *, won: bool) -> Settings:
    """Return the settings for a new board. A chapter's game that was not `won` leads to another of its games.

    A random board would look just like one of those, but winning it would not finish the chapter.
    """
    from core.coach.drills.chapter_games import another_chapter_game  # noqa: PLC0415 (it is slow)

    another = None if won else another_chapter_game(settings)
    return another or settings_for_new_board(settings)


def settings_at_level(settings: Settings, level: str) -> Settings:
    """Return the same rules for a new board of this level. A change of size drops the range of 3BV."""
    three_bv = settings.three_bv if level == settings.level else None
    rows, columns, mines = LEVELS[level]
    return replace(
        settings_for_new_board(settings), rows=rows, columns=columns, mines=mines, three_bv=three_bv
    )


def utc_now() -> datetime:
    return datetime.now(UTC)
