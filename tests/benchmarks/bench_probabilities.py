"""Probabilities beside `ms_toollib`, which is in Rust, and the worst boards beside a plain loop."""

import json
from statistics import mean, median
from time import process_time

import ms_toollib

from core.grid import Grid
from core.position import Position
from core.solver.guess import best_move
from core.solver.probability import analyse
from tests.benchmarks.figure import Figure
from tests.support import DATA
from tests.support.positions import lattice, parse, random_layout, seen_through

PEER_COVERED = 10


def seconds(work, *arguments):
    began = process_time()
    work(*arguments)
    return process_time() - began


def expert_positions():
    lines = (DATA / "positions.jsonl").read_text().splitlines()
    positions = (parse(json.loads(line)["position"]) for line in lines)
    return [position for position in positions if position.grid == (16, 30)]


def peer_board(position):
    return [[PEER_COVERED if symbol == "#" else int(symbol) for symbol in row] for row in position.rows]


def best_times(positions, rounds):
    """Milliseconds for each position: ours with every row built, and the peer's after its `mark_board`."""
    marked = [(ms_toollib.mark_board(peer_board(position)), position.mines) for position in positions]
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append([seconds(lambda position: analyse(position).probabilities, each) for each in positions])
        theirs.append([seconds(ms_toollib.cal_probability_onboard, *each) for each in marked])
    return [[1000 * min(times) for times in zip(*side, strict=True)] for side in (ours, theirs)]


def visit_every_cell(position):
    """The least that a solver with a loop over the cells would do."""
    for row in position.rows:
        for column in range(len(row)):
            row[max(column - 1, 0) : column + 2].count("#")


def run(quick):
    ours, theirs = best_times(expert_positions(), 3 if quick else 15)
    for average in (median, mean):
        name = f"Expert probabilities, {average.__name__}, beside ms_toollib"
        yield Figure(name, average(ours), average(theirs), "ms", at_most=0.4, remark=f"{len(ours)} positions")
    layout = random_layout(Grid(1000, 1000), 200_000, seed=1)
    boards = {
        "fresh": Position(["#" * 1000] * 1000, 200_000),
        "open in stripes": seen_through(layout, lambda row, _: row % 20 < 10),
        "built to be hard": lattice(1000)[1],
    }
    for name, position in boards.items():
        took = seconds(lambda position: best_move(analyse(position)), position)
        loop = seconds(visit_every_cell, position)
        yield Figure(f"Best move, 1000 x 1000 {name}, beside a loop", took, loop, "s", at_most=5)
