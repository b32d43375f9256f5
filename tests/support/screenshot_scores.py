"""Scores the screenshot reader against pictures whose true position is known.

A picture's label is the `.txt` beside it: digits, `#`, `F`, and `?` for a cell that is not scored. Beside a
piece of a board, an `.edges` file names the edges beyond which the board may go on, as in `top left`.
"""

import io
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from PIL import Image

from app.screenshots.decoding import decode
from app.screenshots.reader import read_cells, read_screenshot
from core import Cell, ImpossiblePosition, SapperError, analyse
from core.grid import Grid
from core.position import Fragment

# Folders of the looks that most players have. One is a single picture, as its folder also has a rare look.
COMMON_LOOKS = {"classic", "online-light", "online-dark/night", "google", "win7", "gnome", "kmines", "tatham"}
SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp"}
MOST_CORRECTIONS = 3
UNSCORED = "?"


@dataclass(frozen=True)
class LabelledPicture:
    look: str
    name: str
    data: bytes
    rows: tuple
    open_edges: frozenset | None  # None for a piece of a board whose edges nobody has noted

    def __str__(self):
        return f"{self.look}/{self.name}"

    @property
    def is_common(self):
        return self.look in COMMON_LOOKS or str(self) in COMMON_LOOKS


@dataclass(frozen=True)
class ReadingScore:
    """How one picture was read. All but `corrections` and `unsafe` describe the first reading."""

    reading: object  # None if the picture was refused
    right_size: bool
    wrong: frozenset  # empty if the size is wrong
    corrections: int | None  # how many made it exactly right, or None if too many
    unsafe: frozenset  # cells called safe but not proven, before or after a correction

    @property
    def exact(self):
        return self.corrections == 0


def picture_paths(folder):
    """Return the paths of the pictures in or below a folder."""
    return sorted(path for path in Path(folder).resolve().rglob("*") if path.suffix.lower() in SUFFIXES)


def labelled_pictures(folder):
    """Yield each picture in or below a folder that has a label. Its look is the name of its own folder."""
    for path in picture_paths(folder):
        if not path.with_suffix(".txt").is_file():
            continue
        rows = tuple(path.with_suffix(".txt").read_text().split())
        note = path.with_suffix(".edges")
        if note.is_file():
            open_edges = frozenset(note.read_text().split())
        else:
            open_edges = None if _safe_cells(rows, ()) is None else frozenset()
        yield LabelledPicture(path.parent.name, path.stem, path.read_bytes(), rows, open_edges)


def altered(data, *, scale=1, jpeg=False):
    """Return a picture's file after scaling, or after JPEG at quality 75."""
    image = Image.open(io.BytesIO(data)).convert("RGB")
    image = image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.BICUBIC)
    file = io.BytesIO()
    image.save(file, "JPEG" if jpeg else "PNG", quality=75, compress_level=1)
    return file.getvalue()


def score(picture):
    """Return the score of a picture, with a player who gives the size if it is wrong, then corrects cells."""
    size = _size(picture.rows)
    first = reading = _read(picture.data)
    unsafe = unproven_safe_cells(first, picture) if first else set()
    right_size = first is not None and _size(first.rows) == size
    wrong = frozenset(_wrong_cells(first, picture) if right_size else ())
    if not right_size:
        reading = _read(picture.data, size)
    corrections = {}
    needed = None
    for made in range(0 if right_size else 1, MOST_CORRECTIONS + 1):
        if reading is None or _size(reading.rows) != size:
            break
        if corrections:
            reading = read_cells(decode(picture.data), reading.lattice, corrections)
        unsafe |= unproven_safe_cells(reading, picture)
        cell = min(_wrong_cells(reading, picture), default=None)
        if cell is None:
            needed = made
            break
        corrections[cell] = picture.rows[cell.row][cell.column]
    return ReadingScore(first, right_size, wrong, needed, frozenset(unsafe))


def unproven_safe_cells(reading, picture):
    """Return the cells that a reading calls safe, and that the true position neither shows nor proves safe.

    Where the true edges are not known, those of the reading are taken on trust.
    """
    trusted = [
        "".join("#" if (y, x) in reading.doubtful else symbol for x, symbol in enumerate(row))
        for y, row in enumerate(reading.rows)
    ]
    called_safe = (_safe_cells(trusted, reading.lattice.open_edges) or set()) - reading.doubtful
    true_edges = reading.lattice.open_edges if picture.open_edges is None else picture.open_edges
    proven = _safe_cells(picture.rows, true_edges) or set()
    proven |= {cell for cell, symbol in _symbols(picture.rows).items() if symbol.isdigit()}
    down, across = _offset(reading.rows, picture.rows)
    return {cell for cell in called_safe if (cell.row + down, cell.column + across) not in proven}


def _read(data, size=None):
    try:
        return read_screenshot(decode(data), size=size)
    except SapperError:
        return None


def _size(rows):
    return Grid(len(rows), len(rows[0]))


def _symbols(rows):
    return {Cell(y, x): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}


def _wrong_cells(reading, picture):
    read = _symbols(reading.rows)
    return [cell for cell, symbol in _symbols(picture.rows).items() if symbol not in (UNSCORED, read[cell])]


def _safe_cells(rows, open_edges):
    """Return the cells that the digits prove safe with no total, or None if they contradict each other."""
    covered = [row.replace("F", "#").replace(UNSCORED, "#") for row in rows]
    try:
        return set(analyse(Fragment(covered, open_edges)).safe)
    except ImpossiblePosition:
        return None


def _offset(rows, true_rows):
    """Return the rows and columns by which to move a reading so that most of its numbers meet true ones."""
    truth = _symbols(true_rows)
    numbers = [(cell, symbol) for cell, symbol in _symbols(rows).items() if symbol in "12345678"]

    def agreement(offset):
        down, across = offset
        return sum(truth.get((y + down, x + across)) == symbol for (y, x), symbol in numbers)

    # A grid of the right size may still be a line off, so each range reaches one further.
    spare = [true - read for true, read in zip(_size(true_rows), _size(rows), strict=True)]
    ranges = [sorted(range(min(0, lines) - 1, max(0, lines) + 2), key=abs) for lines in spare]
    return max(product(*ranges), key=agreement)
