import random

import pyte
import pytest
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size

from app.tui.terminal.painter import Painter
from tests.support.emulator import as_seen, characters_of

RED, BLUE = Style(color="#ff0000", bgcolor="#000011"), Style(color="#0000ff", bgcolor="#000011", bold=True)
STYLES = [None, RED, BLUE, Style(bgcolor="#334455", underline=True), Style(color="color(9)", reverse=True)]
WIDTH, HEIGHT = 24, 8


@pytest.fixture
def painter():
    painter = Painter(ColorSystem.TRUECOLOR)
    painter.resize(Size(WIDTH, HEIGHT))
    painter.draw(0, 0, [Segment("abcdef", RED)])
    painter.frame()
    return painter


def test_what_the_terminal_shows_already_is_not_sent(painter):
    painter.draw(0, 0, [Segment("abc", RED), Segment("def", RED)])
    assert painter.frame() == ""


def test_only_the_characters_and_colours_that_differ_are_sent(painter):
    painter.draw(0, 0, [Segment("aXcdY", RED), Segment("Z", BLUE), Segment(" ", RED)])
    assert painter.frame() == "\x1b[1;6H\x1b[1;38;2;0;0;255mZ \x1b[6D\x1b[22;38;2;255;0;0mXcdY"


def test_a_chessboard_states_each_colour_once(painter):
    for y in range(4):
        painter.draw(0, y, [Segment("  ", Style(bgcolor=f"#00000{(x + y) % 2}")) for x in range(12)])
    assert painter.frame().count("48;2;") == 2


def test_changes_that_cancel_out_before_a_frame_cost_nothing(painter):
    for text in ("xxxxxx", "abcdef"):
        painter.draw(0, 0, [Segment(text, RED)])
    assert painter.frame() == ""


def test_after_forgetting_it_sends_everything(painter):
    painter.invalidate()
    assert painter.frame() == "\x1b[1;1H\x1b[0m\x1b[38;2;255;0;0;48;2;0;0;17mabcdef"


def test_control_characters_never_reach_the_terminal(painter):
    painter.draw(0, 0, [Segment("a\x1b[2J\x07\x9b", RED)])
    assert painter.frame() == "\x1b[1;2H[2J"


@pytest.mark.parametrize(("first", "way"), [("x", "\x1b[B\b"), ("⚑", "\x1b[3;12H")])
def test_it_steps_to_the_next_line_only_after_characters_of_a_sure_width(painter, first, way):
    painter.draw(11, 1, [Segment(first, RED)])
    painter.draw(11, 2, [Segment("y", RED)])
    assert painter.frame() == f"\x1b[2;12H{first}{way}y"


def test_a_block_that_goes_takes_its_spill_on_the_blanks_beside_it(painter):
    painter.draw(0, 1, [Segment("  ▀▀  ", RED)])
    painter.frame()
    painter.draw(2, 1, [Segment("▀▀", BLUE)])
    assert " " not in painter.frame()
    painter.draw(2, 1, [Segment("  ", RED)])
    assert painter.frame() == "\x1b[2;2H    "


def test_a_slide_across_leaves_what_is_beyond_the_region_in_place(painter):
    for text in ("abcdefghijklmnopqr", "cdefghijklmnopqrst"):
        painter.frame()
        painter.draw(0, 1, [Segment(f"< {text}|", RED)])
    painter.note_scroll(Region(2, 1, 18, 1), Offset(-2, 0))
    assert painter.frame() == "\x1b[2;3H\x1b[2P\x1b[16C\x1b[2@st"


def test_any_drawing_and_sliding_leaves_the_terminal_as_wanted():
    """A window wanders over a picture, with some of its slides told truly and some falsely."""
    chance, painter, screen = random.Random(1), Painter(ColorSystem.TRUECOLOR), pyte.Screen(WIDTH, HEIGHT)
    stream, sent = pyte.Stream(screen), ""
    stream.feed("\x1b[?7l")
    painter.resize(Size(WIDTH, HEIGHT))
    texts = ["ab", "c ", "  ", "🚩", "▀▀"]
    picture = [[Segment(chance.choice(texts), chance.choice(STYLES)) for _ in range(60)] for _ in range(60)]
    top = left = 25
    for _ in range(300):
        down, across = chance.choice([0, 0, -2, -1, 1, 2]), chance.choice([0, 0, -2, -1, 1, 2])
        top, left = min(max(top + down, 0), 50), min(max(left + across, 0), 45)
        picture[top + chance.randrange(HEIGHT)][left + chance.randrange(10)] = Segment(chance.choice(texts))
        lines = [
            [Segment("[ "), *row[left : left + 10], Segment(" ]")] for row in picture[top : top + HEIGHT]
        ]
        for y, line in enumerate(lines):
            painter.draw(0, y, line)
        told = Offset(-2 * across, -down) if chance.random() < 0.9 else Offset(3, 1)
        painter.note_scroll(Region(2, 1, 20, HEIGHT - 2), told)
        if chance.random() < 0.8:
            stream.feed(frame := painter.frame())
            sent += frame
            shown = [[as_seen(screen.buffer[y][x]) for x in range(WIDTH)] for y in range(HEIGHT)]
            assert shown == [characters_of(line, "truecolor") for line in lines]
    assert all(code in sent for code in ("1L", "1M", "2@", "2P"))


@pytest.mark.parametrize("place", [Offset(3, HEIGHT + 2), Offset(WIDTH, 0), Offset(-2, 1), Offset(2, -1)])
def test_a_text_cursor_outside_the_window_is_left_out(painter, place):
    assert [painter.frame(place), painter.frame(place + Offset(1, 0))] == ["", ""]
