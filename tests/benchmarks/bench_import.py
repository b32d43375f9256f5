"""`sapper import`: its time against `sapper info` on each file, its memory, and the size of what it keeps.

It reads the real replays that SAPPER_CAREER names, or else made ones. The memory is always measured on made
ones, since a copy of a real replay would be skipped. Importing again is measured on the career that
SAPPER_LONG_CAREER names, or else on the made replays.
"""

import json
import os
import subprocess
import sys
import tarfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from core.formats import rawvf_writer
from core.records.track import UNITS, PointerTrack
from core.settings import LEVELS, Settings
from tests.benchmarks.figure import Figure
from tests.benchmarks.screens import SAPPER
from tests.support.saved_games import swept

SAMPLES_A_MOVE = 10


def run(quick):
    count = 40 if quick else 200
    with TemporaryDirectory() as name:
        scratch = Path(name)
        few, many = (_made_replays(scratch / f"{games} replays", games) for games in (count, 10 * count))
        yield from _time_and_size(os.environ.get("SAPPER_CAREER"), few, scratch / "home", quick)
        yield from _importing_again(_long_career(scratch, quick) or many, scratch / "long home")
        if sys.platform == "linux":
            for name, with_path in (("an import", True), ("importing again", False)):
                peaks = [_peak_megabytes(folder, with_path) for folder in (many, few)]
                yield Figure(f"peak memory of {name}, {10 * count:,} games / {count}", *peaks, "MB", 1.15)


def _long_career(scratch, quick):
    """Unpack the long career, and return its folder, or None if there is none or no time for it."""
    career = os.environ.get("SAPPER_LONG_CAREER")
    if quick or not career:
        return None
    with tarfile.open(Path(career, "expert.tar.xz")) as archive:
        archive.extractall(scratch / "long career", filter="data")
    return scratch / "long career"


def _importing_again(folder, home):
    first, answer = _timed_import(home, folder, "--as-me")
    games = answer["imported"]
    # With few games the start of the process is most of the time, so only a career has a limit.
    limit = 0.03 if folder.name == "long career" else None
    for name, arguments in (("by its path", (folder, "--as-me")), ("with no path", ())):
        runs = [_timed_import(home, *arguments) for _ in range(3)]
        assert all((answer["imported"], answer["duplicates"]) == (0, games) for _, answer in runs)
        again = median(seconds for seconds, _ in runs)
        yield Figure(f"importing {games:,} games again, {name} / the first time", again, first, "s", limit)


def _timed_import(home, *arguments):
    started = perf_counter()
    with _start(home, "import", *arguments, "--json") as process:
        answer = json.load(process.stdout)
    return perf_counter() - started, answer


def _time_and_size(career, made, home, quick):
    files = sorted(Path(career).rglob("*.avf") if career else made.iterdir())
    started = perf_counter()
    with _start(home, "import", career or made, "--as-me", "--json") as process:
        assert json.load(process.stdout)["imported"] == len(files)
    importing = perf_counter() - started

    asked = files[::10] if quick else files
    started = perf_counter()
    for file in asked:
        subprocess.run([*SAPPER, "info", file], check=True, capture_output=True)
    asking = (perf_counter() - started) * len(files) / len(asked)

    kind = "real" if career else "made"
    yield Figure(f"import of {len(files)} {kind} replays / info on each", importing, asking, "s", 0.2)
    largest = max(path.stat().st_size for path in home.rglob("*.sapper"))
    yield Figure(f"largest record of a {kind} replay, with its track / 100 KB", largest / 1000, 100, "KB", 1)


def _start(home, *arguments):
    environment = {**os.environ, "SAPPER_HOME": str(home)}
    return subprocess.Popen([*SAPPER, *arguments], env=environment, stdout=subprocess.PIPE)


def _made_replays(folder, count):
    """Write Expert wins, each on a board of its own."""
    folder.mkdir()
    rng = Random(1)
    for seed in range(count):
        record = swept(Settings(*LEVELS["expert"], seed), rng, slip=0)
        text = rawvf_writer.write(replace(record, track=_track(record, rng)))
        (folder / f"{seed}.rawvf").write_text(text, encoding="utf-8")
    return folder


def _track(record, rng):
    """The pointer trembles on each cell just before it is clicked."""
    samples = []
    for event in record.events[1:]:
        row, column = event.action.cell
        for at_ms in range(event.at_ms - SAMPLES_A_MOVE, event.at_ms):
            samples.append((at_ms, column * UNITS + rng.randrange(UNITS), row * UNITS + rng.randrange(UNITS)))
    return PointerTrack(tuple(samples))


def _peak_megabytes(folder, with_path):
    """Add up the peaks of the import and of each process that reads for it."""
    peaks = {}
    home = folder.with_name(f"home for {folder.name}")
    with _start(home, "import", *([folder] if with_path else []), "--json") as process:
        while process.poll() is None:
            with suppress(OSError, IndexError):  # a process may end while it is looked at
                lists = Path(f"/proc/{process.pid}/task").glob("*/children")
                for pid in (process.pid, *(pid for each in lists for pid in each.read_text().split())):
                    peaks[pid] = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
            sleep(0.02 if with_path else 0.002)
        assert json.load(process.stdout)["imported" if with_path else "duplicates"] == len(
            list(folder.iterdir())
        )
    assert (len(peaks) > 1) == with_path, "readers belong to a first import, and only to that"
    return sum(peaks.values()) / 1024
