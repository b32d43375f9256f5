"""Terminals and settings that are unlike xterm's, each in a real pseudo-terminal."""

import re
import shutil
import sys
from contextlib import contextmanager

import pytest

from tests.support.terminal import ESCAPE, RIGHT, Terminal

SAPPER = [sys.executable, "-m", "app"]
TRUECOLOR = re.compile(rb"\x1b\[[\d;]*[34]8;2;")
BLOCKS = re.compile("[▀-▟]")
MOUSE_IN_PIXELS, MOUSE_IN_CHARACTERS = b"\x1b[?1016h", b"\x1b[?1016l"


@contextmanager
def playing(*options, **variables):
    with Terminal([*SAPPER, "--seed", "1", *options], (80, 24), variables) as terminal:
        terminal.wait_for("Quit", 30)
        terminal.settle()
        yield terminal


def visit(terminal, key, words):
    terminal.type(key)
    terminal.wait_for(words)
    terminal.settle()
    terminal.type(ESCAPE)
    terminal.wait_for(lambda: words not in terminal.text)


@pytest.mark.parametrize(("variables", "truecolor"), [({}, True), ({"STY": "1.pts-0.host"}, False)])
def test_truecolor_is_not_sent_to_gnu_screen(variables, truecolor):
    with playing(COLORTERM="truecolor", TERM="screen.xterm-256color", **variables) as terminal:
        visit(terminal, "n", "New game")
        assert bool(TRUECOLOR.search(terminal.output)) == truecolor


@pytest.mark.parametrize(("program", "flags"), [("iTerm.app", b"5"), ("ghostty", b"29")])
def test_iterm2_is_not_asked_to_report_all_keys_as_it_would_lose_chinese_input(program, flags):
    with playing(TERM_PROGRAM=program) as terminal:
        assert re.findall(rb"\x1b\[>(\d+)u", terminal.output)[-1] == flags


@pytest.mark.skipif(not shutil.which("screen"), reason="GNU screen is not installed")
def test_a_real_gnu_screen_shows_the_colours_of_a_256_colour_terminal(tmp_path):
    def grounds(terminal):
        return [[terminal.screen.buffer[y][x].bg for x in range(79)] for y in range(24)]

    with playing(COLORTERM="") as plain:
        wanted = grounds(plain)
    (tmp_path / "sockets").mkdir(0o700)
    (tmp_path / "screenrc").write_text("autodetach off\nterm screen-256color\n")
    command = ["screen", "-c", str(tmp_path / "screenrc"), *SAPPER, "--seed", "1"]
    variables = {"COLORTERM": "truecolor", "SCREENDIR": str(tmp_path / "sockets")}
    with Terminal(command, (80, 24), variables) as terminal:
        try:
            terminal.wait_for(lambda: grounds(terminal) == wanted, 30)
        finally:
            terminal.type("q")
        assert terminal.wait_for_exit() == 0


def test_the_windows_real_size_outvotes_columns_and_lines():
    with playing(COLUMNS="80", LINES="24") as terminal:
        for width, height in ((60, 16), (100, 30)):
            terminal.resize(width, height)
            terminal.wait_for(lambda: "Help" in terminal.screen.display[-1])
            terminal.settle()
            assert "⚑ 10" in terminal.screen.display[0]


@pytest.mark.parametrize("variables", [{"LC_ALL": "C"}, {"LC_ALL": "POSIX"}, {"LANG": "C", "LC_CTYPE": ""}])
def test_the_c_locale_is_sent_only_ascii(variables):
    with playing(**variables) as terminal:
        terminal.type(" f")
        terminal.wait_for("Playing")
        for key, words in (("?", "Esc closes"), ("n", "New game"), (",", "Preferences"), ("s", "Chart")):
            visit(terminal, key, words)
        assert terminal.output.isascii()


def test_glyphs_that_the_player_has_chosen_outvote_the_c_locale(home):
    home.mkdir()
    (home / "config.toml").write_text('glyphs = "unicode"\n')
    with playing(LC_ALL="C") as terminal:
        assert "⚑ 10" in terminal.text


def test_a_change_of_theme_under_the_c_locale_chooses_no_glyphs(home):
    with playing(LC_ALL="C") as terminal:
        terminal.type("t")
        terminal.wait_for("Theme: light")
        terminal.settle()
        assert terminal.output.isascii()
    assert "glyphs" not in (home / "config.toml").read_text()


