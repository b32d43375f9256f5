"""Plays another program's replay in Sapper, as the mouse reports that a terminal would send for that hand."""

from collections import defaultdict
from dataclasses import replace

from app import testing
from app.tui.compat.terminal_input import TerminalInput
from core.rules.buttons import MouseButton
from tests.support.player import Clock, Player

CELL_SIZES = [(2, 1), (3, 1), (4, 2), (5, 3), (7, 3), (6, 3), (8, 4)]
_SIZES_IN_ASCII = [(5, 3), (7, 3)]
_CODES = {MouseButton.LEFT: 0, MouseButton.MIDDLE: 1, MouseButton.RIGHT: 2}
_MOTION = 32
_NO_BUTTON = 3


async def played_in_sapper(replay, cell_size):
    """Return the record that Sapper keeps of the replay's movements and clicks, with cells of this size."""
    rows, columns = replay.layout.grid
    width, height = cell_size
    window = (width * columns + 6, height * rows + 9)
    clock = Clock()
    async with testing.play(replay.layout, size=window, clock=clock) as public:
        player = Player(public.pilot, clock)
        preferences = replace(
            player.app.preferences,
            left_chords=replay.left_chords,
            cell_size="small" if cell_size == (2, 1) else "large",
            glyphs="ascii" if cell_size in _SIZES_IN_ASCII else "unicode",
        )
        player.app.use_preferences(preferences)
        await player.settle()
        corner = player.region_of("1A")
        assert corner.size == cell_size, f"the cells are {corner.size}"
        terminal = TerminalInput()
        for at_ms, report in _reports(replay, corner):
            clock.now = at_ms / 1000
            for event in terminal.feed(report):
                await player.app.on_event(event)
        await player.settle()
        return player.session.record


def _reports(replay, corner):
    """Yield each time and report. A terminal reports a motion only where the pointer enters a character."""
    buttons_at = defaultdict(list)
    for event in replay.events:
        buttons_at[event.sample].append(event)
    held = set()
    last_place = None
    for index, (at_ms, x, y) in enumerate(replay.samples):
        column = max(corner.x + x * corner.width // replay.cell_size, 0)
        line = max(corner.y + y * corner.height // replay.cell_size, 0)
        place = f"{column + 1};{line + 1}"
        if place != last_place:
            yield at_ms, f"\x1b[<{_MOTION + min(held, default=_NO_BUTTON)};{place}M"
            last_place = place
        for event in buttons_at[index]:
            code = _CODES.get(event.button)
            if event.kind == "press":
                held.add(code)
                yield at_ms, f"\x1b[<{code};{place}M"
            elif event.kind == "release" and code in held:
                held.remove(code)
                yield at_ms, f"\x1b[<{code};{place}m"
