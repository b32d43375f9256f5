"""Settings that no board can meet, whatever the seed and the first reveal."""

from core.errors import InvalidSetting
from core.settings import Settings


def check_dealable(settings: Settings) -> None:
    """Raise `InvalidSetting` for what the search would refuse at the first reveal, wherever that is made.

    >>> check_dealable(Settings(9, 9, 10, three_bv=(80, 90)))
    Traceback (most recent call last):
    core.errors.InvalidSetting: 3bv must be from 1 to 71 on this board, not '80-90'
    """
    if settings.no_guess:
        _check_no_guess(settings)
    if is_3bv_out_of_reach(settings):
        raise InvalidSetting("3bv", settings.three_bv, f"from 1 to {settings.safe_cells} on this board")


def is_3bv_out_of_reach(settings: Settings) -> bool:
    """Return whether the wanted 3BV is impossible: it is always from 1 to the number of safe cells."""
    low, high = settings.three_bv or (None, None)
    return (low or 0) > settings.safe_cells or high == 0


def _check_no_guess(settings: Settings) -> None:
    """Raise `InvalidSetting` if the board is too large for its grade, or has no room for an opening."""
    from core.dealing.no_guess.graded import GRADE_NAMES, LARGEST_AREA  # most games never need it

    rows, columns = settings.grid
    if settings.logic in LARGEST_AREA and rows * columns > LARGEST_AREA[settings.logic]:
        most_rows = LARGEST_AREA[settings.logic] // columns
        logic = GRADE_NAMES[settings.logic]
        raise InvalidSetting("rows", rows, f"at most {most_rows} for {logic} at this width")
    room = rows * columns - min(rows, 2) * min(columns, 2)  # the smallest opening is in a corner
    if not room:
        raise InvalidSetting("columns", columns, "3 or more for no guessing")
    if settings.mines > room:
        raise InvalidSetting("mines", settings.mines, f"at most {room} for no guessing")
