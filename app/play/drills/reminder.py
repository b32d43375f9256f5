"""The line before a game's first click that reminds a learner of today's practice."""

from datetime import timedelta
from pathlib import Path

from app.play import calendar
from app.store.drill_log import DrillLog
from app.wording.numbers import counted

_LAPSED_AFTER = timedelta(days=7)  # with nothing to review, a learner is left in peace after so long


def practice_reminder(data_folder: Path) -> str:
    """Return a few words on today's practice, or "" for a player who has no need of them."""
    log = DrillLog(data_folder, warn=lambda _: None)  # the course itself gives any warning
    log.read()
    progress = log.progress
    today = calendar.today()
    if not progress.needs_practice(today):
        return ""
    if reviews := progress.reviews_on(today):
        return f"{counted(reviews, 'drill')} due today"
    if progress.last_day and today - progress.last_day <= _LAPSED_AFTER:
        return "Today's practice is ready"
    return ""
