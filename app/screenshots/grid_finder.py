"""Finds where a board's cells lie in a picture."""

from typing import NamedTuple

from PIL import Image

from app.screenshots.extent import find_block
from app.screenshots.fitting import fit, regularity
from app.screenshots.mesh import Mesh
from app.screenshots.periods import find_seeds
from app.screenshots.reading import Lattice
from app.screenshots.survey import take_survey
from app.screenshots.walls import find_open_edges
from core.errors import SapperError
from core.grid import Grid

_MAX_TRIES = 8
_MAX_ROUNDS = 6
_MIN_SIDE = 3


class _Candidate(NamedTuple):
    score: float
    mesh: Mesh


def find_lattices(image: Image.Image, size: Grid | None = None) -> list[Lattice]:
    """Return the likeliest places of the board in an RGB picture, best first, or raise `SapperError`."""
    grey = image.convert("L")
    tried: list[Mesh] = []
    found = []
    tries = 0
    for seed in find_seeds(grey):
        if any(_repeats(seed.mesh, mesh) for mesh in tried):
            continue
        tried.append(seed.mesh)
        if candidate := _grow(image, grey, seed.mesh):
            tried.append(candidate.mesh)
            found.append(candidate)
        tries += 1
        if tries == _MAX_TRIES:
            break
    if not found:
        raise SapperError(
            "no board was found in the picture: if there is one, giving its rows and columns may help"
        )
    mesh = max(found).mesh
    return [Lattice(mesh.x.lines, mesh.y.lines, find_open_edges(image, grey, mesh))]


def _repeats(seed: Mesh, mesh: Mesh) -> bool:
    return all(
        abs(new.pitch / old.pitch - 1) < 0.1
        and old.start - old.pitch <= (new.start + new.end) / 2 <= old.end + old.pitch
        for new, old in zip(seed, mesh, strict=True)
    )


def _grow(image: Image.Image, grey: Image.Image, mesh: Mesh) -> _Candidate | None:
    for _ in range(_MAX_ROUNDS):
        wider = fit(grey, mesh).widened(max(6, mesh.x.cells, mesh.y.cells), image)
        if min(wider.x.cells, wider.y.cells) < _MIN_SIDE:
            return None
        survey = take_survey(image, grey, wider)
        block = find_block(survey)
        if block is None:
            return None
        previous = mesh
        sure = (survey.boxed | survey.glyphs)[block.slices].sum()
        mesh = wider.part(block)
        if min(mesh.x.cells, mesh.y.cells) < _MIN_SIDE:
            return None
        if all(
            new.cells == old.cells and abs(new.start - old.start) < old.pitch / 8
            for new, old in zip(mesh, previous, strict=True)
        ):
            break
    return _Candidate(float(sure) ** 0.5 * regularity(grey, mesh), mesh)
