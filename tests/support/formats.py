"""What the tests of the file formats share."""

import pytest

from app.store.sources.toollib import read_replay
from core.errors import SapperError
from core.formats import binary_replays, detect, rawvf
from core.formats.decoding import decode, lines_of

RAWVF_HEAD = "Width: 4\nHeight: 3\nMines: 2\nBoard:\n*000\n0000\n000*\nEvents:\n"


def read(content, extension="", **choices):
    data = content.encode() if isinstance(content, str) else content
    return detect.read(data, extension, read_replay, **choices)


def refusal(content, extension="", **choices):
    with pytest.raises(SapperError) as refused:
        read(content, extension, **choices)
    return str(refused.value)


def raw_replay(path):
    """The button events of a RAWVF or a binary replay, before they are turned into moves."""
    if path.suffix == ".rawvf":
        return rawvf.read_replay(lines_of(decode(path.read_bytes())))
    data = path.read_bytes()
    return read_replay(binary_replays.identify(data), data)
