"""The signs of tiles in pixels. Each is a square mask, or one for each of its colours."""

from functools import lru_cache
from math import cos, pi, sin

from PIL import Image

from app.tui.theme.stencil import Point, Stencil, parse_path

_RAYS = 8
_DETAILED_FROM = 22  # pixels, below which small parts would be a blur


def _outline(path: str, side: int, shift: float = 0) -> list[Point]:
    """Return the points of a path that runs from 0 to 100, moved `shift` pixels to the right."""
    return [(x * side / 100 + shift, y * side / 100) for x, y in parse_path(path)[0]]


@lru_cache(maxsize=4)
def waving_flag(side: int) -> tuple[Image.Image, Image.Image]:
    """Return the pole and the cloth."""
    weight = max(1, round(side * 0.09))
    left = round(side * 0.2)
    pole = Stencil(side, side)
    pole.box(left, 0, left + weight, side, weight // 2)
    foot = round(side * 0.13)
    pole.box(left - foot, side - weight, left + weight + foot, side, weight // 2)
    cloth = Stencil(side, side)
    path = "0,5 ~15,-3 33,6 ~51,15 68,6 68,52 ~51,61 33,52 ~15,43 0,51"
    cloth.polygon(_outline(path, side, left + weight))
    return pole.mask(), cloth.mask()


@lru_cache(maxsize=4)
def pennant(side: int) -> tuple[Image.Image, Image.Image]:
    """Return the stand and the cloth of the classic flag, which points left."""
    weight = max(1, round(side * 0.1))
    right = round(side * 0.62)
    stand = Stencil(side, side)
    stand.box(right - weight, side // 2, right, side)
    stand.box(round(side * 0.3), round(side * 0.72), round(side * 0.75), side)
    stand.box(round(side * 0.1), round(side * 0.83), round(side * 0.93), side)
    cloth = Stencil(side, side)
    cloth.polygon([(right - 0.1, 0), (right - weight, 0), (0, side * 0.29), (right - 0.1, side * 0.6)])
    return stand.mask(), cloth.mask()


@lru_cache(maxsize=4)
def sun(side: int, *, spiked: bool) -> Image.Image:
    """Return a mine. A `spiked` one has its rays joined to it and a glint, as in the classic game."""
    stencil = Stencil(side, side)
    middle = side / 2
    weight = max(1.2, side * 0.1)
    stencil.disc((middle, middle), side * (0.34 if spiked else 0.24))
    for ray in range(_RAYS):
        angle = 2 * pi * ray / _RAYS
        inner = 0 if spiked else side * 0.37
        outer = middle - weight / 2
        ends = [(middle + reach * cos(angle), middle + reach * sin(angle)) for reach in (inner, outer)]
        stencil.line(ends, weight)
    if spiked:
        stencil.disc((side * 0.39, side * 0.39), side * 0.085, erase=True)
    return stencil.mask()


@lru_cache(maxsize=4)
def skull(side: int) -> Image.Image:
    """Return a skull, over crossed bones if there is room."""
    if side < _DETAILED_FROM:
        return _bare_skull(side)
    bones = Stencil(side, side)
    for path in ("9,66 91,91", "91,66 9,91"):
        ends = _outline(path, side)
        bones.line(ends, side * 0.075)
        for x, y in ends:
            bones.disc((x, y - side * 0.035), side * 0.05)
            bones.disc((x, y + side * 0.035), side * 0.05)
    mask = bones.mask()
    margin = round(side * 0.16)
    mask.paste(255, (margin, 0), _bare_skull(side - 2 * margin))
    return mask


def _bare_skull(side: int) -> Image.Image:
    stencil = Stencil(side, side)
    head = "50,0 ~96,0 96,44 ~96,68 77,75 77,90 ~77,99 68,99 32,99 ~23,99 23,90 23,75 ~4,68 4,44 ~4,0 50,0"
    stencil.polygon(_outline(head, side))
    for eye in _outline("30,46 70,46", side):
        stencil.disc(eye, side * 0.135, erase=True)
    stencil.polygon(_outline("50,59 57,72 43,72", side), erase=True)
    for tooth in ("41,86 41,100", "59,86 59,100"):
        stencil.line(_outline(tooth, side), side * 0.06, erase=True)
    return stencil.mask()


@lru_cache(maxsize=4)
def arrow(side: int) -> Image.Image:
    """Return a mouse pointer."""
    stencil = Stencil(side, side)
    stencil.polygon(_outline("20,0 84,60 56,62 71,92 56,99 41,68 20,88", side))
    return stencil.mask()
