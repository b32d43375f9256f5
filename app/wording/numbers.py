"""Counts, lists, chances and times, as a player reads them."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def ordinal(place: int) -> str:
    """Spell a place in a ranking.

    >>> [ordinal(place) for place in (1, 2, 3, 4, 11, 12, 13, 21, 112, 1002)]
    ['1st', '2nd', '3rd', '4th', '11th', '12th', '13th', '21st', '112th', '1,002nd']
    """
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place:,}{ending}"


def listed(names: Sequence[object], joint: str = "and", most: int = 5) -> str:
    """Join names as a sentence would, and cut a list of more than `most` short.

    >>> listed("ABC", "or"), listed("ABCDEFG")
    ('A, B or C', 'A, B, C, D and 3 more')
    """
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    *rest, last = map(str, names)
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def whole_percent(chance: float) -> int:
    """Halves go up, and only what is certain is 0 or 100."""
    rounded = int(100 * chance + 0.5 + 1e-9)
    return rounded if chance in (0, 1) else min(max(rounded, 1), 99)


def percent(chance: float) -> str:
    """Only what is certain shows as 0% or 100%.

    >>> [percent(chance) for chance in (0, 0.0001, 0.004, 0.125, 0.5, 0.9999, 1)]
    ['0%', '<0.1%', '0.4%', '13%', '50%', '>99.9%', '100%']
    """
    if chance in (0, 1) or 0.01 <= chance <= 0.99:
        return f"{whole_percent(chance)}%"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def with_article(percentage: str) -> str:
    """Put "a" or "an" before a percentage, as it is spoken.

    >>> [with_article(percentage) for percentage in ("8%", "11%", "18%", "83%", "1%", "50%")]
    ['an 8%', 'an 11%', 'an 18%', 'an 83%', 'a 1%', 'a 50%']
    """
    return f"{'an' if percentage.startswith(('8', '11%', '18%')) else 'a'} {percentage}"


def clock(ms: int) -> str:
    """Whole seconds, as on a stopwatch."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def exact_clock(ms: int) -> str:
    return f"{clock(ms)}.{ms % 1000 // 10:02}"


def seconds(ms: int) -> str:
    """Return seconds to two decimals, cut off rather than rounded, as a clock shows them."""
    return f"{ms // 1000}.{ms % 1000 // 10:02}"
