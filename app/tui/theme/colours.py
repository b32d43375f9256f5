"""Arithmetic on colours, which are written `#rrggbb`."""

from functools import cache
from itertools import product

MIN_CONTRAST = 4.5  # WCAG's level for text

_CUBE = (0, 95, 135, 175, 215, 255)
_GREYISH = 36  # a colour with more of a hue than this keeps it, even where a grey is nearer


def blend(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return _written(*(round(own + (its - own) * share) for own, its in pairs))


def contrast(one: str, other: str) -> float:
    low, high = sorted((_luminance(one), _luminance(other)))
    return (high + 0.05) / (low + 0.05)


def clearest(ground: str) -> str:
    return max("#ffffff", "#000000", key=lambda ink: contrast(ink, ground))


@cache
def readable(ink: str, ground: str, *, in_256: bool = False) -> str:
    """The ink, lightened or darkened just enough to be read on this ground."""
    extreme = clearest(ground)
    for step in range(20):
        shade = blend(ink, extreme, step / 20)
        shade = nearest_256(shade) if in_256 else shade
        if contrast(shade, ground) >= MIN_CONTRAST:
            return shade
    return extreme


@cache
def nearest_256(colour: str, *, unlike: str = "") -> str:
    """The closest that a 256-colour terminal has. Rich's own rounding turns dark slates into bright teals."""
    wanted = _channels(colour)
    near_levels = [sorted(_CUBE, key=lambda level: abs(level - channel))[:2] for channel in wanted]
    candidates = list(product(*near_levels))
    if max(wanted) - min(wanted) < _GREYISH:
        candidates += [(grey,) * 3 for grey in range(8, 239, 10)]
    else:
        candidates = [candidate for candidate in candidates if len(set(candidate)) > 1]
    best = min(
        (candidate for candidate in candidates if _written(*candidate) != unlike),
        key=lambda candidate: sum((a - b) ** 2 for a, b in zip(candidate, wanted, strict=True)),
    )
    return _written(*best)


def number_in_256(colour: str) -> int:
    """The terminal's number for one of its own colours."""
    channels = _channels(colour)
    if all(channel in _CUBE for channel in channels):
        red, green, blue = map(_CUBE.index, channels)
        return 16 + 36 * red + 6 * green + blue
    return 232 + (channels[0] - 8) // 10


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _written(*channels: int) -> str:
    return "#" + bytes(channels).hex()


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
