"""Real replays' button events, sent through a real tmux at their own pace.

    python -m tests.soak.tmux [--tmux PROGRAM] [--sapper PROGRAM] REPLAY...

For each it prints the share of the game's clicks that reach the record, and how the game ends.
"""

import argparse
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from textual.geometry import Offset, Size

from app.tui.board.viewport import cell_sizes, fit
from core.formats import sapper
from core.formats.text import write_layout
from core.moves import Chord, Flag, Reveal, Undo
from core.rules.buttons import MouseButton
from tests.support.formats import raw_replay
from tests.support.terminal import LEFT, MIDDLE, NO_BUTTON, RIGHT, Terminal

CODES = {MouseButton.LEFT: LEFT, MouseButton.MIDDLE: MIDDLE, MouseButton.RIGHT: RIGHT}
OFF_THE_BOARD, UNDER_THE_BAR = Offset(0, 10), Offset(0, 1)


def send(replay, terminal):
    """As a terminal does, it reports a motion only where the pointer comes to another character."""
    view = fit(replay.layout.grid, Size(80, 19), cell_sizes("large", figures=True))
    held, last_place = set(), None
    undone_at = began = time.monotonic() - replay.events[0].at_ms / 1000
    for event in replay.events:
        while (wait := began + event.at_ms / 1000 - time.monotonic()) > 0:
            if (
                terminal.read(wait)
                and terminal.screen.buffer[0][1].data == "L"
                and time.monotonic() > undone_at + 0.2
            ):
                terminal.type("u")  # so that the rest of the clicks can be counted
                undone_at = time.monotonic()
        place = view.region_of(event.cell).offset + UNDER_THE_BAR if event.cell else OFF_THE_BOARD
        if place != last_place:
            terminal.move(*place, min(held, default=NO_BUTTON))
            last_place = place
        if event.kind == "press":
            held.add(CODES[event.button])
            terminal.press(*place, CODES[event.button])
        elif event.kind == "release" and CODES[event.button] in held:
            held.remove(CODES[event.button])
            terminal.release(*place, CODES[event.button])


def clicks(record):
    return Counter(action for _, action in record.events if isinstance(action, Reveal | Flag | Chord))


def through_tmux(path, options):
    replay = raw_replay(path)
    with tempfile.TemporaryDirectory() as home:
        Path(home, "board.txt").write_text(write_layout(replay.layout, None))
        Path(home, "config.toml").write_text(f"[mouse]\nleft_chords = {str(options.left_chords).lower()}\n")
        Path(home, "tmux.conf").write_text("set -g status off\n")
        tmux = [options.tmux, "-S", f"{home}/socket", "-f", f"{home}/tmux.conf"]
        command = [*tmux, "new-session", f"{options.sapper} open {home}/board.txt"]
        with Terminal(command, (80, 24), {"SAPPER_HOME": home}) as terminal:
            terminal.wait_for("Quit", 60)
            terminal.settle(0.5)
            send(replay, terminal)
            terminal.settle(1)
            assert any(Path(home).rglob("*.sapper")), terminal.text
            terminal.type("\x03\x03")
            terminal.wait_for_exit(30)
        played = sapper.read(next(Path(home).rglob("*.sapper")).read_text())
    wanted, arrived = clicks(replay.record()), clicks(played)
    kinds = ", ".join(
        f"{kind.__name__.lower()} {of_kind(wanted & arrived, kind)}/{of_kind(wanted, kind)}"
        for kind in (Reveal, Flag, Chord)
    )
    share, never_made = (wanted & arrived).total() / wanted.total(), arrived - wanted
    extra = f"{of_kind(never_made, Reveal)} reveals and {of_kind(never_made, Chord)} chords never made"
    losses = sum(isinstance(action, Undo) for _, action in played.events)
    return (
        f"{path.name}: {share:.1%} ({kinds}), {extra}; {losses} losses undone; {played.play().snapshot.state}"
    )


def of_kind(counts, kind):
    return sum(count for action, count in counts.items() if isinstance(action, kind))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("replays", nargs="+", type=Path)
    parser.add_argument("--tmux", default="tmux")
    parser.add_argument("--sapper", default="sapper")
    parser.add_argument("--left-chords", action="store_true", help="as by default; replays are made without")
    options = parser.parse_args()
    with ProcessPoolExecutor(len(options.replays)) as pool:
        print(*pool.map(through_tmux, options.replays, [options] * len(options.replays)), sep="\n")
