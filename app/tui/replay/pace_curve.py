"""A row of values as a curve of block characters."""

from collections.abc import Sequence

_EIGHTHS, _PLAIN_EIGHTHS = " ▁▂▃▄▅▆▇█", " __..::##"


def curve_lines(values: Sequence[float], height: int, *, plain: bool = False) -> list[str]:
    """Draw a column for each value, from 0 up to the largest. Only a 0 is blank.

    >>> curve_lines([0, 1, 8, 12, 16], 2)
    ['   ▄█', ' ▁███']
    """
    signs, top = _PLAIN_EIGHTHS if plain else _EIGHTHS, max(values, default=0)
    levels = [max(round(8 * height * value / top), 1) if value else 0 for value in values]
    return [
        "".join(signs[min(max(level - 8 * line, 0), 8)] for level in levels)
        for line in reversed(range(height))
    ]
