"""`info`, `convert` and `generate`."""

import io
import json
import os
import sys
from itertools import count

import pytest

from app.cli import main
from app.cli.commands import generate
from app.store.sources.loading import load
from core.errors import NoBoardFound
from core.game import Game
from core.grid import Cell
from core.moves import Reveal
from core.settings import MAX_SEED, Settings
from tests.support.formats import RAWVF_HEAD

LAYOUT = "start: 2B\n*...\n....\n...*\n"
POSITION = "mines: 2\nF###\n#1##\n####\n"
LOST = (
    f"Player: 王 [b]\n{RAWVF_HEAD}"
    "0 lc (24 24)\n0 lr (24 24)\n1 rc (56 40)\n1 rr (56 40)\n2 lc (8 8)\n2 lr (8 8)"
)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    path = tmp_path / "files"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


def facts(sapper, text):
    return json.loads(sapper("info", "-", "--json", stdin=text).out)


def test_info_on_a_layout(sapper):
    found = facts(sapper, LAYOUT)
    assert load(found.pop("tatham_id")).layout.rows == ("*...", "....", "...*")
    assert found == {
        "format": "text",
        "kind": "layout",
        "rows": 3,
        "columns": 4,
        "mines": 2,
        "level": None,
        "start": "2B",
        "layout": ["*...", "....", "...*"],
        "3bv": 2,
        "openings": 2,
        "islands": 0,
        "zini": 2,
        "human_zini": 2,
    }


def test_info_shows_no_id_that_tathams_program_would_refuse(sapper):
    assert facts(sapper, "*..\n...")["tatham_id"] is None
    assert "Tatham" not in sapper("info", "-", stdin="*..\n...").out


def test_info_on_a_position(sapper):
    found = facts(sapper, POSITION)
    assert (found["kind"], found["position"], found["covered"]) == ("position", ["F###", "#1##", "####"], 11)
    assert not {"layout", "3bv", "result"} & found.keys()
    assert "11 cells, 1 flag\n" in sapper("info", "-", stdin=POSITION).out


def test_info_on_a_game(sapper):
    found = facts(sapper, LOST)
    assert (found["result"], found["time_ms"], found["solved_3bv"], found["player"]) == (
        "lost",
        2000,
        0,
        "王 [b]",
    )
    assert found["clicks"] == {"left": 2, "right": 1, "chord": 0, "wasted": 0, "total": 3}


def test_info_on_a_game_that_has_no_mines_yet(sapper):
    record = f"sapper 1\nrows: 9\ncolumns: 9\nmines: 10\nseed: {MAX_SEED}\nevents:\n0 1A flag\n"
    found = facts(sapper, record)
    assert (found["result"], found["seed"], "layout" in found) == ("unfinished", str(MAX_SEED), False)
    assert "Result      unfinished" in sapper("info", "-", stdin=record).out


