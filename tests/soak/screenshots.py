"""Measures the screenshot reader on folders of labelled pictures, and fails if it calls a cell safe unproven.

`tests/support/screenshot_scores.py` describes the labels.
"""

import argparse
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from core.edges import EDGES
from tests.support.screenshot_scores import LabelledPicture, altered, labelled_pictures, score
from tests.support.skins import SCENES, paint

ALTERATIONS = {"JPEG 75": {"jpeg": True}} | {
    f"scale {scale:.0%}": {"scale": scale} for scale in (0.75, 0.9, 1.25, 1.5, 2)
}
COLUMNS = ("boards", "size", "exact", "3 fixes", "doubtful", "unmarked", "UNSAFE")
LEGEND = """\
size, exact, 3 fixes: boards with the right rows and columns, exactly right, and so after three corrections
doubtful: the share of cells so marked    unmarked: wrong cells that were not, where the size is right
UNSAFE: cells called safe, before or after a correction, that the true position does not prove"""


def painted_pictures(count):
    for seed in range(count):
        scene = SCENES[seed % len(SCENES)]
        shot = paint(seed, scene=scene)
        name = f"{scene} {seed}"
        yield LabelledPicture(f"painted {shot.skin.style}", name, shot.encoded(), shot.rows, shot.cut_edges)


def table_row(name, scores):
    readings = [each.reading for each in scores if each.reading]
    cells = sum(len(row) for reading in readings for row in reading.rows)
    boards = (
        sum(each.right_size for each in scores),
        sum(each.exact for each in scores),
        sum(each.corrections is not None for each in scores),
    )
    figures = (
        len(scores),
        *(f"{count} {count / len(scores):4.0%}" for count in boards),
        f"{sum(len(reading.doubtful) for reading in readings) / max(cells, 1):.1%}",
        sum(len(each.wrong - each.reading.doubtful) for each in scores if each.reading),
        sum(len(each.unsafe) for each in scores),
    )
    return _aligned(name, figures)


def remarks(picture, result):
    """Yield what a person should look at in one picture's result."""
    reading = result.reading
    if reading is None:
        yield "refused"
    elif not result.right_size:
        true_size = f"{len(picture.rows)} x {len(picture.rows[0])}"
        yield f"read as {len(reading.rows)} x {len(reading.rows[0])}, not {true_size}"
    elif result.wrong:
        pairs = {f"{picture.rows[y][x]} as {reading.rows[y][x]}" for y, x in result.wrong}
        yield f"{len(result.wrong)} wrong from {min(result.wrong)}: {', '.join(sorted(pairs)[:6])}"
    if not result.exact:
        yield f"mended by {result.corrections}" if result.corrections else "not mended"
    if reading and (walls := set(EDGES) - reading.lattice.open_edges):
        if picture.open_edges is None:
            yield f"no .edges file, so check these walls by eye: {' '.join(sorted(walls))}"
        elif false_walls := walls & picture.open_edges:
            yield f"walls that may be open: {' '.join(sorted(false_walls))}"
    if result.unsafe:
        yield f"UNSAFE {' '.join(map(str, sorted(result.unsafe)))}"


def measure(title, pictures):
    """Print the table of some pictures, and return how many cells were unsafe."""
    print(f"\n{title}")
    by_look = defaultdict(list)
    totals = {"common looks": [], "other looks": [], "all": []}
    for picture in pictures:
        result = score(picture)
        by_look[picture.look].append(result)
        totals["common looks" if picture.is_common else "other looks"].append(result)
        totals["all"].append(result)
        if remark := "; ".join(remarks(picture, result)):
            print(f"  {picture}: {remark}", flush=True)
    print(_aligned("", COLUMNS))
    for name, scores in [*sorted(by_look.items()), *totals.items()]:
        if scores:
            print(table_row(name, scores))
    return sum(len(each.unsafe) for each in totals["all"])


def _aligned(name, figures):
    return f"{name:20}" + "".join(f"{figure:>10}" for figure in figures)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.soak.screenshots", description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--altered", action="store_true", help="also try JPEG, and five scales")
    parser.add_argument("--painted", type=int, default=0, metavar="N", help="add N boards in random skins")
    options = parser.parse_args()
    pictures = list(painted_pictures(options.painted))
    for folder in options.folders:
        pictures += list(labelled_pictures(folder)) or parser.error(f"{folder} has no picture with a label")
    if not pictures:
        parser.error("name a folder, or give --painted")
    print(LEGEND)
    unsafe = measure("As they are", pictures)
    for title, how in ALTERATIONS.items() if options.altered else ():
        unsafe += measure(title, (replace(each, data=altered(each.data, **how)) for each in pictures))
    return 1 if unsafe else 0


if __name__ == "__main__":
    sys.exit(main())
