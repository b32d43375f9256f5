"""Colours for a terminal that has only sixteen, each known by its number."""

from colorsys import rgb_to_hsv
from functools import cache

from app.tui.theme.colours import contrast

MIN_CONTRAST_IN_16 = 3  # WCAG's level for signs; a higher one would leave few hues on any ground
BRIGHT = 8  # a colour's brighter twin has a number this much higher

# Each terminal has its own shades. These are xterm's.
SEEN_AS = (
    *("#000000", "#cd0000", "#00cd00", "#cdcd00", "#0000ee", "#cd00cd", "#00cdcd", "#e5e5e5"),
    *("#7f7f7f", "#ff0000", "#00ff00", "#ffff00", "#5c5cff", "#ff00ff", "#00ffff", "#ffffff"),
)
# Textual passes on every colour as red, green and blue, and Rich turns just these back into the sixteen.
SENT_AS = (
    *("#000000", "#aa0000", "#00aa00", "#aa5500", "#0000aa", "#aa00aa", "#00aaaa", "#aaaaaa"),
    *("#555555", "#ff5555", "#55ff55", "#ffff55", "#5555ff", "#ff55ff", "#55ffff", "#ffffff"),
)
_BLACK, _SILVER, _GREY, _WHITE = 0, 7, 8, 15
_ROUND_THE_WHEEL = (1, 3, 2, 6, 4, 5)  # red, yellow, green, cyan, blue, magenta
_GREYISH = 50


@cache
def nearest_16(colour: str) -> int:
    """Return the colour of the same hue. By distance alone, most soft colours would be grey."""
    channels = bytes.fromhex(colour[1:])
    if max(channels) - min(channels) < _GREYISH:
        levels = {_BLACK: 0, _GREY: 110, _SILVER: 200, _WHITE: 255}
        return min(levels, key=lambda number: abs(levels[number] - sum(channels) / 3))
    hue, _, brightness = rgb_to_hsv(*channels)
    return _ROUND_THE_WHEEL[round(hue * 6) % 6] + (BRIGHT if brightness > 0xD8 else 0)


@cache
def readable_16(ink: str, ground: int) -> int:
    """Return the ink's own colour if it can be read on this ground, or else its twin, or black or white."""

    def clearness(number: int) -> float:
        return contrast(SEEN_AS[number], SEEN_AS[ground])

    nearest = nearest_16(ink)
    clear = (number for number in (nearest, nearest ^ BRIGHT) if clearness(number) >= MIN_CONTRAST_IN_16)
    return next(clear, max(_BLACK, _WHITE, key=clearness))
