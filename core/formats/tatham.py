"""Game IDs of Simon Tatham's Mines: `WxH:X,Y,mHEX`, where HEX is a bit for each cell."""

import re
from hashlib import sha1

from core.errors import Malformed, quoted
from core.formats.document import Document, pick
from core.formats.lines import Line
from core.grid import Cell
from core.layout import Layout
from core.settings import check_grid

MIN_SIDE = 3  # for Tatham's own program; Sapper reads and writes narrower boards too

_ID = re.compile(
    r"""[\s"'`<]*+(?:game\ id:\s*+|https?://[^\s\#]*+\#)?
    (?P<width>[0-9]{1,12})(?:x(?P<height>[0-9]{1,12}))?(?:n[0-9]++%?)?a?
    (?:\#(?P<seed>[0-9]++)|:(?P<game>[\w,]++))["'`>.]*+\s*+""",
    re.IGNORECASE | re.VERBOSE,
)
_GAME = re.compile(r"(?:(?P<x>[0-9]{1,12}),(?P<y>[0-9]{1,12}),?)?(?P<form>[mu]?)(?P<digits>.*)")
_TO_BITS = str.maketrans(".*", "01")
_TO_CELLS = str.maketrans("01", ".*")


def is_id(text: str) -> bool:
    """Return whether the text is meant as a game ID, valid or not. A title like `9x9:easy` is not."""
    match = _match(text)
    if not match or not match["game"]:
        return bool(match and match["height"])
    game = match["game"].lower()
    is_word = game.isalpha() and not re.fullmatch("[mu]?[a-f]*", game)
    return not is_word and bool(match["height"] or len(game) > 2)


def is_saved_game(text: str) -> bool:
    return text.startswith("SAVEFILE:41:Simon Tatham")


def read(lines: list[Line], *, board: int | None = None) -> Document:
    """Return the layout from a file with an ID on each line. `board` picks one of several, from 1."""
    line = pick([line for line in lines if is_id(line.text)], board, "game IDs")
    with line.blamed():
        return read_id(line.text)


def read_id(text: str) -> Document:
    """Return the layout and the start in one game ID.

    >>> read_id("5x5:2,1,m91b71c8").layout.rows
    ('....*', '....*', '.....', '.**..', '.....')
    """
    match = _match(text)
    if not match:
        raise Malformed(f"{quoted(text)} is not a game ID like 5x5:2,1,m91b71c8")
    if match["seed"] or match["game"][0] in "rR":
        raise Malformed("this ID holds a random seed, not a layout: copy the game ID after the first click")
    grid = check_grid(int(match["height"] or match["width"]), int(match["width"]))
    game = _GAME.fullmatch(match["game"].lower())
    assert game, "every part of the pattern is optional"
    digits = game["digits"]
    if invalid := re.search("[^0-9a-f]", digits):
        raise Malformed(f"{quoted(invalid[0])} in the game ID is not a hex digit")
    needed = _hex_digit_count(grid.area)
    if len(digits) != needed:
        raise Malformed(f"the ID of a {grid} board needs {needed} hex digits, not {len(digits)}")
    bitmap = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if game["form"] == "m":
        bitmap = _mask_front(_mask_back(bitmap, grid.area))
    cells = f"{int.from_bytes(bitmap):0{8 * len(bitmap)}b}".translate(_TO_CELLS)
    layout = Layout(cells[first : first + grid.columns] for first in range(0, grid.area, grid.columns))
    return Document.of_layout("tatham", layout, Cell(int(game["y"]), int(game["x"])) if game["x"] else None)


def game_id(layout: Layout, start: Cell | None) -> str:
    """Return the masked ID, which gives nothing away to the eye.

    >>> game_id(Layout(["....*", "....*", ".....", ".**..", "....."]), Cell(1, 2))
    '5x5:2,1,m91b71c8'
    """
    grid = layout.grid
    bits = "".join(layout.rows).translate(_TO_BITS) + "0" * (-grid.area % 8)
    bitmap = _mask_back(_mask_front(int(bits, 2).to_bytes(len(bits) // 8)), grid.area)
    first = "" if start is None else f"{start.column},{start.row},"
    return f"{grid.columns}x{grid.rows}:{first}m{bitmap.hex()[: _hex_digit_count(grid.area)]}"


def _match(text: str) -> re.Match[str] | None:
    if "%" in text:  # a link to the web version
        text = re.sub("%(2[3cC]|3[aA])", lambda escape: chr(int(escape[1], 16)), text)
    return _ID.fullmatch(text)


def _hex_digit_count(cells: int) -> int:
    return (cells + 3) // 4


def _mask_front(bitmap: bytes) -> bytes:
    """Return the bitmap with its first half XORed by a hash of the second. Twice undoes it."""
    half = len(bitmap) // 2
    return _xor_with_stream(bitmap[:half], bitmap[half:]) + bitmap[half:]


def _mask_back(bitmap: bytes, cells: int) -> bytes:
    """Return the bitmap with its second half XORed by a hash of the first. Twice undoes it."""
    half = len(bitmap) // 2
    back = _xor_with_stream(bitmap[half:], bitmap[:half])
    unused = -cells % 8  # these bits feed the other hash, so they must be clear
    return bitmap[:half] + back[:-1] + bytes([back[-1] >> unused << unused])


def _xor_with_stream(data: bytes, seed: bytes) -> bytes:
    """Return the data XORed with SHA-1(seed + "0"), SHA-1(seed + "1") and so on."""
    seeded = sha1(seed, usedforsecurity=False)
    stream = bytearray()
    while len(stream) < len(data):
        block = seeded.copy()
        block.update(b"%d" % (len(stream) // seeded.digest_size))
        stream += block.digest()
    return (int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])).to_bytes(len(data))
