"""The one painter. It knows what the terminal shows and what it should show, and sends the difference."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, count
from operator import ne

from rich.color import ColorSystem
from rich.segment import Segment
from textual.geometry import Offset, Region, Size

from app.tui.terminal.cursor import Cursor
from app.tui.terminal.pens import Pen, Spot, spots_of

Line = list[Spot | None]  # None is a place whose content is not known

_SPOTS_A_SLIDE_COSTS = 2  # for each line: its codes are about as long as those of so many spots
_BLOCKS = frozenset(map(chr, range(0x2580, 0x25A0)))


@dataclass(slots=True)
class _Run:
    """Changed places side by side, which one pen can draw."""

    x: int
    y: int
    end: int
    pen: Pen
    text: str = ""
    ends_wide: bool = False


class Painter:
    """Drawing only changes what is wanted, so any number of changes can go out as one frame."""

    def __init__(self, colours: ColorSystem) -> None:
        self._colours = colours
        self._size = Size(0, 0)
        self._wanted: list[Line] = []
        self._shown: list[Line] = []
        self._changed: set[int] = set()
        self._slides: dict[Region, Offset] = {}
        self._pen: Pen | None = None
        self._cursor = Cursor()

    def fit(self, size: Size) -> None:
        if size != self._size:
            self._size = size
            self._wanted = self._unknown_lines(size.height)
            self.forget()

    def forget(self) -> None:
        """Something else may have drawn on the terminal, so the next frame holds everything."""
        self._shown = self._unknown_lines(self._size.height)
        self._changed = set(range(self._size.height))
        self._pen = None
        self._cursor.lose()

    def draw(self, x: int, y: int, segments: Iterable[Segment]) -> None:
        width, height = self._size
        if 0 <= y < height and 0 <= x < width:
            spots = [spot for segment in segments for spot in spots_of(segment, self._colours)][: width - x]
            self._wanted[y][x : x + len(spots)] = spots
            self._changed.add(y)

    def note_slide(self, region: Region, by: Offset) -> None:
        """Say that what a region shows has moved. The terminal moves it too, where that saves bytes."""
        if self._size.region.contains_region(region):
            self._slides[region] = self._slides.get(region, Offset()) + by

    def frame(self, cursor: Offset | None = None) -> str:
        """Return what brings the terminal up to date, and take it as sent."""
        slides, self._slides = self._slides, {}
        changed, self._changed = self._changed, set()
        codes = []
        for region, by in slides.items():
            if self._size.region.contains_region(region):
                codes += [self._slide_down(region, by.y), self._slide_across(region, by.x)]
                changed.update(region.line_range)
        runs = [run for y in sorted(changed) for run in self._take_changes(y)]
        # A colour's code is four times as long as a move, so all that one pen draws goes out together.
        for run in sorted(runs, key=lambda run: run.pen.order):
            codes += [self._move_to(run.x, run.y), self._take_pen(run.pen), run.text]
            self._cursor.advance(run.text, run.end - run.x)
            # Terminals disagree on how wide some characters are, and on where the last column leaves off.
            if run.ends_wide or run.end == self._size.width:
                self._cursor.lose()
        if cursor is not None and self._size.contains_point(cursor):  # a dialog may reach past a small window
            codes.append(self._move_to(*cursor))
        self._cursor.doubt()
        return "".join(codes)

    def _take_changes(self, y: int) -> list[_Run]:
        """Return what differs in a line, and take it as shown."""
        wanted, runs = self._wanted[y], list[_Run]()
        for x in _places_to_draw(wanted, self._shown[y]):
            spot, run = wanted[x], runs[-1] if runs else None
            if spot is None or (run and x < run.end):
                continue
            if not spot.text:  # half of a wide character is drawn by drawing the whole
                x -= 1
                spot = wanted[x] or spot
            pen = run.pen.shared_with(spot.pen) if run and run.end == x and not run.ends_wide else None
            if run is None or pen is None:
                runs.append(run := _Run(x, y, x, pen := spot.pen))
            beside = wanted[x + 1] if x + 1 < len(wanted) else None
            run.ends_wide = beside is not None and not beside.text
            run.pen, run.text, run.end = pen, run.text + spot.text, x + (2 if run.ends_wide else 1)
        self._shown[y] = wanted.copy()
        return runs

    def _move_to(self, x: int, y: int) -> str:
        """A short gap is crossed by writing it again, if the pen in hand can: that is shorter than a step."""
        old, codes = self._cursor.place, self._cursor.move_to(x, y)
        if self._pen and old and old[1] == y and 0 < x - old[0] < len(codes):
            text = ""
            for spot in self._wanted[y][old[0] : x]:
                if not (spot and spot.text and self._pen.shared_with(spot.pen) == self._pen):
                    return codes
                text += spot.text
            if text.isascii():
                return text
        return codes

    def _take_pen(self, wanted: Pen) -> str:
        reset = "" if self._pen else "\x1b[0m"
        codes, self._pen = (self._pen or Pen()).change_to(wanted)
        return reset + codes

    def _slide_down(self, region: Region, by: int) -> str:
        """Terminals move only whole lines up and down. What lies beside the region is mended afterwards."""
        if not 0 < abs(by) < region.height:
            return ""
        lines, unknown = self._shown[region.y : region.bottom], self._unknown_lines(abs(by))
        if not self._slide_pays(region, unknown + lines[:-by] if by > 0 else lines[-by:] + unknown):
            return ""
        self._cursor.lose()
        insert_or_delete = f"\x1b[{abs(by)}{'L' if by > 0 else 'M'}"
        return f"\x1b[{region.y + 1};{region.bottom}r\x1b[{region.y + 1};1H{insert_or_delete}\x1b[r"

    def _slide_across(self, region: Region, by: int) -> str:
        """Places are deleted at one edge and inserted at the other, so what lies beyond it stays put."""
        if not 0 < abs(by) < region.width:
            return ""
        places, near, far = abs(by), region.x, region.right - abs(by)
        deleted, inserted = (far, near) if by > 0 else (near, far)
        slid = [line.copy() for line in self._shown[region.y : region.bottom]]
        for line in slid:
            del line[deleted : deleted + places]
            line[inserted:inserted] = [None] * places
        if not self._slide_pays(region, slid):
            return ""
        edits = ((deleted, f"\x1b[{places}P"), (inserted, f"\x1b[{places}@"))
        return "".join(self._cursor.move_to(x, y) + edit for x, edit in edits for y in region.line_range)

    def _slide_pays(self, region: Region, slid: list[Line]) -> bool:
        """Take these lines as shown, if they leave less to mend than those that are."""
        lines = slice(region.y, region.bottom)
        saved = _differences(self._wanted[lines], self._shown[lines]) - _differences(
            self._wanted[lines], slid
        )
        if saved <= _SPOTS_A_SLIDE_COSTS * region.height:
            return False
        self._shown[lines] = slid
        return True

    def _unknown_lines(self, height: int) -> list[Line]:
        return [[None] * self._size.width for _ in range(height)]


def _places_to_draw(wanted: Line, shown: Line) -> list[int]:
    """Return the places that differ, and the blanks beside a block that goes.

    In some fonts a block spills over its sides, and xterm leaves the spill behind as a sliver.
    """
    differing = list(compress(count(), map(ne, wanted, shown)))
    spilt = {
        beside
        for x in differing
        if (old := shown[x]) and old.text in _BLOCKS and (new := wanted[x]) and new.text != old.text
        for beside in (x - 1, x + 1)
        if 0 <= beside < len(wanted) and (spot := wanted[beside]) and spot.text == " "
    }
    return sorted(spilt.union(differing)) if spilt else differing


def _differences(lines: list[Line], others: list[Line]) -> int:
    return sum(sum(map(ne, line, other)) for line, other in zip(lines, others, strict=True))