def test_info_survives_an_ascii_terminal(folder, monkeypatch):
    (folder / "game").write_text(LOST, encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")  # without it, output on Windows is UTF-8
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert main(["info", "game"]) == 0
    assert b"Player      ? [b]" in sys.stdout.buffer.getvalue()


@pytest.mark.parametrize(
    ("source", "out", "content", "left_out"),
    [
        (LAYOUT, "a.txt", LAYOUT.encode(), ""),
        (LAYOUT, "a.MBF", bytes([4, 3, 0, 2, 0, 0, 3, 2]), "the start"),
        (LAYOUT, "a.mine", b"4x3x2\nHHHH\nH1HH\nHHHH\n", "the layout"),
        (POSITION, "a.txt", POSITION.encode(), ""),
        (POSITION, "a.mine", b"4x3x2\nFHHH\nH1HH\nHHHH\n", ""),
        ("3x1x1\nM1H", "a.txt", b"mines: 1\n#1#\n", "the layout"),
        (LOST, "a.txt", LAYOUT.encode(), "the moves"),
        (LOST, "a.mine", b"4x3x2\nHHHH\nH1HH\nHHHF\n", "the moves or the layout"),
        ("3x1:0,0,u8", "a.txt", b"*..\n", "the start, which is a mine"),
    ],
)
def test_convert_writes_and_says_what_it_left_out(sapper, folder, source, out, content, left_out):
    remark = left_out and f"sapper: {out} was written without {left_out}\n"
    assert sapper("convert", "-", out, stdin=source) == (0, "", remark)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {out: content}


def test_a_game_survives_both_game_formats(sapper, folder):
    (folder / "first").write_text(LOST.replace("Player", "Program: X\nPlayer"), encoding="utf-8")
    assert sapper("convert", "first", "a.sapper") == sapper("convert", "a.sapper", "a.rawvf") == (0, "", "")
    assert load("first").record == load("a.sapper").record == load("a.rawvf").record


def test_a_layout_becomes_a_game_that_is_ready_to_play(sapper, folder):
    sapper("convert", "-", "a.sapper", stdin=LAYOUT)
    assert load("a.sapper").record.play().snapshot.rows == ("####", "#1##", "####")


@pytest.mark.parametrize(
    ("source", "out", "status", "cause"),
    [
        (LAYOUT, "a.avf", 2, "OUT must end in .txt, .mbf, .mine, .rawvf or .sapper"),
        (LAYOUT, "a.rawvf", 1, "RAWVF holds a game, and this is a layout"),
        (LAYOUT, "lost/a.txt", 1, "its folder does not exist"),
        (POSITION, "a.mbf", 1, "does not say where all the mines are"),
        (POSITION, "a.sapper", 1, "does not say where the mines are"),
        ("*" + "." * 255, "a.mbf", 1, "at most 255 x 255"),
        ("", "a.txt", 1, "standard input: it is empty"),
    ],
)
def test_a_conversion_that_fails_writes_nothing(sapper, folder, source, out, status, cause):
    outcome = sapper("convert", "-", out, stdin=source)
    assert (outcome.status, list(folder.iterdir())) == (status, [])
    assert cause in outcome.err


def test_convert_overwrites_only_with_force_and_only_when_all_is_written(sapper, folder, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    out = folder / "a.txt"
    out.write_text("dear")
    assert "give --force" in sapper("convert", "-", out, stdin=LAYOUT).err
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", disk_full)
        assert "no space left" in sapper("convert", "-", out, "--force", stdin=LAYOUT).err
    assert (list(folder.iterdir()), out.read_text()) == ([out], "dear")
    assert sapper("convert", "-", out, "--force", stdin=LAYOUT).status == 0
    assert out.read_text() == LAYOUT


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_convert_keeps_a_link_and_the_mode_of_its_file(sapper, folder):
    out, link, loop = folder / "a.txt", folder / "link.txt", folder / "loop.txt"
    out.touch(0o600)
    link.symlink_to(out)
    loop.symlink_to(loop)
    assert sapper("convert", "-", link, "--force", stdin=LAYOUT).status == 0
    assert (link.is_symlink(), out.read_text(), out.stat().st_mode & 0o777) == (True, LAYOUT, 0o600)
    assert "not an ordinary file" in sapper("convert", "-", loop, "--force", stdin=LAYOUT).err


def test_convert_does_not_call_a_dash_for_out_standard_input(sapper):
    assert "and '-' does not" in sapper("convert", "-", "-", stdin=LAYOUT).err


def test_generate_prints_the_board_that_the_seed_plays(sapper):
    game = Game(Settings(seed=7))
    game.apply(Reveal(Cell(4, 4)))
    assert sapper("generate", "--seed", 7) == (0, "\n".join(["start: 5E", *game.layout.rows, ""]), "")


def test_layout_k_is_that_of_the_seed_plus_k(sapper):
    singly = [sapper("generate", "--seed", seed, "--start", "1A").out for seed in (7, 8, 9)]
    assert sapper("generate", "--seed", 7, "--start", "1A", "--count", 3).out == "\n".join(singly)


def test_there_is_no_start_line_where_any_first_click_goes(sapper):
    assert set(sapper("generate", "--first-click", "any").out) == set("*.\n")


def test_a_drawn_seed_is_shown_and_gives_the_board_again(sapper):
    drawn = sapper("generate", "--level", "expert")
    assert sapper("generate", "--level", "expert", "--seed", drawn.err.removeprefix("seed ")).out == drawn.out


def test_seeds_cannot_run_past_the_last(sapper):
    assert sapper("generate", "--seed", MAX_SEED).status == 0
    outcome = sapper("generate", "--seed", MAX_SEED, "--count", 2)
    assert (outcome.status, outcome.out) == (2, "")
    assert "count must be at most 1" in outcome.err


@pytest.mark.parametrize("terminal", [True, False])
def test_a_long_search_shows_progress_only_on_a_terminal(sapper, monkeypatch, terminal):
    def search(settings, start, watch):
        watch(0.5)
        raise NoBoardFound("none was found")

    monkeypatch.setattr(generate, "generate", search)
    monkeypatch.setattr("app.cli.stderr.monotonic", count().__next__)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    outcome = sapper("generate", "--no-guess", "--seed", 3)
    assert (outcome.status, "50%" in outcome.err) == (1, terminal)
    assert outcome.err.split("\r")[-1] == "sapper: seed 3: none was found\n"
