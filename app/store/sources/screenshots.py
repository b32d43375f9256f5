"""A screenshot as a document. The reader, with Pillow and NumPy, is imported only once there is a picture."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from app.screenshots.reading import Reading, TiltedBoard
from app.store.sources.pictures import unread_picture_format
from core.edges import Edge
from core.errors import SapperError
from core.formats.document import Document, OptionNeeded
from core.grid import Cell, Grid, rows_with
from core.settings import LEVELS
from core.snapshot import Snapshot, snapshot_of
from core.symbols import COVERED, FLAG

if TYPE_CHECKING:
    from PIL.Image import Image

# The three levels, and then the old Beginner, Expert on its side, and Google's three boards.
STANDARD_TOTALS = {
    **{Grid(*LEVELS[name][:2]): LEVELS[name][2] for name in ("beginner", "intermediate", "expert")},
    Grid(8, 8): 10,
    Grid(30, 16): 99,
    Grid(8, 10): 10,
    Grid(14, 18): 40,
    Grid(20, 24): 99,
}


class PictureOptions(NamedTuple):
    """What the player says of a picture."""

    size: Grid | None = None
    mines_left: int | None = None  # on the game's own counter
    is_whole: bool = False  # the picture cuts off no part of the board


class BoardNotFound(SapperError):
    """The reader found no board in a sound picture. It may find one if it is told the size."""

    def __init__(self, cause: SapperError, image: "Image") -> None:
        super().__init__(str(cause))
        self.image = image


@dataclass(frozen=True, eq=False)
class Screenshot:
    """A picture and what was read from it, in the light of the player's corrections."""

    image: "Image"
    reading: Reading
    corrections: Mapping[Cell, str] = field(default_factory=dict)

    @classmethod
    def read(cls, image: "Image", size: Grid | None = None) -> "Screenshot":
        """Return the board in a picture. Raises `BoardNotFound` if there seems to be none."""
        from app.screenshots.reader import read_screenshot

        try:
            screenshot = cls(image, read_screenshot(image, size))
        except TiltedBoard:
            raise
        except SapperError as error:
            raise BoardNotFound(error, image) from None
        if size not in (None, screenshot.grid):
            raise BoardNotFound(
                SapperError(f"the board that was found is {screenshot.grid}, not {size}"), image
            )
        return screenshot

    @property
    def grid(self) -> Grid:
        return Grid(len(self.reading.rows), len(self.reading.rows[0]))

    def look_alikes(self, cell: Cell) -> list[Cell]:
        """Return the other cells that look like this one, in reading order."""
        groups = self.reading.groups
        wanted = groups[cell.row][cell.column]
        cells = (
            Cell(row, column)
            for row, line in enumerate(groups)
            for column, group in enumerate(line)
            if group == wanted
        )
        return [other for other in cells if other != cell]

    def is_plainly_covered(self, cell: Cell) -> bool:
        """Return whether a cell was read as covered beyond doubt, and looks as most such cells do."""
        reading = self.reading
        if reading.rows[cell.row][cell.column] != COVERED or cell in reading.doubtful:
            return False
        # A chequered board has two plain looks, with about half of the covered cells in each.
        return 3 * (len(self.look_alikes(cell)) + 1) > "".join(reading.rows).count(COVERED)

    def corrected(self, cell: Cell, symbol: str) -> "Screenshot":
        """Return the picture read again, given that this cell and all that look like it show `symbol`."""
        from app.screenshots.reader import read_cells

        overruled = self.look_alikes(cell)
        corrections = {other: old for other, old in self.corrections.items() if other not in overruled}
        corrections[cell] = symbol
        return Screenshot(self.image, read_cells(self.image, self.reading.lattice, corrections), corrections)


@dataclass(frozen=True, kw_only=True)
class ScreenshotDocument(Document):
    """The position in a picture. Its `view` has the doubtful cells covered."""

    screenshot: Screenshot
    # As the player gave them, even if they play no part yet.
    given_total: int | None = None
    mines_left: int | None = None


def trusted_view(
    rows: Sequence[str], doubtful: Collection[Cell], total: int | None, open_edges: Collection[Edge]
) -> Snapshot:
    """Return the snapshot to solve, save or play: one in which the doubtful cells are covered."""
    covered = rows_with(rows, dict.fromkeys(doubtful, COVERED))
    return snapshot_of(covered, total, open_edges, frozenset(doubtful))


def unusual_total_warning(grid: Grid, total: int | None) -> str:
    """Return a warning if the mines left and the flags make an unusual total for the size, or else "".

    Some games count the flags placed and not the mines left, and a wrong total proves wrong cells safe.
    """
    usual = STANDARD_TOTALS.get(grid, total)
    if total in (None, usual):
        return ""
    return f"flags and mines left make {total}, but {grid} usually has {usual}: check them"


def decode_picture(data: bytes) -> "Image":
    """Return the image in a picture's bytes. Raises `SapperError` if it is damaged or too large."""
    if name := unread_picture_format(data):
        raise SapperError(f"{name} pictures are not read: save it as PNG or JPEG")
    from app.screenshots.decoding import decode

    return decode(data)


def read_picture(image: "Image", mines: int | None, options: PictureOptions) -> ScreenshotDocument:
    """Return the position in an image. Its notes say what became of a total that could not just be used."""
    screenshot = Screenshot.read(image, options.size)
    reading = screenshot.reading
    open_edges = frozenset() if options.is_whole else reading.lattice.open_edges
    notes = []
    total = mines
    if options.mines_left is not None and reading.doubtful:
        notes.append("the mines left give no total yet, as a doubtful cell may be a flag")
    elif options.mines_left is not None:
        total = options.mines_left + "".join(reading.rows).count(FLAG)
        if warning := unusual_total_warning(screenshot.grid, total):
            notes.append(warning)
    if total is not None and open_edges:
        if total == STANDARD_TOTALS.get(screenshot.grid):
            open_edges = frozenset()
            notes.append(f"{screenshot.grid} with {total} mines is a standard board, so it is taken as whole")
        else:
            notes.append("the total plays no part, as the picture may cut the board off")
    if total is not None and total > screenshot.grid.area:
        raise OptionNeeded("mines", f"a total of {total} is more than the {screenshot.grid} board can hold")
    return ScreenshotDocument(
        format="picture",
        kind="position",
        view=trusted_view(reading.rows, reading.doubtful, total, open_edges),
        notes=tuple(notes),
        screenshot=screenshot,
        given_total=mines,
        mines_left=options.mines_left,
    )
