"""Finds where a board's cells lie in a picture, without knowing any skin.

1. `periods` finds patches that repeat across and down, each with a rough mesh.
2. `fitting` moves a mesh onto the cells' borders, `survey` looks at the cells around it, and `extent` picks
   those of the board. This is repeated until the mesh stops growing.
3. The meshes are ranked, and `walls` decides at which edges the board ends.
"""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from app.screenshots.alignment import on_outline, uneven_lines
from app.screenshots.extent import find_block
from app.screenshots.fitting import fit, is_tilted, regularity
from app.screenshots.mesh import MAX_CELLS, Mesh
from app.screenshots.periods import MAX_ASPECT, MIN_PITCH, find_seeds
from app.screenshots.reading import Lattice, TiltedBoard
from app.screenshots.sizing import divided_picture, meshes_of_size, with_cut_cells
from app.screenshots.survey import take_survey
from app.screenshots.walls import find_open_edges
from core.edges import EDGES
from core.errors import SapperError
from core.grid import Grid

_MAX_SEEDS = 12  # that are grown
_ENOUGH_CELLS = 20_000  # so that a screen full of some fine pattern is not searched for long
_MAX_ROUNDS = 6  # of growth, each of which may treble a side
_MIN_REACH = 6  # cells around a mesh that are surveyed in a round
_MIN_SIDE = 3
_HOPELESS = 0.05  # a mesh with less regularity is grown no further
_MIN_REGULARITY = 0.25
_CLEAR_REGULARITY = 0.7  # from here on, no other pitch is tried in the same place,
_CLEAR_SIDE = 7  # if the mesh has this many cells each way
_RIVAL = 0.75  # of the best score, from which another mesh is offered too
_RIVAL_APART = 0.3  # the same for a mesh elsewhere in the picture, as the best may be a crossword
_MAX_LATTICES = 3
_OBLONG_PENALTY = 0.7
_NO_GLYPHS_PENALTY = 0.15  # so that a small game beats a large sheet of squared paper
_FEW_GLYPHS = 4
_MOSTLY_LINED = 0.5
_CUT_POWER = 6  # so that a quarter of a cell past the picture outweighs most likeness to a board
_NEARLY_SQUARE = 1.15


class _Candidate(NamedTuple):
    score: float
    regularity: float
    mesh: Mesh


def find_lattices(image: Image.Image, size: Grid | None = None) -> list[Lattice]:
    """Return the likeliest places of the board in an RGB picture, best first, or raise `SapperError`.

    With `size`, every lattice has that many rows and columns.
    """
    grey = image.convert("L")
    candidates = _search(image, grey)
    if size is not None:
        candidates = _resized(image, grey, candidates, size)
    if not candidates:
        raise SapperError("no board was found in the picture")
    meshes = [mesh for mesh in _best_meshes(candidates) if not is_tilted(grey, mesh)]
    if not meshes:
        raise TiltedBoard("the board in the picture is tilted: take a screenshot, not a photo")
    make_lattice = _even_lattice if size is None else _aligned_lattice
    return [make_lattice(image, grey, mesh) for mesh in meshes]


def _even_lattice(image: Image.Image, grey: Image.Image, mesh: Mesh) -> Lattice:
    return Lattice(mesh.x.lines, mesh.y.lines, find_open_edges(image, grey, mesh))


def _aligned_lattice(image: Image.Image, grey: Image.Image, mesh: Mesh) -> Lattice:
    """Return the lattice of a mesh that is known to have the right size, moved onto the picture's lines."""
    mesh = on_outline(grey, mesh)
    xs, ys = uneven_lines(grey, mesh)
    if (xs, ys) == (mesh.x.lines, mesh.y.lines):
        return _even_lattice(image, grey, mesh)
    return Lattice(xs, ys, frozenset(EDGES))  # walls are judged on even cells only


def _search(image: Image.Image, grey: Image.Image) -> list[_Candidate]:
    """Return what the best seeds grow into, as far as it may be a board."""
    seeds = [seed.mesh for seed in find_seeds(grey)]
    candidates: list[_Candidate] = []
    for _ in range(_MAX_SEEDS):
        if not seeds or sum(found.mesh.x.cells * found.mesh.y.cells for found in candidates) > _ENOUGH_CELLS:
            break
        seed = seeds[0]
        seeds = [other for other in seeds if not (other.overlaps(seed) and other.has_pitch_of(seed))]
        if mesh := _grow(image, grey, seed):
            candidate = _judge(image, grey, with_cut_cells(image, grey, mesh))
            candidates.append(candidate)
            seeds = [other for other in seeds if not _explains(candidate, other)]
        seeds.sort(key=seed.has_pitch_of)  # other pitches get a turn before this one is tried elsewhere
    return [candidate for candidate in candidates if candidate.regularity >= _MIN_REGULARITY]


