"""The painter, which knows what the terminal shows and what it should show, and sends the difference."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import compress, count
from operator import ne
from typing import TYPE_CHECKING

from rich.color import ColorSystem
from rich.segment import Segment
from textual.geometry import Offset, Region, Size

from app.tui.terminal.pens import Line, Pen, screen_cells, switch_pen

if TYPE_CHECKING:
    from app.tui.terminal.picture_layer import PictureLayer

_SCROLL_COST_PER_LINE = 2  # a scroll's escape sequences are about as long as those of so many cells
_BLOCK_CHARACTERS = frozenset(map(chr, range(0x2580, 0x25A0)))


@dataclass(slots=True)
class _Run:
    """Changed cells side by side, which one pen can draw."""

    x: int
    y: int
    end: int
    pen: Pen
    text: str = ""
    ends_wide: bool = False


class Painter:
    """A double buffer for the terminal. Any number of calls of `draw` go out as one `frame`."""

    def __init__(self, colour_system: ColorSystem) -> None:
        self._colour_system = colour_system
        self._size = Size(0, 0)
        self._wanted: list[Line] = []
        self._shown: list[Line] = []
        self._dirty_lines: set[int] = set()
        self._scrolls: dict[Region, Offset] = {}
        self._pen: Pen | None = None
        self._cursor = _Cursor()
        self.pictures: PictureLayer | None = None
        self._picture_deletion = ""

    def set_pictures(self, pictures: "PictureLayer | None") -> None:
        """Show pictures over the text through this layer, or none. The next frame removes any others."""
        if self.pictures:
            self.pictures.cache.close()
            self.invalidate()
        self.pictures = pictures
        for y, line in enumerate(self._shown):
            if any(cell and cell.over for cell in line):  # a layer learns of pictures as their text is sent
                self._forget(Region(0, y, self._size.width, 1))

    def resize(self, size: Size) -> None:
        """Start afresh with empty buffers, unless they have this size already."""
        if size != self._size:
            self._size = size
            self._wanted = self._unknown_lines(size.height)
            self.invalidate()

    def invalidate(self) -> None:
        """Make the next frame redraw everything, as something else may have drawn on the terminal."""
        self._shown = self._unknown_lines(self._size.height)
        self._dirty_lines = set(range(self._size.height))
        self._pen = None
        self._cursor.invalidate()
        if self.pictures:
            self._picture_deletion += self.pictures.reset()

    def draw(self, x: int, y: int, segments: Iterable[Segment]) -> None:
        """Put text into the next frame, clipped to the screen."""
        width, height = self._size
        if 0 <= y < height and 0 <= x < width:
            cells = [cell for segment in segments for cell in screen_cells(segment, self._colour_system)]
            del cells[width - x :]
            self._wanted[y][x : x + len(cells)] = cells
            self._dirty_lines.add(y)

    def note_scroll(self, region: Region, by: Offset) -> None:
        """Record that a region's content has moved. The terminal moves it too, where that saves bytes."""
        if self._size.region.contains_region(region):
            self._scrolls[region] = self._scrolls.get(region, Offset()) + by

    def frame(self, cursor: Offset | None = None) -> str:
        """Return the output that brings the terminal up to date. The caller must send it."""
        output = [self._picture_deletion]
        self._picture_deletion = ""
        if self.pictures:
            for region in self.pictures.follow(self._wanted, self._shown, self._dirty_lines):
                self._forget(region)
            if not self.pictures.is_empty:  # terminals disagree on whether pictures slide with the text
                self._scrolls.clear()
        for region, by in self._scrolls.items():
            if self._size.region.contains_region(region):
                output.append(self._scroll_vertically(region, by.y))
                output.append(self._scroll_horizontally(region, by.x))
                self._dirty_lines.update(region.line_range)
        self._scrolls.clear()
        runs = []
        for y in sorted(self._dirty_lines):
            runs += self._changed_runs(y)
            self._shown[y] = self._wanted[y].copy()
        self._dirty_lines.clear()
        # A colour's code is four times as long as a move, so all that one pen draws goes out together.
        for run in sorted(runs, key=lambda run: run.pen.sort_key):
            output += [self._move_to(run.x, run.y), self._switch_pen(run.pen), run.text]
            self._cursor.advance(run.text, run.end - run.x)
            # Terminals disagree on how wide some characters are, and on where the last column leaves off.
            if run.ends_wide or run.end == self._size.width:
                self._cursor.invalidate()
        if self.pictures:
            output.append(self.pictures.frame(self._move_to_picture))
        if cursor is not None and self._size.contains_point(cursor):  # a dialog may reach past a small window
            output.append(self._move_to(*cursor))
        self._cursor.mark_inexact()  # another program may move it between frames
        return "".join(output)

    def _forget(self, region: Region) -> None:
        """Make the next frame send this region's text, whether or not it has changed."""
        for y in region.line_range:
            self._shown[y][region.x : region.right] = [None] * region.width
            self._dirty_lines.add(y)

    def _move_to_picture(self, x: int, y: int) -> str:
        move = self._cursor.move_to(x, y)
        if self.pictures and self.pictures.protocol.replaces_text:
            self._cursor.invalidate()  # terminals disagree on where such a picture leaves it
        return move

    def _changed_runs(self, y: int) -> list[_Run]:
        """Return the parts of a line that must be drawn, from left to right."""
        wanted = self._wanted[y]
        runs: list[_Run] = []
        run = None
        for x in _columns_to_draw(wanted, self._shown[y]):
            cell = wanted[x]
            if cell is None or (run and x < run.end):
                continue
            if not cell.text:  # half of a wide character is drawn by drawing the whole
                x -= 1
                cell = wanted[x] or cell
            merged_pen = None
            if run and run.end == x and not run.ends_wide:
                merged_pen = run.pen.merge(cell.pen)
            if run and merged_pen:
                run.pen = merged_pen
            else:
                run = _Run(x, y, x, cell.pen)
                runs.append(run)
            next_cell = wanted[x + 1] if x + 1 < len(wanted) else None
            run.ends_wide = next_cell is not None and not next_cell.text
            run.text += cell.text
            run.end = x + (2 if run.ends_wide else 1)
        return runs

    def _move_to(self, x: int, y: int) -> str:
        """Return output that moves the cursor. Rewriting a short gap can be shorter than a move."""
        old = self._cursor.position
        move = self._cursor.move_to(x, y)
        if not self._pen or old is None:
            return move
        old_x, old_y = old
        if old_y != y or not 0 < x - old_x < len(move):
            return move
        gap = ""
        for cell in self._wanted[y][old_x:x]:
            if not (cell and cell.text and not cell.over and self._pen.merge(cell.pen) == self._pen):
                return move
            gap += cell.text
        return gap if gap.isascii() else move

    def _switch_pen(self, wanted: Pen) -> str:
        reset = "" if self._pen else "\x1b[0m"
        sequence, self._pen = switch_pen(self._pen or Pen(), wanted)
        return reset + sequence

    def _scroll_vertically(self, region: Region, by: int) -> str:
        """Return output that moves the region's lines down by so many, or nothing if that does not pay.

        Terminals move only whole lines, so what lies beside the region is redrawn afterwards.
        """
        distance = abs(by)
        if not 0 < distance < region.height:
            return ""
        lines = self._shown[region.y : region.bottom]
        if by > 0:
            scrolled = self._unknown_lines(distance) + lines[:-distance]
            edit = f"\x1b[{distance}L"  # insert lines
        else:
            scrolled = lines[distance:] + self._unknown_lines(distance)
            edit = f"\x1b[{distance}M"  # delete lines
        if not self._scroll_saves_bytes(region, scrolled):
            return ""
        self._shown[region.y : region.bottom] = scrolled
        self._cursor.invalidate()
        set_margins = f"\x1b[{region.y + 1};{region.bottom}r"
        move_to_top = f"\x1b[{region.y + 1};1H"
        reset_margins = "\x1b[r"
        return set_margins + move_to_top + edit + reset_margins

    def _scroll_horizontally(self, region: Region, by: int) -> str:
        """Return output that moves the region right by so many columns, or nothing if that does not pay.

        Cells are deleted at one edge and inserted at the other, so what lies beyond the region stays put.
        """
        distance = abs(by)
        if not 0 < distance < region.width:
            return ""
        if by > 0:
            delete_at = region.right - distance
            insert_at = region.x
        else:
            delete_at = region.x
            insert_at = region.right - distance
        scrolled = [line.copy() for line in self._shown[region.y : region.bottom]]
        for line in scrolled:
            del line[delete_at : delete_at + distance]
            line[insert_at:insert_at] = [None] * distance
        if not self._scroll_saves_bytes(region, scrolled):
            return ""
        self._shown[region.y : region.bottom] = scrolled
        deletions = [self._cursor.move_to(delete_at, y) + f"\x1b[{distance}P" for y in region.line_range]
        insertions = [self._cursor.move_to(insert_at, y) + f"\x1b[{distance}@" for y in region.line_range]
        return "".join(deletions + insertions)

    def _scroll_saves_bytes(self, region: Region, scrolled: list[Line]) -> bool:
        wanted = self._wanted[region.y : region.bottom]
        shown = self._shown[region.y : region.bottom]
        cells_saved = _count_differences(wanted, shown) - _count_differences(wanted, scrolled)
        return cells_saved > _SCROLL_COST_PER_LINE * region.height

    def _unknown_lines(self, height: int) -> list[Line]:
        return [[None] * self._size.width for _ in range(height)]


