"""The `track:` lines of a `.sapper` record, which take about three characters for each sample."""

import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase, digits

from core.formats.limits import limit_error
from core.formats.lines import Line
from core.grid import Grid
from core.records.track import MAX_SAMPLES, Sample

KEY = "track:"

_SAMPLES_PER_LINE = 500
_NO_DIGITS = str.maketrans("", "", digits)
_FIRST_LETTER = ord("a")
_LETTERS = len(ascii_lowercase)
_NUMBER = re.compile(r"[0-9]*+[a-z]")
# The semicolon ends the line, so a line that was cut is never taken for a whole one.
_LINE = re.compile(r"track: ?[0-9a-z]++;")
_PARTIAL_LINE = re.compile(r"track: ?[0-9a-z]*+")
_SAMPLES = re.compile(r"track: ?(?:(?:[0-9]{0,15}+[a-z]){3})++;")


def write(samples: Sequence[Sample]) -> str:
    """Return the samples as lines. Each is a delta from the one before, and each line starts from zero.

    >>> write([(0, 24, 8), (10, 25, 7)])
    'track: a1wqucb;\\n'
    """
    lines = []
    for first in range(0, len(samples), _SAMPLES_PER_LINE):
        part = samples[first : first + _SAMPLES_PER_LINE]
        deltas = [
            _encode(at_ms - last_ms, x - last_x, y - last_y)
            for (at_ms, x, y), (last_ms, last_x, last_y) in zip(part, [(0, 0, 0), *part], strict=False)
        ]
        lines.append(f"{KEY} {''.join(deltas)};\n")
    return "".join(lines)


def is_track_line(text: str) -> bool:
    """Return whether the text is a complete track line."""
    return _LINE.fullmatch(text) is not None


def is_partial_line(text: str) -> bool:
    """Return whether the text is the start of a track line."""
    return KEY.startswith(text) or _PARTIAL_LINE.fullmatch(text) is not None


def read(lines: list[Line], grid: Grid, cell_size: int) -> list[Sample]:
    """Return the samples of all the lines, or raise `Malformed` if the track is damaged or too long."""
    # Each number ends in one letter, and a sample has three numbers.
    letters = sum(len(line.text.translate(_NO_DIGITS)) - len(KEY) - 2 for line in lines)
    if letters > 3 * MAX_SAMPLES:
        raise limit_error(f"{MAX_SAMPLES:,} samples", subject="its track")
    height, width = (side * cell_size for side in grid)
    samples: list[Sample] = []
    latest_ms = 0
    for line in lines:
        text = line.text.lower()
        if not _SAMPLES.fullmatch(text):
            raise line.error("the track is damaged: each sample must have a time, an x and a y")
        deltas = map(_decode, _NUMBER.findall(text, len(KEY)))
        at_ms = x = y = 0
        # Zipping one iterator with itself takes its items three at a time.
        for delta_ms, delta_x, delta_y in zip(deltas, deltas, deltas, strict=True):
            at_ms += delta_ms
            x += delta_x
            y += delta_y
            if at_ms < latest_ms and samples:
                raise line.error("the track runs backwards in time")
            if not (0 <= x < width and 0 <= y < height):
                raise line.error("the track leaves the board")
            samples.append((at_ms, x, y))
            latest_ms = at_ms
    return samples


@lru_cache(maxsize=4096)
def _encode(*deltas: int) -> str:
    """Return the numbers as text. Each is zigzag-coded, and written as a count of 26s and a letter.

    >>> [_encode(delta) for delta in (0, -1, 1, 12, 13)]
    ['a', 'b', 'c', 'y', '1a']
    """
    text = ""
    for delta in deltas:
        zigzag = 2 * delta if delta >= 0 else -2 * delta - 1
        count, letter = divmod(zigzag, _LETTERS)
        text += f"{count or ''}{ascii_lowercase[letter]}"
    return text


@lru_cache(maxsize=4096)
def _decode(number: str) -> int:
    """Return the one number that `_encode` wrote as this text."""
    zigzag = int(number[:-1] or 0) * _LETTERS + ord(number[-1]) - _FIRST_LETTER
    return -(zigzag // 2) - 1 if zigzag % 2 else zigzag // 2
