"""A painted picture whose reading is spoilt on purpose, for tests of what is done about a misreading."""

from pathlib import Path

from PIL import Image

from app.screenshots import reader
from app.screenshots.reading import Reading
from core import Cell
from tests.support.skins import paint


def save_picture(name="shot.png", seed=1, **options):
    """Paint a screenshot in a plain skin, write it to a file, and return it."""
    shot = paint(seed, **{"style": "bevelled", "typeface": "smooth", "cell": 24, "size": (9, 9), **options})
    shot.image.save(name)
    return shot


def save_boardless_picture(name="wall.png"):
    Image.linear_gradient("L").save(name)
    return Path(name)


def misread(monkeypatch, rows, *, wrong=None, doubtful="", name="shot.png", **options):
    """Save a picture of `rows`, and make the reader give the symbols in `wrong`, with these doubts.

    Cells look alike if their true symbols are the same. A correction mends its group, as the real one does.
    """
    shot = save_picture(name, rows=rows, **options)
    wrong = {Cell.parse(cell): symbol for cell, symbol in (wrong or {}).items()}
    doubts = {Cell.parse(cell) for cell in doubtful.split()}
    groups = tuple(tuple(map(ord, row)) for row in rows)

    def read_cells(image, lattice, corrections):
        pinned = {rows[cell.row][cell.column]: symbol for cell, symbol in corrections.items()}
        read = tuple(
            "".join(pinned.get(true) or wrong.get((row, column), true) for column, true in enumerate(line))
            for row, line in enumerate(rows)
        )
        still = frozenset(cell for cell in doubts if rows[cell.row][cell.column] not in pinned)
        return Reading(read, still, groups, lattice)

    monkeypatch.setattr(reader, "read_cells", read_cells)
    monkeypatch.setattr(reader, "read_screenshot", lambda image, size: read_cells(image, shot.lattice, {}))
    return shot
