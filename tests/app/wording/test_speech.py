import shutil
import subprocess

import pytest

from app.wording.speech import aloud, typed_cells
from core.grid import Cell, Grid

WIDE = Grid(1000, 1000)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("The 1s at 2S and 10O.", "The 1s at 2 Sierra and 10 Oscar."),
        ("3BV is safe. 3BV 12; 3BV/s 1.2", "3 Bravo Victor is safe. 3BV 12; 3BV per second 1.2"),
        ("A 50/50 at <0.1%, or 12/40", "A fifty-fifty at under 0.1%, or 12 of 40"),
        (
            "3 − 1 = 2, a 1-2-2-1, 20-25 on 2026-01-02",
            "3 minus 1, which is 2, a 1 2 2 1, 20 to 25 on 2026-01-02",
        ),
        ("1 s, 11 s, 0.1 s", "1 second, 11 seconds, 0.1 seconds"),
        ("'9Z' is today's 1A, and that's 2B", "'9Z' is today's 1 Alpha, and that's 2 Bravo"),
    ],
)
def test_what_is_said(text, said):
    assert aloud(text, WIDE) == said


def test_every_name_can_be_typed_as_it_is_heard():
    cells = [Cell(column % 40, column) for column in range(1000)]
    assert [typed_cells(aloud(str(cell), WIDE)) for cell in cells] == [[cell] for cell in cells]
    assert typed_cells(aloud(" ".join(map(str, cells)), WIDE)) == cells


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_a_synthesiser_says_the_row_and_the_column_as_two_stressed_words():
    def is_clear(name):
        done = subprocess.run(["espeak-ng", "-q", "-x", f"{name} is safe"], capture_output=True, text=True)
        return all("'" in word for word in done.stdout.split()[:2])

    assert not any(map(is_clear, ["2S", "2I", "2 A"]))
    assert all(is_clear(aloud(str(Cell(1, column)), WIDE)) for column in range(26))
