"""Pictures in real pseudo-terminals that answer as different terminals do."""

import shlex
import signal
import sys
from contextlib import contextmanager

import pytest

from tests.support.picture_terminal import KITTY, WITH_SIXEL, XTERM, Make, PictureTerminal, named

BOARD = ["--rows", "4", "--columns", "5", "--mines", "3", "--seed", "1"]
# The same program, but patient with the line, as the machine that runs the tests may be busy.
PATIENT = (
    "import app.cli, app.tui.terminal.picture_support as s; s._SPEED_TEST_SECONDS = s._LATE_SECONDS = 30; "
)
FOOT = Make(named("foot(1.13.1)"), WITH_SIXEL)
DOWN = "\x1b[B"
RIGHT = "\x1b[C"
LEFT = "\x1b[D"


def sapper(*options, first=""):
    return [sys.executable, "-c", f"{PATIENT}{first}raise SystemExit(app.cli.main())", *BOARD, *options]


@contextmanager
def playing(make, *options, command=None, **variables):
    with PictureTerminal(command or sapper(*options), env=variables, make=make) as terminal:
        terminal.wait_for("Quit", 30)
        yield terminal


def wait_for_pictures(terminal, count=20):
    def count_shown():
        screen = terminal.screen
        return len(screen.kitty) + len({(each.x, each.y) for each in screen.sixel.values()})

    terminal.wait_for(lambda: count_shown() == count, 30)


def has_sent_pictures(terminal):
    return b"a=p" in terminal.output or b"\x1bP0" in terminal.output


def quit_cleanly(terminal):
    terminal.type("q")
    assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize("make", [KITTY, XTERM], ids=["kitty", "xterm"])
def test_the_text_comes_first_and_no_picture_is_left_in_the_shell(make):
    with playing(make) as terminal:
        wait_for_pictures(terminal)
        assert terminal.output.index(b"Quit") < terminal.output.index(b"\x1b[>0q")
        quit_cleanly(terminal)
        assert terminal.screen.placements == []


def test_ctrl_z_takes_the_pictures_away_and_fg_brings_them_back():
    script = f"set -m; {shlex.join(sapper())}; echo stopped; read; fg"
    with playing(KITTY, command=["bash", "-c", script]) as terminal:
        wait_for_pictures(terminal)
        terminal.type("\x1a")
        terminal.wait_for("stopped")
        assert terminal.screen.placements == []
        terminal.screen.images.clear()  # as kitty does when the screen is switched
        terminal.type("\r")
        wait_for_pictures(terminal)
        quit_cleanly(terminal)


@pytest.mark.parametrize("ending", ["a crash", "a signal"])
def test_no_picture_outlives_the_program(ending):
    faulty = "import app.play.session as p; p.Session.play = None; "
    with playing(KITTY, command=sapper(first=faulty)) as terminal:
        wait_for_pictures(terminal)
        if ending == "a crash":
            terminal.type(" ")
        else:
            terminal.signal(signal.SIGTERM)
        assert terminal.wait_for_exit(30) != 0
        assert terminal.screen.placements == []


def test_a_zoom_draws_the_tiles_at_the_new_size():
    def sizes():
        shown = terminal.screen.placements
        return [(each.pixels.width / each.columns, each.pixels.height / each.lines) for each in shown]

    with playing(KITTY) as terminal:
        wait_for_pictures(terminal)
        assert sizes() == [(10, 20)] * 20
        terminal.zoom(12, 25)
        terminal.wait_for(lambda: sizes() == [(12, 25)] * 20)


