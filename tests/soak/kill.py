"""`kill -9` at random moments: `python -m tests.soak.kill [KILLS [SEED [TARGET...]]]`."""

import os
import sys
from functools import partial
from tempfile import TemporaryDirectory

from tests.soak import kill_import, kill_lines, kill_progress, kill_screen

TARGETS = {
    "lines": kill_lines.soak,
    "screen": kill_screen.soak,
    "fair": partial(kill_screen.soak, fair=True),
    "import": kill_import.soak,
    "puzzles": kill_progress.soak_puzzles,
    "course": kill_progress.soak_course,
}


def main(kills="200", seed="1", *targets):
    for target in targets or TARGETS:
        with TemporaryDirectory() as home:
            os.environ["SAPPER_HOME"] = home
            moments = TARGETS[target](int(kills), int(seed))
        counts = ", ".join(f"{count} while {name}" for name, count in moments.items())
        print(f"{target}: {kills} kills, nothing lost: {counts}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
