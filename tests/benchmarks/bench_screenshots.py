"""Reading a screenshot against another reader, and the memory that a 4K desktop takes.

SAPPER_SCREENSHOTS names the pictures, and SAPPER_PEER_READER a Python file whose `read(path)` returns the
rows. Each side goes from the file to its rows, in processor time, and a refusal counts as long as it took.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.figure import Figure
from tests.support.screenshot_scores import picture_paths
from tests.support.skins import paint

AT_MOST = 0.5
MOST_MEGABYTES = 400
OUR_READER = """
from pathlib import Path
from app.screenshots.decoding import decode
from app.screenshots.reader import read_screenshot
from core import SapperError as Refusal
def read(path):
    return read_screenshot(decode(Path(path).read_bytes())).rows"""
PEER_READER = """
import os, runpy
read = runpy.run_path(os.environ["SAPPER_PEER_READER"])["read"]
Refusal = Exception"""
# The first time runs from the start of the process, so it includes Python and the imports.
TIMED = """
import contextlib, sys, time
for path in sys.argv[1:]:
    with contextlib.suppress(Refusal):
        read(path)
    print(time.process_time())"""
# A child starts with its parent's peak, so the command is the child of a small process.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def run(quick):
    yield from _times(quick)
    for cell in (24, 100):
        name = f"peak memory of solve, 4K desktop, cells of {cell} px / the limit"
        yield Figure(name, _megabytes(cell), MOST_MEGABYTES, "MB", at_most=1)


def _times(quick):
    folder = os.environ.get("SAPPER_SCREENSHOTS")
    paths = picture_paths(folder) if folder else []
    if not paths:
        print("Reading is not timed, as SAPPER_SCREENSHOTS does not name a folder of pictures.")
        return
    if not Path(os.environ.get("SAPPER_PEER_READER", "")).is_file():
        print("Reading is not timed, as SAPPER_PEER_READER does not name another reader.")
        return
    paths = paths[::4] if quick else paths
    fresh = {OUR_READER: [], PEER_READER: []}
    alone = {OUR_READER: [], PEER_READER: []}
    for reader in fresh:
        _python(reader)  # so that no time includes compiling
    for index, path in enumerate(paths):
        for reader in fresh:
            # Another picture comes first, to load all that a reader loads late without filling its caches.
            before, after = _milliseconds(reader, paths[index - 1], path)
            alone[reader].append(after - before)
            fresh[reader].append(before)
    for name, times in (("a fresh process", fresh), ("the reading alone", alone)):
        ours = median(times[OUR_READER])
        theirs = median(times[PEER_READER])
        remark = f"{len(paths)} pictures"
        yield Figure(f"median screenshot, {name} / the peer", ours, theirs, "ms", AT_MOST, remark=remark)


def _milliseconds(reader, *paths):
    """Return the processor time that a new process has used after each picture."""
    return [1000 * float(line) for line in _python(reader + TIMED, *paths).split()]


def _megabytes(cell):
    shot = paint(1, size=(16, 30), scene="desktop", screen=(3840, 2160), style="bevelled", cell=cell)
    with TemporaryDirectory() as folder:
        path = Path(folder, "desktop.png")
        shot.image.save(path)
        peak = int(_python(PEAK_MEMORY, sys.executable, "-m", "app", "solve", path))
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def _python(code, *arguments):
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
