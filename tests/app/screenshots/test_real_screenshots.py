"""The reader on the screenshots of other games that SAPPER_SCREENSHOTS names."""

import os

import pytest

from app.screenshots.reading import Lattice, Reading
from core import Cell
from tests.support.screenshot_scores import LabelledPicture, labelled_pictures, score, unproven_safe_cells

LEAST_EXACT_SHARE = 0.9


@pytest.fixture(scope="module")
def scores():
    folder = os.environ.get("SAPPER_SCREENSHOTS")
    pictures = list(labelled_pictures(folder)) if folder else []
    if not pictures:
        pytest.skip("SAPPER_SCREENSHOTS does not name a folder of labelled screenshots")
    return [(picture, score(picture)) for picture in pictures]


def test_no_picture_yields_a_safe_cell_that_its_true_position_does_not_prove(scores):
    assert {str(picture): result.unsafe for picture, result in scores if result.unsafe} == {}


def test_nine_in_ten_boards_of_the_common_looks_are_exactly_right(scores):
    common = [(picture, result) for picture, result in scores if picture.is_common]
    misread = [str(picture) for picture, result in common if not result.exact]
    assert 1 - len(misread) / len(common) >= LEAST_EXACT_SHARE, misread


@pytest.mark.parametrize(
    ("read", "doubtful", "truth", "true_edges", "unproven"),
    [
        pytest.param("#1#1#", "", "#1#1#", "", "", id="nothing is safe"),
        pytest.param("1F1#", "", "1#1#", "", "", id="a proof that holds"),
        pytest.param("1#1#", "", "1#2#", "", "1D", id="a wrong digit"),
        pytest.param("1#1#", "1C", "1#2#", "", "", id="a wrong digit in doubt"),
        pytest.param("1#1#", "", "1#1#", "left", "1D", id="a wall that is not there"),
        pytest.param("1#1#", "", "#1#1#", "", "1D", id="a lost column"),
        pytest.param("1#1#", "", "001#1#", "", "", id="lost columns that do not matter"),
    ],
)
def test_the_judge_finds_unproven_safe_cells(read, doubtful, truth, true_edges, unproven):
    reading = Reading((read,), frozenset(map(Cell.parse, doubtful.split())), (), Lattice((), (), frozenset()))
    picture = LabelledPicture("a look", "a name", b"", (truth,), frozenset(true_edges.split()))
    assert unproven_safe_cells(reading, picture) == set(map(Cell.parse, unproven.split()))
