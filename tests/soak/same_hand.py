"""Compares the path of real replays with that of the same movements made in Sapper, at each size of cell.

    python -m tests.soak.same_hand REPLAY...

For each it prints how much longer Sapper's path is: as the coach measures it, and as `info` does.
"""

import asyncio
import os
import sys
from pathlib import Path

from core.records.path import comparable_path
from tests.support.formats import raw_replay
from tests.support.hand import CELL_SIZES, played_in_sapper

MAX_DIFFERENCE = 0.02


def compare(path):
    """Print the differences for one replay, and return the largest of the coach's."""
    replay = raw_replay(path)
    original = replay.record()
    cells = comparable_path(original)
    if not cells:
        print(f"{path.name}: no path to compare")
        return 0
    records = [asyncio.run(played_in_sapper(replay, size)) for size in CELL_SIZES]
    coach = [comparable_path(record) / cells - 1 for record in records]
    info = [record.track.path / original.track.path - 1 for record in records]
    print(f"{path.name}: {cells:.0f} cells", flush=True)
    for name, differences in (("coach", coach), ("info", info)):
        print(f"  {name:6}", *(f"{difference:+7.1%}" for difference in differences), flush=True)
    return max(map(abs, coach))


if __name__ == "__main__":
    os.environ["COLORTERM"] = "truecolor"
    print(" " * 8, *(f"{width:3} × {height}" for width, height in CELL_SIZES))
    sys.exit(max(compare(Path(name)) for name in sys.argv[1:]) > MAX_DIFFERENCE)
