"""Keeping the terminal's pictures in step with the painter's text."""

from collections.abc import Callable, Iterator
from itertools import compress, count
from operator import ne

from textual.geometry import Region

from app.tui.terminal.pens import Line
from app.tui.terminal.picture_cache import PictureCache
from app.tui.terminal.picture_protocols import PictureProtocol, Place
from app.tui.terminal.pictures import Picture

_MAX_FRAME = 32_000  # characters of pictures; the rest wait, so that the answer to a click can go first


class PictureLayer:
    """Shows a picture exactly while all the text under it is on the screen. Neighbours must differ."""

    def __init__(self, protocol: PictureProtocol, cache: PictureCache) -> None:
        self.protocol = protocol
        self.cache = cache
        self.has_more = False  # whether pictures that are ready had no room in the last frame
        self._shown: dict[Place, Picture] = {}
        self._waiting: dict[Place, Picture] = {}
        self._stale: list[tuple[Picture, Place]] = []

    @property
    def is_empty(self) -> bool:
        return not (self._shown or self._waiting or self._stale)

    def reset(self) -> str:
        """Forget everything, and return output that deletes any pictures that the terminal shows."""
        self._shown.clear()
        self._waiting.clear()
        return self.protocol.reset()

    def follow(self, wanted: list[Line], shown: list[Line], dirty_lines: set[int]) -> list[Region]:
        """Take in the text's changes. Return the regions whose text must be sent again, to erase pictures."""
        places: set[Place] = set()
        for y in dirty_lines:
            places.update(_changed_places(y, wanted[y], shown[y]))
            places.update(_changed_places(y, shown[y], wanted[y]))
        to_erase = []
        replaces_text = self.protocol.replaces_text
        for place in sorted(places, key=lambda place: place[::-1]):
            old = self._shown.get(place)
            new = _whole_picture_at(place, wanted)
            if new and replaces_text and place[1] + new.size.height == len(wanted):
                new = None  # on the last line, it would scroll the screen
            if old and old == new and not replaces_text:
                continue
            if old:
                del self._shown[place]
                self._stale.append((old, place))
                if replaces_text:
                    to_erase.append(Region(*place, *old.size))
            if new:
                self._waiting[place] = new
            else:
                self._waiting.pop(place, None)
        return to_erase

    def frame(self, move_to: Callable[[int, int], str]) -> str:
        """Return output that places the pictures that are ready, and removes those that are stale."""
        output = []
        room = _MAX_FRAME
        missing: dict[Picture, None] = {}
        for place, picture in list(self._waiting.items()):
            data = self.cache.get(picture)
            if data is None:
                missing[picture] = None
                continue
            output.append(move_to(*place) + self.protocol.place(picture, data, place))
            self._shown[place] = self._waiting.pop(place)
            room -= len(output[-1])
            if room < 0:
                break
        self.has_more = room < 0
        self.cache.request(missing)
        # The old pictures go last, so that the text does not flash up in between.
        output.append(self.protocol.remove(self._stale))
        self._stale.clear()
        return "".join(output)


def _changed_places(y: int, line: Line, other: Line) -> Iterator[Place]:
    """Yield each place where a picture may lie over text of `line` that is not the same in `other`.

    In the middle of a new layout, equal tiles may run together. Then any of their columns may be a corner.
    """
    end = 0
    for x in compress(count(), map(ne, line, other)):  # this way the loop runs in C
        cell = line[x]
        if x < end or cell is None or cell.over is None:
            continue
        start = x
        while start and (before := line[start - 1]) and before.over == cell.over:
            start -= 1
        end = x + 1
        while end < len(line) and (after := line[end]) and after.over == cell.over:
            end += 1
        last_corner = max(end - cell.over.picture.size.width, start)
        for corner in range(start, last_corner + 1):
            yield corner, y - cell.over.line


def _whole_picture_at(place: Place, lines: list[Line]) -> Picture | None:
    """Return the picture whose top left corner is here, if all its text is on the screen."""
    x, y = place
    corner = lines[y][x] if y >= 0 else None
    if corner is None or corner.over is None:
        return None
    if x and (before := lines[y][x - 1]) and before.over == corner.over:
        return None  # of equal tiles that run together, only the first is shown
    picture = corner.over.picture
    width, height = picture.size
    if y + height > len(lines) or x + width > len(lines[y]):
        return None
    for line in range(height):
        expected = (picture, line)
        for cell in lines[y + line][x : x + width]:
            if cell is None or cell.over != expected:
                return None
    return picture
