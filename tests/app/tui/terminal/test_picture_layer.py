"""A frame in the middle of a new layout may draw tiles partly over each other, even equal ones."""

import random
from typing import NamedTuple

import pyte
import pytest
from PIL import Image
from rich.color import ColorSystem
from rich.segment import Segment
from textual.geometry import Size

from app.jobs import Jobs
from app.tui.terminal.painter import Painter
from app.tui.terminal.picture_cache import PictureCache
from app.tui.terminal.picture_layer import PictureLayer
from app.tui.terminal.picture_protocols import PROTOCOLS
from app.tui.terminal.pictures import style_under
from app.tui.terminal.reports import CharacterSize
from tests.support.picture_model import PictureScreen

WINDOW = Size(12, 5)


class Block(NamedTuple):
    size: Size

    def draw(self, width, height):
        return Image.new("RGB", (width, height))

    def likely_next(self):
        return ()


class Canvas:
    """A painter with pictures, and the terminal that it paints."""

    def __init__(self, protocol_name):
        protocol = PROTOCOLS[protocol_name]()
        self.screen = PictureScreen(*WINDOW)
        jobs = Jobs(lambda call: call(), pytest.fail, inline=True)
        cache = PictureCache(protocol, CharacterSize(*self.screen.character), jobs, lambda: None)
        self.painter = Painter(ColorSystem.TRUECOLOR)
        self.painter.resize(WINDOW)
        self.painter.set_pictures(PictureLayer(protocol, cache))
        self.stream = pyte.Stream(self.screen)
        for y in range(WINDOW.height):
            self.painter.draw(0, y, [Segment(" " * WINDOW.width)])

    def draw(self, x, y, block):
        for line in range(block.size.height):
            self.painter.draw(x, y + line, [Segment("#" * block.size.width, style_under(block, line))])

    def placements(self):
        for _ in range(2):  # the first frame asks for the pictures
            for text in self.screen.take_pictures(self.painter.frame()):
                self.stream.feed(text)
        return sorted(each[:4] for each in self.screen.placements)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_picture_that_moves_by_one_character_is_not_left_behind(protocol):
    canvas = Canvas(protocol)
    block = Block(Size(2, 1))
    canvas.draw(5, 0, block)
    assert canvas.placements() == [(5, 0, 2, 1)]
    canvas.draw(4, 0, block)
    assert canvas.placements() == [(4, 0, 2, 1)]
    canvas.painter.draw(4, 0, [Segment(" ")])
    assert canvas.placements() == [(5, 0, 2, 1)]
    canvas.painter.draw(5, 0, [Segment("  ")])
    assert canvas.placements() == []


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("seed", range(5))
def test_the_pictures_do_not_depend_on_the_frames_before(protocol, seed):
    chance = random.Random(seed)
    blocks = [Block(Size(2, 1)), Block(Size(3, 1)), Block(Size(3, 2))]
    stepwise = Canvas(protocol)
    drawn = []
    for _ in range(30):
        drawn.append((chance.randrange(8), chance.randrange(3), chance.choice(blocks)))
        stepwise.draw(*drawn[-1])
        at_once = Canvas(protocol)
        for each in drawn:
            at_once.draw(*each)
        assert stepwise.placements() == at_once.placements()
