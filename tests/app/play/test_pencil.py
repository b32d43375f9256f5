"""Pencil marks are saved with the game, and change nothing else about it."""

import shutil
from dataclasses import replace

import pytest

from app.play.daily import daily_start
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from core import Cell, Reveal
from core.formats import sapper as sapper_format
from tests.support.saved_games import BEGUN, action, record

ONE_B = Cell.parse("1B")
ONE_D = Cell.parse("1D")


def the_file():
    [path] = data_folder().glob("games/*/*.sapper")
    return path


def begun(moves=BEGUN):
    in_play = GamesInPlay(data_folder(), lambda: 0)
    session = in_play.begin(record())
    for word in moves.split():
        session.play(action(word))
    return in_play, session


@pytest.mark.parametrize("moves", ["", BEGUN])
def test_marks_outlast_a_kill(tmp_path, moves):
    in_play, session = begun(moves)
    session.pencil.toggle(ONE_D, "m")
    session.pencil.clear()
    session.pencil.toggle(ONE_B, "s")
    shutil.copytree(data_folder(), tmp_path / "killed")
    in_play.leave()
    later = GamesInPlay(tmp_path / "killed")
    later.resume().pencil.toggle(ONE_D, "s")
    later.leave()
    last = GamesInPlay(tmp_path / "killed")
    assert last.resume().pencil.marks == {ONE_B: "s", ONE_D: "s"}
    last.leave()


def test_marks_change_nothing_else_in_the_record():
    in_play, session = begun()
    before = session.record
    session.pencil.cycle(ONE_B)
    assert (
        sapper_format.read(the_file().read_text())
        == session.record
        == replace(before, pencil=((ONE_B, "m"),))
    )
    in_play.leave()


def test_a_game_of_version_2_takes_marks():
    begun()[0].leave()
    the_file().write_text(the_file().read_text().replace(sapper_format.FIRST_LINE, "sapper 2\n"))
    in_play = GamesInPlay(data_folder())
    session = in_play.resume()
    session.resume()
    session.pencil.cycle(ONE_B)
    assert sapper_format.read(the_file().read_text()) == session.record
    in_play.leave()


def test_a_mark_is_saved_though_a_copy_with_the_same_moves_has_replaced_the_file():
    in_play, session = begun()
    the_file().write_text(the_file().read_text() + "0 pause\n")
    session.pencil.cycle(ONE_B)
    assert sapper_format.read(the_file().read_text()).pencil == ((ONE_B, "m"),)
    in_play.leave()


def test_a_daily_board_with_only_marks_is_still_the_first_try_when_resumed():
    first = GamesInPlay(data_folder())
    session = first.begin(daily_start(first.history, "beginner").record)
    cell = next(session.snapshot.cells_showing("#"))
    session.pencil.cycle(cell)
    first.leave()
    second = GamesInPlay(data_folder())
    session = second.resume()
    session.play(Reveal(cell))
    assert session.origin == "daily"
    second.leave()


def test_marks_come_back_in_line_mode_and_spoken_mode(sapper):
    begun()[0].leave()
    sapper("--text", "--resume", "--aid", "pencil", stdin="?1B\n")
    said = sapper("--spoken", "--aid", "pencil", stdin="look 1B\n+1D\n").out
    assert "You marked it maybe a mine." in said
    assert "01 1m2s#" in sapper("--text", "--resume", "--aid", "pencil", stdin="").out
