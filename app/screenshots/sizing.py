"""Uses a board's size, whether a standard one or the one that the player gave, to mend a mesh."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageChops

from app.screenshots.alignment import has_uneven_cells
from app.screenshots.extent import cell_scores, find_block
from app.screenshots.fitting import fit
from app.screenshots.mesh import Block, Mesh, Ruler
from app.screenshots.periods import MIN_PITCH
from app.screenshots.survey import SAME_COLOUR, SAME_PATTERN, Survey, take_survey
from core.grid import Grid

_STANDARD_SIZES = ({8}, {9}, {16}, {16, 30}, {8, 10}, {14, 18}, {20, 24})  # either way up
_SMALL_SIDE = 10  # a fragment with a shorter side may well have a standard size by chance
_HALF_VISIBLE = 0.55  # of a cut cell is enough, where the size says that it belongs
_NEARLY_WHOLE = 0.85  # of its corner cell shows, or a mesh of the right size may yet be half a cell off
_FRAME_WEIGHT = 3  # more than a row of the frame gains by passing for cells


def has_standard_size(mesh: Mesh) -> bool:
    """Return whether the mesh has the rows and columns of a level of Windows, GNOME or Google."""
    return {mesh.x.cells, mesh.y.cells} in _STANDARD_SIZES


def has_large_standard_size(mesh: Mesh) -> bool:
    """Return whether the mesh has a standard size that a fragment is unlikely to have by chance."""
    return has_standard_size(mesh) and mesh.shorter_side >= _SMALL_SIDE


def with_cut_cells(image: Image.Image, grey: Image.Image, mesh: Mesh) -> Mesh:
    """Return the mesh with the cells that the picture cuts, if they are what a standard size lacks."""
    whole = mesh.widened(1, image)
    cut = mesh.widened(1, image, _HALF_VISIBLE)
    completed = Mesh(*map(_with_gained_cells, mesh, whole, cut))
    if completed == mesh or not has_large_standard_size(completed):
        return mesh
    block = find_block(take_survey(image, grey, completed))  # what was gained may be a margin
    return completed if block == Block(0, completed.y.cells, 0, completed.x.cells) else mesh


def _with_gained_cells(ruler: Ruler, whole: Ruler, cut: Ruler) -> Ruler:
    before = round((whole.start - cut.start) / ruler.pitch)
    after = round((cut.end - whole.end) / ruler.pitch)
    return ruler.part(-before, ruler.cells + after)


def meshes_of_size(image: Image.Image, grey: Image.Image, found: list[Mesh], size: Grid) -> list[Mesh]:
    """Return meshes of `size` to choose from, given those that were found without it.

    A found mesh may have the right pitch and the wrong extent, or the right extent and the wrong pitch. If
    the board was missed altogether, the picture may be cropped to it.
    """
    exact = [mesh for mesh in found if (mesh.y.cells, mesh.x.cells) == size]
    if any(mesh.shown(grey) >= _NEARLY_WHOLE for mesh in exact):
        return exact
    divided = [_divided(mesh, size) for mesh in [*found, *_content(grey)]] + [divided_picture(grey, size)]
    divided = [mesh for mesh in divided if min(mesh.x.pitch, mesh.y.pitch) >= MIN_PITCH]
    if uneven := [mesh for mesh in divided if has_uneven_cells(grey, mesh)]:
        return uneven
    fitted = [fit(grey, mesh) for mesh in divided if mesh.shorter_side > 1]
    placed = [_placed(image, grey, mesh, size) for mesh in found + fitted]
    # Fitting finds the pitch more surely than the borders, which round tiles do not show.
    centred = [Mesh(_centred(mesh.x, grey.width), _centred(mesh.y, grey.height)) for mesh in fitted[-1:]]
    return [mesh for mesh in placed if mesh is not None] + divided + centred


def _centred(ruler: Ruler, length: int) -> Ruler:
    return ruler._replace(start=(length - ruler.pitch * ruler.cells) / 2)


def divided_picture(grey: Image.Image, size: Grid) -> Mesh:
    """Return the whole picture divided evenly into cells."""
    return _divided(_one_cell(0, 0, *grey.size), size)


def _one_cell(left: int, top: int, right: int, bottom: int) -> Mesh:
    return Mesh(Ruler(left, right - left, 1), Ruler(top, bottom - top, 1))


def _divided(mesh: Mesh, size: Grid) -> Mesh:
    x = Ruler(mesh.x.start, (mesh.x.end - mesh.x.start) / size.columns, size.columns)
    y = Ruler(mesh.y.start, (mesh.y.end - mesh.y.start) / size.rows, size.rows)
    return Mesh(x, y)


def _content(grey: Image.Image) -> list[Mesh]:
    """Return what is inside the picture's blank margin as one cell, or nothing if there is no margin."""
    blank = Image.new("L", grey.size, grey.getpixel((0, 0)))
    box = ImageChops.difference(grey, blank).point(lambda level: level >= SAME_COLOUR).getbbox()
    return [_one_cell(*box)] if box and box != (0, 0, *grey.size) else []


def _placed(image: Image.Image, grey: Image.Image, mesh: Mesh, size: Grid) -> Mesh | None:
    """Return the cells of `size`, on the lines of `mesh` and near it, that look most like a board."""
    lacking = max(size.rows - mesh.y.cells, size.columns - mesh.x.cells, 0)
    wider = mesh.widened(lacking + 1, image, _HALF_VISIBLE)
    if wider.y.cells < size.rows or wider.x.cells < size.columns:
        return None
    survey = take_survey(image, grey, wider)
    scores = cell_scores(survey)
    if block := find_block(survey):
        scores[block.slices] += 1
    sums = _sums(scores, size)
    # Among blank cells, only the board's outline tells one place from another.
    level = _sums(survey.level, Grid(1, size.columns))
    upright = _sums(survey.upright, Grid(size.rows, 1))
    sums += (level[: -size.rows] + level[size.rows :]) / 2
    sums += (upright[:, : -size.columns] + upright[:, size.columns :]) / 2
    # A frame that is drawn in characters looks like cells, but it is the same on opposite sides.
    sums += _FRAME_WEIGHT * _framed_columns(survey, size)
    sums += _FRAME_WEIGHT * _framed_columns(survey.transposed, Grid(size.columns, size.rows)).T
    top, left = divmod(int(sums.argmax()), sums.shape[1])
    return wider.part(Block(top, top + size.rows, left, left + size.columns))


def _framed_columns(survey: Survey, size: Grid) -> np.ndarray:
    """Return for each place of a rectangle how many of its columns have the same sign above and below."""
    patterns = np.pad(survey.patterns * survey.inked[..., None], [(1, 1), (0, 0), (0, 0)])
    above = patterns[: -size.rows - 1]
    below = patterns[size.rows + 1 :]
    return _sums((above * below).sum(axis=-1) > SAME_PATTERN, Grid(1, size.columns))


def _sums(values: np.ndarray, size: Grid) -> np.ndarray:
    """Return the sum of the values in a rectangle of `size`, for each place of its top left corner."""
    of_rows = sliding_window_view(values, size.rows, axis=0).sum(axis=-1)
    return np.asarray(sliding_window_view(of_rows, size.columns, axis=1).sum(axis=-1))
