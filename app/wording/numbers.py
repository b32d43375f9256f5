"""Counts, lists, chances and times, as a player reads them."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 mine", "1,200 mines" or "2 guesses"."""
    if count == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("ss") else "s"
    return f"{count:,} {noun}{ending}"


def ordinal(place: int) -> str:
    """Return a place in a ranking, such as "2nd".

    >>> [ordinal(place) for place in (1, 2, 3, 4, 11, 12, 13, 21, 112, 1002)]
    ['1st', '2nd', '3rd', '4th', '11th', '12th', '13th', '21st', '112th', '1,002nd']
    """
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place:,}{ending}"


def listed(names: Sequence[object], joint: str = "and", most: int = 5) -> str:
    """Return the names joined as in a sentence. A list of more than `most` is cut short.

    >>> listed("ABC", "or"), listed("ABCDEFG")
    ('A, B or C', 'A, B, C, D and 3 more')
    """
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    *rest, last = map(str, names)
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def whole_percent(chance: float) -> int:
    """Return a chance as a whole percentage. Halves round up, and only a certainty is 0 or 100."""
    rounded = int(100 * chance + 0.5 + 1e-9)
    return rounded if chance in (0, 1) else min(max(rounded, 1), 99)


def percent(chance: float) -> str:
    """Return a chance as text. Only a certainty shows as 0% or 100%.

    >>> [percent(chance) for chance in (0, 0.0001, 0.004, 0.125, 0.5, 0.9999, 1)]
    ['0%', '<0.1%', '0.4%', '13%', '50%', '>99.9%', '100%']
    """
    if chance in (0, 1) or 0.01 <= chance <= 0.99:
        return f"{whole_percent(chance)}%"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def with_article(percentage: str) -> str:
    """Return a percentage after "a" or "an", as it is spoken.

    >>> [with_article(percentage) for percentage in ("8%", "11%", "18%", "83%", "1%", "50%")]
    ['an 8%', 'an 11%', 'an 18%', 'an 83%', 'a 1%', 'a 50%']
    """
    article = "an" if percentage.startswith(("8", "11%", "18%")) else "a"
    return f"{article} {percentage}"


def clock(ms: int) -> str:
    """Return a time in whole seconds, as "1:05" or "1:02:05"."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def exact_clock(ms: int) -> str:
    """Return a time to the hundredth of a second, as "1:05.20"."""
    return f"{clock(ms)}.{ms % 1000 // 10:02}"


def rounded_seconds(ms: float, decimals: int = 1) -> str:
    """Return milliseconds as seconds with their unit, such as "1.5 s"."""
    return f"{ms / 1000:.{decimals}f} s"


def seconds(ms: int) -> str:
    """Return seconds to two decimals, cut off rather than rounded, as a clock shows them."""
    return f"{ms // 1000}.{ms % 1000 // 10:02}"
