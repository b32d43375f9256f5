"""The `track:` lines of a `.sapper` record, which take about three characters for each sample."""

import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase, digits

from core.formats.decoding import Line
from core.formats.limits import past
from core.grid import Grid
from core.records.track import MAX_SAMPLES, Sample

KEY = "track:"

_SAMPLES_A_LINE = 500
_NO_DIGITS = str.maketrans("", "", digits)
_FIRST_LETTER, _LETTERS = ord("a"), len(ascii_lowercase)
_NUMBER = re.compile(r"[0-9]*+[a-z]")
# The semicolon ends the line, so a line that was cut is never taken for a whole one.
_WHOLE = re.compile(r"track: ?[0-9a-z]++;")
_CUT = re.compile(r"track: ?[0-9a-z]*+")
_SAMPLES = re.compile(r"track: ?(?:(?:[0-9]{0,15}+[a-z]){3})++;")


def write(samples: Sequence[Sample]) -> str:
    """Each number is the step from the sample before, and each line starts again from zero.

    >>> write([(0, 24, 8), (10, 25, 7)])
    'track: a1wqucb;\\n'
    """
    lines = []
    for first in range(0, len(samples), _SAMPLES_A_LINE):
        part = samples[first : first + _SAMPLES_A_LINE]
        steps = [
            _spelt(at_ms - last_ms, x - last_x, y - last_y)
            for (at_ms, x, y), (last_ms, last_x, last_y) in zip(part, [(0, 0, 0), *part], strict=False)
        ]
        lines.append(f"{KEY} {''.join(steps)};\n")
    return "".join(lines)


def is_whole(text: str) -> bool:
    return _WHOLE.fullmatch(text) is not None


def is_cut(text: str) -> bool:
    return KEY.startswith(text) or _CUT.fullmatch(text) is not None


def read(lines: list[Line], grid: Grid, cell_size: int) -> list[Sample]:
    """Return the samples of all the lines, or refuse a track that is damaged or too long."""
    letters = sum(len(line.text.translate(_NO_DIGITS)) - len(KEY) - 2 for line in lines)
    if letters > 3 * MAX_SAMPLES:
        raise past(f"{MAX_SAMPLES:,} samples", subject="its track")
    height, width = (side * cell_size for side in grid)
    samples: list[Sample] = []
    latest_ms = 0
    for line in lines:
        text = line.text.lower()
        if not _SAMPLES.fullmatch(text):
            raise line.error("the track is damaged: each sample must have a time, an x and a y")
        steps = map(_value, _NUMBER.findall(text, len(KEY)))
        at_ms = x = y = 0
        for step_ms, step_x, step_y in zip(steps, steps, steps, strict=True):
            at_ms, x, y = at_ms + step_ms, x + step_x, y + step_y
            if at_ms < latest_ms and samples:
                raise line.error("the track runs backwards in time")
            if not (0 <= x < width and 0 <= y < height):
                raise line.error("the track leaves the board")
            samples.append((at_ms, x, y))
            latest_ms = at_ms
    return samples


@lru_cache(maxsize=4096)
def _spelt(*steps: int) -> str:
    folded = (divmod(2 * step if step >= 0 else -2 * step - 1, _LETTERS) for step in steps)
    return "".join(f"{rounds or ''}{ascii_lowercase[letter]}" for rounds, letter in folded)


@lru_cache(maxsize=4096)
def _value(number: str) -> int:
    folded = int(number[:-1] or 0) * _LETTERS + ord(number[-1]) - _FIRST_LETTER
    return -(folded // 2) - 1 if folded % 2 else folded // 2