@pytest.mark.parametrize(("program", "blocks"), [("Apple_Terminal", False), ("iTerm.app", True)])
def test_terminal_apps_board_is_drawn_without_block_characters(program, blocks):
    with playing(TERM_PROGRAM=program) as terminal:
        terminal.resize(120, 40)
        terminal.type(" ")
        terminal.wait_for("Playing")
        terminal.settle()
        assert bool(BLOCKS.search("".join(terminal.screen.display[1:-1]))) == blocks
        assert "⚑ 10" in terminal.text


@pytest.mark.parametrize(
    ("cell_pixels", "obeys", "left_in_pixels"),
    [((0, 0), True, False), ((10, 20), False, False), ((10, 20), True, False), ((10, 20), True, True)],
    ids=["it knows no pixel size", "it ignores mode 1016", "it obeys it", "another program left it on"],
)
def test_clicks_land_right_in_a_terminal_that_offers_mode_2048(cell_pixels, obeys, left_in_pixels):
    def in_pixels():
        output = MOUSE_IN_PIXELS + terminal.output if left_in_pixels else terminal.output
        return obeys and output.rfind(MOUSE_IN_PIXELS) > output.rfind(MOUSE_IN_CHARACTERS)

    def as_reported(x, y):
        return (x * cell_pixels[0], y * cell_pixels[1]) if in_pixels() else (x, y)

    with playing() as terminal:
        assert b"\x1b[?2048$p" in terminal.output
        terminal.type("\x1b[?2048;2$y")
        terminal.settle()
        terminal.type(f"\x1b[48;24;80;{24 * cell_pixels[1]};{80 * cell_pixels[0]}t")
        terminal.settle()
        terminal.move(*as_reported(31, 6))
        terminal.click(*as_reported(31, 6), RIGHT)
        terminal.wait_for("⚑ 9")
        terminal.settle()
        terminal.resize(100, 30)  # which it tells by the usual signal, as it was never asked for more
        terminal.wait_for(lambda: "Quit" in terminal.screen.display[-1])
        terminal.type("q")
        assert (terminal.wait_for_exit(), in_pixels()) == (0, False)
        assert b"\x1b[?2048h" not in terminal.output


@pytest.mark.parametrize("before", ["", "?"], ids=["the board", "a dialog"])
def test_ctrl_l_draws_over_what_another_program_has_written(before):
    with playing() as terminal:
        terminal.type(before)
        terminal.wait_for("Esc closes" if before else "Ready")
        terminal.settle(1.5)  # a dialog is laid out again once it has its scroll bar
        clean = terminal.text
        terminal.show(b"\x1b[1;1H" + b"Broadcast message\r\n" * 30)
        terminal.type("\x0c")
        terminal.wait_for(lambda: terminal.text == clean)


@pytest.mark.parametrize("keys", ["qy", "qn", "yq\x03", "s\x03"])
def test_keys_that_come_in_one_burst_with_quit_end_cleanly(keys):
    with playing() as terminal:
        terminal.type(keys)
        assert terminal.wait_for_exit() == 0, terminal.text


def test_the_terminal_has_the_mouse_after_a_drag_over_a_text_to_select():
    def reports_the_mouse():
        return terminal.output.rfind(b"\x1b[?1003h") > terminal.output.rfind(b"\x1b[?1003l")

    def copy_and_drag(x):
        terminal.type("c")
        terminal.wait_for("Select this")
        terminal.press(x, 2)
        terminal.release(x + 9, 2)
        terminal.wait_for("drag again")
        terminal.wait_for(lambda: not reports_the_mouse())

    with playing(PATH="") as terminal:
        terminal.type("c")
        terminal.wait_for("Nothing to paste?")
        copy_and_drag(0)
        terminal.type(ESCAPE)
        terminal.wait_for(reports_the_mouse)
        copy_and_drag(20)  # elsewhere, or it would be taken for a double click
        terminal.wait_for(lambda: terminal.output.count(b"\x1b[?1007h") == 2)
        terminal.type("\x1b[B" * 3)  # one notch of the wheel, in that mode
        terminal.wait_for(lambda: reports_the_mouse() and "Quit" in terminal.text)
        copy_and_drag(40)
        terminal.type("\x03")
        assert (terminal.wait_for_exit(), reports_the_mouse()) == (0, False)