class _Cursor:
    """Tracks the terminal's cursor, and finds the shortest escape sequence for each move.

    Terminals disagree on how wide some characters are. After one of those the position is inexact, and
    only a move to the right along the same line is relative.
    """

    def __init__(self) -> None:
        self.position: tuple[int, int] | None = None  # None where it is not known
        self._is_exact = False

    def invalidate(self) -> None:
        self.position = None

    def mark_inexact(self) -> None:
        self._is_exact = False

    def advance(self, text: str, width: int) -> None:
        """Follow text that was written at the cursor."""
        if self.position:
            x, y = self.position
            self.position = (x + width, y)
            self._is_exact &= text.isascii()

    def move_to(self, x: int, y: int) -> str:
        """Return the escape sequence for the move."""
        old = self.position
        self.position = (x, y)
        absolute = f"\x1b[{y + 1};{x + 1}H"
        if old:
            old_x, old_y = old
            if old_y == y and old_x <= x:
                return _horizontal_move(x - old_x)
            if old_y <= y and self._is_exact:
                relative = _relative_move(y - old_y, "B") + _horizontal_move(x - old_x)
                if len(relative) < len(absolute):
                    return relative
        self._is_exact = True
        return absolute


def _horizontal_move(columns: int) -> str:
    if columns >= 0:
        return _relative_move(columns, "C")
    backspaces = "\b" * -columns
    return min(backspaces, _relative_move(-columns, "D"), key=len)


