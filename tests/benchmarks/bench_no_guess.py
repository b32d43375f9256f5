"""No-guess boards beside ms_toollib and Tatham's Mines, in CPU time, and how the time grows with the area."""

import os
import shutil
import subprocess
import sys
from time import process_time

import ms_toollib

from core import Settings
from core.dealing.generate import generate
from tests.benchmarks.figure import Figure


def run(quick):
    count = 60 if quick else 600
    ours = peer = 0
    for seed in range(count):  # in turns, so that a busy machine slows both alike
        ours += _ours(16, 30, 99, [seed])
        peer += _toollib(16, 30, 99)
    yield Figure("no-guess Expert, mean: ms_toollib", ours / count, peer / count, "ms", at_most=0.45)

    count, ours, peer = 30 if quick else 200, 0, 0
    for seed in range(count):
        ours += _ours(16, 30, 99, [seed], logic="hard")
        peer += _toollib(16, 30, 99)
    yield Figure("hard Expert, mean: ms_toollib's no-guess", ours / count, peer / count, "ms", at_most=12)

    count = 15 if quick else 100
    if program := shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"])):
        ours, peer = _ours(16, 30, 170, range(count)), _tatham(program, 16, 30, 170, count)
        yield Figure("no-guess 16 x 30 with 170 mines, mean: sgt-mines", ours, peer, "ms", at_most=0.85)
    else:
        print("no-guess 16 x 30 with 170 mines: skipped, since sgt-mines is not installed", file=sys.stderr)

    side = 400 if quick else 1000
    small = _ours(100, 100, 2000, range(count))
    large = _ours(side, side, side * side // 5, [0])
    yield Figure(
        f"no-guess at 20%, a cell: {side} x {side} against 100 x 100",
        1000 * large / side**2,
        1000 * small / 100**2,
        "us",
        at_most=1.5,
        remark=f"{large:.0f} ms and {small:.0f} ms a board",
    )


def _ours(rows, columns, mines, seeds, logic=None):
    """Milliseconds a board, as are the others."""
    began = process_time()
    for seed in seeds:
        settings = Settings(rows, columns, mines, seed, no_guess=True, logic=logic)
        generate(settings, settings.grid.middle)
    return 1000 * (process_time() - began) / len(seeds)


def _toollib(rows, columns, mines):
    began = process_time()
    _, found = ms_toollib.laymine_solvable(rows, columns, mines, rows // 2, columns // 2)
    assert found
    return 1000 * (process_time() - began)


def _tatham(program, rows, columns, mines, count):
    began = os.times()
    command = [program, "--generate", str(count), f"{columns}x{rows}n{mines}"]
    assert len(subprocess.run(command, capture_output=True, check=True).stdout.splitlines()) == count
    ended = os.times()
    spent = ended.children_user + ended.children_system - began.children_user - began.children_system
    return 1000 * spent / count
