"""A damaged file is read or refused in one plain line, and what is read can be used.

SAPPER_FUZZ_ROUNDS makes the run longer.
"""

import os
from contextlib import suppress
from random import Random

import pytest

from app.store.sources.encoding import decode_file
from core.errors import SapperError
from core.formats import detect
from core.formats.binary_replays import has_question_marks
from core.formats.conversion import WRITERS
from core.formats.replay import Replay
from core.formats.text import read_position_line
from core.layout import Layout
from tests.support.formats import RAWVF_HEAD

ROUNDS = int(os.environ.get("SAPPER_FUZZ_ROUNDS", "400"))
SOUND = {
    "layouts": b"Title\nstart: 2B\n*...\n....\n...*\n\nmines: 1\n* . .\n. . .\n",
    "position": b"mines: 3\n   ABCD\n01 00##\n02 01F#\n03 12#*\nMove?\n",
    "brackets": b"mines: 1\n[ ][1][#]\n[ ][1][#]\n",
    "chat": "||:bomb:||||1️⃣||⬜\n> >!1!<1️⃣⬜\n".encode(),
    "lists": b"grid = [[-1, 1, 0],\n [1, 1, 0], ['0', 0, 0.]]\n",
    "size line": b"2 3\n1 0 0\n0 0 1\n",
    "table": b"2 mines\n| | A | B | C |\n|---|---|---|---|\n| 1 | x | 2 | x |\n| 2 | x | x | x |\n",
    "box": b"open edges: top\n+----+\n|  1-|\n|111-|\n|----|\n+----+\n",
    "sheet": b"mines\t1\n\t\t\n1\t1\t\n#\t1\t\n",
    "one line": b"3 01##/01##/12##/####",
    "utf-16": "mines: 1\n1,#\n#,#\n".encode("utf-16"),
    "mbf": bytes([4, 3, 0, 2, 0, 0, 3, 2]),
    "hex": b"04 03 00 02 00 00 03 02",
    "mine": b"4x3x2\nF1HH\nHHHH\nHHH?\n",
    "tatham": b"5x5n4:2,1,m91b71c8\n",
    "rawvf": f"Player: A\nSquareSize: 16\nTime: 1.5\nSapperStart: 2B\n{RAWVF_HEAD}0.00 lc 2 2 (24 24)\n"
    "0.00 lr 2 2 (24 24)\n1 rc (8 8)\n1.1 mt\n1.2 sc (24 24) (r)\n1.50 lr (24 24)\n".encode(),
    "rmv": b"*rmv\0\2" + bytes(range(40)),
    "avf": b"4\0\0\0\0\6\2\2\0\1\1\1\x11\x38[3|W3H3M1",
}
BINARY_REPLAYS = ("rmv", "avf")  # only their heads, since a library reads the rest
KINDS = {
    **dict.fromkeys(("layouts", "chat", "lists", "size line", "mbf", "hex", "tatham"), "layout"),
    **dict.fromkeys(
        ("position", "table", "box", "sheet", "brackets", "one line", "utf-16", "mine"), "position"
    ),
    **dict.fromkeys(("rawvf", *BINARY_REPLAYS), "game"),
}
SPLINTERS = [
    *(character.encode() for character in "\n \t-09*#[]:,/x|+.'\"({`💣⬜\ufe0f\0\x1b²٣ßİſ\u2028\x85"),
    *(
        b"\n\n",
        b"\xff",
        b"9" * 5000,
        b"99999999",
        b"mines: 2\n",
        b"start: 1A\n",
        b"Board:\n",
        b"-1",
        b"||",
        b"---",
    ),
]
EXTENSIONS = ["", "", ".mbf", ".mine", ".rawvf", ".sapper", ".mvf"]


def damaged(data, random):
    for _ in range(random.choice([1, 1, 2, 4])):
        at = random.randrange(len(data) + 1)
        end = at + random.choice([0, 0, 1, 1, 5, len(data)])
        patch = random.choice([b"", random.choice(SPLINTERS), random.randbytes(1), data[at:end] * 2])
        data = data[:at] + patch + data[end:]
    return data


def stand_in_library(format, data):
    """Reads what Sapper itself reads of a binary replay, and makes up the rest."""
    return Replay(layout=Layout(["*.."]), events=(), question_marks=has_question_marks(format, data))


@pytest.mark.parametrize("name", SOUND)
def test_sound_files_are_read(name):
    assert detect.read(SOUND[name], "", stand_in_library, decode_file, board=1).kind == KINDS[name]


@pytest.mark.parametrize("name", SOUND)
def test_damaged_files(name):
    random = Random(name)
    read = 0
    for _ in range(ROUNDS):
        data = damaged(SOUND[name], random)
        with suppress(SapperError):
            read_position_line(data.decode("latin-1"))
        try:
            document = detect.read(
                data, random.choice(EXTENSIONS), stand_in_library, decode_file, board=random.choice([None, 1])
            )
        except SapperError as error:
            assert str(error).isprintable() and 0 < len(str(error)) < 300, data
            continue
        read += 1
        assert document.how_read.isprintable() and len(document.how_read) < 600, data
        assert document.position().grid == document.grid, data
        for extension, write in WRITERS.items():
            try:
                written = write(document).data
            except SapperError:
                continue
            back = detect.read(written, extension, stand_in_library, decode_file)
            assert (back.grid, back.mines) == (document.grid, document.mines), (data, extension)
    assert ROUNDS // 12 < read < ROUNDS, "some damage is harmless, and some is not"
