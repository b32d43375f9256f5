"""MBF and ABF layouts: width, height, a two-byte mine count, then each mine's column and row."""

import re
import struct

from core.errors import Malformed, SapperError
from core.formats.document import Document
from core.formats.lines import Line
from core.grid import Grid
from core.layout import Layout
from core.masks import find_all
from core.settings import check_grid
from core.symbols import MINE

MAX_SIDE = 255

_HEADER = struct.Struct(">BBH")
_HEX_LINE = re.compile(r"(?:[\s,]*+(?:0x)?[0-9a-f]{2}\b)++[\s,]*+", re.IGNORECASE)


def read(data: bytes) -> Document:
    """Return the layout in an MBF. Raises `Malformed` if its length or a mine's place is wrong."""
    if len(data) < _HEADER.size:
        raise Malformed(f"it is cut off: an MBF starts with {_HEADER.size} bytes, and this has {len(data)}")
    columns, rows, mines = _HEADER.unpack_from(data)
    size = _HEADER.size + 2 * mines
    if len(data) != size:
        fault = "cut off" if len(data) < size else "too long"
        expected = f"an MBF with {mines} mines has {size} bytes"
        raise Malformed(f"it is {fault}: {expected}, and this has {len(data)}")
    grid = check_grid(rows, columns)
    indices: set[int] = set()
    for number, (x, y) in enumerate(zip(data[4::2], data[5::2], strict=True), 1):
        if x >= columns or y >= rows:
            raise Malformed(f"mine {number} is off the {grid} board")
        if y * columns + x in indices:
            raise Malformed(f"mine {number} is on the same cell as an earlier one")
        indices.add(y * columns + x)
    return Document.of_layout("mbf", Layout.from_indices(grid, indices))


def is_valid(data: bytes) -> bool:
    """Return whether the bytes parse as an MBF from end to end. The format has no signature."""
    try:
        read(data)
    except SapperError:
        return False
    return True


def starts_like(data: bytes) -> bool:
    """Return whether the header is plausible, and all the mines that are present lie on the board."""
    if len(data) < _HEADER.size + 2:
        return False
    columns, rows, mines = _HEADER.unpack_from(data)
    coordinates = data[_HEADER.size : _HEADER.size + 2 * mines]
    return bool(
        0 < mines < rows * columns and max(coordinates[::2]) < columns and max(coordinates[1::2]) < rows
    )


def from_hex(lines: list[Line]) -> bytes | None:
    """Return the bytes of an MBF that is written as spaced hex, perhaps under a title, or else None."""
    hex_lines = [line for line in lines if _HEX_LINE.fullmatch(line.text)]
    if not hex_lines:
        return None
    digits = " ".join(line.text for line in hex_lines).lower().replace("0x", " ").replace(",", " ")
    data = bytes.fromhex(digits.translate({ord(sign): None for sign in set(digits) if sign.isspace()}))
    # Two bytes on a line may be a row number and two cells; a whole header on one line is no board.
    first_bytes = hex_lines[0].text.replace(",", " ").split(maxsplit=_HEADER.size)
    return data if len(first_bytes) >= _HEADER.size or is_valid(data) else None


def write(layout: Layout) -> bytes:
    """Return a layout as an MBF. Raises `SapperError` if the board is too large for the format."""
    rows, columns = layout.grid
    if max(rows, columns) > MAX_SIDE:
        limit = Grid(MAX_SIDE, MAX_SIDE)
        raise SapperError(f"an MBF holds at most {limit} cells, and this board is {layout.grid}")
    coordinates = (bytes((x, y)) for y, row in enumerate(layout.rows) for x in find_all(MINE, row))
    return _HEADER.pack(columns, rows, layout.mines) + b"".join(coordinates)
