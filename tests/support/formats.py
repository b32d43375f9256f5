"""What the tests of the file formats share."""

import struct

import pytest

from app.store.sources.encoding import decode_file
from app.store.sources.toollib import read_replay
from core.errors import SapperError
from core.formats import binary_replays, detect, rawvf
from core.formats.lines import clean_lines, clean_text

RAWVF_HEAD = "Width: 4\nHeight: 3\nMines: 2\nBoard:\n*000\n0000\n000*\nEvents:\n"


def read(content, extension="", **choices):
    data = content.encode() if isinstance(content, str) else content
    return detect.read(data, extension, read_replay, decode_file, **choices)


def refusal(content, extension="", **choices):
    with pytest.raises(SapperError) as refused:
        read(content, extension, **choices)
    return str(refused.value)


def raw_replay(path):
    """The button events of a RAWVF or a binary replay, before they are turned into moves."""
    if path.suffix == ".rawvf":
        return rawvf.read_replay(clean_lines(clean_text(decode_file(path.read_bytes()))))[0]
    data = path.read_bytes()
    return read_replay(binary_replays.identify(data), data)


def evf():
    """Version 3, on the layout `.*.`: a reveal, a flag, and the winning reveal after 1.5 seconds."""
    header = struct.pack(">5BHB2H", 3, 0x80, 0, 1, 3, 1, 16, 0, 2) + (1500).to_bytes(3)
    names = b"\0".join([b"Maker", b"A\x1b[2Jnn", b"", b"", b"1", b"2", b"", b"", b""])
    clicks = [(2, 0, 8), (3, 40, 8), (4, 500, 24), (5, 600, 24), (2, 1400, 40), (3, 1540, 40)]
    events = b"".join(
        bytes([code]) + at_ms.to_bytes(3) + struct.pack(">2H", x, 8) for code, at_ms, x in clicks
    )
    return header + names + bytes([0b0100_0000]) + events + b"\xff"


def evfs(*games):
    """A set of EVF replays, each with a checksum of two bytes."""
    return b"\0\0\2" + b"".join(b"game\0" + len(game).to_bytes(4) + game + b"\7\7" for game in games)


def avf(player):
    """Arbiter's win on the layout `.*.`, with the player's name given as bytes."""
    board = b"4abcd\6" + bytes([2, 0, 0, 1, 1, 2]) + b"\7" * 12
    summary = b"\x7f=[3|W3H1M1|1.3.2026.12:00:00:0000|1.12:00:02:0000|B2T3.00]"
    clicks = [(3, 1, 8), (5, 1, 8), (3, 3, 40), (5, 3, 40)]
    events = b"".join(bytes([code, 0, second, x, 0, 0, 0, 8]) for code, second, x in clicks)
    end = b"\rRealTime: 2.00\rSkin: 3.1\r" + player + b"\rMinesweeper Arbiter 0.52.3. Copyright"
    return board + summary + events + bytes(8) + end
