"""Parsers for settings as a player types them. Invalid text raises `InvalidSetting`."""

import re
import unicodedata

from core.errors import InvalidSetting
from core.grid import MAX_SIDE, Grid
from core.settings import MAX_SEED, Range3BV, check_mines, check_range, mine_range, rounded_share


def parse_side(field: str, text: str) -> int:
    """Return a number of rows or columns. `field` names the setting in an error."""
    return parse_whole(field, text, 1, MAX_SIDE)


def parse_seed(text: str) -> int:
    return parse_whole("seed", text, 0, MAX_SEED)


def parse_whole(field: str, text: str, low: int, high: int) -> int:
    """Return a whole number from `low` to `high`. `field` names the setting in an error."""
    number = _whole_number(text)
    if number is None:
        raise InvalidSetting(field, text, f"a whole number from {low} to {high}")
    return check_range(field, number, low, high)


def parse_mines(text: str, grid: Grid) -> int:
    """Return the mines for a count such as `99`, or a percentage such as `20.6%` with halves rounded up."""
    count = _whole_number(text)
    if count is not None:
        return check_mines(count, grid)
    match = re.fullmatch(r"(?=[.,]?[0-9])([0-9]{0,9})(?:[.,]([0-9]{0,9}))? *%", _normalized(text))
    if not match:
        raise InvalidSetting("mines", text, f"a whole number from 1 to {grid.area - 1}, or a percentage")
    decimals = match[2] or ""
    count = rounded_share(grid.area, int(match[1] + decimals), 100 * 10 ** len(decimals))
    if not 1 <= count < grid.area:
        raise InvalidSetting("mines", text.strip(), mine_range(grid))
    return count


def parse_3bv(text: str) -> Range3BV:
    """Return the range for one 3BV, or for two with a dash between them. Either end may be left open.

    >>> [tuple(parse_3bv(text)) for text in ("150-180", "150", "150-")]
    [(150, 180), (150, 150), (150, None)]
    """
    match = re.fullmatch(r"([0-9]{1,9})? *(?:([-–]) *([0-9]{1,9})?)?", _normalized(text))
    if not match or not (match[1] or match[3]):
        raise InvalidSetting("3bv", text, "a number or a range such as 150-180")
    first, dash, last = match.groups()
    if not dash:
        last = first
    low = int(first) if first else None
    high = int(last) if last else None
    if low is not None and high is not None and low > high:
        raise InvalidSetting("3bv", text, f"a range from low to high, such as {high}-{low}")
    return Range3BV(low, high)


def _normalized(text: str) -> str:
    """Return the text stripped, and with full-width digits and signs as ASCII."""
    start = " ".join(text.split())[:100]  # normalising a long run of accents is quadratic
    return unicodedata.normalize("NFKC", start)


def _whole_number(text: str) -> int | None:
    """Return the integer in the text, whose digits may be grouped as in 200,000, or None if it is not one."""
    match = re.fullmatch(r"[+-]?(?:[0-9]{1,40}|[1-9][0-9]{0,2}(?:[,_ ][0-9]{3}){1,9})", _normalized(text))
    return int(re.sub("[,_ ]", "", match[0])) if match else None
