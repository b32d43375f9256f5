"""How the time to read or refuse an input grows: ten times as long is 10 if linear, and 100 if quadratic."""

import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import Timer

from app.store.config.preferences_file import PreferencesFile
from app.store.sources.loading import is_board, load_pasted
from core import Cell, SapperError
from core.formats.text import read_position_line
from tests.benchmarks.figure import Figure

AT_MOST = 25
RECORD = "sapper 2\nrows: 2\ncolumns: 3\nmines: 1\nevents:\nlayout:\n*..\n...\n"
RAWVF = "RawVF_Version: Rev6\nWidth: 3\nHeight: 1\nBoard:\n0*0\nEvents:\n"


def first_board(text):
    load_pasted(text, board=1)


def preferences(text):
    with TemporaryDirectory() as folder:
        Path(folder, "config.toml").write_text(text)
        PreferencesFile(Path(folder), str).load()


# The reader, and an input as its start, a part that is repeated, how often at first, and its end.
INPUTS = {
    "a line of commas": (first_board, "", ",", 4000, ""),
    "a line of bars": (first_board, "", "|", 4000, ""),
    "a long list": (first_board, "[", "1,", 450, "]"),
    "spaces in brackets": (first_board, "[1][", " ", 900, "1]\n[1][#]"),
    "capitals and a dash": (first_board, "1#\n", "A", 900, "-1\n##"),
    "spaces after a count": (first_board, "1", " ", 2000, "/z"),
    "titled boards": (first_board, "", "A title\n*..\n...\n\n", 300, ""),
    "boards as CSV": (first_board, "", "*,.,.\n.,.,.\n\n", 300, ""),
    "boards as tables": (first_board, "", "| 1 | # |\n|---|---|\n| # | # |\n\n", 200, ""),
    "a list that is never closed": (first_board, "[", "1, 0,\n", 300, ""),
    ".mine positions": (first_board, "", "3x1x1\n1HH\n", 1000, ""),
    "Tatham's game IDs": (first_board, "", "5x5:2,1,m91b71c8\n", 1000, ""),
    "a record's moves": (first_board, RECORD, "0 1A flag\n", 1000, ""),
    "a record's undos": (first_board, RECORD, "0 2B reveal\n0 undo\n", 500, ""),
    "a record's track": (first_board, RECORD + "0 2B reveal\ntrack: ", "aaa", 2000, ";\n"),
    "a replay's clicks": (first_board, RAWVF, "0 rc (1 1)\n0 rr (1 1)\n", 300, ""),
    "a board in place of a file's name": (is_board, "", "1x", 2000, ""),
    "spaces in a batch line": (read_position_line, "1", " ", 2000, "z"),
    "accents in a cell's name": (Cell.parse, "1A", "\u0301\u0316", 1000, ""),
    "a wrong preference under comments": (preferences, "", "# [ a note\n", 500, "colour = 1\n"),
}


def run(quick):
    for name, (read, start, part, count, end) in INPUTS.items():
        small = _milliseconds(read, start + part * count + end, quick)
        large = _milliseconds(read, start + part * count * 10 + end, quick)
        yield Figure(f"{name}, 10 n / n", large, small, "ms", AT_MOST)


def _milliseconds(read, text, quick):
    """Return the least processor time of a few tries, each long enough for a coarse clock."""

    def read_or_refuse():
        with suppress(SapperError):
            read(text)

    timer = Timer(read_or_refuse, timer=time.process_time)
    calls = 1
    while timer.timeit(calls) < 0.03:
        calls *= 4
    return 1000 * min(timer.repeat(1 if quick else 3, calls)) / calls