def test_a_size_that_a_browser_has_rounded_up_does_not_make_pictures_spill():
    with playing(XTERM._replace(window="\x1b[4;480;770t")) as terminal:
        wait_for_pictures(terminal)
        assert {each.pixels.width for each in terminal.screen.sixel.values()} == {8 * 770 // 80}


def test_an_untested_terminal_is_offered_pictures_once_and_one_key_switches_them():
    with playing(FOOT) as terminal:
        terminal.wait_for("pictures. T turns them on or off.")
        assert not has_sent_pictures(terminal)
        quit_cleanly(terminal)
    with playing(FOOT) as terminal:
        terminal.wait_for(lambda: b"[16t" in terminal.output)
        terminal.settle()
        assert "pictures" not in terminal.text
        terminal.type("T")
        wait_for_pictures(terminal)
        quit_cleanly(terminal)
    with playing(FOOT) as terminal:
        wait_for_pictures(terminal)
        terminal.type("T")
        terminal.wait_for("Pictures are off.")
        wait_for_pictures(terminal, 0)


@pytest.mark.parametrize(
    ("options", "variables"),
    [
        (["--graphics", "off"], {}),
        (["--graphics", "kitty", "--ascii"], {}),
        (["--graphics", "kitty"], {"NO_COLOR": "1"}),
        (["--graphics", "sixel"], {"ZELLIJ": "0"}),
        ([], {"TERM": "tmux-256color"}),
    ],
)
def test_the_board_stays_text_and_the_terminal_is_not_asked(options, variables):
    with playing(KITTY, *options, **variables) as terminal:
        terminal.type("T")
        terminal.wait_for("Pictures ")
        quit_cleanly(terminal)
        assert not has_sent_pictures(terminal)
        assert b"\x1b[c" not in terminal.output
        assert b"[16t" not in terminal.output


def test_the_preferences_dialog_turns_pictures_on_and_off():
    with playing(KITTY, "--graphics", "off") as terminal:
        terminal.type(",")
        terminal.wait_for("Pictures")
        assert "Sixel" not in terminal.text
        terminal.type(DOWN + DOWN + LEFT + "q")
        wait_for_pictures(terminal)
        terminal.type(",")
        terminal.wait_for("Largest cells")
        terminal.type(DOWN + DOWN + RIGHT + "qT")
        terminal.wait_for("Pictures are turned off in the preferences.")
        assert terminal.screen.placements == []


def test_going_from_a_chosen_protocol_to_auto_asks_the_terminal():
    with playing(XTERM, "--graphics", "kitty") as terminal:
        terminal.type(",")
        terminal.wait_for("Kitty")
        terminal.type(DOWN + DOWN + LEFT + "q")
        terminal.wait_for(lambda: terminal.screen.sixel and not terminal.screen.kitty, 30)


def test_a_chosen_protocol_asks_for_nothing_but_the_size():
    with playing(Make(), "--graphics", "kitty") as terminal:
        wait_for_pictures(terminal)
        assert not any(question in terminal.output for question in (b"[>0q", b"\x1b[c", b"a=q"))


@pytest.mark.parametrize(
    "make",
    [Make("", "", "", "", "", ""), KITTY._replace(character="\x1b[6;0;99999t")],
    ids=["no answers", "a wrong size"],
)
def test_a_terminal_that_answers_wrongly_or_never_gets_the_text_board(make):
    with playing(make) as terminal:
        terminal.wait_for(lambda: (b"[16t" if make.name else b"[>0q") in terminal.output)
        terminal.type("T")
        terminal.wait_for("Pictures cannot be shown here.")
        assert "Ready" in terminal.text
        quit_cleanly(terminal)
        assert not has_sent_pictures(terminal)


def test_an_answer_that_comes_as_the_player_quits_does_not_reach_the_shell():
    script = f"{shlex.join(sapper())}; echo ended; read -r line; echo got:${{#line}}"
    with PictureTerminal(["bash", "-c", script]) as terminal:
        terminal.held_answers = []
        terminal.wait_for(lambda: b"[>0q" in terminal.output, 30)
        terminal.type("q")
        terminal.wait_for(lambda: b"\x1b[?1003l" in terminal.output)
        terminal.settle(0.3)
        terminal.type("".join(terminal.held_answers))
        terminal.wait_for("ended")
        terminal.type("\r")
        terminal.wait_for("got:0")
