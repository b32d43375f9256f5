from itertools import product
from typing import get_args

import pytest
from rich.color import Color, ColorSystem
from textual.geometry import Size

from app.store.config.preferences import THEMES
from app.tui.board.tiles import Focus, Highlight, Tile, TileCache
from app.tui.theme.colours import ANSI_AS_SENT, ANSI_AS_SHOWN, contrast
from app.tui.theme.look import Look, Role


def number(colour):
    return colour.downgrade(ColorSystem.STANDARD).number


def in_xterm(style):
    """Return the ink and the ground that xterm shows, which brightens what is bold."""
    colours = ANSI_AS_SHOWN[number(style.color) | 8 * bool(style.bold)], ANSI_AS_SHOWN[number(style.bgcolor)]
    return colours[::-1] if style.reverse else colours


def drawn(theme):
    tiles = TileCache(Look(theme, "unicode", "16"), Size(2, 1))
    return lambda *fields, **named: in_xterm(tiles[Tile(*fields, **named)][0][0].style)


def test_each_colour_reaches_the_terminal_as_its_own_number():
    assert [number(Color.parse(colour)) for colour in ANSI_AS_SENT] == list(range(16))


@pytest.mark.parametrize("theme", THEMES)
def test_every_sign_can_be_read(theme):
    colours = drawn(theme)
    states = product(
        "12345678#F?*XW+", [0], (None, *get_args(Focus)), (None, *get_args(Highlight)), (None, 0, 30, 100)
    )
    assert [state for state in states if contrast(*colours(*state)) < 3] == []


@pytest.mark.parametrize("theme", THEMES)
def test_every_kind_of_text_can_be_read(theme):
    look = Look(theme, "unicode", "16")
    for role, ground in product(get_args(Role), (look.palette.page, look.palette.bar)):
        assert contrast(*in_xterm(look.role_style(role, ground))) >= 3, role


@pytest.mark.parametrize("theme", THEMES)
def test_the_parts_of_a_proof_and_the_cursor_each_have_their_own_ground(theme):
    colours = drawn(theme)
    plain = [colours("#", 0), colours("0", 0)]
    proof = [
        colours("1", 0, highlight="number"),
        colours("#", 0, highlight="safe"),
        colours("#", 0, highlight="mined"),
    ]
    assert len({ground for _, ground in plain + proof}) == 5
    for symbol in "#0F":
        assert colours(symbol, 0, "cursor")[1] not in {ground for _, ground in [*plain, colours("F", 0)]}
