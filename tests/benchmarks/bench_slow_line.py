"""How far behind the screen is on a line of 10 kB/s, whose buffers take in any amount, as ssh's do."""

import time
from dataclasses import replace
from statistics import median

from tests.benchmarks.figure import Figure
from tests.benchmarks.screens import EXPERT, HUGE, running, sapper

BYTES_A_SECOND = 10_000
KEY_REPEAT_SECONDS = 1 / 30
SPARSE = replace(HUGE, mines=50_000)  # every cell in view is open, so scrolling redraws numbers
WHEEL_DOWN = "\x1b[<65;40;10M"


def lag(command, inputs):
    """Seconds from the last input until the last byte of its answer has been drawn."""
    with running(command) as terminal:
        terminal.wait_for("Quit", 60)
        terminal.type("g")
        terminal.settle(0.3)
        on_the_line, waiting = b"", list(inputs)
        began = line_free_at = drawn_at = typed_at = time.perf_counter()
        while waiting or on_the_line or time.perf_counter() - max(drawn_at, typed_at) < 0.25:
            now = time.perf_counter()
            if waiting and now >= began + KEY_REPEAT_SECONDS * (len(inputs) - len(waiting)):
                terminal.type(waiting.pop(0))
                typed_at = now
            if not on_the_line:
                line_free_at = now
            on_the_line += terminal.receive(0.001)
            if due := min(int((now - line_free_at) * BYTES_A_SECOND), len(on_the_line)):
                terminal.show(on_the_line[:due])
                on_the_line, drawn_at = on_the_line[due:], now
                line_free_at += due / BYTES_A_SECOND
        return drawn_at - typed_at


def run(quick):
    cases = {
        "20 cursor keys, Expert with names": (EXPERT, "l" * 10 + "h" * 10),
        "20 cursor keys that scroll 1000 x 1000": (HUGE, "j" * 20),
        "the same, over open cells": (SPARSE, "j" * 20),
        "the same, sideways": (SPARSE, "L" * 4 + "l" * 16),
        "20 wheel ticks, over open cells": (SPARSE, [WHEEL_DOWN] * 20),
    }
    for name, (settings, inputs) in cases.items():
        behind = median(lag(sapper(settings), inputs) for _ in range(1 if quick else 5))
        yield Figure(f"10 kB/s: {name} / 0.5 s", behind, 0.5, "s", at_most=1)
