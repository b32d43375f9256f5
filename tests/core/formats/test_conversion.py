"""An export names all that its format cannot hold, and keeps the rest."""

from dataclasses import replace

import pytest

from app.store.sources.loading import load
from core import Cell, Layout
from core.formats.conversion import WRITERS
from core.formats.document import Document
from core.game import settings_for
from core.records.record import Note
from tests.support import ROOT
from tests.support.coached_games import scripted

BOARD = "*../.../..*"


def game(*more_moves, pencil=(), **rules):
    settings = replace(settings_for(Layout(BOARD.split("/"))), **rules)
    return Document.of_game("sapper", scripted(BOARD, "2B", *more_moves, settings=settings, pencil=pencil))


def file_holding(data, folder):
    path = folder / "file"
    path.write_bytes(data)
    return load(str(path))


@pytest.mark.parametrize(
    ("document", "left_out"),
    [
        (game(), []),
        (game(seed=7), ["the seed"]),
        (game(Note.HINT), ["the pauses and hints"]),
        (game(win="flags"), ["the rule that flags can win"]),
        (game(pencil=((Cell(0, 0), "m"),)), ["the pencil marks"]),
    ],
)
def test_rawvf_names_what_it_leaves_out(document, left_out):
    assert WRITERS[".rawvf"](document).left_out == left_out


@pytest.mark.parametrize(("fair", "strict"), [(False, True), (True, False), (True, True)])
def test_rawvf_keeps_fair_and_strict_play_and_so_gives_no_warning(fair, strict, tmp_path):
    data, left_out = WRITERS[".rawvf"](game(fair=fair, strict=strict))
    settings = file_holding(data, tmp_path).record.settings
    assert (settings.fair, settings.strict, left_out) == (fair, strict, [])


@pytest.mark.parametrize("extension", [".txt", ".mbf"])
def test_a_layout_leaves_out_the_deals_before_the_last(extension):
    dealt_again = load(str(ROOT / "tests/data/records/dealt-again.sapper"))
    assert WRITERS[extension](dealt_again).left_out[:2] == ["the moves", "the layouts before the last deal"]


@pytest.mark.parametrize("extension", [".mbf", ".sapper"])
def test_a_position_loses_its_open_cells(extension, tmp_path):
    position = file_holding(b"3x1x1\nM1H", tmp_path)
    assert WRITERS[extension](position).left_out == ["the open cells and flags"]


def test_a_mine_file_leaves_out_question_marks():
    marked = game("-1A", "-1A", question_marks=True)
    assert "the question marks" in WRITERS[".mine"](marked).left_out
