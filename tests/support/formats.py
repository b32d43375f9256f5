"""What the tests of the file formats share."""

import struct

import pytest

from app.store.sources.encoding import decode_file
from app.store.sources.toollib import read_replay
from core.errors import SapperError
from core.formats import binary_replays, detect, rawvf
from core.formats.decoding import clean_text, lines_of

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
        return rawvf.read_replay(lines_of(clean_text(decode_file(path.read_bytes()))))[0]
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
