import random

import pyte
import pytest
from PIL import Image
from textual.geometry import Size

from app.tui.board.tile_pictures import TilePicture
from app.tui.board.tiles import Tile
from app.tui.terminal.picture_protocols import KittyProtocol, SixelProtocol
from tests.support.picture_model import PictureScreen

PICTURE = TilePicture(Tile("3", 0), "dark", Size(2, 1))


def shown(protocol, image):
    screen = PictureScreen(80, 24)
    for text in screen.take_pictures(protocol.place(PICTURE, protocol.encode(image), (0, 0))):
        pyte.Stream(screen).feed(text)
    (placement,) = screen.placements
    return placement.pixels


def test_kitty_gets_every_pixel_of_an_image_that_takes_many_commands():
    image = Image.frombytes("RGB", (80, 70), random.Random(1).randbytes(80 * 70 * 3))
    assert shown(KittyProtocol(), image) == (80, 70, image.tobytes())


@pytest.mark.parametrize("height", [18, 19, 23])
def test_sixel_gets_every_pixel_of_an_image_with_few_colours(height):
    chance = random.Random(height)
    colours = [bytes(chance.choices(range(0, 256, 51), k=3)) for _ in range(6)]
    pixels = b"".join(chance.choice(colours) * 5 for _ in range(4 * height))
    assert shown(SixelProtocol(), Image.frombytes("RGB", (20, height), pixels)) == (20, height, pixels)