@cache
def _relative_move(distance: int, direction: str) -> str:
    """Return the escape sequence for a move down (B), right (C) or left (D)."""
    if distance == 0:
        return ""
    if distance == 1:
        return f"\x1b[{direction}"
    return f"\x1b[{distance}{direction}"


def _columns_to_draw(wanted: Line, shown: Line) -> list[int]:
    """Return the columns that differ, and the blanks beside a block character that is replaced.

    In some fonts a block spills over its sides, and xterm leaves the spill behind as a sliver.
    """
    differing = list(compress(count(), map(ne, wanted, shown)))  # this way the loop runs in C
    beside_blocks: set[int] = set()
    for x in differing:
        old = shown[x]
        new = wanted[x]
        if old and new and old.text in _BLOCK_CHARACTERS and new.text != old.text:
            beside_blocks.update(column for column in (x - 1, x + 1) if _is_blank(wanted, column))
    if not beside_blocks:
        return differing
    return sorted(beside_blocks.union(differing))


def _is_blank(line: Line, x: int) -> bool:
    cell = line[x] if 0 <= x < len(line) else None
    return cell is not None and cell.text == " " and not cell.over


def _count_differences(lines: list[Line], others: list[Line]) -> int:
    return sum(sum(map(ne, line, other)) for line, other in zip(lines, others, strict=True))
