"""Turning pictures on in an emulated terminal, and comparing them with the boards on the screen."""

import time
from functools import lru_cache

from app.tui.board.graphics import show_pictures
from app.tui.board.view import BoardView
from app.tui.terminal.picture_protocols import SixelProtocol
from app.tui.terminal.pictures import picture_over
from app.tui.terminal.reports import CharacterSize
from app.tui.widgets.page import Page
from core import Cell
from tests.support.cells import tile_region
from tests.support.emulator import full_repaint
from tests.support.picture_model import Pixels, Placement, decode_sixel

LOWEST_WINDOW = 6  # below this, widgets lie over each other


def use_pictures(app, terminal, protocol, character=(4, 8)):
    terminal.pictures.character = character
    show_pictures(app, app.context, (protocol, CharacterSize(*character)))


async def check_pictures(player, terminal):
    """No picture may be out of date, and once all are drawn every cell in view must have its own."""

    def are_all_drawn():
        shown = terminal.pictures.placements
        due = pictures_due(player, terminal.pictures.character)
        assert len(set(shown)) == len(shown), "one picture lies on another"
        stale = sorted(each[:4] for each in set(shown) - due)
        assert not stale, "\n".join([f"stale pictures at {stale[:5]}", *terminal.lines])
        return len(shown) == len(due) or player.app.size.height < LOWEST_WINDOW

    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        try:
            if are_all_drawn():
                return
        except AssertionError:  # a job's answer may have come between the last frame and the check
            await player.settle()
            are_all_drawn()
        await player.pilot.pause(0.01)
    raise AssertionError("\n".join(["some cells never got their pictures", *terminal.lines]))


def pictures_due(player, character):
    """The placements that the boards call for. Where they go comes from the boards, not from the painter."""
    app = player.app
    layer = app.painter.pictures
    if layer is None or not isinstance(app.screen, Page):
        return set()
    is_sixel = isinstance(layer.protocol, SixelProtocol)
    window = app.size.region.shrink((0, 0, int(is_sixel), 0))
    full_repaint(app)
    due = set()
    for board in app.screen.query(BoardView):
        if not board.display or board.overlay.curtain:
            continue
        view = board.view
        room = board.region.intersection(window)
        for row in range(view.top, view.top + view.shown.rows):
            top = view.region_of(Cell(row, 0)).y
            styles = [style for text, style, _ in board.render_line(top) for _ in text]
            for cell in (Cell(row, column) for column in range(view.left, view.left + view.shown.columns)):
                region = tile_region(board, cell).translate(board.region.offset)
                if region.right == room.right + 1 and view.can_put_names_inside:  # only its gap is cut off
                    region = region.shrink((0, 1, 0, 0))
                if room.contains_region(region):
                    picture = picture_over(styles[region.x - board.region.x]).picture
                    assert picture.tile.symbol.replace("+", "*") == board.snapshot[cell]
                    assert picture.theme == app.preferences.theme
                    due.add(Placement(*region, pixels_of(picture, character, is_sixel)))
    return due


@lru_cache(maxsize=2000)
def pixels_of(picture, character, is_sixel):
    image = picture.draw(picture.size.width * character[0], picture.size.height * character[1])
    if is_sixel:
        return decode_sixel(SixelProtocol().encode(image).partition("q")[2].removesuffix("\x1b\\"))
    return Pixels(*image.size, image.tobytes())
