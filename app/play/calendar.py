"""The player's day, by which the course sets its practice."""

from datetime import date, datetime


def today() -> date:
    """Return the date on the player's clock."""
    return datetime.now().astimezone().date()
