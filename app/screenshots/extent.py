"""Decides which cells of a surveyed mesh belong to the board.

The functions that take a row serve for columns too, as they are also given the transposed survey.
"""

import numpy as np

from app.screenshots.arrays import Mask
from app.screenshots.mesh import Block
from app.screenshots.survey import SAME_PATTERN, Survey, are_alike, are_among

_LINED = 0.6  # of a row's borders must have lines, for the row to be cells by that alone
_MOST = 0.75  # of the cells of any other row must look like the board's
_FEW = 0.3  # a row with fewer that do is no part of a board
_OUTLINED = 0.3  # of a blank row's outer border must have a line, to show that the board reaches there
_REPEATED = 0.5  # of them must be seen elsewhere on the board, unless all are sure
_SHADE = 24  # levels by which two cells with one pattern may differ, as in a chequer or under uneven light
_BLANK_COST = 0.3  # against 1 for a cell that is surely the board's


def find_block(survey: Survey) -> Block | None:
    """Return the rectangle of cells that is the board, or None if no cell looks like a board's."""
    if not survey.sure.any():
        return None
    block = _trimmed(survey, _first_block(survey))
    while (grown := _grown(survey, block)) != block:
        block = grown
    return _trimmed(survey, block)


def cell_scores(survey: Survey) -> np.ndarray:
    """Return how much each cell looks like a board's, from -1 to 1."""
    return np.select([survey.sure, survey.plain], [1, -_BLANK_COST], -1)


def _first_block(survey: Survey) -> Block:
    """Return the best rectangle that does not reach across a frame to counters or text beyond it."""
    scores = cell_scores(survey)
    block = _best_block(scores)
    scores[_frame_rows(survey, block)] = -scores.size
    scores[:, _frame_rows(survey.transposed, block.transposed)] = -scores.size
    return _best_block(scores)


def _frame_rows(survey: Survey, block: Block) -> list[int]:
    cell_like = (survey.sure | survey.plain)[block.slices].mean(axis=1)
    return [block.top + int(row) for row in np.flatnonzero(cell_like < _FEW)]


def _best_block(scores: np.ndarray) -> Block:
    """Return the rectangle with the greatest sum of scores."""
    sums = np.pad(scores.cumsum(axis=0).cumsum(axis=1), [(1, 0), (1, 0)])
    best = Block(0, 1, 0, 1)
    best_gain = -np.inf
    for top in range(len(scores)):
        # For each bottom, the best block that ends at a column begins where the running sum was lowest.
        running = sums[top + 1 :] - sums[top]
        gains = running[:, 1:] - np.minimum.accumulate(running, axis=1)[:, :-1]
        height, last = divmod(int(gains.argmax()), gains.shape[1])
        if gains[height, last] > best_gain:
            best_gain = gains[height, last]
            best = Block(top, top + height + 1, int(running[height, : last + 1].argmin()), last + 1)
    return best


def _grown(survey: Survey, block: Block) -> Block:
    block = _with_more_rows(survey, block)
    return _with_more_rows(survey.transposed, block.transposed).transposed


def _trimmed(survey: Survey, block: Block) -> Block:
    trimmed = _without_empty_rows(survey, block)
    trimmed = _without_empty_rows(survey.transposed, trimmed.transposed).transposed
    return block if trimmed == block else _trimmed(survey, trimmed)


def _with_more_rows(survey: Survey, block: Block) -> Block:
    top, bottom, left, right = block
    while top > 0 and _joins(survey, block, top - 1, top):
        top -= 1
    while bottom < len(survey.plain) and _joins(survey, block, bottom, bottom - 1):
        bottom += 1
    return Block(top, bottom, left, right)


def _without_empty_rows(survey: Survey, block: Block) -> Block:
    """Return the block without the outer rows in which nothing shows that they are cells."""
    top, bottom, left, right = block
    while bottom - top > 1 and not _shows_cells(survey, Block(top + 1, bottom, left, right), top, top):
        top += 1
    while bottom - top > 1 and not _shows_cells(
        survey, Block(top, bottom - 1, left, right), bottom - 1, bottom
    ):
        bottom -= 1
    return Block(top, bottom, left, right)


def _joins(survey: Survey, block: Block, row: int, neighbour: int) -> bool:
    """Return whether `row` may be more of the board, which already has the row `neighbour`."""
    if _is_lined(survey, block, row) or _repeats_the_board(survey, block, row):
        return True
    columns = block.columns
    same_colour = are_alike(survey.colours[row, columns], survey.colours[neighbour, columns])
    merges = survey.plain[row, columns] & same_colour & ~survey.level[max(row, neighbour), columns]
    return _is_tidy(survey, block, row) and bool(merges.any())


def _shows_cells(survey: Survey, rest: Block, row: int, outer_border: int) -> bool:
    """Return whether something in `row`, which lies just outside `rest`, shows that it is cells."""
    if _is_lined(survey, rest, row) or _repeats_the_board(survey, rest, row):
        return True
    if not _is_tidy(survey, rest, row):
        return False
    if (survey.glyphs[row, rest.columns] & _seen_in(survey, rest, row)).any():
        return True
    # A blank row must be where an area of cells without lines ends, and not a stripe across the picture.
    unlined = survey.colours[rest.slices][~survey.boxed[rest.slices]]
    outlined = (
        are_among(survey.colours[row, rest.columns], unlined) & survey.level[outer_border, rest.columns]
    )
    has_side = survey.upright[row, rest.left : rest.right + 1].any()
    return bool(has_side and outlined.mean() > _OUTLINED)


def _is_lined(survey: Survey, block: Block, row: int) -> bool:
    between = survey.upright[row, block.left + 1 : block.right]
    cell_like = (survey.sure | survey.plain)[row, block.columns]  # ruled text may have lines by chance
    if not between.size:
        return False
    return bool(between.all() or (between.mean() >= _LINED and cell_like.mean() >= _FEW))


def _is_tidy(survey: Survey, block: Block, row: int) -> bool:
    """Return whether little is drawn across the borders of the row's cells."""
    return bool((survey.sure | survey.plain)[row, block.columns].mean() >= _MOST)


def _repeats_the_board(survey: Survey, block: Block, row: int) -> bool:
    """Return whether the row is made of the block's own digits and textures, and of other sure cells."""
    # A stripe of a frame may look like a bevel, but it has no ink and is not a whole cell thick.
    fills_row = survey.level[row, block.columns] & survey.level[row + 1, block.columns]
    seen = _seen_in(survey, block, row) & (survey.inked[row, block.columns] | fills_row)
    sure = survey.sure[row, block.columns]
    return bool((seen | sure).mean() >= _MOST and (seen.mean() >= _REPEATED or sure.all()))


def _seen_in(survey: Survey, block: Block, row: int) -> Mask:
    """Return which cells of the row have the pattern and the colour of a cell of the block."""
    likeness = survey.patterns[block.slices] @ survey.patterns[row, block.columns].T
    best = likeness.reshape(-1, likeness.shape[-1]).argmax(axis=0)
    colours = survey.colours[block.slices].reshape(-1, 3)[best]
    return np.asarray(
        (likeness.max(axis=(0, 1)) > SAME_PATTERN)
        & are_alike(colours, survey.colours[row, block.columns], _SHADE)
    )
