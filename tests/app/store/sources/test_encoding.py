import subprocess
import sys

import pytest

from app.store.sources.encoding import decode, own_file_text
from tests.support.formats import RAWVF_HEAD, read

NAMES = [
    ("Jürgen Müller", "cp1252"),
    ("José", "cp1252"),
    ("Günther Größe", "cp1252"),
    ("王嘉宁", "gbk"),
    ("张三", "gbk"),
    ("李", "gbk"),
    ("刘洋(北京)", "gbk"),
    ("Александр", "utf-8"),
    ("王嘉宁", "utf-8"),
]


@pytest.mark.parametrize(("name", "encoding"), [*NAMES, ("Ann", "ascii"), ("", "ascii")])
def test_a_short_name_is_decoded(name, encoding):
    assert decode(name.encode(encoding)) == name


@pytest.mark.parametrize(("name", "encoding"), NAMES)
def test_a_name_keeps_its_own_encoding_inside_a_replay(name, encoding):
    program = "Program: Démineur\r\nPlayer: ".encode()
    record = read(program + name.encode(encoding) + b"\r\n" + RAWVF_HEAD.encode()).record
    assert (record.program, record.player) == ("Démineur", name)


def test_a_small_board_with_colour_codes_is_text():
    assert read(b"\x1b[34m1\x1b[0m#\n##\n", mines=1).view.rows == ("1#", "##")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_an_own_file_that_an_editor_saved_reads_the_same(encoding):
    text = "sapper 2\nrows: 1\nplayer: Jörg\n"
    assert own_file_text(text.replace("\n", "\r\n").encode(encoding)) == text


def test_sappers_own_files_do_not_wait_for_chardet():
    program = (
        "import sys; from app.store.sources.encoding import own_file_text;"
        "own_file_text('player: J\\xf6rg'.encode()); print('chardet' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("board", "encoding"),
    [
        ("01■■\n01■■\n12■■\n■■■■\n", "gbk"),
        ("0 1 □ □\r\n0 1 □ □\r\n1 2 □ □\r\n□ □ □ □", "gbk"),
        ("高级\n０１■■\n０１■■\n１２■■\n■■■■\n", "gbk"),
        ("★□□□\n□□□□\n□□□★\n", "gbk"),
        ("··1#\n··1#\n··1#\n", "gbk"),
        ("┌─┬─┐\n│1│#│\n├─┼─┤\n│#│#│\n└─┴─┘\n", "gbk"),
        ("··1#\n··1#\n··1#\n", "cp1252"),
        ("Größe\n01××\n01××\n12××\n××××\n", "cp1252"),
    ],
)
def test_a_board_of_symbols_reads_the_same_in_an_old_encoding(board, encoding):
    assert read(board.encode(encoding)) == read(board.encode())
