"""The daily board. It follows from the level and the date alone, so it needs no server, and never changes."""

from datetime import date
from hashlib import sha256

from core.grid import Grid
from core.settings import LEVELS, Settings


def daily_settings(level: str, day: date) -> Settings:
    """Return the settings of a day's board: no-guess, started in the middle, and seeded from a hash."""
    digest = sha256(f"sapper daily {level} {day.isoformat()}".encode()).digest()
    rows, columns, mines = LEVELS[level]
    seed = int.from_bytes(digest[:8]) >> 1  # a seed has at most 63 bits
    return Settings(rows, columns, mines, seed, no_guess=True, start=Grid(rows, columns).middle)
