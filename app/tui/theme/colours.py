"""Arithmetic on colours, which are written `#rrggbb`, and fitting them to terminals with 256 or 16."""

from colorsys import rgb_to_hsv
from functools import cache
from itertools import product

MIN_CONTRAST = 4.5  # WCAG's level for text
MIN_CONTRAST_IN_16 = 3  # WCAG's level for signs; a higher one would leave few hues on any background
_CONTRAST_STEPS = 20

# The 256 colours hold a cube of 6 x 6 x 6, and then a ramp of greys.
_CUBE_START = 16
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_GREY_RAMP_START = 232
_GREY_RAMP_LEVELS = range(8, 239, 10)

# A colour with at least this much chroma keeps its hue, even where a grey is nearer.
_MIN_CHROMA_IN_256 = 36
_MIN_CHROMA_IN_16 = 50

# Each terminal has its own shades of the 16 ANSI colours. These are xterm's.
ANSI_AS_SHOWN = (
    *("#000000", "#cd0000", "#00cd00", "#cdcd00", "#0000ee", "#cd00cd", "#00cdcd", "#e5e5e5"),
    *("#7f7f7f", "#ff0000", "#00ff00", "#ffff00", "#5c5cff", "#ff00ff", "#00ffff", "#ffffff"),
)
# Textual passes on every colour as red, green and blue, and Rich turns just these back into the 16.
ANSI_AS_SENT = (
    *("#000000", "#aa0000", "#00aa00", "#aa5500", "#0000aa", "#aa00aa", "#00aaaa", "#aaaaaa"),
    *("#555555", "#ff5555", "#55ff55", "#ffff55", "#5555ff", "#ff55ff", "#55ffff", "#ffffff"),
)
BRIGHT = 8  # an ANSI colour's brighter twin has an index this much higher
_BLACK = 0
_SILVER = 7
_GREY = 8
_WHITE = 15
_ANSI_GREY_LEVELS = {_BLACK: 0, _GREY: 110, _SILVER: 200, _WHITE: 255}
_ANSI_BY_HUE = (1, 3, 2, 6, 4, 5)  # red, yellow, green, cyan, blue, magenta
_BRIGHT_ABOVE = 0xD8


def blend(colour: str, other: str, share: float) -> str:
    """Return a mix of two colours, in which `other` has this share, from 0 to 1."""
    pairs = zip(_to_rgb(colour), _to_rgb(other), strict=True)
    return _to_hex(*(round(start + (end - start) * share) for start, end in pairs))


def contrast(one: str, other: str) -> float:
    """Return WCAG's contrast ratio of two colours, from 1 to 21."""
    low, high = sorted((_luminance(one), _luminance(other)))
    return (high + 0.05) / (low + 0.05)


def black_or_white_on(background: str) -> str:
    """Return whichever of black and white has more contrast with the background."""
    return max("#ffffff", "#000000", key=lambda colour: contrast(colour, background))


@cache
def ensure_contrast(foreground: str, background: str, *, in_256: bool = False) -> str:
    """Return the foreground, lightened or darkened just enough to be read on the background."""
    extreme = black_or_white_on(background)
    for step in range(_CONTRAST_STEPS):
        shade = blend(foreground, extreme, step / _CONTRAST_STEPS)
        if in_256:
            shade = nearest_256(shade)
        if contrast(shade, background) >= MIN_CONTRAST:
            return shade
    return extreme


@cache
def nearest_256(colour: str, *, unlike: str = "") -> str:
    """Return the closest of the 256 colours, other than `unlike`. Rich would turn dark slates into teals."""
    wanted = _to_rgb(colour)

    def squared_distance(candidate: tuple[int, ...]) -> int:
        return sum((a - b) ** 2 for a, b in zip(candidate, wanted, strict=True))

    near_levels = [sorted(_CUBE_LEVELS, key=lambda level: abs(level - channel))[:2] for channel in wanted]
    candidates = list(product(*near_levels))
    if _chroma(wanted) < _MIN_CHROMA_IN_256:
        candidates += [(level, level, level) for level in _GREY_RAMP_LEVELS]
    else:
        candidates = [candidate for candidate in candidates if _chroma(candidate) > 0]
    allowed = [candidate for candidate in candidates if _to_hex(*candidate) != unlike]
    return _to_hex(*min(allowed, key=squared_distance))


def index_in_256(colour: str) -> int:
    """Return the terminal's index for a colour that `nearest_256` gave."""
    channels = _to_rgb(colour)
    if all(channel in _CUBE_LEVELS for channel in channels):
        red, green, blue = map(_CUBE_LEVELS.index, channels)
        return _CUBE_START + 36 * red + 6 * green + blue
    return _GREY_RAMP_START + _GREY_RAMP_LEVELS.index(channels[0])


@cache
def nearest_ansi(colour: str) -> int:
    """Return the index of the ANSI colour of the same hue. By distance, most soft colours would be grey."""
    channels = _to_rgb(colour)
    if _chroma(channels) < _MIN_CHROMA_IN_16:
        level = sum(channels) / 3
        return min(_ANSI_GREY_LEVELS, key=lambda index: abs(_ANSI_GREY_LEVELS[index] - level))
    hue, _, brightness = rgb_to_hsv(*channels)
    index = _ANSI_BY_HUE[round(hue * 6) % 6]
    return index + BRIGHT if brightness > _BRIGHT_ABOVE else index


@cache
def readable_ansi(foreground: str, background: int) -> int:
    """Return the index of a readable ANSI colour: the nearest, or else its twin, or else black or white."""

    def contrast_of(index: int) -> float:
        return contrast(ANSI_AS_SHOWN[index], ANSI_AS_SHOWN[background])

    nearest = nearest_ansi(foreground)
    for index in (nearest, nearest ^ BRIGHT):
        if contrast_of(index) >= MIN_CONTRAST_IN_16:
            return index
    return max(_BLACK, _WHITE, key=contrast_of)


def _to_rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def _to_hex(*channels: int) -> str:
    return "#" + bytes(channels).hex()


def _chroma(channels: tuple[int, ...]) -> int:
    """Return how far a colour is from grey, from 0 to 255."""
    return max(channels) - min(channels)


def _luminance(colour: str) -> float:
    """Return WCAG's relative luminance, from 0 to 1."""
    red, green, blue = map(_srgb_to_linear, _to_rgb(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _srgb_to_linear(channel: int) -> float:
    share = channel / 255
    if share <= 0.04045:
        return share / 12.92
    return float(((share + 0.055) / 1.055) ** 2.4)
