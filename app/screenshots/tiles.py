"""Cuts a picture into one small square of pixels for each cell."""

from itertools import pairwise
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from app.screenshots.reading import Lattice

TILE = 32  # pixels on a side: enough for a digit that is a third as high as its cell


def cut_tiles(image: Image.Image, lattice: Lattice) -> NDArray[np.uint8]:
    """Return every cell in reading order, as an array indexed by cell, Y Cb Cr channel, y and x."""
    rows = len(lattice.ys) - 1
    columns = len(lattice.xs) - 1
    board = _resample_columns(image, lattice.xs, floor(lattice.ys[0]), ceil(lattice.ys[-1]))
    ys = tuple(y - floor(lattice.ys[0]) for y in lattice.ys)
    turned = _resample_columns(board.transpose(Image.Transpose.TRANSPOSE), ys, 0, board.width)
    pixels = np.asarray(turned.convert("YCbCr")).reshape(columns, TILE, rows, TILE, 3)
    return pixels.transpose(2, 0, 4, 3, 1).reshape(rows * columns, 3, TILE, TILE)


def _resample_columns(image: Image.Image, xs: tuple[float, ...], top: int, bottom: int) -> Image.Image:
    """Return the lines from `top` to `bottom`, with each column of cells made `TILE` pixels wide."""
    height = bottom - top
    result = Image.new("RGB", (TILE * (len(xs) - 1), height))
    for column, (left, right) in enumerate(pairwise(xs)):
        start = floor(left) - 1
        strip = _crop_with_edges_repeated(image, start, top, ceil(right) + 1, bottom)
        box = (left - start, 0, right - start, height)
        result.paste(strip.resize((TILE, height), Image.Resampling.BICUBIC, box), (column * TILE, 0))
    return result


def _crop_with_edges_repeated(
    image: Image.Image, left: int, top: int, right: int, bottom: int
) -> Image.Image:
    """Return a part of a picture in RGB. Where it lies outside, the outermost pixels are repeated."""
    inside = (max(left, 0), max(top, 0), min(right, image.width), min(bottom, image.height))
    part = image.crop(inside).convert("RGB")
    if inside == (left, top, right, bottom):
        return part
    margins = ((inside[1] - top, bottom - inside[3]), (inside[0] - left, right - inside[2]), (0, 0))
    return Image.fromarray(np.pad(np.asarray(part), margins, "edge"))
