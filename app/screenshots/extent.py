"""Decides which cells of a surveyed mesh belong to the board."""

import numpy as np

from app.screenshots.mesh import Block, Mask
from app.screenshots.survey import SAME_COLOUR, Survey

_LINED = 0.6  # of a row's borders must have lines, for the row to be cells by that alone
_FITTING = 0.75  # of the cells of a row without lines must look like the board's
_BLANK_COST = 0.3  # against 1 for a cell that is surely the board's


def find_block(survey: Survey) -> Block | None:
    """Return the rectangle of cells that is the board, or None if no cell looks like a board's."""
    sure = survey.boxed | survey.glyphs
    if not sure.any():
        return None
    block = best_block(np.where(sure, 1, np.where(survey.plain, -_BLANK_COST, -1)))
    block = _trimmed(survey, block)
    fitting = sure | (survey.plain & _has_colour_of(survey, block))
    while (grown := _grown(survey, fitting, block)) != block:
        block = grown
    return _trimmed(survey, block)


def best_block(scores: np.ndarray) -> Block:
    """Return the rectangle with the greatest sum of scores."""
    sums = np.pad(scores.cumsum(axis=0).cumsum(axis=1), [(1, 0), (1, 0)])
    best = (-np.inf, Block(0, 1, 0, 1))
    for top in range(len(scores)):
        # For each bottom, the best block that ends at a column begins where the running sum was lowest.
        running = sums[top + 1 :] - sums[top]
        gains = running[:, 1:] - np.minimum.accumulate(running, axis=1)[:, :-1]
        height, last = divmod(int(gains.argmax()), gains.shape[1])
        if gains[height, last] > best[0]:
            left = int(running[height, : last + 1].argmin())
            best = (gains[height, last], Block(top, top + height + 1, left, last + 1))
    return best[1]


def _has_colour_of(survey: Survey, block: Block) -> Mask:
    """Return which cells have the background of a plain cell in `block`."""
    known = np.zeros_like(survey.plain)
    known[block.slices] = survey.plain[block.slices]
    alike = np.zeros_like(survey.plain)
    for colour in survey.palette(known):
        alike |= (np.abs(survey.colours - colour) < SAME_COLOUR).all(axis=-1)
    return alike


def _transposed(block: Block) -> Block:
    return Block(block.left, block.right, block.top, block.bottom)


def _grown(survey: Survey, fitting: Mask, block: Block) -> Block:
    block = _with_more_rows(survey, fitting, block)
    return _transposed(_with_more_rows(survey.transposed, fitting.T, _transposed(block)))


def _with_more_rows(survey: Survey, fitting: Mask, block: Block) -> Block:
    top, bottom, left, right = block

    def joins(row: int, border: int) -> bool:
        merges = not survey.level[border, left:right].all()
        return _is_lined(survey, row, block) or (merges and fitting[row, left:right].mean() >= _FITTING)

    while top > 0 and joins(top - 1, top):
        top -= 1
    while bottom < len(fitting) and joins(bottom, bottom):
        bottom += 1
    return Block(top, bottom, left, right)


def _is_lined(survey: Survey, row: int, block: Block) -> bool:
    between = survey.upright[row, block.left + 1 : block.right]
    return bool(between.size and between.mean() >= _LINED)


def _trimmed(survey: Survey, block: Block) -> Block:
    block = _without_empty_rows(survey, block)
    return _transposed(_without_empty_rows(survey.transposed, _transposed(block)))


def _without_empty_rows(survey: Survey, block: Block) -> Block:
    """Return the block without the outer rows in which nothing shows that they are cells."""
    top, bottom, left, right = block

    def shows_cells(row: int, outer_border: int) -> bool:
        columns = slice(left, right)
        marked = survey.glyphs[row, columns] | survey.boxed[row, columns]
        outlined = survey.level[outer_border, columns] & survey.plain[row, columns]
        blank = survey.plain[row, columns]
        tidy = (marked | blank).mean() >= _FITTING
        return _is_lined(survey, row, block) or bool(tidy and (marked.any() or outlined.mean() > 0.3))

    while bottom - top > 1 and not shows_cells(top, top):
        top += 1
    while bottom - top > 1 and not shows_cells(bottom - 1, bottom):
        bottom -= 1
    return Block(top, bottom, left, right)
