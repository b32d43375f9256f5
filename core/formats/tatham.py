"""Game IDs of Simon Tatham's Mines: `WxH:X,Y,mHEX`, where HEX is a bit for each cell."""

import re
from hashlib import sha1

from core.errors import Malformed, quoted
from core.formats.decoding import Line
from core.formats.document import Document, pick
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
_TO_BITS, _TO_CELLS = str.maketrans(".*", "01"), str.maketrans("01", ".*")


def is_id(text: str) -> bool:
    """Say whether it is meant as a game ID, sound or not. A title like `12:30` or `9x9:easy` is not."""
    match = _match(text)
    if not match or not match["game"]:
        return bool(match and match["height"])
    game = match["game"].lower()
    is_word = game.isalpha() and not re.fullmatch("[mu]?[a-f]*", game)
    return not is_word and bool(match["height"] or len(game) > 2)


def is_saved_game(text: str) -> bool:
    return text.startswith("SAVEFILE:41:Simon Tatham")


def read(lines: list[Line], *, board: int | None = None) -> Document:
    """Read a file with an ID on each line. `board` picks one of several, from 1."""
    line = pick([line for line in lines if is_id(line.text)], board, "game IDs")
    with line.blamed():
        return read_id(line.text)


def read_id(text: str) -> Document:
    """Read the layout and the start from one game ID.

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
    if stranger := re.search("[^0-9a-f]", digits):
        raise Malformed(f"{quoted(stranger[0])} in the game ID is not a hex digit")
    if len(digits) != (needed := _digits_for(grid.area)):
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
    return f"{grid.columns}x{grid.rows}:{first}m{bitmap.hex()[: _digits_for(grid.area)]}"


def _match(text: str) -> re.Match[str] | None:
    if "%" in text:  # a link to the web version
        text = re.sub("%(2[3cC]|3[aA])", lambda escape: chr(int(escape[1], 16)), text)
    return _ID.fullmatch(text)


def _digits_for(cells: int) -> int:
    return (cells + 3) // 4


def _mask_front(bitmap: bytes) -> bytes:
    """Each half is masked by a hash of the other, so each step undoes itself."""
    half = len(bitmap) // 2
    return _xor_with_stream(bitmap[:half], bitmap[half:]) + bitmap[half:]


def _mask_back(bitmap: bytes, cells: int) -> bytes:
    half = len(bitmap) // 2
    back = _xor_with_stream(bitmap[half:], bitmap[:half])
    unused = -cells % 8  # these bits feed the other hash, so they must be clear
    return bitmap[:half] + back[:-1] + bytes([back[-1] >> unused << unused])


def _xor_with_stream(data: bytes, seed: bytes) -> bytes:
    seeded = sha1(seed, usedforsecurity=False)
    stream = bytearray()
    while len(stream) < len(data):
        block = seeded.copy()
        block.update(b"%d" % (len(stream) // seeded.digest_size))
        stream += block.digest()
    return (int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])).to_bytes(len(data))
