"""Evenly spaced lines laid over a picture, and the picture resampled so that every cell has the same size."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from app.screenshots.arrays import Floats

CELL = 16  # samples along a cell's side after resampling
MAX_CELLS = 120  # along a side, which bounds the time and the memory
_MIN_VISIBLE = 0.75  # a cell that the picture cuts is kept if this much of its side shows
_SAME_PITCH = 0.08  # as a share of the pitch
_SAME_PLACE = 0.1
_HALF_STRENGTH = 8  # a step of this many grey levels counts half as much as the strongest


class Ruler(NamedTuple):
    """The `cells` along one axis, each `pitch` pixels long, the first of which begins at `start`."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.cells

    @property
    def lines(self) -> tuple[float, ...]:
        return tuple(float(self.start + self.pitch * line) for line in range(self.cells + 1))

    def overhang(self, length: int) -> float:
        """Return by how many cells the ruler reaches past either end of `length` pixels."""
        return max(0, -self.start, self.end - length) / self.pitch

    def part(self, first: int, stop: int) -> "Ruler":
        """Return the cells from `first` up to `stop`, which may lie beyond either end."""
        return Ruler(self.start + first * self.pitch, self.pitch, stop - first)

    def widened(self, cells: int, length: int, visible: float) -> "Ruler":
        """Return a ruler with up to `cells` more at each end, and only those that show in `length` pixels."""
        overhang = 1 - visible
        first = math.ceil(-self.start / self.pitch - overhang)
        stop = math.floor((length - self.start) / self.pitch + overhang)
        cells = min(cells, max(0, MAX_CELLS - self.cells) // 2)
        return self.part(max(first, -cells), min(stop, self.cells + cells))


class Block(NamedTuple):
    """A rectangle of a mesh's cells. `bottom` and `right` are just past it."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), self.columns

    @property
    def columns(self) -> slice:
        return slice(self.left, self.right)

    @property
    def transposed(self) -> "Block":
        return Block(self.left, self.right, self.top, self.bottom)


class Mesh(NamedTuple):
    """The columns and rows of a possible board."""

    x: Ruler
    y: Ruler

    @property
    def shorter_side(self) -> int:
        return min(self.x.cells, self.y.cells)

    @property
    def aspect(self) -> float:
        """A cell's longer side over its shorter."""
        return max(self.x.pitch / self.y.pitch, self.y.pitch / self.x.pitch)

    def has_pitch_of(self, other: "Mesh") -> bool:
        """Return whether the cells of both meshes have roughly the same size."""
        pairs = zip(self, other, strict=True)
        return all(math.isclose(own.pitch, theirs.pitch, rel_tol=_SAME_PITCH) for own, theirs in pairs)

    def overlaps(self, other: "Mesh") -> bool:
        """Return whether some part of the picture lies under both meshes."""
        pairs = zip(self, other, strict=True)
        return all(own.start < theirs.end and theirs.start < own.end for own, theirs in pairs)

    def coincides_with(self, other: "Mesh") -> bool:
        """Return whether both meshes have the same cells, in nearly the same places."""
        return all(
            own.cells == theirs.cells
            and max(abs(own.start - theirs.start), abs(own.end - theirs.end)) < _SAME_PLACE * own.pitch
            for own, theirs in zip(self, other, strict=True)
        )

    def shown(self, image: Image.Image) -> float:
        """Return the share that the picture shows of the corner cell which it cuts most."""
        return (1 - self.x.overhang(image.width)) * (1 - self.y.overhang(image.height))

    def part(self, block: Block) -> "Mesh":
        """Return the mesh of the cells in `block`."""
        return Mesh(self.x.part(block.left, block.right), self.y.part(block.top, block.bottom))

    def widened(self, cells: int, image: Image.Image, visible: float = _MIN_VISIBLE) -> "Mesh":
        """Return a mesh with up to `cells` more on each side, and only those that show in the picture."""
        return Mesh(self.x.widened(cells, image.width, visible), self.y.widened(cells, image.height, visible))

    def with_border(self, cells: int = 1) -> "Mesh":
        """Return a mesh with `cells` more on each side, whether or not they show."""
        return self.part(Block(-cells, self.y.cells + cells, -cells, self.x.cells + cells))


def resample(image: Image.Image, mesh: Mesh, cell: int = CELL) -> Floats:
    """Return `cell` by `cell` samples of each cell. Past the picture, its outermost pixels are repeated."""
    left, right = _samples_inside(mesh.x, image.width, cell)
    top, bottom = _samples_inside(mesh.y, image.height, cell)
    box = (
        max(0, mesh.x.start + left * mesh.x.pitch / cell),
        max(0, mesh.y.start + top * mesh.y.pitch / cell),
        min(image.width, mesh.x.start + right * mesh.x.pitch / cell),
        min(image.height, mesh.y.start + bottom * mesh.y.pitch / cell),
    )
    inside = np.asarray(image.resize((right - left, bottom - top), Image.Resampling.HAMMING, box))
    padding = [(top, mesh.y.cells * cell - bottom), (left, mesh.x.cells * cell - right), (0, 0)]
    return np.pad(inside, padding[: inside.ndim], mode="edge").astype(np.float32)


def _samples_inside(ruler: Ruler, length: int, cell: int) -> tuple[int, int]:
    step = ruler.pitch / cell
    first = max(0, math.ceil(-ruler.start / step))
    stop = min(ruler.cells * cell, math.floor((length - ruler.start) / step))
    return first, stop


def steps_across(grey: Floats) -> Floats:
    """Return how much brighter each sample's right neighbour is than its left."""
    steps = np.zeros_like(grey)
    steps[..., 1:-1] = grey[..., 2:] - grey[..., :-2]
    return steps


def edge_strength(steps: Floats) -> Floats:
    """Return each step on a scale from 0 to 1, where a faint line counts nearly as much as a digit."""
    size = np.abs(steps)
    return size / (size + np.float32(_HALF_STRENGTH))