def _explains(candidate: _Candidate, seed: Mesh) -> bool:
    """Return whether growing `seed` could only find the candidate again, or something worse."""
    is_clear = candidate.regularity >= _CLEAR_REGULARITY and candidate.mesh.shorter_side >= _CLEAR_SIDE
    return seed.overlaps(candidate.mesh) and (is_clear or seed.has_pitch_of(candidate.mesh))


def _grow(image: Image.Image, grey: Image.Image, mesh: Mesh) -> Mesh | None:
    """Return the whole board of which `mesh` roughly covers a part, or None if it is on no board."""
    for _ in range(_MAX_ROUNDS):
        wider = fit(grey, mesh).widened(max(_MIN_REACH, mesh.x.cells, mesh.y.cells), image)
        if wider.shorter_side < _MIN_SIDE or wider.aspect > MAX_ASPECT:
            return None
        block = find_block(take_survey(image, grey, wider))
        if block is None or (grown := wider.part(block)).shorter_side < 2:
            return None
        is_settled = grown.coincides_with(mesh)
        mesh = grown
        if is_settled or regularity(grey, mesh) < _HOPELESS:
            break
    return mesh if mesh.shorter_side >= _MIN_SIDE else None


def _judge(image: Image.Image, grey: Image.Image, mesh: Mesh) -> _Candidate:
    survey = take_survey(image, grey, mesh)
    regular = regularity(grey, mesh)
    score = regular * math.sqrt(survey.sure.sum() + 1)
    glyphs = (survey.inked & survey.twinned).sum()
    score *= float(np.interp(glyphs, [0, _FEW_GLYPHS], [_NO_GLYPHS_PENALTY, 1]))
    score *= float(np.interp(mesh.aspect, [1, MAX_ASPECT], [1, _OBLONG_PENALTY]))
    return _Candidate(score, regular, mesh)


def _resized(image: Image.Image, grey: Image.Image, found: list[_Candidate], size: Grid) -> list[_Candidate]:
    """Return the candidates of the size that the player gave, or raise `SapperError` if there are none."""
    if max(size) > MAX_CELLS:
        raise SapperError(f"a board in a picture can have at most {MAX_CELLS} rows and columns")
    meshes = meshes_of_size(image, grey, _best_meshes(found), size)
    if not meshes:
        raise SapperError(f"the picture has no room for {size} cells of at least {MIN_PITCH} pixels")
    candidates = [_less_if_cut(image, grey, _judge(image, grey, mesh)) for mesh in meshes]
    if any(candidate.regularity >= _MIN_REGULARITY / 2 for candidate in candidates):
        return candidates
    # A board with no lines and few signs hardly repeats, but a picture of just its shape is cropped to it.
    whole = divided_picture(grey, size)
    if whole.aspect > _NEARLY_SQUARE or whole not in meshes:
        raise SapperError(f"no board of {size} cells was found in the picture: try cropping it to the board")
    return [candidate for candidate in candidates if candidate.mesh == whole]


def _less_if_cut(image: Image.Image, grey: Image.Image, candidate: _Candidate) -> _Candidate:
    """Return the candidate with a lower score if it reaches past the picture, and no lines hold it there.

    The gaps between round tiles look like a board too, half a cell off. Only the crop tells them apart.
    """
    mesh = candidate.mesh
    if take_survey(image, grey, mesh).boxed.mean() > _MOSTLY_LINED:
        return candidate
    return candidate._replace(score=candidate.score * mesh.shown(image) ** _CUT_POWER)


def _best_meshes(candidates: list[_Candidate]) -> list[Mesh]:
    """Return the best mesh, and any others that are nearly as good."""
    ranked = sorted(candidates, reverse=True)
    meshes: list[Mesh] = []
    for candidate in ranked:
        is_new = not any(candidate.mesh.coincides_with(mesh) for mesh in meshes)
        is_apart = not any(candidate.mesh.overlaps(mesh) for mesh in meshes)
        if is_new and candidate.score >= (_RIVAL_APART if is_apart else _RIVAL) * ranked[0].score:
            meshes.append(candidate.mesh)
    return meshes[:_MAX_LATTICES]
